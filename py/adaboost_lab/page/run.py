"""From the page's inputs to a run, one slice of time after another."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from adaboost_lab import data
from adaboost_lab.boosting import ALGORITHMS, Tree
from adaboost_lab.data import ReadOptions
from adaboost_lab.model import rules, tree_from_plain
from adaboost_lab.page.session import Session, source_from
from adaboost_lab.runs.recipes import recipe_for
from adaboost_lab.runs.run import Run, options_for
from adaboost_lab.settings import Settings
from adaboost_lab.text.messages import LabError, Message, catalogue, say
from adaboost_lab.text.numbers import significant

__all__ = ["advance", "give", "read", "read_test", "start"]

SLICE_SECONDS = 0.1
# Long enough that a small run arrives whole, even on a slow machine.
FIRST_SLICE_SECONDS = 0.2


def give(session: Session, role: str, source: Mapping[str, Any] | None = None) -> None:
    """Hand over the training or the test file, or take it away."""
    if role == "train":
        session.table = session.reading = None
    if source is None:
        session.sources.pop(role, None)
    else:
        session.sources[role] = source_from(source)


def read(session: Session, options: Mapping[str, Any], algorithm: str | None = None) -> None:
    """Read the training file again, from the first stage that the options have changed."""
    session.test, session.test_notes = None, []
    wanted = options_for(Settings(algorithm=algorithm), ReadOptions.parse(options))
    if wanted != session.options:
        session.reading = None
    if wanted.layout() != session.options.layout():
        session.table = None
    session.options = wanted
    if session.read_ahead and session.read_ahead[0] == (session.sources["train"], wanted):
        session.reading = session.read_ahead[1]
        session.table = session.reading.table
    if session.table is None:
        session.table = data.read_table(session.sources["train"], wanted, session.report)
    if session.reading is None:
        session.reading = data.interpret(session.table, wanted)


def read_test(session: Session) -> None:
    source = session.sources["test"]
    session.test = data.read_test(source, _reading(session), session.options, session.report, notes=session.test_notes)


def start(session: Session, settings: Mapping[str, Any], chosen: Mapping[str, Any]) -> dict[str, Any]:
    dataset = _reading(session).dataset
    parsed = Settings.parse(settings)
    session.begin(Run(dataset, parsed, session.test, _stumps(chosen, dataset.schema, parsed)))
    return {"summary": _summary(session.run), "progress": advance(session, FIRST_SLICE_SECONDS)}


def advance(session: Session, seconds: float = SLICE_SECONDS) -> dict[str, Any]:
    run = session.run
    done = run.advance(seconds)
    return {
        "rounds": len(run.rounds),
        "train_error": np.array(run.training.train_loss) / len(run.train),
        "test_error": np.array(run.training.test_loss) / len(run.test) if run.test else np.empty(0),
        "bound": run.bounds,
        "done": done,
        "stop": run.stop_message(),
        "can_keep_going": run.stops_as_textbook and run.stop == "target-error" and len(run.rounds) < run.recipe.rounds,
    }


def _reading(session: Session) -> data.Reading:
    if session.reading is None:
        raise LabError("run.none")
    return session.reading


def _stumps(chosen: Mapping[str, Any], schema: data.Schema, settings: Settings) -> dict[int, Tree]:
    """The stumps that the user chose. They wait, unused, while another algorithm or depth is tried."""
    if not chosen:
        return {}
    recipe = recipe_for(settings, len(schema.classes))
    if not ALGORITHMS[recipe.algorithm].is_textbook or recipe.depth > 1:
        return {}
    try:
        return {int(m): tree_from_plain(stump, schema, names_classes=True) for m, stump in chosen.items()}
    except ValueError:
        raise LabError("run.bad-choice") from None


def _summary(run: Run) -> dict[str, Any]:
    schema = run.schema
    return {
        "algorithm": run.recipe.algorithm,
        "has_weights": run.algorithm.has_weights,
        "has_textbook_stumps": run.has_textbook_stumps,
        "idle_settings": _idle_settings(run),
        "depth": run.recipe.depth,
        "learning_rate": run.recipe.learning_rate,
        "round_limit": run.recipe.rounds,
        "label": schema.label,
        "classes": [rules.class_name(schema, index) for index in range(len(schema.classes))],
        "features": [{"name": column.name, "kind": column.kind} for column in schema.features],
        "train_rows": len(run.train),
        "test_rows": len(run.test) if run.test else 0,
        "test_origin": run.test_origin,
        "holdout": run.holdout,
        "baseline_error": _baseline_error(run),
        "conventions": _conventions(run),
    }


def _idle_settings(run: Run) -> list[str]:
    """The settings that would do nothing in this run."""
    idle = {name for algorithm in ALGORITHMS.values() for name in algorithm.own_settings}
    idle -= set(run.algorithm.own_settings)
    if not run.schema.classes:
        idle |= {"stop_at_error", "balanced"}
    if run.test_origin == "file":
        idle.add("holdout")
    return sorted(idle)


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
