"""Reading the rows of a few blocks in sorted order."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..problem import Indices
from .arrays import changes, counting, placed
from .columns import Columns, Table
from .nodes import Nodes

_SUMS_AT_ONCE = 1 << 16


class Stretch(NamedTuple):
    """The rows of some blocks, one block after another."""

    blocks: slice  # of those asked for
    starts: Indices  # of each block among the rows
    rows: Indices
    places: Indices  # of the rows among those of the nodes


def scan(columns: Columns, table: Table, nodes: Nodes, blocks: Indices) -> Iterator[Stretch]:
    """`blocks` rise, are numbered through nodes and columns, and each hold a row of their node."""
    size, is_partial = table.mixed.size, len(nodes.rows) < columns.n_rows
    if nodes.count == 1 and not is_partial:
        rows, starts = _rows_in(columns, table, blocks)
    else:
        # The nodes share the sorted columns. So each block is read once, and each node picks its rows from it.
        shared = np.bincount(blocks % size).nonzero()[0]
        rows, starts = _rows_in(columns, table, shared)
        # Rows that are in none of the nodes count as an extra one, which wants no block.
        node = (placed(nodes.node, nodes.rows, columns.n_rows, nodes.count) if is_partial else nodes.node)[rows]
        block = counting(shared, starts, len(rows), 0) + node * size
        is_wanted = np.zeros((nodes.count + 1) * size, np.bool_)
        is_wanted[blocks] = True
        picked = is_wanted[block].nonzero()[0]
        picked = picked[node[picked].astype(np.min_scalar_type(nodes.count)).argsort(kind="stable")]
        rows, starts = rows[picked], changes(block[picked]).nonzero()[0]
    places = placed(np.arange(len(nodes.rows)), nodes.rows, columns.n_rows, 0)[rows] if is_partial else rows

    # Each row will take as many sums as there are classes, so a long scan comes in several stretches.
    step = 1 + _SUMS_AT_ONCE // nodes.groups
    if len(rows) <= step:
        yield Stretch(slice(None), starts, rows, places)
        return
    firsts = changes(starts // step).nonzero()[0].tolist()
    for (first, start), (last, stop) in pairwise([*((at, starts[at]) for at in firsts), (len(starts), len(rows))]):
        yield Stretch(slice(first, last), starts[first:last] - start, rows[start:stop], places[start:stop])


def _rows_in(columns: Columns, table: Table, blocks: Indices) -> tuple[Indices, Indices]:
    """All rows of these blocks of the table, and where each block starts among them."""
    lane = blocks // table.tallies.width
    edge = blocks + lane  # A column has one edge more than it has blocks.
    firsts = table.edges.ravel()[edge]
    sizes = table.edges.ravel()[edge + 1] - firsts
    stops = sizes.cumsum()
    starts = stops - sizes
    positions = counting(table.columns[lane] * columns.n_rows + firsts, starts, stops.item(-1), 1)
    return columns.order.ravel()[positions].astype(np.intp, copy=False), starts
