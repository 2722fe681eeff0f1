"""The exact search for a round's tree. All of the engine's speed is here, and none of its theory.

Each column is sorted once and cut into blocks (`columns`). The weight in each block bounds how good a cut inside it
can be (`criteria`), so that only a few blocks are scanned row by row (`cuts`). `growing` turns the best cuts into a
tree, and `stumps` is a short cut for plain two-class stumps.
"""

from ..problem import Problem, Recipe
from .candidates import Candidate, Candidates, rank_stumps
from .growing import TreeSearch
from .stumps import StumpSearch

__all__ = ["Candidate", "Candidates", "TreeSearch", "rank_stumps", "search_for"]


def search_for(problem: Problem, recipe: Recipe) -> TreeSearch:
    return (StumpSearch if StumpSearch.suits(problem, recipe) else TreeSearch)(problem, recipe)
