"""From the user's settings, some of which are left to decide, to the engine's recipe."""

from adaboost_lab.boosting import ALGORITHMS, Algorithm, Recipe
from adaboost_lab.boosting.algorithms import AdaBoost, BoostingTree
from adaboost_lab.settings import Settings
from adaboost_lab.text.messages import LabError, Message, catalogue, say

# For a numeric label when no algorithm is named. At the textbooks' rate of 1, both regressors chase the noise.
AUTOMATIC_RATE = 0.2


def recipe_for(settings: Settings, n_classes: int) -> Recipe:
    """Fill in the automatic settings for a label of `n_classes` classes (0 for a numeric label)."""
    automatic = AdaBoost if n_classes else BoostingTree
    algorithm = ALGORITHMS[settings.algorithm or automatic.name]
    _check_label(algorithm, n_classes)
    target = settings.stop_at_error
    return Recipe(
        algorithm=algorithm.name,
        rounds=settings.rounds,
        depth=settings.depth or (1 if n_classes else 3),
        criterion=settings.criterion,
        learning_rate=settings.learning_rate or (1.0 if n_classes or settings.algorithm else AUTOMATIC_RATE),
        loss=settings.loss,
        stop_at_error=target if n_classes and isinstance(target, float) else None,
        grid_steps=settings.grid_steps,
        grid_step=settings.grid_step,
    )


def title_of(algorithm: type[Algorithm]) -> Message | str:
    """The algorithm in words. One that the catalogue does not know yet goes by its name."""
    code = f"option.algorithm.{algorithm.name}"
    return say(code) if code in catalogue("en") else algorithm.name


def _check_label(algorithm: type[Algorithm], n_classes: int) -> None:
    if algorithm.takes(n_classes):
        return
    if not n_classes:
        raise LabError("run.needs-classes", algorithm=title_of(algorithm))
    if algorithm.takes(2):
        raise LabError("run.two-classes-only", algorithm=title_of(algorithm), count=n_classes)
    raise LabError("run.needs-numbers", algorithm=title_of(algorithm))
