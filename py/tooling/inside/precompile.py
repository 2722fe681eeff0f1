"""Replace each source file under a folder with its bytecode."""

import marshal
import sys
from collections.abc import Container
from importlib.util import MAGIC_NUMBER
from pathlib import Path


def precompile(folder: Path, *, optimize: int, keep: Container[Path] = ()) -> None:
    for source in [source for source in folder.rglob("*.py") if source not in keep]:
        name = source.relative_to(folder).as_posix()
        code = compile(source.read_bytes(), name, "exec", dont_inherit=True, optimize=optimize)
        # With no source beside it, the rest of the header is never checked; zeros keep the build repeatable.
        source.with_suffix(".pyc").write_bytes(MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
        source.unlink()


if __name__ == "__main__":
    precompile(Path(sys.argv[1]), optimize=2)
