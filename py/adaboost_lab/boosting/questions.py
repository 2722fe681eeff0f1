"""Asking many rows their own nodes' questions, all at once. Growing a tree does it, and so does a large tree's walk."""

from collections.abc import Mapping
from itertools import accumulate
from math import inf

import numpy as np

from .arrays import look_up
from .problem import Floats, Indices, Mask, Values
from .split import Split


class CategoryPlaces:
    """`Split.places` for a whole table, (columns, rows), worked out once for the many trees that are grown on it."""

    def __init__(self, table: Floats, is_categorical: Mask) -> None:
        columns = is_categorical.nonzero()[0].tolist()
        self.n_codes = {column: 1 + int(np.fmax.reduce(table[column], initial=0)) for column in columns}
        self.places: Values = np.zeros(table.shape, np.min_scalar_type(max(self.n_codes.values()) + 3))
        for column, n_codes in self.n_codes.items():
            self.places[column] = Split.places(table[column], n_codes)


class Questions:
    """The splits of some of `count` nodes, by their numbers. Any other node sends every row left."""

    def __init__(self, count: int, splits: Mapping[int, Split], known: CategoryPlaces | None = None) -> None:
        columns, thresholds, missing_right = [0] * count, [inf] * count, [False] * count
        of_categories = {}
        for node, split in splits.items():
            columns[node] = split.column
            if split.is_categorical:
                of_categories[node] = split
            else:
                thresholds[node] = split.threshold
                missing_right[node] = not split.missing_left
        self._column = np.array(columns, np.intp)
        self._threshold = np.array(thresholds)
        self._missing_right = np.array(missing_right) if any(missing_right) else None
        self._asks_numbers = len(of_categories) < len(splits)
        self._known = known
        self._sides: Mask | None = None
        if of_categories:
            self._lay_out_sides(count, of_categories)

    def goes_right(self, table: Floats, rows: Indices, node: Indices) -> Mask:
        """`table` is (columns, rows), and `node` says where each of `rows` is. No row comes twice in a lone node."""
        cells = self._cells(table.shape[1], rows, node)
        if self._sides is None:
            return self._is_above(table.ravel()[cells], node)

        known = self._known
        places = known.places.ravel()[cells] if known else Split.places(table.ravel()[cells], self._most_codes)
        goes_right: Mask = self._sides[look_up(self._table_start, node) + places]
        if self._asks_numbers:
            goes_right |= self._is_above(table.ravel()[cells], node)
        return goes_right

    def _lay_out_sides(self, count: int, splits: Mapping[int, Split]) -> None:
        """The splits' tables lie end to end. Other nodes have the first table, which sends everything left."""
        known = self._known
        self._most_codes = max(known.n_codes.values() if known else (split.n_codes for split in splits.values()))
        tables = [split.sides(known.n_codes[split.column] if known else self._most_codes) for split in splits.values()]
        all_left = np.ones(self._most_codes + 3, np.bool_)
        self._sides = ~np.concatenate([all_left, *tables])
        self._table_start = np.zeros(count, np.intp)
        self._table_start[list(splits)] = list(accumulate(map(len, tables[:-1]), initial=len(all_left)))

    def _cells(self, n_rows: int, rows: Indices, node: Indices) -> Indices | slice:
        """Where in the flattened table each row's answer is."""
        column_starts = self._column * n_rows
        if len(column_starts) == 1 and len(rows) == n_rows:
            return slice(column_starts.item(), column_starts.item() + n_rows)
        return np.asarray(look_up(column_starts, node) + rows)

    def _is_above(self, values: Floats, node: Indices) -> Mask:
        is_above: Mask = values > look_up(self._threshold, node)
        if self._missing_right is not None:
            missing = np.isnan(values).nonzero()[0]
            is_above[missing] = self._missing_right[node[missing]]
        return is_above
