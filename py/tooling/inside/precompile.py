"""Replace each source file under a folder with its bytecode."""

import marshal
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path


def precompile(folder: Path, *, optimize: int) -> None:
    for source in list(folder.rglob("*.py")):
        name = source.relative_to(folder).as_posix()
        code = compile(source.read_bytes(), name, "exec", dont_inherit=True, optimize=optimize)
        # With no source beside it, the rest of the header is never checked; zeros keep the build repeatable.
        source.with_suffix(".pyc").write_bytes(MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
        source.unlink()


if __name__ == "__main__":
    precompile(Path(sys.argv[1]), optimize=2)
