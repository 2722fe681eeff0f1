"""Replace each source file under a folder with its bytecode."""

import marshal
import sys
from collections.abc import Container
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path

# PEP 552's flag for bytecode that is never compared with its source. Having no date keeps the build repeatable.
HEADER = MAGIC_NUMBER + b"\1" + bytes(11)


def precompile(folder: Path, *, optimize: int, keep: Container[Path] = ()) -> None:
    for source in list(folder.rglob("*.py")):
        name = source.relative_to(folder).as_posix()
        code = compile(source.read_bytes(), name, "exec", dont_inherit=True, optimize=optimize)
        target = Path(cache_from_source(source)) if source in keep else source.with_suffix(".pyc")
        target.parent.mkdir(exist_ok=True)
        target.write_bytes(HEADER + marshal.dumps(code))
        if source not in keep:
            source.unlink()


if __name__ == "__main__":
    precompile(Path(sys.argv[1]), optimize=2)
