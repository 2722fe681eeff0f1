"""What training works on: numbers, and a schema that says what they stand for."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from adaboost_lab.data.values import EPOCH, category_finder, read_value, show_number
from adaboost_lab.text.messages import LabError

Kind = Literal["number", "date", "category"]
UNSEEN = -1


@dataclass(frozen=True)
class Column:
    """A feature. A date is held as days since 1970, a category as its place in `categories`, a gap as NaN."""

    name: str
    kind: Kind = "number"
    categories: tuple[str, ...] = ()
    # How the training file wrote it, for later values that could be read two ways: 1,234 and 01/02/2024.
    decimal_comma: bool = False
    day_first: bool | None = None
    # A unit or currency sign that its numbers may carry.
    unit: str = ""

    def show(self, value: float) -> str:
        if math.isnan(value):
            return ""
        if self.kind == "category":
            return "?" if value == UNSEEN else self.categories[int(value)]
        return show_date(value) if self.kind == "date" else show_number(value)

    def parse(self, text: str) -> float:
        """The value of one typed cell."""
        if self.kind == "category":
            return category_finder(self.categories)(text)
        value = read_value(text, self.kind, self.decimal_comma, self.unit, self.day_first)
        if value is None:
            code = "data.not-a-date" if self.kind == "date" else "data.not-a-number"
            raise LabError(code, value=text, column=self.name)
        return value


def show_date(days: float) -> str:
    earliest, latest = ((limit - EPOCH) // timedelta(milliseconds=1) for limit in (datetime.min, datetime.max))
    moment = EPOCH + timedelta(milliseconds=round(min(max(days * 86_400_000, earliest), latest)))
    return moment.isoformat(" ", "milliseconds").removesuffix(".000").removesuffix(" 00:00:00")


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

    @property
    def all_columns(self) -> tuple[str, ...]:
        return self.columns or (*(column.name for column in self.features), self.label)

    @property
    def categorical(self) -> tuple[int, ...]:
        return tuple(index for index, column in enumerate(self.features) if column.kind == "category")


@dataclass(frozen=True, eq=False)
class Dataset:
    schema: Schema
    X: NDArray[np.float64]
    # Class indices, or the values to predict.
    y: NDArray[np.intp] | NDArray[np.float64]
    weights: NDArray[np.float64] | None
    # Each row's line in the user's file, from 1 (its column, if samples were in columns).
    lines: NDArray[np.intp]

    def __len__(self) -> int:
        return len(self.y)

    def take(self, indices: ArrayLike) -> Self:
        rows = np.asarray(indices, dtype=np.intp)
        weights = None if self.weights is None else self.weights[rows]
        # Taking along the transpose keeps each column contiguous.
        return type(self)(self.schema, self.X.T.take(rows, axis=1).T, self.y[rows], weights, self.lines[rows])
