"""One algorithm a file. Start with `discrete.py`, which is AdaBoost itself."""

from ..algorithm import Algorithm
from .bagging import Bagging
from .discrete import AdaBoost
from .gentle import GentleAdaBoost
from .logit import LogitBoost
from .r2 import AdaBoostR2
from .real import RealAdaBoost
from .residual import BoostingTree

__all__ = [
    "ALGORITHMS",
    "AdaBoost",
    "AdaBoostR2",
    "Bagging",
    "BoostingTree",
    "GentleAdaBoost",
    "LogitBoost",
    "RealAdaBoost",
]

# By name, in the order of the page's menu.
ALGORITHMS: dict[str, type[Algorithm]] = {
    each.name: each for each in (AdaBoost, RealAdaBoost, GentleAdaBoost, LogitBoost, AdaBoostR2, BoostingTree, Bagging)
}
