"""A round's working, step by step, with the numbers filled in."""

from adaboost_lab.run import Run
from adaboost_lab.teaching.steps.discrete import Discrete
from adaboost_lab.teaching.steps.real_valued import Gentle, Logit, Real
from adaboost_lab.teaching.steps.regression import R2, Residual
from adaboost_lab.teaching.steps.style import Style
from adaboost_lab.teaching.steps.working import STEPS, Working

__all__ = ["STEPS", "Discrete", "Style", "Working", "working_for"]

WORKINGS: dict[str, type[Working]] = {
    "discrete": Discrete,
    "real": Real,
    "gentle": Gentle,
    "logit": Logit,
    "r2": R2,
    "residual": Residual,
}


def working_for(run: Run, m: int, style: Style) -> Working:
    return WORKINGS[run.recipe.algorithm](run, m, style)
