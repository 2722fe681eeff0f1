"""The stated limits, checked before the work that they guard."""

from adaboost_lab.text.messages import LabError, say

MAX_BYTES = 200 * 2**20
MAX_CELLS = 25_000_000
MAX_COLUMNS = 10_000
MAX_CLASSES = 100
# Of a typed range or repeat, such as 1..10 or [0] * 5.
MAX_SPELLED_OUT = 10_000
# Beyond this size, a regression's summed squared errors could overflow.
MAX_NUMERIC_LABEL = 1e100

TOO_LARGE = say("data.too-large", limit=MAX_BYTES // 2**20)


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise LabError(TOO_LARGE.code, **TOO_LARGE.details)


def check_spelled_out(count: float) -> None:
    if count > MAX_SPELLED_OUT:
        raise LabError("data.long-range", limit=f"{MAX_SPELLED_OUT:,}")


def check_shape(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise LabError("data.too-many-columns", limit=f"{MAX_COLUMNS:,}")
    if rows * columns > MAX_CELLS:
        raise LabError("data.too-many-cells", limit=f"{MAX_CELLS:,}")
