"""From the page's work to a run, one slice of time after another."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from adaboost_lab.boosting import ALGORITHMS, Floats, Tree
from adaboost_lab.data import Dataset, ReadOptions, Source
from adaboost_lab.data.values import Kind
from adaboost_lab.model import rules, tree_from_plain
from adaboost_lab.page.draws import resampling_in_words
from adaboost_lab.page.plans import plan_from_text
from adaboost_lab.page.session import FileRole, Owner, Session
from adaboost_lab.runs.presets import Shape
from adaboost_lab.runs.recipes import recipe_for
from adaboost_lab.runs.run import Run
from adaboost_lab.settings import Settings
from adaboost_lab.text.messages import LabError, Message, catalogue, say
from adaboost_lab.text.numbers import significant

__all__ = ["advance", "clear", "give", "read", "start", "suits"]

SLICE_SECONDS = 0.1
# Long enough that a small run arrives whole, even on a slow machine.
FIRST_SLICE_SECONDS = 0.2


@dataclass
class Feature:
    name: str
    kind: Kind


@dataclass
class RunSummary:
    """What holds for a whole run."""

    algorithm: str
    has_weights: bool
    has_textbook_stumps: bool
    is_pool: bool
    # With the preset's choice wherever the user made none.
    filled_settings: Settings
    # The settings that would do nothing in this run.
    idle_settings: list[str]
    depth: int
    learning_rate: float
    round_limit: int
    label: str
    # Empty for regression. Two classes are negative, then positive.
    classes: list[str]
    features: list[Feature]
    train_rows: int
    test_rows: int
    test_origin: Literal["file", "holdout"] | None
    # The share that was asked to be held out.
    holdout: float
    baseline_error: float | None
    conventions: list[Message]


@dataclass
class RunProgress:
    """A run so far. Round m is at index m − 1."""

    rounds: int
    # The share of rows wrong, or the mean squared error. NaN where it was not measured.
    train_error: Floats
    test_error: Floats
    bound: Floats
    done: bool
    # Why it stopped, or would if it were stopped now.
    stop: Message
    # It stopped at zero error only because the textbooks do.
    can_keep_going: bool


@dataclass
class Started:
    summary: RunSummary
    progress: RunProgress


def give(session: Session, role: FileRole, source: Source | None = None) -> None:
    """Hand over the training or the test file, or take it away."""
    if source is None:
        session.sources.pop(role, None)
    else:
        session.sources[role] = source


def read(
    session: Session, options: ReadOptions, algorithm: str | None = None, plan: str | None = None
) -> Message | None:
    """Read the files that were given. The reply is why the test file cannot be used, if it cannot.

    If the text was edited, `plan` is the one from before the edit.
    """
    session.chosen, session.algorithm = options, algorithm
    session.earlier = plan_from_text(plan) if plan else None
    return session.test_file.refusal


def suits(session: Session, algorithm: str | None) -> bool:
    """Whether the algorithm can predict the label as it has been read."""
    schema = session.reading.dataset.schema
    if algorithm not in ALGORITHMS:
        return False
    return ALGORITHMS[algorithm].is_textbook if schema.is_pool else ALGORITHMS[algorithm].takes(len(schema.classes))


def clear(session: Session) -> None:
    """Free the memory of the last run and of all that was read."""
    session.clear()


def start(
    session: Session, settings: Settings, chosen: Mapping[int, object], last: int | None = None, owner: Owner = "learn"
) -> Started:
    """`chosen` holds, by round, the stumps that the user put in place of the best. `last` is where they stopped."""
    dataset = session.reading.dataset
    test = session.test_file.dataset
    stumps = _stumps(chosen, dataset, settings)
    alike = (run for run in session.runs_at_hand if _is_run_of(run, dataset, settings, test, stumps))
    spare = next((run for run in alike if last is None or len(run.rounds) <= last), None)
    session.begin(spare or Run(dataset, settings, test, stumps), owner)
    return Started(_summary(session.run), _slice(session, FIRST_SLICE_SECONDS, last))


def advance(session: Session, last: int | None = None) -> RunProgress:
    return _slice(session, SLICE_SECONDS, last)


def _is_run_of(run: Run, dataset: Dataset, settings: Settings, test: Dataset | None, stumps: dict[int, Tree]) -> bool:
    test_file = run.test if run.test_origin == "file" else None
    return run.dataset is dataset and test_file is test and (run.settings, run.chosen) == (settings, stumps)


def _slice(session: Session, seconds: float, last: int | None) -> RunProgress:
    run = session.run
    try:
        done = run.advance(seconds, last)
    except Exception:
        session.owner = None
        raise
    stopped_as_textbook = run.stops_as_textbook and run.stop == "target-error"
    return RunProgress(
        rounds=len(run.rounds),
        train_error=run.train_errors,
        test_error=run.test_errors,
        bound=run.bounds,
        done=done,
        stop=run.stop_message(),
        can_keep_going=stopped_as_textbook and len(run.rounds) < run.recipe.rounds,
    )


def _stumps(chosen: Mapping[int, object], dataset: Dataset, settings: Settings) -> dict[int, Tree]:
    """The stumps that the user chose. They wait, unused, while another algorithm or depth is tried."""
    if not chosen:
        return {}
    schema = dataset.schema
    recipe = recipe_for(settings, Shape(len(dataset), len(schema.classes), schema.is_pool))
    if not ALGORITHMS[recipe.algorithm].is_textbook or recipe.depth > 1:
        return {}
    try:
        return {m: tree_from_plain(stump, schema, names_classes=True) for m, stump in chosen.items()}
    except ValueError:
        raise LabError("run.bad-choice") from None


def _summary(run: Run) -> RunSummary:
    schema = run.schema
    return RunSummary(
        algorithm=run.recipe.algorithm,
        has_weights=run.algorithm.has_weights,
        has_textbook_stumps=run.has_textbook_stumps,
        is_pool=schema.is_pool,
        filled_settings=run.filled_settings,
        idle_settings=run.idle_settings,
        depth=run.recipe.depth,
        learning_rate=run.recipe.learning_rate,
        round_limit=run.recipe.rounds,
        label=schema.label,
        classes=[rules.class_name(schema, index) for index in range(len(schema.classes))],
        features=[Feature(column.name, column.kind) for column in schema.features],
        train_rows=len(run.train),
        test_rows=len(run.test) if run.test else 0,
        test_origin=run.test_origin,
        holdout=run.holdout,
        baseline_error=_baseline_error(run),
        conventions=_conventions(run),
    )


def _baseline_error(run: Run) -> float | None:
    """The test error of always guessing the commonest class, or the mean."""
    if run.test is None:
        return None
    from adaboost_lab.analysis.metrics import baseline, loss  # the first screen does not need it

    n_classes = len(run.schema.classes)
    return loss(run.test.y, baseline(run.train.y, n_classes), n_classes) / len(run.test)


def _conventions(run: Run) -> list[Message]:
    """The choices behind this run's figures, on which a book or another program may differ."""
    recipe, n_classes = run.recipe, len(run.schema.classes)
    is_samme = run.algorithm.is_textbook and n_classes > 2
    method = "convention.samme" if is_samme else f"convention.algorithm.{recipe.algorithm}"
    said = [say(method)] if method in catalogue("en") else []
    if recipe.learning_rate != 1:
        said.append(say("convention.rate", rate=significant(recipe.learning_rate)))
    if run.schema.is_pool:
        return [*said, say(f"pool.convention.{recipe.choose}")]
    if recipe.resample and run.algorithm.has_weights:
        said.append(resampling_in_words(run))
    if recipe.grid_steps:
        said.append(say("convention.grid-steps", steps=recipe.grid_steps))
    elif recipe.grid_step:
        said.append(say("convention.grid-step", step=significant(recipe.grid_step)))
    else:
        said.append(say("convention.midpoints"))
    said += [say("convention.ties"), say("convention.missing")]
    if n_classes == 2:
        said.append(say("convention.zero", negative=rules.class_name(run.schema, 0)))
    return said
