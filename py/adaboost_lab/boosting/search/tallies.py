"""Adding up the rows' weights block by block, which is where most of the training time goes."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ..problem import Floats, Indices, Values
from .arrays import batch_size, tally


class Tallies:
    """`blocks` is (columns, rows), and holds numbers below `width`."""

    def __init__(self, blocks: Values, width: int) -> None:
        self.blocks, self.width = blocks, width
        self._batch = min(batch_size(blocks.shape[1]), len(blocks))

    def sums(self, rows: Indices, amounts: Sequence[Floats], scales: Floats, group: Indices | None = None) -> Floats:
        """Each of the rows' `amounts`, summed by group and block: (amounts, groups, columns, blocks).

        The sums are multiplied by `scales`, (amounts, groups), which is quicker than scaling row by row.
        """
        count, width, batch, n_groups = len(self.blocks), self.width, self._batch, scales.shape[1]
        if count > 1 and 6 * n_groups * width * width <= len(rows):
            joint = self._pairs.sums(rows, amounts, scales, group).reshape(*scales.shape, -1, width, width)
            both = np.concatenate([joint.sum(axis=4), joint.sum(axis=3)], axis=2)
            return np.ascontiguousarray(both[:, :, :count])

        keys = self._wide_keys if len(rows) == self.blocks.shape[1] else self._keys_by_row.take(rows, axis=0).T
        offsets = None if group is None else group * (batch * width)
        if batch > 1:
            amounts = [np.concatenate([amount] * batch) for amount in amounts]
        sums = np.empty((*scales.shape, count * width))
        for start in range(0, count, batch):
            cells = keys[start : start + batch].astype(np.intp, order="C", copy=False)
            cells = (cells if offsets is None else cells + offsets).ravel()
            for at, amount in enumerate(amounts):
                part = tally(cells, amount[: len(cells)], n_groups * batch * width).reshape(n_groups, -1)
                place = sums[at, :, start * width : (start + batch) * width]
                np.multiply(part[:, : place.shape[1]], scales[at, :, None], out=place)
        return sums.reshape(*scales.shape, count, width)

    @cached_property
    def _keys(self) -> Values:
        """The blocks, numbered through each batch of columns."""
        if self._batch == 1:
            return self.blocks
        lanes = np.arange(len(self.blocks)) % self._batch
        return np.asarray(
            self.blocks + (lanes * self.width).astype(np.min_scalar_type(self._batch * self.width))[:, None]
        )

    @cached_property
    def _wide_keys(self) -> Values:
        return self._keys.astype(np.intp) if self._keys.size <= 1 << 20 else self._keys

    @cached_property
    def _keys_by_row(self) -> Values:
        """Picking out a row's keys is one copy if they lie side by side."""
        return np.ascontiguousarray(self._keys.T)

    @cached_property
    def _pairs(self) -> "Tallies":
        """Two columns of few blocks are tallied as one, whose blocks are their combinations."""
        half = (len(self.blocks) + 1) // 2
        joint = self.blocks[:half].astype(np.min_scalar_type(self.width**2)) * self.width
        joint[: len(self.blocks) - half] += self.blocks[half:]
        return Tallies(joint, self.width**2)
