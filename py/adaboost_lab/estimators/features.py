"""Arrays, lists and data frames as the engine's matrix of numbers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from adaboost_lab.boosting import Floats
from adaboost_lab.data import Column, ReadOptions, Schema
from adaboost_lab.data.cells import Cells
from adaboost_lab.data.kinds import Field, Fields
from adaboost_lab.data.limits import MAX_CELLS
from adaboost_lab.data.table import Table
from adaboost_lab.data.values import category_finder, show_number
from adaboost_lab.text.messages import LabError
from adaboost_lab.text.numbers import grouped

Array = NDArray[Any]
NUMERIC = "biuf"
TYPED = NUMERIC + "mM"
TRUTHS = ("False", "True")


@dataclass(frozen=True)
class Features:
    """The user's X, one array for each column."""

    cells: Sequence[Array] | Array
    # None unless X is a data frame whose column names are all text.
    names: tuple[str, ...] | None = None
    # The columns that a data frame declares to be categories or truth values, even if they hold numbers.
    declared: frozenset[int] = frozenset()

    def columns(self) -> tuple[Column, ...]:
        names = self.names or [f"x{index + 1}" for index in range(len(self.cells))]
        columns = [
            Column(name, "date" if cells.dtype.kind == "M" else "number", unit="h" * (cells.dtype.kind == "m"))
            for name, cells in zip(names, self.cells, strict=True)
        ]
        texts = [at for at, cells in enumerate(self.cells) if at in self.declared or cells.dtype.kind not in TYPED]
        # Text goes through the file reader, so that a saved model reads a file as it read the frame.
        table = Table.of({names[at]: _text_column(self.cells[at]) for at in texts})
        fields = Fields(table, ReadOptions())
        for index, at in enumerate(texts):
            columns[at] = _column(fields.guess(index, "category" if at in self.declared else None))
        return tuple(columns)

    def matrix(self, schema: Schema, estimator: str) -> Floats:
        """Columns are matched by name where both sides have names, else by position."""
        cells = self.cells
        if self.names and schema.named:
            by_name = dict(zip(self.names, cells, strict=True))
            if absent := [column.name for column in schema.features if column.name not in by_name]:
                raise LabError("library.absent-columns", names=absent)
            cells = [by_name[column.name] for column in schema.features]
        elif len(cells) != len(schema.features):
            raise LabError("library.width", found=len(cells), expected=len(schema.features), estimator=estimator)
        all_numbers = all(column.kind == "number" for column in schema.features)
        if all_numbers and isinstance(cells, np.ndarray) and cells.dtype.kind in NUMERIC:
            X = np.array(cells.T, np.float64, order="F")
        else:
            X = np.array(list(map(_values, cells, schema.features)), np.float64).T
        if (infinite := np.isinf(X).any(axis=0)).any():
            raise LabError("library.infinite", column=schema.features[infinite.argmax()].name)
        return X


def features_of(X: Any) -> Features:
    if hasattr(X, "toarray"):
        if math.prod(X.shape) > MAX_CELLS:
            raise LabError("library.sparse-too-large", limit=grouped(MAX_CELLS))
        X = X.toarray()
    if not hasattr(X, "columns"):
        X = as_array(X)
    if len(X.shape) != 2:
        raise LabError("library.not-a-table", shape=str(X.shape))
    if 0 in X.shape:
        raise LabError("library.no-columns" if X.shape[0] else "library.no-rows", shape=str(X.shape))
    if isinstance(X, np.ndarray):
        return Features(X.T)
    names = tuple(X.columns)
    if len(set(names)) < len(names):
        raise LabError("library.repeated-names")
    series = [X[name] for name in names]
    return Features(
        [as_array(each) for each in series],
        names if all(isinstance(name, str) for name in names) else None,
        frozenset(
            index for index, each in enumerate(series) if str(each.dtype).lower().startswith(("categor", "bool"))
        ),
    )


def as_array(values: Any) -> Array:
    if np.ma.is_masked(values):
        values = np.where(values.mask, None, values.data)
    if getattr(getattr(values, "dtype", None), "tz", None):
        return np.asarray(values, "datetime64[us]")  # in UTC, rather than as one object for each cell
    try:
        array = np.asarray(values)
    except ValueError:
        raise LabError("library.ragged") from None
    if array.dtype.kind == "c":
        raise LabError("library.complex")
    # numpy turns every item of a mixed list into text, NaN included.
    return np.asarray(values, dtype=object) if array.dtype.kind == "U" and isinstance(values, Sequence) else array


def text_of(cell: Any) -> str:
    """A cell as a file would hold it; a missing one is empty."""
    if isinstance(cell, float | np.floating):
        return "" if math.isnan(cell) else show_number(float(cell))
    text = cell.decode(errors="replace") if isinstance(cell, bytes) else str(cell)
    return "" if text in ("None", "<NA>", "NaT") and not isinstance(cell, str) else text


def _text_column(cells: Array) -> Cells:
    listed = cells.tolist()
    texts = {cell: text_of(cell) for cell in _distinct(listed)}
    column = Cells()
    column.add(list(map(texts.__getitem__, listed)))
    return column


def _column(field: Field) -> Column:
    if field.doubt:
        raise LabError(field.doubt.code, column=field.name, value=field.doubt.cell)
    return replace(field.column, categories=tuple(field.cells.words.names) if field.kind == "category" else ())


def _distinct(cells: list[Any]) -> list[Any]:
    try:
        return list(dict.fromkeys(cells))
    except TypeError as error:
        raise TypeError(str(LabError("library.odd-cell", problem=str(error)))) from None


def _values(cells: Array, column: Column) -> Array:
    if cells.dtype.kind == "M" and column.kind == "date":
        return np.asarray((cells - np.datetime64(0, "s")) / np.timedelta64(1, "D"))
    if column.kind == "number" and cells.dtype.kind in NUMERIC + "m":
        return cells / np.timedelta64(1, "h") if cells.dtype.kind == "m" else cells
    if column.categories == TRUTHS and cells.dtype.kind in NUMERIC and np.isin(cells[cells == cells], (0, 1)).all():
        return cells
    parse = category_finder(column.categories) if column.kind == "category" else column.parse

    def value(cell: Any) -> float:
        return float(cell) if column.kind == "number" and isinstance(cell, Real) else parse(text_of(cell))

    listed = (cells.astype("datetime64[us]") if cells.dtype.kind == "M" else cells).tolist()
    known = {cell: value(cell) for cell in _distinct(listed)}
    return np.fromiter(map(known.__getitem__, listed), np.float64, len(listed))
