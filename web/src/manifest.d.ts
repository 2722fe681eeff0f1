/** What the build exports from Python: see adaboost_lab/page/manifest.py. */
declare module "lab:manifest" {
  const manifest: import("lab:types").Manifest;
  export default manifest;
}

/** Language -> name -> HTML, from docs/guide: see tooling/guides.py. */
declare module "lab:guides" {
  const guides: Record<string, Record<string, string>>;
  export default guides;
}
