"""Adding up the rows' weights block by block, which is where most of the training time goes."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ..problem import Floats, Indices, Values
from .arrays import batch_size, tally

_FEW_KEYS = 1 << 20


class Tallies:
    """`blocks` is (columns, rows), and holds numbers below `width`."""

    def __init__(self, blocks: Values, width: int) -> None:
        self.blocks, self.width = blocks, width
        self._batch = min(batch_size(blocks.shape[1]), len(blocks))

    def sums(self, rows: Indices, amounts: Sequence[Floats], group: Indices | None = None, n_groups: int = 1) -> Floats:
        """The sum of each of the rows' `amounts` by group and block: (amounts, groups, columns, blocks)."""
        count, width, batch = len(self.blocks), self.width, self._batch
        if count > 1 and 6 * n_groups * width * width <= len(rows):
            joint = self._pairs.sums(rows, amounts, group, n_groups).reshape(len(amounts), n_groups, -1, width, width)
            both = np.concatenate([joint.sum(axis=4), joint.sum(axis=3)], axis=2)
            return np.ascontiguousarray(both[:, :, :count])

        keys = self._keys_by_column if len(rows) == self.blocks.shape[1] else self._keys_by_row.take(rows, axis=0).T
        offsets = None if group is None else group * (batch * width)
        if batch > 1:
            amounts = [np.concatenate([amount] * batch) for amount in amounts]
        sums = np.empty((len(amounts), n_groups, count * width))
        for start in range(0, count, batch):
            cells = keys[start : start + batch].astype(np.intp, order="C", copy=False)
            cells = (cells if offsets is None else cells + offsets).ravel()
            places = slice(start * width, (start + batch) * width)
            for at, amount in enumerate(amounts):
                part = tally(cells, amount[: len(cells)], n_groups * batch * width).reshape(n_groups, -1)
                sums[at, :, places] = part[:, : (count - start) * width]
        return sums.reshape(len(amounts), n_groups, count, width)

    def _keys(self) -> Values:
        """The blocks, numbered through each batch of columns."""
        if self._batch == 1:
            return self.blocks
        starts = np.arange(len(self.blocks)) % self._batch * self.width
        return np.asarray(self.blocks + starts.astype(np.min_scalar_type(self._batch * self.width))[:, None])

    @cached_property
    def _keys_by_column(self) -> Values:
        """A small table keeps them as wide as `bincount` takes them."""
        return self._keys().astype(np.intp) if self.blocks.size <= _FEW_KEYS else self._keys()

    @cached_property
    def _keys_by_row(self) -> Values:
        """Picking out a row's keys is one copy if they lie side by side."""
        return np.ascontiguousarray(self._keys().T)

    @cached_property
    def _pairs(self) -> "Tallies":
        """Two columns of few blocks are tallied as one, whose blocks are their combinations."""
        half = (len(self.blocks) + 1) // 2
        joint = self.blocks[:half].astype(np.min_scalar_type(self.width**2)) * self.width
        joint[: len(self.blocks) - half] += self.blocks[half:]
        return Tallies(joint, self.width**2)
