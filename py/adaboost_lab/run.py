"""One training run as page and command see it: a data set and settings in, rounds in words out."""

import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Literal, cast

import numpy as np
from numpy.typing import NDArray

from adaboost_lab import rules
from adaboost_lab.boosting import Problem, Recipe, Round, Training, Tree
from adaboost_lab.data import Dataset, Reading, ReadOptions, Source, read_training
from adaboost_lab.data.splits import hold_out
from adaboost_lab.messages import LabError, Message, say
from adaboost_lab.settings import REGRESSORS, Settings

# Below this many rows a table is taken for homework: every row trains, and stumps stop at zero error.
HOMEWORK_ROWS = 100
DEFAULT_HOLDOUT = 0.2
# For a quantity when no algorithm is named. At the textbooks' rate of 1, both regressors chase the noise.
AUTOMATIC_REGRESSOR, AUTOMATIC_RATE = "residual", 0.2


def options_for(settings: Settings, options: ReadOptions) -> ReadOptions:
    """An algorithm that was asked for by name decides whether the label is classes or a quantity."""
    if settings.algorithm is None or options.task is not None:
        return options
    return replace(options, task="regression" if settings.algorithm in REGRESSORS else "classification")


def read_for(
    settings: Settings, source: Source, options: ReadOptions, report: Callable[[float], None] | None = None
) -> Reading:
    return read_training(source, options_for(settings, options), report)


def recipe_for(settings: Settings, n_classes: int) -> Recipe:
    """Fill in the automatic settings for a label of `n_classes` classes (0 for a quantity)."""
    algorithm = settings.algorithm or ("discrete" if n_classes else AUTOMATIC_REGRESSOR)
    name = say(f"option.algorithm.{algorithm}")
    if (algorithm in REGRESSORS) == bool(n_classes):
        raise LabError("run.needs-numbers" if n_classes else "run.needs-classes", algorithm=name)
    if n_classes > 2 and algorithm != "discrete":
        raise LabError("run.two-classes-only", algorithm=name, count=n_classes)
    target = settings.stop_at_error
    return Recipe(
        algorithm=algorithm,
        rounds=settings.rounds,
        depth=settings.depth or (1 if n_classes else 3),
        criterion=settings.criterion,
        learning_rate=settings.learning_rate or (1.0 if n_classes or settings.algorithm else AUTOMATIC_RATE),
        loss=settings.loss,
        stop_at_error=target if n_classes and isinstance(target, float) else None,
        grid_steps=settings.grid_steps,
        grid_step=settings.grid_step,
    )


def problem_for(dataset: Dataset, balanced: bool = False) -> Problem:
    n_classes = len(dataset.schema.classes)
    weights = dataset.weights
    if balanced and n_classes:
        weights = np.ones(len(dataset)) if weights is None else weights
        labels = dataset.y.astype(np.intp)
        class_totals = np.bincount(labels, weights)
        weights = weights / np.where(class_totals > 0, class_totals, 1)[labels]
    return Problem(dataset.X, dataset.y, n_classes, dataset.schema.categorical, weights)


class Run:
    def __init__(
        self,
        dataset: Dataset,
        settings: Settings,
        test: Dataset | None = None,
        chosen: Mapping[int, Tree] | None = None,
    ) -> None:
        self.dataset = self.train = dataset
        self.test = test
        self.test_origin: Literal["file", "holdout"] | None = None if test is None else "file"
        self.settings = settings
        self.schema = dataset.schema
        self.chosen = chosen or {}
        self._rules: dict[int, Message] = {}
        # Each row's place in `dataset`. A test file's rows have none, which is -1.
        self.train_rows = np.arange(len(dataset))
        self.test_rows = np.full(0 if test is None else len(test), -1)

        n_classes = len(self.schema.classes)
        is_homework = len(dataset) < HOMEWORK_ROWS
        self.recipe = recipe_for(settings, n_classes)
        self.stops_as_textbook = (
            is_homework and n_classes == 2 and self.recipe.depth == 1 and settings.stop_at_error is None
        )
        if self.stops_as_textbook:
            self.recipe = replace(self.recipe, stop_at_error=0.0)

        automatic_share = 0 if is_homework else DEFAULT_HOLDOUT
        self.holdout = automatic_share if settings.holdout is None else settings.holdout
        if test is None and self.holdout:
            kept, held = hold_out(dataset, self.holdout, settings.seed)
            if len(held):
                self.train, self.test, self.test_origin = dataset.take(kept), dataset.take(held), "holdout"
                self.train_rows, self.test_rows = kept, held

        self.training = Training(
            problem_for(self.train, settings.balanced),
            self.recipe,
            test=None if self.test is None else problem_for(self.test),
            chosen=self.chosen,
        )

    @property
    def rounds(self) -> list[Round]:
        return self.training.rounds

    @property
    def stop(self) -> str | None:
        return self.training.stop

    @property
    def bounds(self) -> NDArray[np.float64]:
        """The bound ∏Z on the training error after each round; NaN where the algorithm has none."""
        if len(self.schema.classes) != 2:
            return np.full(len(self.rounds), np.nan)
        with np.errstate(all="ignore"):
            return np.cumprod([each.z for each in self.rounds], dtype=np.float64)

    def advance(self, seconds: float) -> bool:
        """Train for about this long, one round at least. True once the run has stopped."""
        deadline = time.perf_counter() + seconds
        for _ in self.training:
            if time.perf_counter() > deadline:
                break
        return self.stop is not None

    def finish(self) -> None:
        self.advance(np.inf)

    def tree(self, m: int) -> Tree:
        """Round m's learner, which in a run is never the user's own estimator."""
        return cast(Tree, self.rounds[m - 1].learner)

    def rule(self, m: int) -> Message:
        # Kept, since finding a short threshold reads the whole column.
        if m not in self._rules:
            self._rules[m] = rules.describe(self.tree(m), self.schema, self.recipe.algorithm, self.dataset.X)
        return self._rules[m]

    def stop_message(self) -> Message:
        return stop_message(self.training, self.recipe)


def stop_message(training: Training, recipe: Recipe) -> Message:
    """Why training ended, as a phrase that follows "stopped:"."""
    match training.stop:
        case None:
            return say("stop.by-user")
        case "round-limit":
            return say("stop.round-limit")
        case "target-error":
            return say("stop.target-error" if training.train_loss[-1] else "stop.no-errors")
        case "perfect" if recipe.algorithm in REGRESSORS:
            return say("stop.exact-fit")
        case "perfect":
            return say("stop.perfect-first" if len(training.rounds) == 1 else "stop.perfect")
        case "no-split":
            return say("stop.no-split" if recipe.depth == 1 else "stop.no-tree", depth=recipe.depth + 1)
        case "chance":
            return say("stop.chance")
    return say("stop.underflow")
