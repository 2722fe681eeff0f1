"""A run: which rows train and which are held out, and the rounds so far."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Literal, cast

import numpy as np
from numpy.typing import NDArray

from adaboost_lab.boosting import ALGORITHMS, Floats, Indices, Problem, Round, Training, Tree
from adaboost_lab.data import Dataset, Reading, ReadOptions, Source, read_training
from adaboost_lab.data.splits import hold_out
from adaboost_lab.model import Model, rules
from adaboost_lab.runs.draws import read_draws
from adaboost_lab.runs.presets import HOMEWORK_ROWS, TREE_SETTINGS, Shape, filled_in
from adaboost_lab.runs.recipes import recipe_for
from adaboost_lab.settings import Settings
from adaboost_lab.text.messages import LabError, Message, say

DEFAULT_HOLDOUT = 0.2


def options_for(settings: Settings, options: ReadOptions) -> ReadOptions:
    """An algorithm that was asked for by name decides whether the label is classes or numbers."""
    if settings.algorithm is None or options.task is not None:
        return options
    is_regressor = ALGORITHMS[settings.algorithm].task == "regression"
    return replace(options, task="regression" if is_regressor else "classification")


def read_for(
    settings: Settings, source: Source, options: ReadOptions, report: Callable[[float], None] | None = None
) -> Reading:
    return read_training(source, options_for(settings, options), report)


def problem_for(dataset: Dataset, balanced: bool = False) -> Problem:
    n_classes = len(dataset.schema.classes)
    weights = dataset.weights
    if balanced and n_classes:
        weights = balanced_weights(dataset.y.astype(np.intp), weights)
    return Problem(dataset.X, dataset.y, n_classes, dataset.schema.categorical, weights, dataset.schema.is_pool)


def balanced_weights(labels: Indices, weights: Floats | None) -> Floats:
    """Weights under which every class has the same total."""
    weights = np.ones(len(labels)) if weights is None else weights
    class_totals = np.bincount(labels, weights)
    return np.asarray(weights / np.where(class_totals > 0, class_totals, 1)[labels])


class Run:
    def __init__(
        self,
        dataset: Dataset,
        settings: Settings,
        test: Dataset | None = None,
        chosen: Mapping[int, Tree] | None = None,
        draws: Sequence[Indices] = (),
    ) -> None:
        """`draws` holds training rows, and takes the place of the setting `drawn_rows`."""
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
        shape = Shape(len(dataset), n_classes, self.schema.is_pool)
        self.filled_settings = filled_in(settings, shape)
        self.recipe = recipe_for(settings, shape)
        self.algorithm = ALGORITHMS[self.recipe.algorithm]
        boosts_stumps = n_classes == 2 and self.recipe.has_plain_stumps and self.algorithm.has_weights
        self.stops_as_textbook = is_homework and boosts_stumps and settings.stop_at_error is None
        if self.stops_as_textbook:
            self.recipe = replace(self.recipe, stop_at_error=0.0)

        automatic_share = 0 if is_homework else DEFAULT_HOLDOUT
        self.holdout = automatic_share if settings.holdout is None else settings.holdout
        if test is None and self.holdout:
            kept, held = hold_out(dataset, self.holdout, settings.seed)
            if len(held):
                self.train, self.test, self.test_origin = dataset.take(kept), dataset.take(held), "holdout"
                self.train_rows, self.test_rows = kept, held

        problem = problem_for(self.train, settings.balanced)
        if self.recipe.resample:
            problem = replace(problem, draws=draws or read_draws(settings.drawn_rows, self.train))
        self.training = Training(
            problem,
            self.recipe,
            test=None if self.test is None else problem_for(self.test),
            chosen=self.chosen,
        )

    def with_settings(self, settings: Settings) -> "Run":
        """Another run on the same table and test file, not yet trained."""
        return Run(self.dataset, settings, self.test if self.test_origin == "file" else None)

    @property
    def train_errors(self) -> Floats:
        """After each round: the share of rows wrong, or the mean squared error."""
        return np.asarray(np.array(self.training.train_loss) / len(self.train))

    @property
    def test_errors(self) -> Floats:
        return np.array(self.training.test_loss) / len(self.test) if self.test else np.empty(0)

    @property
    def rounds(self) -> list[Round]:
        return self.training.rounds

    @property
    def stop(self) -> str | None:
        return self.training.stop

    @property
    def bounds(self) -> NDArray[np.float64]:
        """The bound ∏Z on the training error after each round; NaN where the algorithm has none."""
        # The bound rests on the weights' being carried from each round to the next.
        if len(self.schema.classes) != 2 or self.training.algorithm.resets_weights:
            return np.full(len(self.rounds), np.nan)
        with np.errstate(all="ignore"):
            return np.cumprod([each.z for each in self.rounds], dtype=np.float64)

    def advance(self, seconds: float, last: int | None = None) -> bool:
        """Train for about this long, one step at least, but not past round `last`. True once the run has stopped."""
        deadline = time.perf_counter() + seconds
        steps = () if len(self.rounds) == last else self.training.steps()
        for _ in steps:
            if time.perf_counter() > deadline or len(self.rounds) == last:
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
            self._rules[m] = rules.describe(self.tree(m), self.schema, self.algorithm, self.dataset.X)
        return self._rules[m]

    def model(self, m: int | None = None, threshold: float = 0.5) -> Model:
        """The model after round m, or after the last round."""
        ensemble = self.training.calibrated_ensemble(m)
        if not ensemble.learners:
            raise LabError("model.no-rounds", reason=self.stop_message())
        return Model(self.schema, self.algorithm, ensemble, threshold, self.filled_settings)

    @property
    def splits_by_error(self) -> bool:
        return self.training.algorithm.criterion == "error"

    @property
    def has_textbook_stumps(self) -> bool:
        """Whether it is AdaBoost with stumps, so that a stump can be chosen or worked out by hand."""
        return self.algorithm.is_textbook and self.recipe.has_plain_stumps

    @property
    def idle_settings(self) -> list[str]:
        """The settings that would do nothing in this run."""
        idle = {name for algorithm in ALGORITHMS.values() for name in algorithm.own_settings}
        idle -= set(self.algorithm.own_settings)
        idle |= {*self.algorithm.idle_settings, *(TREE_SETTINGS if self.schema.is_pool else ["choose"])}
        if not self.recipe.resample:
            idle |= {"reset_weights", "drawn_rows"}
        if not (self.splits_by_error and self.recipe.depth == 1):
            idle.add("no_constant")
        if not self.schema.classes:
            idle |= {"stop_at_error", "balanced"}
        if self.test_origin == "file":
            idle.add("holdout")
        return sorted(idle)

    def stop_message(self) -> Message:
        return stop_message(self.training)


def stop_message(training: Training) -> Message:
    """Why training ended, as a phrase that follows "stopped:"."""
    match training.stop:
        case None:
            return say("stop.by-user")
        case "round-limit":
            return say("stop.round-limit")
        case "target-error":
            return say("stop.target-error" if training.train_loss[-1] else "stop.no-errors")
        case "perfect" if not training.problem.n_classes:
            return say("stop.exact-fit")
        case "perfect":
            return say("stop.perfect-first" if len(training.rounds) == 1 else "stop.perfect")
        case "no-split" | "chance" if len(training.rounds) + 1 in training.chosen:
            return say("stop.chosen-chance", m=len(training.rounds) + 1)
        case "no-split" | "chance" if training.problem.is_pool:
            return say(f"pool.stop.{training.recipe.choose}")
        case "no-split" if training.recipe.resample:
            return say("stop.chance")
        case "no-split":
            depth = training.recipe.depth
            return say("stop.no-split" if depth == 1 else "stop.no-tree", depth=depth + 1)
        case "chance":
            return say("stop.chance")
    return say("stop.underflow")
