"""How good a model is against the baseline, and what a reader must know before trusting that."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import isnan, sqrt

import numpy as np

from adaboost_lab.analysis.baseline import Comparison, compare_with_baseline
from adaboost_lab.analysis.leaks import find_leaks
from adaboost_lab.analysis.metrics import Z_95, Classification, likely_range, row_losses
from adaboost_lab.boosting import Floats
from adaboost_lab.data import Dataset, Schema
from adaboost_lab.data.copies import count_copies
from adaboost_lab.model import Model, rules
from adaboost_lab.model.scorecard import Method, ModelScore, Scorecard
from adaboost_lab.runs import Run
from adaboost_lab.text.messages import Message, say
from adaboost_lab.text.numbers import brief, grouped, percent

# On fewer rows nothing is clear, so only a model that does not beat the baseline at all is pointed out.
FEWEST_ROWS_TO_JUDGE = 20
# A few test rows that are copies hardly move the score.
MOST_COPIES_SHARE = 0.05
# If one class has this share of the rows, a model may rank them well and still not be more accurate than the baseline.
DOMINANT = 2 / 3
# A class is rare below this part of an even share, and overlooked if less than this part of it is found.
RARE = 0.5
OVERLOOKED = 2 / 3


@dataclass(frozen=True)
class Doubts:
    """What is wrong with the table, whichever round is scored."""

    leaks: tuple[str, ...]  # the columns that give the label away
    copies: int  # the test file's rows that are copies of training rows

    @classmethod
    def of(cls, run: Run) -> "Doubts":
        leaks = tuple(run.schema.features[column].name for column in find_leaks(run.train))
        copies = count_copies(run.test, run.train) if run.test and run.test_origin == "file" else 0
        return cls(leaks, copies)


@dataclass(frozen=True)
class ModelVerdict:
    """A scorecard in words."""

    # The score to go by: what it measures and on which rows, its figure, and how that compares with the baseline.
    score: ModelScore
    measure: Message
    short_measure: Message
    figure: str
    baseline: str
    comparison: Message
    # Every score, with its interval. Empty if there is only the training fit.
    scores: list[Message]
    warnings: list[Message]


def votes_on(run: Run, rows: Dataset, m: int) -> Floats:
    """The vote of the first m rounds on the run's training or test rows."""
    return run.training.scores_after(m) if rows is run.train else run.training.ensemble(m).scores(rows.X)


def score_from(comparison: Comparison, method: Method, is_regression: bool) -> ModelScore:
    rows = comparison.rows
    error, baseline_error = comparison.loss / rows, comparison.baseline_loss / rows
    if is_regression:
        reach = Z_95 * comparison.standard_error
        squares = np.nan_to_num([error, max(error - reach, 0), error + reach, baseline_error], nan=np.finfo(float).max)
        value, low, high, baseline = np.sqrt(squares).tolist()
    else:
        value, baseline = 1 - error, 1 - baseline_error
        low, high = likely_range(rows - round(comparison.loss), rows)
    return ModelScore(method, rows, value, low, high, baseline, comparison.is_clearly_better)


def score_on(run: Run, rows: Dataset, model: Model, votes: Floats) -> ModelScore:
    """On the run's training or test rows, whose votes these are."""
    n_classes = len(run.schema.classes)
    comparison = compare_with_baseline(run.train, rows.y, row_losses(rows.y, model.decide(votes), n_classes))
    method: Method = run.test_origin if run.test_origin and rows is run.test else "training"
    return replace(score_from(comparison, method, is_regression=not n_classes), threshold=model.threshold)


def with_scorecard(model: Model, run: Run, votes: Floats, doubts: Doubts, others: Sequence[ModelScore] = ()) -> Model:
    """`votes` are on the test rows or, if there are none, on the training rows. `others` are of the same settings."""
    own = score_on(run, run.test or run.train, model, votes)
    scores = (own, *others) if run.test else (*others, own)
    return replace(model, scorecard=Scorecard(scores, doubts.leaks, doubts.copies))


def verdict_on(model: Model) -> ModelVerdict:
    """The model must have a scorecard."""
    card, schema = model.scorecard, model.schema
    assert card
    first = card.scores[0]
    return ModelVerdict(
        score=first,
        measure=_measure(first, schema),
        short_measure=_short_measure(first.method, schema),
        figure=figure(first.value, schema),
        baseline=figure(first.baseline, schema),
        comparison=_comparison(first, schema),
        scores=[_in_words(score, model) for score in card.scores] if first.method != "training" else [],
        warnings=_warnings(card, schema),
    )


