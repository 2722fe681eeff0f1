"""Writing a file so that a full disk or Ctrl-C cannot cost the one it replaces."""

import os
import shutil
from pathlib import Path


def save_text(name: str | os.PathLike[str], text: str) -> None:
    path, content = Path(name), text.encode()
    if not path.is_file():  # Nothing to lose, and it may be a pipe or a device.
        path.write_bytes(content)
        return
    path = path.resolve()
    path.open("ab").close()  # A read-only file is refused, though its folder would let it be replaced.
    draft = path.with_name(f".adaboost-lab-{os.getpid()}")
    try:
        draft.touch(0o600, exist_ok=False)
        draft.write_bytes(content)
        shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
