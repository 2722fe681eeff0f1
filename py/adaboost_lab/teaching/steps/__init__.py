"""A round's working, step by step, with the numbers filled in."""

from adaboost_lab.boosting import algorithms
from adaboost_lab.runs import Run
from adaboost_lab.runs.recipes import title_of
from adaboost_lab.teaching.steps.bagging import Bagged
from adaboost_lab.teaching.steps.discrete import Discrete
from adaboost_lab.teaching.steps.pool import Given
from adaboost_lab.teaching.steps.real_valued import Gentle, Logit, Real
from adaboost_lab.teaching.steps.regression import R2, Residual
from adaboost_lab.teaching.steps.style import Style
from adaboost_lab.teaching.steps.working import STEPS, Working
from adaboost_lab.text.messages import LabError

__all__ = ["STEPS", "Discrete", "Style", "Working", "working_class", "working_for"]

WORKINGS: dict[type, type[Working]] = {
    algorithms.AdaBoost: Discrete,
    algorithms.RealAdaBoost: Real,
    algorithms.GentleAdaBoost: Gentle,
    algorithms.LogitBoost: Logit,
    algorithms.AdaBoostR2: R2,
    algorithms.BoostingTree: Residual,
    algorithms.Bagging: Bagged,
}


def working_class(run: Run) -> type[Working]:
    """An algorithm with no working of its own is shown as the one that it is derived from."""
    if run.schema.is_pool:
        return Given
    for algorithm in run.algorithm.__mro__:
        if algorithm in WORKINGS:
            return WORKINGS[algorithm]
    raise LabError("steps.none", algorithm=title_of(run.algorithm))


def working_for(run: Run, m: int, style: Style) -> Working:
    return working_class(run)(run, m, style)
