"""Array operations that numpy has too, in forms that are several times quicker, above all in WebAssembly."""

import numpy as np

from .problem import Floats, Indices, Mask, Values

_CELLS_AT_ONCE = 1 << 16
_FIXED_POINT = 2.0**61


def pick(mask: Mask, yes: float, no: float) -> Floats:
    """`np.where(mask, yes, no)`, by arithmetic on the bits: `where` branches, and a mask of errors is unpredictable."""
    if len(mask) < 4096:
        return np.where(mask, yes, no)
    first, second = np.array([yes, no], np.float64).view(np.int64)
    bits = mask.view(np.uint8).astype(np.int64)
    bits *= first ^ second
    bits ^= second
    return bits.view(np.float64)


def weight_of(mask: Mask, weights: Floats) -> float:
    """`weights[mask].sum()`."""
    return float((mask.view(np.uint8) * weights).sum())


def order_of_keys(keys: Values, bits: int) -> Indices:
    """A stable `argsort` of whole numbers by their lowest `bits`. numpy sorts by radix only 16 bits at a time."""
    return np.asarray(np.lexsort([(keys >> shift).astype(np.uint16) for shift in range(0, bits, 16)]))


def order_of(values: Floats) -> Indices:
    """`argsort`: by radix in single precision, after which a merge sort has next to nothing left to do."""
    with np.errstate(over="ignore", under="ignore"):
        bits = values.astype(np.float32).view(np.int32)
    rough = order_of_keys(bits ^ (bits >> 31 | np.int32(-(2**31))), 32)
    return rough[values[rough].argsort(kind="stable")]


def tally(keys: Values, weights: Floats, size: int) -> Floats:
    """The weight that falls on each key below `size`, where `keys` is (rows, columns) and each row has one weight.

    A few thousand rows at a time stay in the cache, and keep the rounding error of a million rows below a tie.
    """
    rows, columns = keys.shape
    step = min(max(_CELLS_AT_ONCE, 8 * size) // columns + 1, max(8192, size))
    spread = np.empty((min(step, rows), columns))
    sums = None
    for start in range(0, rows, step):
        cells = spread[: rows - start]
        cells[:] = weights[start : start + step, None]
        part = np.bincount(keys[start : start + step].ravel(), cells.ravel(), size)
        sums = part if sums is None else np.add(sums, part, out=part)
    return np.asarray(np.zeros(size) if sums is None else sums)


def running_sums(parts: Floats, starts: Indices, before: Floats) -> Floats:
    """Cumulative sums along the last axis that begin afresh, from `before`, at each of `starts`.

    The sums stay below 4 in size and are kept in fixed point, so no stretch's rounding error reaches the next.
    """
    steps, first = (parts * _FIXED_POINT).astype(np.int64), (before * _FIXED_POINT).astype(np.int64)
    first[..., 1:] -= (first + np.add.reduceat(steps, starts, axis=-1))[..., :-1]
    steps[..., starts] += first
    return np.asarray(steps.cumsum(axis=-1) * (1 / _FIXED_POINT))


def changes(values: Values) -> Mask:
    """True at the first of each run of equal values."""
    fresh = np.empty(len(values), np.bool_)
    fresh[:1] = True
    np.not_equal(values[1:], values[:-1], out=fresh[1:])
    return fresh
