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

export async function prepare(args: object): Promise<Prepared> {
  const buffers: ArrayBuffer[] = [];
  try {
    const plain = await withBuffers(args, buffers);
    return transfer({ args: plain, holdsFile: buffers.length > 0 }, buffers);
  } catch (cause) {
    throw cause instanceof EngineError ? cause : new EngineError(withCause("engine.unreadable-file", cause));
  }
}
