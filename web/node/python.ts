// `python` inside Pyodide: node python.mjs PYODIDE_FOLDER PROJECT CACHE PACK... -- (SCRIPT | -m MODULE) ARGUMENT...
import { readFileSync, realpathSync } from "node:fs";
import { devNull } from "node:os";
import { gunzipSync } from "node:zlib";
import { startPython } from "../src/worker/runtime";

const RUN = `
import runpy, sys

def run(arguments):
    sys.path += ["/project/py", "/project"]
    as_module = arguments[0] == "-m"
    sys.argv = list(arguments)[as_module:]
    try:
        (runpy.run_module if as_module else runpy.run_path)(sys.argv[0], run_name="__main__")
    except SystemExit as end:
        return int(end.code or 0)
    except Exception:
        sys.excepthook(*sys.exc_info())
        return 1
    finally:
        sys.stdout.flush()

run
`;

const divider = process.argv.indexOf("--");
const [indexURL, project, cache, ...packs] = process.argv.slice(2, divider);
const contents = Promise.resolve(packs.map((pack) => new Uint8Array(gunzipSync(readFileSync(pack))).buffer));
const python = await startPython(contents, { indexURL, stdLibURL: devNull });
python.mountNodeFS("/project", realpathSync(project));
python.mountNodeFS("/cache", realpathSync(cache));
python.FS.chdir("/project");
process.exitCode = python.runPython(RUN)(process.argv.slice(divider + 1));
