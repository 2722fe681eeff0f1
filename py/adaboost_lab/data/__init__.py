"""From the files that people have to a data set: source -> cells -> plan -> data set.

`forms/` opens a source as records, and `gather` makes them columns of cells. `guess/` looks at those once and writes
the plan. `reading` follows it, by the meanings of cells in `values/`. `later` reads other files by the same plan.
"""

from adaboost_lab.data.dataset import Dataset, Schema
from adaboost_lab.data.guess.layout import read_table
from adaboost_lab.data.later import Rows, read_rows, read_test, read_typed
from adaboost_lab.data.plan import Plan
from adaboost_lab.data.reading import Reading, interpret, read_training
from adaboost_lab.data.source import ReadOptions, Source
from adaboost_lab.data.table import Table
from adaboost_lab.data.values import Column

__all__ = [
    "Column",
    "Dataset",
    "Plan",
    "ReadOptions",
    "Reading",
    "Rows",
    "Schema",
    "Source",
    "Table",
    "interpret",
    "read_rows",
    "read_table",
    "read_test",
    "read_training",
    "read_typed",
]
