"""The mathematics of boosting. It imports numpy and the standard library, and nothing else.

Start with `loop.py`, which is the algorithm, and `algorithms.py`, which holds each variant's own step.
"""

from .candidates import Candidate, Candidates
from .ensemble import Ensemble
from .loop import Round
from .problem import TIE, Floats, Indices, Problem, Recipe, Stop
from .training import Training
from .tree import Branch, Leaf, Learner, Node, Split, Tree

__all__ = [
    "TIE",
    "Branch",
    "Candidate",
    "Candidates",
    "Ensemble",
    "Floats",
    "Indices",
    "Leaf",
    "Learner",
    "Node",
    "Problem",
    "Recipe",
    "Round",
    "Split",
    "Stop",
    "Training",
    "Tree",
]