def _warnings(card: Scorecard, schema: Schema) -> list[Message]:
    first, warnings = card.scores[0], []
    if card.leaks:
        warnings.append(say("verdict.leak", names=card.leaks, count=len(card.leaks)))
    can_judge = first.rows >= FEWEST_ROWS_TO_JUDGE
    if can_judge and card.copies > MOST_COPIES_SHARE * first.rows:
        warnings.append(say("verdict.copies", copies=grouped(card.copies), rows=grouped(first.rows)))
    is_exam = schema.is_pool and first.method == "training"  # whose points may all have one label
    if not is_exam and (_gain(first, schema) <= 0 or (can_judge and not first.is_clearly_better)):
        is_lopsided = can_judge and schema.classes and first.baseline >= DOMINANT
        warnings.append(say("verdict.no-more-accurate" if is_lopsided else "verdict.no-better"))
    return warnings


def overlooked_class(found: Classification, schema: Schema) -> Message | None:
    """A rare class of which the model finds little, however good its accuracy is."""
    rows = int(found.confusion.sum())
    for index, each in enumerate(found.classes):
        if each.recall is not None and each.recall < OVERLOOKED and each.rows < RARE * rows / len(found.classes):
            share, recall = percent(each.rows / rows, 1), percent(each.recall, 1)
            return say("evaluate.rare", name=rules.class_name(schema, index), share=share, found=recall)
    return None


def by_round(run: Run, numbers: range) -> dict[Method, tuple[Message, list[str]]]:
    """The training and the test rows' figures after these rounds, each under its heading."""
    parts: dict[Method, tuple[list[float], int]] = {"training": (run.training.train_loss, len(run.train))}
    if run.test and run.test_origin:
        parts[run.test_origin] = run.training.test_loss, len(run.test)

    def shown(error: float) -> str:
        return "" if isnan(error) else figure(1 - error if run.schema.classes else sqrt(error), run.schema)

    return {
        method: (_short_measure(method, run.schema), [shown(losses[m - 1] / rows) for m in numbers])
        for method, (losses, rows) in parts.items()
    }


def figure(value: float, schema: Schema) -> str:
    """An accuracy, or an error in the label's units."""
    return percent(value, places=1) if schema.classes else brief(value)


def label_figure(value: float, schema: Schema) -> str:
    """A class, a date or a number, to be read and not computed with."""
    shown = schema.show_prediction(value)
    return shown if isinstance(shown, str) else brief(shown)


def _kind(schema: Schema) -> str:
    return "classes" if schema.classes else "number"


def _gain(score: ModelScore, schema: Schema) -> float:
    """The share of the baseline's error that the model saves."""
    error, baseline_error = (1 - score.value, 1 - score.baseline) if schema.classes else (score.value, score.baseline)
    return 1 - error / baseline_error if baseline_error else 0.0


def _measure(score: ModelScore, schema: Schema) -> Message:
    # Only a score on rows that training never saw is called accuracy.
    name = "rmse" if not schema.classes else "fit" if score.method == "training" else "accuracy"
    return say(f"verdict.on.{score.method}", measure=say(f"measure.{name}"), rows=grouped(score.rows))


def _short_measure(method: Method, schema: Schema) -> Message:
    return say(f"verdict.short.{method}.{_kind(schema)}")


def _comparison(score: ModelScore, schema: Schema) -> Message:
    if score.method == "training":
        return say("verdict.only-training")
    kind = _kind(schema)
    baseline = say(f"verdict.baseline.{kind}", figure=figure(score.baseline, schema))
    if not score.is_clearly_better:
        return baseline
    return say(f"verdict.gain.{kind}", baseline=baseline, share=percent(_gain(score, schema)))


def _in_words(score: ModelScore, model: Model) -> Message:
    schema = model.schema
    measure, value = _measure(score, schema), figure(score.value, schema)
    if score.method == "training":
        return say("verdict.score.plain", measure=measure, figure=value)
    if not score.threshold == model.threshold == 0.5:
        measure = say("verdict.at-threshold", measure=measure, threshold=percent(score.threshold, places=4))
    low, high = figure(score.low, schema), figure(score.high, schema)
    return say("verdict.score", measure=measure, figure=value, low=low, high=high)
