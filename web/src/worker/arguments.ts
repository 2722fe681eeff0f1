// A call's arguments as Python takes them. Files are read here because WebKit does not let the worker read a Blob.
import manifest from "lab:manifest";
import { transfer } from "comlink";
import { EngineError, type Prepared, withCause } from "./protocol";

async function withBuffers(value: unknown, buffers: ArrayBuffer[]): Promise<unknown> {
  if (value instanceof Blob) {
    if (value.size > manifest.largest_file.bytes) throw new EngineError(manifest.largest_file.refusal);
    const buffer = await value.arrayBuffer();
    buffers.push(buffer);
    return new Uint8Array(buffer);
  }
  if (Array.isArray(value)) return Promise.all(value.map((item) => withBuffers(item, buffers)));
  if (!value || Object.getPrototypeOf(value) !== Object.prototype) return value;
  const given = Object.entries(value).filter(([, item]) => item !== undefined);
  return Object.fromEntries(
    await Promise.all(given.map(async ([key, item]) => [key, await withBuffers(item, buffers)])),
  );
}

let latest: Promise<unknown> = Promise.resolve();

/** Settles in the order asked, so that no call overtakes one whose file is still being read. */
export function prepare(args: object): Promise<Prepared> {
  const buffers: ArrayBuffer[] = [];
  const prepared = latest
    .then(() => withBuffers(args, buffers))
    .then(
      (plain) => transfer({ args: plain, holdsFile: buffers.length > 0 }, buffers),
      (cause) =>
        Promise.reject(
          cause instanceof EngineError ? cause : new EngineError(withCause("engine.unreadable-file", cause)),
        ),
    );
  latest = prepared.catch(() => {});
  return prepared;
}
