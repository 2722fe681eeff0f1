// Starts Python in a worker, from files that the page hands over.
import type { PyodideAPI, PyodideConfig } from "pyodide";
import type { AssetName } from "./protocol";
import { startPython } from "./runtime";

/** Pyodide has no option that takes its own files as bytes, so its requests for them are answered from memory. */
function serveInterpreter(wasm: Promise<ArrayBuffer>): Promise<never> {
  globalThis.fetch = async (url) =>
    String(url).endsWith(".wasm")
      ? new Response(await wasm, { headers: { "Content-Type": "application/wasm" } })
      : new Response("");
  // If the browser refuses the WebAssembly, loadPyodide only logs a warning and never settles.
  return new Promise((_, reject) => {
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (...args) => {
      const instance = instantiate(...args);
      instance.catch(reject);
      return instance;
    };
  });
}

/** Gzip's checksum catches a damaged file. */
export function unzip(name: AssetName, file: ArrayBuffer): Promise<ArrayBuffer> {
  const content = new Response(file).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(content).arrayBuffer().catch(() => Promise.reject(new Error(`${name}: gzip`)));
}

/** `wasm` and `packs` are still being unzipped. */
export async function boot(
  wasm: Promise<ArrayBuffer>,
  packs: Promise<ArrayBuffer>[],
  config: PyodideConfig,
): Promise<PyodideAPI> {
  const refused = serveInterpreter(wasm);
  const unzipped = Promise.all(packs);
  const starting = startPython(unzipped, { indexURL: "memory:/", ...config });
  const [python] = await Promise.race([Promise.all([starting, unzipped]), refused]);
  return python;
}
