// Starts a worker and notices its death, which browsers do not report.

const dataUrl = (script: string) => `data:text/javascript,${encodeURIComponent(script)}`;

// A worker's children end with it, but keep answering while it is busy in Python.
const SENTINEL =
  "onmessage = ({ ports: [port] }) => { port.onmessage = () => port.postMessage(0); port.postMessage(0) }";

// A data: worker is the only module worker that Chromium starts from file://. It also inherits the page's
// Content-Security-Policy, which a worker loaded from a URL would not. Firefox is slow with a long data: URL, so the
// bundle follows as a blob; WebKit refuses that, and takes the long URL instead.
const LOADER = `
onmessage = ({ data: [entry, bundle], ports: [calls, pulse] }) => {
  globalThis.sentinel = new Worker(${JSON.stringify(dataUrl(SENTINEL))});
  sentinel.postMessage(0, [pulse]);
  new Response(new Response(bundle).body.pipeThrough(new DecompressionStream("gzip"))).text()
    .then((script) => import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })))
      .catch(() => import("data:text/javascript," + encodeURIComponent(script))))
    .then((module) => module[entry](calls), (error) => postMessage(String(error)));
}`;

const PULSE_MS = 500;
// Counted in beats, not by the clock, so that a sleeping laptop or a busy page is not taken for a death.
const MISSED_BEATS = 6;

export interface Spawned {
  port: MessagePort;
  /** Rejects with the cause when the worker dies or is ended. */
  death: Promise<never>;
  end(cause: unknown): void;
}

/** `entry` is an export of main.ts. The worker has the policy of the document that `Maker` belongs to. */
export function spawn(
  bundle: Promise<ArrayBuffer>,
  entry: "serveEngine" | "serveProgram" = "serveEngine",
  Maker = Worker,
): Spawned {
  const worker = new Maker(dataUrl(LOADER), { type: "module" });
  const [calls, pulse] = [new MessageChannel(), new MessageChannel()];
  let end: Spawned["end"] = () => {};
  const death = new Promise<never>((_, reject) => {
    end = reject;
  });
  worker.onmessage = ({ data }) => end(data);
  worker.onerror = (event) => {
    event.preventDefault();
    end(event.message || "Worker");
  };
  bundle.then((content) => worker.postMessage([entry, content], [calls.port2, pulse.port2, content]), end);

  let missed = Number.NEGATIVE_INFINITY;
  pulse.port1.onmessage = () => {
    missed = 0;
  };
  const watch = setInterval(() => (++missed > MISSED_BEATS ? end("Worker") : pulse.port1.postMessage(0)), PULSE_MS);
  death.catch(() => {
    clearInterval(watch);
    worker.terminate();
  });
  return { port: calls.port1, death, end };
}
