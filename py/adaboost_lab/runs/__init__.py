"""One training run as page and command see it: a data set and settings in, rounds in words out."""

from adaboost_lab.runs.run import Run

__all__ = ["Run"]
