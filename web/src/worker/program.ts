// The worker that runs one program of the user's. It talks in plain messages: Comlink would let it call into the page.
import { boot, unzip } from "./boot";
import { disarm } from "./disarm";
import { type FromProgram, PROGRAM_ASSETS, type ProgramJob } from "./protocol";

// A program may hang after any line that it prints, so each is sent at once. Only a flood is sent in batches.
const WRITES_SENT_AT_ONCE = 1000;
const BATCH_MS = 50;

export function serveProgram(port: MessagePort): void {
  const send = (message: FromProgram) => port.postMessage(message);
  const next = <T>() => new Promise<T>((resolve) => (port.onmessage = ({ data }) => resolve(data)));

  let [unsent, writes, lastSent] = ["", 0, 0];
  function flush() {
    if (unsent) send({ output: unsent });
    [unsent, lastSent] = ["", performance.now()];
  }
  function print(text: string) {
    unsent += text;
    if (++writes <= WRITES_SENT_AT_ONCE || performance.now() - lastSent > BATCH_MS) flush();
  }

  async function serve() {
    const files = await next<ArrayBuffer[]>();
    const job = next<ProgramJob>();
    const [wasm, ...packs] = files.map((file, index) => unzip(PROGRAM_ASSETS[index], file));
    const printLine = (line: string) => print(`${line}\n`);
    const python = await boot(wasm, packs, { stdout: printLine, stderr: printLine, stdin: () => null });
    const run = python.pyimport("bridge").load_runner();
    disarm();
    const { source, table } = await job;
    send({ hasStarted: true });
    return run(source, table, print, (report: FromProgram["report"]) => send({ report }));
  }

  void serve()
    .catch((cause) => ({ crash: String(cause) }))
    .then((last: FromProgram) => {
      flush();
      send({ ...last, hasEnded: true });
    });
}
