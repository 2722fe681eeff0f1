/** What the build exports from Python: see adaboost_lab/page/manifest.py. */
declare module "lab:manifest" {
  const manifest: import("./state/types").Manifest;
  export default manifest;
}
