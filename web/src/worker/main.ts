// The one bundle that every worker loads. `spawn` names the function to start with.
export { serveEngine } from "./engine";
export { serveProgram } from "./program";
