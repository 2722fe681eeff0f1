"""Why a program stopped early: its traceback, the line to mark, and a plain hint where the cause is a common one."""

import linecache
import re
import traceback
from dataclasses import dataclass
from types import CodeType

from adaboost_lab.text.messages import LabError, Message, say

FILE_NAME = "program.py"
# What the second starting point leaves to be filled in. It raises NotImplementedError with one of these names.
BLANKS = ("stump", "error", "alpha", "weights")
MOST_FRAMES = 12
LONGEST_TRACEBACK = 4_000

# A pattern in the traceback's last line, and its hint. The first that matches is given.
HINTS = (
    (r"Missing parentheses in call to 'print'", "print"),
    (r"name 'xrange' is not defined", "xrange"),
    (r"name '(mat|np\.mat)' is not defined|np\.mat\b|has no attribute 'mat'|cannot import name 'mat'", "mat"),
    (r"No module named '(sklearn|xgboost|lightgbm)", "sklearn"),
    (r"No module named 'pandas", "pandas"),
    (r"No module named '(matplotlib|pylab|seaborn)", "matplotlib"),
    (r"No module named", "module"),
    (r"^FileNotFoundError", "file"),
    (r"name '[Xy]_test' is not defined", "no-test"),
    (r"record\(\) (takes|got)", "record"),
    (r"invalid character '[^\x00-\x7f]'|invalid non-printable character", "full-width"),
    (r"^EOFError|I/O error", "input"),
    (r"MemoryError|array is too big|Maximum allowed (size|dimension) exceeded", "memory"),
)


class TooMuch(BaseException):
    """Ends a program that has passed a limit. It is no Exception, so that `except Exception` does not catch it."""

    def __init__(self, message: Message) -> None:
        self.message = message


@dataclass
class Failure:
    # As Python writes it, with only the program's own frames. Empty if the program is not at fault in one place.
    traceback: str
    line: int | None
    hint: Message | None = None
    # The step that is still to be filled in.
    blank: str | None = None


def compiled(source: str) -> CodeType:
    # Tracebacks and warnings quote their lines from this cache.
    linecache.cache[FILE_NAME] = (len(source), None, source.splitlines(keepends=True), FILE_NAME)
    return compile(source, FILE_NAME, "exec", dont_inherit=True)


def failure_of(fault: BaseException) -> Failure:
    frames = [frame for frame in traceback.extract_tb(fault.__traceback__) if frame.filename == FILE_NAME]
    line = frames[-1].lineno if frames else None
    if isinstance(fault, SyntaxError) and fault.filename == FILE_NAME:
        line = fault.lineno
    if isinstance(fault, TooMuch | LabError):
        return Failure("", line, fault.message)
    if isinstance(fault, NotImplementedError) and str(fault) in BLANKS:
        return Failure("", line, blank=str(fault))

    ending = traceback.format_exception_only(fault)
    heading = ["Traceback (most recent call last):\n"] if frames else []
    text = "".join([*heading, *traceback.format_list(frames[-MOST_FRAMES:]), *ending])
    cause = f"{type(fault).__name__}: {fault}"[:LONGEST_TRACEBACK]
    hint = next((say(f"code.hint.{name}") for pattern, name in HINTS if re.search(pattern, cause)), None)
    return Failure(text[:LONGEST_TRACEBACK], line, hint)
