"""The exact search for a round's tree. docs/search.md explains it with an example, and derives its bounds.

Once for a run, `bins` sorts each column and cuts it into bins. Then `growing` does this for each level of a tree:

1. `histograms` adds up the rows of every node, bin by bin. `nodes` knows the rows, and `criteria` which sums count.
2. `categories` and `bounds` work out the gain of every split between two bins.
3. A bin's sums also bound the gains inside it. `thresholds` scans only the few bins that could do better.
4. `splits` holds those that may be best, and `choosing` makes each node's first.

In small nodes, `sweeps` rates every split of a number column in place of the first three steps.
`stumps` is a quicker way for AdaBoost's two-class stumps, and `candidates` lists the runners-up.
"""

from ..algorithm import Algorithm
from .candidates import Candidate, Candidates, rank_stumps
from .growing import TreeSearch
from .stumps import StumpSearch

__all__ = ["Candidate", "Candidates", "TreeSearch", "rank_stumps", "search_for"]


def search_for(algorithm: Algorithm) -> TreeSearch:
    return StumpSearch(algorithm) if StumpSearch.suits(algorithm) else TreeSearch(algorithm)
