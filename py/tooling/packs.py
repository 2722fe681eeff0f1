"""A pack is a gzipped tree of files: a line of JSON with their paths and sizes, then their bytes end to end.

web/src/worker/runtime.ts unpacks one without Python, so the standard library itself can travel in a pack.
"""

import gzip
import json
from collections.abc import Mapping
from pathlib import Path


def files_under(folder: Path) -> dict[str, Path]:
    found = (path for path in sorted(folder.rglob("[!.]*")) if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix(): path for path in found}


def compress(content: bytes, level: int = 9) -> bytes:
    # No time stamp, so that the same sources give the same bytes and browsers keep what they have.
    return gzip.compress(content, level, mtime=0)


def pack(files: Mapping[str, Path], level: int = 9) -> bytes:
    contents = {name: path.read_bytes() for name, path in files.items()}
    index = json.dumps([[name, len(content)] for name, content in contents.items()])
    return compress(b"".join([index.encode(), b"\n", *contents.values()]), level)
