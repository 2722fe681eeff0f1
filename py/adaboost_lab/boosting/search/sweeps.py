"""The best splits of number columns in small nodes, where rating every split is quicker than bounding any."""

from collections.abc import Iterator

import numpy as np

from ..arrays import batches, fixed_point, flattened, floating_point, look_up
from ..problem import Floats, Indices, Values
from .bins import ColumnGroup
from .histograms import Level
from .splits import MISSING_LEFT, MISSING_RIGHT, NONE_MISSING, NeededGain, Splits, rule_out_small_sides

# Costs, as multiples of the time that one running sum takes for one row.
_COST_OF_SLOT = 1.6  # for each bin of a histogram
_COST_OF_SCAN = 80_000  # for its many calls into numpy


class Sweep:
    """Rates the split after every row. Arrays are (columns, rows), with the rows in order of node and then of value.

    So a node has the same stretch of every column.
    """

    def __init__(self, level: Level, needed: NeededGain) -> None:
        self._level = level
        self._needed = needed
        self._table = level.columns
        criterion = level.criterion
        rows, targets, weights, place = level.added
        self._steps = np.empty((self._table.n_rows, criterion.n_sums), np.int64)  # for each row of the table
        self._steps[rows] = fixed_point(criterion.row_sums(targets, weights, place)).T

        sizes = np.bincount(place)
        stops = sizes.cumsum()
        self._firsts, self._lasts = stops - sizes, stops - 1
        self._node = np.arange(criterion.count).repeat(sizes)
        self._penalty = np.zeros(len(rows))  # added to the gains
        rows_left = np.arange(1, len(rows) + 1) - self._firsts.repeat(sizes)
        rule_out_small_sides(self._penalty, rows_left, sizes.repeat(sizes), level.least_leaf.rows)

    @staticmethod
    def suits(level: Level, group: ColumnGroup) -> bool:
        """Whether it is likely to be quicker than a histogram and a scan."""
        if level.subtraction or not group.has_mixed:
            return False
        criterion = level.criterion
        column_cost = level.columns.n_rows + len(level.added.rows) * (1 + criterion.n_sums)
        histogram_cost = _COST_OF_SLOT * criterion.n_slots * group.sizes.size
        return bool(len(group.columns) * column_cost < histogram_cost + _COST_OF_SCAN)

    def splits(self, group: ColumnGroup) -> Iterator[Splits]:
        table = self._table
        for batch in batches(len(group.columns), self._steps.size // 2):
            columns = group.columns[batch]
            yield self._best(columns, table.order[columns], MISSING_RIGHT if group.has_missing else NONE_MISSING)
            if group.has_missing and len(columns := columns[table.n_present[columns] < table.n_rows]):
                yield self._best(columns, table.missing_first(columns), MISSING_LEFT)

    def _best(self, columns: Indices, order: Values, missing: int) -> Splits:
        """`order` has each column's rows by value, with the missing values at the end that they go to."""
        rows = self._by_node(order.astype(np.intp, copy=False))
        values = look_up(self._table.values.ravel(), rows + self._table.n_rows * columns[:, None])
        gains = self._gains(rows)
        gains.ravel()[:-1][values.ravel()[:-1] == values.ravel()[1:]] = -np.inf
        if missing != NONE_MISSING:
            gains[np.isnan(values)] = -np.inf

        column, place = self._reached(gains)
        node = self._node[place]
        low, high = values[column, place], values[column, place + 1]
        splits = Splits(node, columns[column], low, high, np.full(len(node), NONE_MISSING), gains[column, place])
        if missing == NONE_MISSING:
            return splits
        ends = self._firsts if missing == MISSING_LEFT else self._lasts
        return splits.sending_missing(missing, saw_missing=np.isnan(values[column, ends[node]]))

    def _by_node(self, order: Indices) -> Indices:
        """The searched nodes' rows, node by node."""
        level = self._level
        if level.node_of_table_row is None:
            return order
        places = level.nodes.places_among(level.criterion.searched).astype(np.min_scalar_type(level.criterion.count))
        by_node = look_up(places[level.node_of_table_row], order).argsort(kind="stable")
        return look_up(order.ravel(), flattened(by_node[:, : len(self._node)], self._table.n_rows))

    def _gains(self, rows: Indices) -> Floats:
        level, criterion = self._level, self._level.criterion
        steps = self._steps.take(rows, axis=0, mode="clip").transpose(2, 0, 1)
        if criterion.count > 1:  # Each node's sums start afresh. In fixed point, its total is the same in every column.
            totals = np.add.reduceat(steps[:, :1], self._firsts, axis=2)
            steps[..., self._firsts[1:]] -= totals[..., :-1]
        left = floating_point(steps.cumsum(axis=2, out=np.empty(steps.shape, np.int64)))
        gains = criterion.row_gains(left, self._node[None])
        if level.least_share is not None:
            rule_out_small_sides(gains, criterion.row_weight(left), 1, level.least_share[self._node])
        gains += self._penalty
        return gains

    def _reached(self, gains: Floats) -> tuple[Indices, Indices]:
        """The columns and places of the gains that are enough, in the tie rule's order."""
        is_lone = len(self._firsts) == 1
        self._needed.raise_by_bins(gains[None] if is_lone else np.maximum.reduceat(gains, self._firsts, axis=1).T)
        good = (gains > look_up(self._needed.least, self._node)).ravel().nonzero()[0]
        column, place = np.divmod(good, len(self._node))
        by_node = self._node[place].argsort(kind="stable")
        return column[by_node], place[by_node]
