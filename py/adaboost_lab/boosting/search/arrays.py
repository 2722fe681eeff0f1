"""Array operations in the forms that are quickest in WebAssembly, where numpy's sorting and copying are slow."""

import numpy as np

from ..problem import Floats, Indices, Mask, Values

_FIXED_POINT = 2.0**61


def batch_size(n_rows: int) -> int:
    """How many columns to take at a time: several short ones save calls into numpy, but few fit the cache."""
    return max((1 << 15) // n_rows, 1)


def placed(values: Values, places: Indices, length: int, elsewhere: int) -> Values:
    whole = np.full(length, elsewhere, values.dtype)
    whole[places] = values
    return whole


def flat(places: Values, length: int | None = None) -> Indices:
    """Places within each row of a matrix, as places in the flattened matrix, which numpy finds far more quickly."""
    return places if len(places) == 1 else places + (length or places.shape[1]) * np.arange(len(places))[:, None]


def sort_rows(values: Floats) -> tuple[Indices, Floats]:
    """Each row's `argsort` and `sort`: by radix in single precision, which leaves a merge sort little to do."""
    with np.errstate(over="ignore", under="ignore"):
        bits = values.astype(np.float32).view(np.int32)
    bits ^= bits >> 31 | np.int32(-(2**31))  # Taken as unsigned, these now rise with the values.
    order = np.lexsort((bits.astype(np.uint16), (bits >> 16).astype(np.uint16)))
    ordered = values.ravel()[flat(order)]
    sources = flat(ordered.argsort(kind="stable")).ravel()
    moved = (sources != np.arange(len(sources))).nonzero()[0]
    for array in (order.ravel(), ordered.ravel()):
        array[moved] = array[sources[moved]]
    return order, ordered


def changes(values: Values) -> Mask:
    """True at the first of each run of equal values along the last axis."""
    fresh = np.empty(values.shape, np.bool_)
    fresh[..., :1] = True
    np.not_equal(values[..., 1:], values[..., :-1], out=fresh[..., 1:])
    return fresh


def tally(keys: Values, weights: Floats, size: int) -> Values:
    """`bincount`, a stretch at a time, which keeps the rounding error of a million rows below a tie."""
    step = max(1 << 14, 16 * size)
    if len(keys) <= 2 * step:
        return np.bincount(keys, weights, size)
    parts = (np.bincount(keys[at : at + step], weights[at : at + step], size) for at in range(0, len(keys), step))
    return sum(parts, np.zeros(size))


def counting(firsts: Indices, starts: Indices, length: int, step: int) -> Indices:
    """`length` numbers that go up by `step`, and jump to `firsts` at `starts`. A step of 0 is `np.repeat`."""
    jumps = np.full(length, step, np.intp)
    origins = firsts - step * starts
    jumps[starts[1:]] = origins[1:] - origins[:-1] + step
    jumps[0] = firsts[0]
    return jumps.cumsum()


def running_sums(parts: Floats, starts: Indices, before: Floats) -> Floats:
    """Each row's cumulative sums, begun afresh from `before` at each of `starts`.

    The sums stay below 4 in size and are kept in fixed point, so no stretch's rounding error reaches the next.
    """
    steps, first = (parts * _FIXED_POINT).astype(np.int64), (before * _FIXED_POINT).astype(np.int64)
    first[:, 1:] -= (first + np.add.reduceat(steps, starts, axis=1))[:, :-1]
    steps.ravel()[starts + np.arange(0, steps.size, steps.shape[1])[:, None]] += first
    return np.asarray(steps.cumsum(axis=1) * (1 / _FIXED_POINT))
