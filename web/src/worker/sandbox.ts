/**
 * A worker for code that cannot be trusted, such as a program that came in a link. It is used once.
 *
 * Being a data: worker, it has an origin of its own and so none of the page's storage. It takes its
 * Content-Security-Policy from the document that makes it, and the page's own allows requests to the page's host. So
 * it is made in an empty frame whose policy allows none.
 */
import { fetchAsset } from "./assets";
import { type FromProgram, PROGRAM_ASSETS, type ProgramJob } from "./protocol";
import { spawn } from "./spawn";

const POLICY = "default-src 'none'; script-src blob: data: 'wasm-unsafe-eval'; worker-src data:";

/** Kept, so that each further run starts sooner and needs no network. */
let files: Promise<ArrayBuffer[]> | undefined;

function fetchFiles(): Promise<ArrayBuffer[]> {
  files ??= Promise.all((["worker", ...PROGRAM_ASSETS] as const).map((name) => fetchAsset(name, false)));
  files.catch(() => (files = undefined));
  return files;
}

let frame: Promise<typeof globalThis> | undefined;

function frameWithNoNetwork(): Promise<typeof globalThis> {
  frame ??= new Promise((resolve) => {
    const element = document.createElement("iframe");
    element.hidden = true;
    element.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
    element.onload = () => resolve(element.contentWindow as Window & typeof globalThis);
    document.body.append(element);
  });
  return frame;
}

export interface Sandbox {
  /** Settles when the program has ended, and rejects if the worker dies or is ended first. */
  run(job: ProgramJob, onMessage: (message: FromProgram) => void): Promise<void>;
  end(): void;
}

/** Python starts at once, so that it may be ready before the program is. */
export async function openSandbox(): Promise<Sandbox> {
  const [[bundle, ...others], maker] = await Promise.all([fetchFiles(), frameWithNoNetwork()]);
  const { port, death, end } = spawn(Promise.resolve(bundle.slice(0)), "serveProgram", maker.Worker);
  port.postMessage(others);
  death.catch(() => port.close());
  return {
    end: () => end("Stopped"),
    run(job, onMessage) {
      const ended = new Promise<void>((resolve) => {
        port.onmessage = ({ data }: MessageEvent<FromProgram>) => {
          onMessage(data);
          if (data.hasEnded) resolve();
        };
      });
      port.postMessage(job);
      return Promise.race([ended, death]);
    },
  };
}
