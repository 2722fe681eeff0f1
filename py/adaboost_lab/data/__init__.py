"""From the files that people have to a data set: bytes or text, then a table of cells, then columns with roles."""

from adaboost_lab.data.dataset import Column, Dataset, Schema
from adaboost_lab.data.source import ReadOptions, Source

__all__ = ["Column", "Dataset", "ReadOptions", "Schema", "Source"]
