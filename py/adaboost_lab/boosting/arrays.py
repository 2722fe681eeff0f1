"""Array operations in their quickest forms. In WebAssembly, numpy sorts slowly and copies single items slowly."""

import sys
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from .problem import Floats, Indices, Mask, Values

CELLS_AT_ONCE = 1 << 15  # So many fit the cache, and are enough to make the cost of a call into numpy small.
_IS_WEBASSEMBLY = sys.platform == "emscripten"
_FIXED_POINT = 2.0**61
_FEW_SHARES = 10_000
_SHORT_AXIS = 24
_LONG_RUN = 200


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


def spread(total: int, most: int) -> Indices:
    """All of range(total), or `most` numbers evenly spread over it, with both ends."""
    return np.linspace(0, total - 1, min(total, most)).round().astype(np.intp)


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
    return values[places] if _IS_WEBASSEMBLY else values.take(places)


def repeated(values: Values, sizes: Indices) -> Values:
    """`values.repeat(sizes)`."""
    if not _IS_WEBASSEMBLY or sizes.sum() < _LONG_RUN * len(sizes):
        return values.repeat(sizes)
    stops = sizes.cumsum().tolist()
    runs = np.empty(stops[-1], values.dtype)
    for value, (start, stop) in zip(values.tolist(), pairwise([0, *stops]), strict=True):
        runs[start:stop] = value
    return runs


class Groups(NamedTuple):
    """`order` holds the places of the keys that are 0, then of those that are 1, and so on."""

    order: Indices
    starts: Indices
    sizes: Indices


def groups_of(keys: Indices, count: int) -> Groups:
    """For keys below `count`. Short keys get a radix sort."""
    short = keys.astype(np.min_scalar_type(count))
    order = short.argsort(kind="stable")
    bounds = short.searchsorted(np.arange(count + 1, dtype=short.dtype), sorter=order)
    return Groups(order, bounds[:-1], bounds[1:] - bounds[:-1])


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


def packed(amounts: Sequence[Floats]) -> list[Values]:
    """The amounts as `tally` takes them. Natively, a complex number carries two for about the price of one."""
    if len(amounts) == 1 or _IS_WEBASSEMBLY:
        return list(amounts)
    both = np.empty(len(amounts[0]), np.complex128)
    both.real, both.imag = amounts[:2]
    return [both, *amounts[2:]]


def unpacked(packs: Sequence[Values]) -> list[Floats]:
    first, *others = packs
    return [first.real, first.imag, *others] if first.dtype.kind == "c" else [first, *others]


def tally(keys: Indices, amounts: Values, size: int) -> Values:
    """`np.bincount`, also for a pack. Natively `np.add.at` is quicker. In WebAssembly it is three times slower."""
    if _IS_WEBASSEMBLY:
        return np.bincount(keys, amounts, size)
    sums = np.zeros(size, amounts.dtype)
    np.add.at(sums, keys, amounts)
    return sums


def row_chunks(n_rows: int, n_sums: int) -> list[slice]:
    """Adding a million rows up a chunk at a time keeps the rounding error below a tie."""
    n_chunks = 1 + n_rows // max(CELLS_AT_ONCE, 16 * n_sums)
    size = 1 + n_rows // n_chunks
    return [slice(start, start + size) for start in range(0, n_rows, size)]


def sums_by(keys: Indices, amounts: Floats, size: int) -> Floats:
    """The sum of the amounts for every key below `size`."""
    if len(keys) < CELLS_AT_ONCE:
        return np.asarray(np.bincount(keys, amounts, size), np.float64)
    return reduce(np.add, [tally(keys[chunk], amounts[chunk], size) for chunk in row_chunks(len(keys), size)])


def stepping(firsts: Indices, starts: Indices, length: int, step: int) -> Indices:
    """`length` numbers that jump to `firsts` at `starts`, and go up by `step` from there. A step of 0 repeats them."""
    jumps = np.full(length, step, np.intp)
    origins = firsts - step * starts
    jumps[starts[1:]] = origins[1:] - origins[:-1] + step
    jumps[0] = firsts[0]
    return jumps.cumsum()


def accumulate(shares: Floats) -> None:
    """`cumsum` along the last axis and in place, for sums that stay below 4 in size. numpy's is slow for floats."""
    length = shares.shape[-1]
    if shares.size < _FEW_SHARES or (length > _SHORT_AXIS and _IS_WEBASSEMBLY):
        shares.cumsum(axis=-1, out=shares)
    elif length > _SHORT_AXIS:
        shares *= _FIXED_POINT
        steps = shares.astype(np.int64)
        np.multiply(steps.cumsum(axis=-1, out=steps), 1 / _FIXED_POINT, out=shares)
    else:
        for before, here in pairwise(shares.T):
            here += before


def fixed_point(shares: Floats) -> Values:
    """Numbers whose sums are exact, as long as they stay below 4 in size."""
    return (shares * _FIXED_POINT).astype(np.int64)


def floating_point(fixed: Values) -> Floats:
    return fixed * (1 / _FIXED_POINT)


def running_sums(parts: Floats, starts: Indices, before: Floats) -> Floats:
    """Each row's cumulative sums, begun afresh from `before` at each of `starts`.

    The sums are kept in fixed point, so no run's rounding error reaches the next run.
    """
    steps, jumps = fixed_point(parts), fixed_point(before)
    ends = jumps + np.add.reduceat(steps, starts, axis=1)
    jumps[:, 1:] -= ends[:, :-1]
    steps.ravel()[starts + np.arange(0, steps.size, steps.shape[1])[:, None]] += jumps
    return floating_point(steps.cumsum(axis=1))
