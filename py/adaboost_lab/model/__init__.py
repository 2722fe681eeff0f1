"""A trained model that stands without its training data, and the JSON file it is saved in."""

from adaboost_lab.model.file import tree_from_plain
from adaboost_lab.model.model import Model
from adaboost_lab.model.trees import tree_to_plain

__all__ = ["Model", "tree_from_plain", "tree_to_plain"]
