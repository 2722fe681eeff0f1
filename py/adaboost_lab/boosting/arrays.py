"""Array operations in their quickest forms. In WebAssembly, numpy sorts slowly and copies single items slowly."""

import sys
from collections.abc import Iterator, Sequence

import numpy as np

from .problem import Floats, Indices, Mask, Values

CELLS_AT_ONCE = 1 << 15  # So many fit the cache, and are enough to make the cost of a call into numpy small.
_IS_WEBASSEMBLY = sys.platform == "emscripten"
_FIXED_POINT = 2.0**61
_FEW_SHARES = 10_000
_SHORT_AXIS = 24


def keep_freed_memory() -> None:
    """Linux's allocator hands freed memory back to the system, and fetching it again costs a third of a tree's time.

    It keeps up to twice the largest block that it has seen freed, so this frees one. The block is never touched.
    """
    if sys.platform == "linux":
        np.empty(31 << 20, np.uint8)


def batches(n_columns: int, n_rows: int) -> Iterator[slice]:
    """The columns, several short ones or one long one at a time."""
    size = max(CELLS_AT_ONCE // n_rows, 1)
    return (slice(start, min(start + size, n_columns)) for start in range(0, n_columns, size))


def flattened(places: Values, row_length: int) -> Indices:
    """Places within each row of a matrix, as places in the flattened matrix, which numpy finds far more quickly."""
    if len(places) == 1:
        return places.astype(np.intp, copy=False)
    return np.asarray(places + row_length * np.arange(len(places))[:, None])


def look_up(values: Values, places: Indices) -> Values:
    """`values[places]`, in a form that broadcasts."""
    if len(values) == 1:
        return values
    if len(values) == 2 and _IS_WEBASSEMBLY:
        return np.asarray(np.where(places, values[1], values[0]))
    return values[places]


def sort_rows(values: Floats) -> tuple[Indices, Floats]:
    """Each row's `argsort` and `sort`. A radix sort in single precision leaves a merge sort little to put right."""
    length = values.shape[1]
    with np.errstate(over="ignore", under="ignore"):
        bits = values.astype(np.float32).view(np.int32)
    bits ^= bits >> 31 | np.int32(-(2**31))  # Read as unsigned numbers, these now rise with the values.
    low_bits, high_bits = bits.astype(np.uint16), (bits >> 16).astype(np.uint16)
    order = np.lexsort((low_bits, high_bits))
    ordered = values.ravel()[flattened(order, length)]

    sources = flattened(ordered.argsort(kind="stable"), length).ravel()
    moved = (sources != np.arange(len(sources))).nonzero()[0]
    for array in (order.ravel(), ordered.ravel()):
        array[moved] = array[sources[moved]]
    return order, ordered


def sorted_words(data: bytes) -> Values:
    """The bytes as 32-bit numbers, in order. `lexsort` of their halves is a radix sort."""
    words = np.frombuffer(data, "<u4")
    return words[np.lexsort(words.view("<u2").reshape(-1, 2).T)] if _IS_WEBASSEMBLY else np.sort(words)


def starts_run(values: Values) -> Mask:
    """True at the first of each run of equal values along the last axis."""
    is_first = np.empty(values.shape, np.bool_)
    is_first[..., :1] = True
    np.not_equal(values[..., 1:], values[..., :-1], out=is_first[..., 1:])
    return is_first


class Adder:
    """`np.bincount` for several amounts at once.

    Natively `np.add.at` is quicker, and a complex number carries two amounts through it for the price of one.
    In WebAssembly it is three times slower.
    """

    def __init__(self, amounts: Sequence[Floats], times: int = 1) -> None:
        """The keys will go through the items so many `times`, or fewer."""
        self._amounts = list(amounts)
        if len(amounts) > 1 and not _IS_WEBASSEMBLY:
            both: Values = np.empty(len(amounts[0]), np.complex128)
            both.real, both.imag = amounts[:2]
            self._amounts[:2] = [both]
        if times > 1:
            self._amounts = [np.concatenate([amount] * times) for amount in self._amounts]

    def sums(self, keys: Indices, size: int) -> Iterator[Values]:
        """Each amount's sum for every key below `size`."""
        for amount in self._amounts:
            if _IS_WEBASSEMBLY:
                yield np.bincount(keys, amount[: len(keys)], size)
                continue
            sums = np.zeros(size, amount.dtype)
            np.add.at(sums, keys, amount[: len(keys)])
            yield from (sums.real, sums.imag) if sums.dtype.kind == "c" else (sums,)


def row_chunks(n_rows: int, n_sums: int) -> list[slice]:
    """Adding a million rows up a chunk at a time keeps the rounding error below a tie."""
    n_chunks = 1 + n_rows // max(CELLS_AT_ONCE, 16 * n_sums)
    size = 1 + n_rows // n_chunks
    return [slice(start, start + size) for start in range(0, n_rows, size)]


def sums_by(keys: Indices, amounts: Sequence[Floats], size: int) -> Sequence[Floats]:
    """Each amount's sum for every key below `size`."""
    if size == 1:
        return [amount.sum(keepdims=True) for amount in amounts]
    if len(keys) < CELLS_AT_ONCE:
        return [np.asarray(np.bincount(keys, amount, size), np.float64) for amount in amounts]
    totals = [np.zeros(size) for _ in amounts]
    for chunk in row_chunks(len(keys), size):
        parts = Adder([amount[chunk] for amount in amounts]).sums(keys[chunk], size)
        for total, part in zip(totals, parts, strict=True):
            total += part
    return totals


def stepping(firsts: Indices, starts: Indices, length: int, step: int) -> Indices:
    """`length` numbers that jump to `firsts` at `starts`, and go up by `step` from there. A step of 0 repeats them."""
    jumps = np.full(length, step, np.intp)
    origins = firsts - step * starts
    jumps[starts[1:]] = origins[1:] - origins[:-1] + step
    jumps[0] = firsts[0]
    return jumps.cumsum()


def accumulated(shares: Floats) -> Floats:
    """`cumsum` along the last axis, for sums that stay below 4 in size. numpy is slow to do that for floats."""
    length = shares.shape[-1]
    if shares.size < _FEW_SHARES or (length > _SHORT_AXIS and _IS_WEBASSEMBLY):
        return shares.cumsum(axis=-1)
    if length > _SHORT_AXIS:
        steps = (shares * _FIXED_POINT).astype(np.int64)
        return np.asarray(steps.cumsum(axis=-1, out=steps) * (1 / _FIXED_POINT))
    totals = shares.reshape(-1, length).copy()
    for place in range(1, length):
        totals[:, place] += totals[:, place - 1]
    return totals.reshape(shares.shape)


def running_sums(parts: Floats, starts: Indices, before: Floats) -> Floats:
    """Each row's cumulative sums, begun afresh from `before` at each of `starts`.

    The sums stay below 4 in size and are kept in fixed point, so no run's rounding error reaches the next run.
    """
    steps = (parts * _FIXED_POINT).astype(np.int64)
    jumps = (before * _FIXED_POINT).astype(np.int64)
    ends = jumps + np.add.reduceat(steps, starts, axis=1)
    jumps[:, 1:] -= ends[:, :-1]
    steps.ravel()[starts + np.arange(0, steps.size, steps.shape[1])[:, None]] += jumps
    return np.asarray(steps.cumsum(axis=1) * (1 / _FIXED_POINT))
