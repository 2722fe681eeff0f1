"""A table whose columns are given classifiers: each cell is the class that one of them votes for."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from adaboost_lab.data.cells import Cells, Words
from adaboost_lab.data.dataset import Dataset
from adaboost_lab.data.values import Column, tidy
from adaboost_lab.text.messages import LabError

# h1, G_2(x), classifier 3, 弱分类器4
CLASSIFIER_NAME = re.compile(r"(?:[hg]|clf|classifier|(?:弱|基|基本)?分类器)[ _]?\{?\d+\}?(?:\(x\w*\))?", re.IGNORECASE)


def looks_like_pool(names: Sequence[str], votes: Sequence[Cells], labels: Cells) -> bool:
    """Whether the columns are named as classifiers are, and hold nothing but the label's two classes."""
    if not names or not all(CLASSIFIER_NAME.fullmatch(tidy(name)) for name in names):
        return False
    spellings = {tidy(cell) for cells in (*votes, labels) for cell in cells.spellings.names}
    return len({cell.removeprefix("+") or "+" for cell in spellings}) == 2 and "" not in spellings


def with_voted_class(labels: Words, votes: Sequence[Cells]) -> Words:
    """Where every row has the same label, the other class shows only in the votes."""
    known = Column("", "category", tuple(labels.names))
    others = [cell for cells in votes for cell in cells.spellings.names if (known.read(cell) or 0) < 0]
    return Words([others[0], *labels.names], labels.recoded([1])) if others else labels


def as_pool(dataset: Dataset) -> Dataset:
    """Each column becomes one of categories, whose codes are the classes' own."""
    schema = dataset.schema
    if len(schema.classes) != 2:
        raise LabError("pool.two-classes", column=schema.label)
    features = tuple(Column(column.name, "category", schema.classes) for column in schema.features)
    X = np.empty_like(dataset.X)
    for at, (as_read, votes) in enumerate(zip(schema.features, features, strict=True)):
        values, places = np.unique(dataset.X[:, at], return_inverse=True)
        X[:, at] = np.array([_voted_class(as_read.show(value), votes) for value in values.tolist()])[places]
    return replace(dataset, schema=replace(schema, features=features, is_pool=True), X=X)


def _voted_class(cell: str, votes: Column) -> float:
    code = votes.read(cell)
    if code is None or code not in (0, 1):
        raise LabError("pool.no-vote", column=votes.name, value=cell[:40], classes=votes.categories)
    return code
