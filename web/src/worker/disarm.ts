/**
 * Takes the browser's features out of a worker. The policy in sandbox.ts should be enough to keep a program off the
 * network, but Firefox 115 does not apply it to a worker's EventSource or FontFace. So only what is listed here stays.
 */
const LANGUAGE = `Object Function Boolean Number BigInt String Symbol Date RegExp Math JSON Reflect Proxy Promise
  Iterator Map Set WeakMap WeakSet WeakRef FinalizationRegistry ArrayBuffer DataView Atomics WebAssembly globalThis
  isFinite isNaN parseFloat parseInt encodeURIComponent decodeURIComponent`;
const NEEDED_BY_PYODIDE = `TextDecoder TextEncoder console crypto performance self setTimeout clearTimeout
  queueMicrotask MessageChannel`;
const KEPT = new Set(`${LANGUAGE} ${NEEDED_BY_PYODIDE}`.split(/\s+/));

export function disarm(): void {
  // Every port inherits from this too.
  const events = EventTarget.prototype;
  // The heartbeat's worker must live on, and would lead back to the means of making an armed one.
  Reflect.deleteProperty(Worker.prototype, "constructor");
  for (let scope: object = globalThis; scope !== events; scope = Object.getPrototypeOf(scope)) {
    for (const name of Object.getOwnPropertyNames(scope)) {
      const isKept = KEPT.has(name) || name === "sentinel" || /(Array|Error)$/.test(name);
      if (!isKept) Reflect.deleteProperty(scope, name);
    }
  }
}
