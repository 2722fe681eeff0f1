"""The mathematics of boosting. It imports numpy and the standard library, and nothing else.

Start with `loop.py`, which is the algorithm, and `variants.py`, which holds the other algorithms' steps.
"""

from .ensemble import Ensemble
from .problem import TIE, Floats, Indices, Mask, Problem, Recipe, Stop, Values
from .records import Round
from .search import Candidate, Candidates
from .training import Training
from .tree import Branch, Leaf, Learner, Node, Split, Tree
from .variants import r2_losses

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
    "Mask",
    "Node",
    "Problem",
    "Recipe",
    "Round",
    "Split",
    "Stop",
    "Training",
    "Tree",
    "Values",
    "r2_losses",
]
