"""The mathematics of boosting. It imports numpy and the standard library, and nothing else.

Read `adaboost_lab/textbook.py` first. Then `algorithm.py` has the round that all algorithms run, and `algorithms/` has
each one's own step.
"""

from .algorithm import Algorithm
from .algorithms import ALGORITHMS
from .problem import TIE, Floats, Indices, Mask, Problem, Recipe, Stop, Values
from .records import Leaves, Round, State, Step
from .search import Candidate, Candidates
from .split import Split
from .training import Training
from .tree import Branch, Leaf, Learner, Node, Tree
from .votes import Ensemble, WeightedMajority, WeightedMedian, WeightedSum

__all__ = [
    "ALGORITHMS",
    "TIE",
    "Algorithm",
    "Branch",
    "Candidate",
    "Candidates",
    "Ensemble",
    "Floats",
    "Indices",
    "Leaf",
    "Learner",
    "Leaves",
    "Mask",
    "Node",
    "Problem",
    "Recipe",
    "Round",
    "Split",
    "State",
    "Step",
    "Stop",
    "Training",
    "Tree",
    "Values",
    "WeightedMajority",
    "WeightedMedian",
    "WeightedSum",
]
