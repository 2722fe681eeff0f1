/** What the build exports from Python: see adaboost_lab/page/manifest.py. */
declare module "lab:manifest" {
  const manifest: import("lab:types").Manifest;
  export default manifest;
}
