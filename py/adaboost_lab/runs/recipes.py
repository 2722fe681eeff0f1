"""From the user's settings, some of which are left to decide, to the engine's recipe."""

from dataclasses import asdict, fields

from adaboost_lab.boosting import ALGORITHMS, Algorithm, Recipe
from adaboost_lab.runs.presets import Shape, filled_in
from adaboost_lab.settings import Settings
from adaboost_lab.text.messages import LabError, Message, catalogue, say


def recipe_for(settings: Settings, shape: Shape) -> Recipe:
    chosen = asdict(filled_in(settings, shape))
    algorithm = ALGORITHMS[chosen["algorithm"]]
    _check_label(algorithm, shape.n_classes)
    if shape.is_pool and not algorithm.is_textbook:
        raise LabError("pool.algorithm", algorithm=title_of(algorithm))
    if not shape.n_classes or chosen["stop_at_error"] == "never":
        chosen["stop_at_error"] = None
    return algorithm.own_recipe(Recipe(**{field.name: chosen[field.name] for field in fields(Recipe)}))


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
