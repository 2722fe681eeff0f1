"""Arrays, lists and data frames as the engine's matrix of numbers."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from adaboost_lab.boosting import Floats
from adaboost_lab.data import Column, Schema
from adaboost_lab.data.cells import Cells
from adaboost_lab.data.guess.conventions import Conventions
from adaboost_lab.data.guess.kinds import guess_field, with_codes_kept
from adaboost_lab.data.later import read_cells
from adaboost_lab.data.limits import MAX_CELLS
from adaboost_lab.data.values.numbers import show_number, show_unmistakably
from adaboost_lab.text.messages import LabError
from adaboost_lab.text.numbers import grouped

Array = NDArray[Any]
NUMERIC = "biuf"
TYPED = NUMERIC + "mM"
CATEGORY_TYPES = ("categor", "enum", "bool")  # as pandas and polars spell them
TRUTHS = ("False", "True")


@dataclass(frozen=True)
class Features:
    """The user's X, one array for each column."""

    cells: Sequence[Array] | Array
    # None unless X is a data frame.
    names: tuple[str, ...] | None = None
    # The columns that a data frame declares to be categories or truth values, even if they hold numbers.
    declared: frozenset[int] = frozenset()

    def columns(self) -> tuple[Column, ...]:
        names = self.names or _numbered(range(len(self.cells)))
        columns = [
            Column(name, "date" if cells.dtype.kind == "M" else "number", unit="h" * (cells.dtype.kind == "m"))
            for name, cells in zip(names, self.cells, strict=True)
        ]
        texts = [at for at, cells in enumerate(self.cells) if at in self.declared or cells.dtype.kind not in TYPED]
        # Text goes through the file reader, so that a saved model reads a file as it read the frame.
        conventions = Conventions([Cells.of(_texts(self.cells[at])) for at in texts])
        for index, at in enumerate(texts):
            columns[at] = _column(index, names[at], conventions, is_category=at in self.declared)
        return tuple(columns)

    def matrix(self, schema: Schema, estimator: str) -> Floats:
        """Columns are matched by name where both sides have names, else by position."""
        cells = self.cells
        if self.names and schema.named and not _only_one_is_named(self.names, [each.name for each in schema.features]):
            by_name = dict(zip(self.names, cells, strict=True))
            if absent := [column.name for column in schema.features if column.name not in by_name]:
                raise LabError("library.absent-columns", names=absent)
            cells = [by_name[column.name] for column in schema.features]
        elif len(cells) != len(schema.features):
            raise LabError("library.width", found=len(cells), expected=len(schema.features), estimator=estimator)
        all_numbers = all(map(_takes_floats, schema.features))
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
    keys = list(X.columns)
    names = _numbered(keys) if all(isinstance(key, Integral) for key in keys) else tuple(map(str, keys))
    if len(set(names)) < len(names):
        raise LabError("library.repeated-names")
    series = [X[key] for key in keys]
    declared = (at for at, each in enumerate(series) if str(each.dtype).lower().startswith(CATEGORY_TYPES))
    return Features([as_array(each) for each in series], names, frozenset(declared))


def _numbered(numbers: Iterable[int]) -> tuple[str, ...]:
    return tuple(f"x{number + 1}" for number in numbers)


def _only_one_is_named(given: Sequence[str], trained: Sequence[str]) -> bool:
    """As when a scaler's output is put in a new frame, whose columns are then 0, 1, 2."""
    in_order = _numbered(range(len(trained)))
    return in_order in (tuple(given), tuple(trained)) and set(given).isdisjoint(trained)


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


def _texts(cells: Array, decimal_comma: bool = False) -> list[str]:
    """As a file with this decimal mark would hold them."""
    listed = (cells.astype("datetime64[us]") if cells.dtype.kind == "M" else cells).tolist()
    texts = {cell: text_of(cell) for cell in _distinct(listed)}
    if decimal_comma:
        texts |= {cell: show_unmistakably(cell).replace(".", ",") for cell in texts if isinstance(cell, float)}
    return list(map(texts.__getitem__, listed))


def _column(index: int, name: str, conventions: Conventions, is_category: bool) -> Column:
    cells = conventions.columns[index]
    column = Column(name, "category")
    if not is_category:
        field = guess_field(index, Column(name), conventions)
        if field.question:
            raise LabError(field.question.code, **field.question.details)
        column = field.column
    if column.kind != "category":
        return column
    column = with_codes_kept(column, cells)
    return replace(column, categories=tuple(cells.categories(column).names))


def _distinct(cells: list[Any]) -> list[Any]:
    try:
        return list(dict.fromkeys(cells))
    except TypeError as error:
        raise TypeError(str(LabError("library.odd-cell", problem=str(error)))) from None


def _values(cells: Array, column: Column) -> Array:
    if cells.dtype.kind == "M" and column.kind == "date":
        return np.asarray((cells - np.datetime64(0, "s")) / np.timedelta64(1, "D"))
    if column.kind == "number" and cells.dtype.kind == "m":
        return np.asarray(cells / np.timedelta64(1, "h"))
    if cells.dtype.kind in NUMERIC:
        are_truths = column.categories == TRUTHS and np.isin(cells[cells == cells], (0, 1)).all()
        if are_truths or _takes_floats(column):
            return cells
    return read_cells(column, _texts(cells, column.decimal_comma))


def _takes_floats(column: Column) -> bool:
    """Whether a number means itself here. It may instead be a percentage, or a code for a missing value."""
    return column.kind == "number" and column.unit != "%" and not column.missing
