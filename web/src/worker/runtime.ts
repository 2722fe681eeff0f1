// Starts Pyodide from the build's packs. The page's worker and the Node launcher share this, so tests run what ships.
import { loadPyodide, type PyodideAPI, type PyodideConfig } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";

const LIBRARY = "/lib/python3.14";
const PAGE_BYTES = 2 ** 16;
const HEAP_BYTES = 2 ** 31 - PAGE_BYTES;

/** Writes a pack (see py/tooling/packs.py) into Python's library folder. */
export function unpack(FS: PyodideAPI["FS"], pack: ArrayBuffer): void {
  const bytes = new Uint8Array(pack);
  let offset = bytes.indexOf(10) + 1;
  const index: [name: string, size: number][] = JSON.parse(new TextDecoder().decode(bytes.subarray(0, offset)));
  for (const [name, size] of index) {
    const path = `${LIBRARY}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes.subarray(offset, offset + size), { canOwn: true });
    offset += size;
  }
}

/**
 * Pyodide takes an address from 2 GB up for a negative number, and silently corrupts what it copies from there. So the
 * heap may not grow that far: `malloc` then fails, and Python raises MemoryError. Pyodide has no option for this.
 */
function limitHeap(): void {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages: number) {
    if (this.buffer.byteLength + pages * PAGE_BYTES > HEAP_BYTES) throw new RangeError("The heap is full");
    return grow.call(this, pages);
  };
}

export function startPython(packs: Promise<ArrayBuffer[]>, config: PyodideConfig): Promise<PyodideAPI> {
  limitHeap();
  return loadPyodide({
    createPyodideModule,
    // Pyodide's own lock file would name another numpy, on a CDN.
    lockFileContents: '{"info": {"abi_version": "2026_0"}, "packages": {}}',
    // Bytecode without column numbers is a quarter smaller.
    env: { PYTHONPATH: LIBRARY, PYTHONNODEBUGRANGES: "1" },
    async fsInit(FS) {
      for (const pack of await packs) unpack(FS, pack);
    },
    ...config,
  });
}
