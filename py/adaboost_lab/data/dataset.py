"""What training works on: numbers, and a schema that says what they stand for."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from adaboost_lab.data.values import Column


@dataclass(frozen=True)
class Merge:
    """A label that is read as another class. If `new` is empty, its rows are left out."""

    old: str
    new: str


@dataclass(frozen=True)
class Schema:
    """Everything needed to read a later file as the training file was read. It holds only plain values."""

    features: tuple[Column, ...]
    label: str
    # Empty for regression. Two classes are (negative, positive).
    classes: tuple[str, ...]
    # Every column of the training file in order, for matching by position. Empty means the features, then the label.
    columns: tuple[str, ...] = ()
    # False if the file had no header, so that the names were made up.
    named: bool = True
    # How the label was read, if it came from a file.
    label_column: Column | None = None
    merges: tuple[Merge, ...] = ()
    # Each feature is a given classifier: a column of votes, whose categories are the classes.
    is_pool: bool = False

    @property
    def all_columns(self) -> tuple[str, ...]:
        return self.columns or (*(column.name for column in self.features), self.label)

    @property
    def categorical(self) -> tuple[int, ...]:
        return tuple(index for index, column in enumerate(self.features) if column.kind == "category")

    @property
    def date_label(self) -> Column | None:
        """The label, if the model predicts dates."""
        return (
            self.label_column if self.label_column and self.label_column.kind == "date" and not self.classes else None
        )

    def show_prediction(self, value: float) -> float | str:
        """A class by its name, a date as text, and a number as it is."""
        if self.classes:
            return self.classes[int(value)]
        return self.date_label.show_prediction(value) if self.date_label else value


@dataclass(frozen=True, eq=False)
class Dataset:
    schema: Schema
    X: NDArray[np.float64]
    # Class indices, or the values to predict.
    y: NDArray[np.intp] | NDArray[np.float64]
    weights: NDArray[np.float64] | None
    # Each row's line in the user's file, from 1 (its column, if samples were in columns).
    lines: NDArray[np.intp]
    # What the user calls each row, such as A, B, C.
    row_names: NDArray[np.object_] | None = None
    # Rows with the same number here belong together, as one patient's visits do. NaN is a row on its own.
    groups: NDArray[np.float64] | None = None

    def __len__(self) -> int:
        return len(self.y)

    def row_name(self, row: int) -> str:
        """What the user calls the row at this index, or else its number from 1."""
        return str(row + 1 if self.row_names is None else self.row_names[row])

    def take(self, indices: ArrayLike) -> Self:
        rows = np.asarray(indices, dtype=np.intp)
        weights = None if self.weights is None else self.weights[rows]
        names = None if self.row_names is None else self.row_names[rows]
        groups = None if self.groups is None else self.groups[rows]
        # Taking along the transpose keeps each column contiguous.
        X = self.X.T.take(rows, axis=1).T
        return type(self)(self.schema, X, self.y[rows], weights, self.lines[rows], names, groups)
