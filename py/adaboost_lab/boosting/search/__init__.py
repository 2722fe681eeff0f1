"""The exact search for a round's tree. All of the engine's speed is here, and none of its theory.

Once for a run, `columns` sorts each column and cuts it into blocks, as `layout` sees fit. Then, for each level of a
tree, `growing` does this:

1. `tallies` adds up the rows of every node, block by block. Which sums count is up to `nodes` and their `criteria`.
2. `categories` and `numbers` rate the cuts between blocks, which lifts the bar in `contest`. The sums also bound the
   cuts inside a block, so `scanning` has to read only the few blocks that could reach the bar.
3. `cuts` picks each node's best, and `division` sends the rows to the next level's nodes.

`stumps` is a short cut for plain two-class stumps, and `candidates` lists the runners-up.
"""

from ..algorithm import Algorithm
from .candidates import Candidate, Candidates, rank_stumps
from .growing import TreeSearch
from .stumps import StumpSearch

__all__ = ["Candidate", "Candidates", "TreeSearch", "rank_stumps", "search_for"]


def search_for(algorithm: Algorithm) -> TreeSearch:
    return (StumpSearch if StumpSearch.suits(algorithm) else TreeSearch)(algorithm)
