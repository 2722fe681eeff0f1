// The worker: Python behind two methods. No PyProxy leaves this file.
import { expose } from "comlink";
import { type AssetName, type Engine, withCause } from "./protocol";
import { startPython, unpack } from "./runtime";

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
function unzip(name: AssetName, file: ArrayBuffer): Promise<ArrayBuffer> {
  const content = new Response(file).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(content).arrayBuffer().catch(() => Promise.reject(new Error(`${name}: gzip`)));
}

let answer: Engine["call"];
let latest: Promise<unknown> = Promise.resolve();

const engine: Engine = {
  async start([wasm, core, app], fetchExtras, report) {
    const refused = serveInterpreter(unzip("wasm", wasm));
    const packs = Promise.all([unzip("core", core), unzip("app", app)]);
    const starting = startPython(packs, { indexURL: "memory:/", stderr: console.error });
    const [python] = await Promise.race([Promise.all([starting, packs]), refused]);
    const bridge = python.pyimport("bridge");
    const run = bridge.answer;
    bridge.import_package();

    let hasExtras = false;
    answer = async (call, name, { args, holdsFile }) => {
      // Only a file can need the encoding detector or the workbook reader.
      if (holdsFile && !hasExtras) {
        try {
          unpack(python.FS, await unzip("extras", await fetchExtras()));
        } catch (cause) {
          return { error: withCause("engine.no-extras", cause) };
        }
        bridge.notice_new_modules();
        hasExtras = true;
      }
      return run(name, args, (fraction: number) => void report(call, fraction));
    };
  },

  // Calls run in the order they were made, even while one of them waits for the extras.
  call(...call) {
    const reply = latest.then(() => answer(...call));
    latest = reply;
    return reply;
  },
};

export function serve(port: MessagePort): void {
  expose(engine, port);
}
