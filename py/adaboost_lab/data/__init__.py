"""From the files that people have to a data set: a grid of records, then a table of cells, then columns with roles."""

from adaboost_lab.data.dataset import Column, Dataset, Schema
from adaboost_lab.data.later import Rows, read_rows, read_test
from adaboost_lab.data.reading import Reading, interpret, read_training
from adaboost_lab.data.source import ReadOptions, Source
from adaboost_lab.data.table import Table, read_table

__all__ = [
    "Column",
    "Dataset",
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
]
