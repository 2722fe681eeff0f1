// Starts Pyodide from the build's packs. The page's worker and the Node launcher share this, so tests run what ships.
import { loadPyodide, type PyodideAPI, type PyodideConfig } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";

const LIBRARY = "/lib/python3.14";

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

export function startPython(packs: Promise<ArrayBuffer[]>, config: PyodideConfig): Promise<PyodideAPI> {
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
