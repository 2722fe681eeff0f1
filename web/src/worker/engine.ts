// The engine's worker: Python behind two methods. No PyProxy leaves this file.
import { expose } from "comlink";
import { boot, unzip } from "./boot";
import { type Engine, withCause } from "./protocol";
import { unpack } from "./runtime";

let answer: Engine["call"];
let latest: Promise<unknown> = Promise.resolve();

const engine: Engine = {
  async start([wasm, core, app], fetchExtras, report) {
    const packs = [unzip("core", core), unzip("app", app)];
    const python = await boot(unzip("wasm", wasm), packs, { stderr: console.error });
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

export function serveEngine(port: MessagePort): void {
  expose(engine, port);
}
