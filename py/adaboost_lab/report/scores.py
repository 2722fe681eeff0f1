"""The report's scores beside the baseline's, and the plots that show where the model goes wrong."""

from collections.abc import Iterator

import numpy as np

from adaboost_lab.analysis import metrics
from adaboost_lab.analysis.metrics import Classification
from adaboost_lab.analysis.verdict import label_figure
from adaboost_lab.report.charts import Axis, Chart, figure
from adaboost_lab.report.markup import Content, Element, table, tag
from adaboost_lab.report.subject import Subject
from adaboost_lab.text.messages import Message, say
from adaboost_lab.text.numbers import brief, decimal, grouped, percent

NOT_MEASURED = "–"
# With more classes, the most common mistakes are listed in place of the whole matrix.
LARGEST_MATRIX = 6
MISTAKES_LISTED = 8
DENSITY_CELLS = 40
CLASS_FIGURES = ("precision", "recall", "f1")

# A measure's name in the catalogue, the model's figure and the baseline's.
Measure = tuple[str, str, str]


def scores_section(subject: Subject) -> Iterator[Element]:
    run = subject.run
    part = run.test_origin or "train"
    yield tag("h2", say("evaluate.section.scores"))
    yield tag(
        "p", say(f"evaluate.on.{part}", m=subject.rounds, rows=grouped(len(subject.scored)), count=len(subject.scored))
    )
    yield from _of_classes(subject) if subject.class_names else _of_numbers(subject)


def _of_classes(subject: Subject) -> Iterator[Element]:
    names, y, train_y = subject.class_names, subject.scored.y, subject.run.train.y
    guess = int(metrics.baseline(train_y, len(names)))
    found = metrics.classification(y, subject.predicted, len(names))
    baseline = metrics.classification(y, np.full(len(y), guess), len(names))
    roc = metrics.roc(y == 1, subject.votes) if len(names) == 2 else None

    measures = [("accuracy" if subject.run.test else "fit", _share(found.accuracy), _share(baseline.accuracy))]
    if len(names) == 2:
        own, guessed = found.classes[1], baseline.classes[1]
        measures += [(name, _share(getattr(own, name)), _share(getattr(guessed, name))) for name in CLASS_FIGURES]
    else:
        measures.append(("balanced", _share(found.balanced_accuracy), _share(baseline.balanced_accuracy)))
        measures.append(("macro-f1", _share(found.macro_f1), _share(baseline.macro_f1)))
    if roc:
        measures.append(("auc", decimal(roc.auc, 3), decimal(0.5, 3)))
    losses = (metrics.log_loss(y, each) for each in (subject.probabilities, metrics.class_shares(train_y, len(names))))
    measures.append(("log-loss", f"{next(losses):.3f}", f"{next(losses):.3f}"))

    low, high = map(_share, metrics.likely_range(found.correct, len(y)))
    details = {"name": names[1], "correct": grouped(found.correct), "rows": grouped(len(y)), "low": low, "high": high}
    yield _measures(measures, say("evaluate.always-class", name=names[guess]), details)

    confusion = _confusion(found, names) if len(names) <= LARGEST_MATRIX else _mistakes(found, names)
    plots = [confusion, _roc(roc, names[1]) if roc else None, _reliability(subject), _error_by_round(subject)]
    yield tag("div", *plots, class_="figures")
    if len(names) > 2:
        yield tag("h3", say("evaluate.by-class"))
        yield _by_class(found, names)


def _of_numbers(subject: Subject) -> Iterator[Element]:
    schema, y = subject.schema, np.asarray(subject.scored.y, np.float64)
    guess = metrics.baseline(subject.run.train.y, 0)
    found, baseline = metrics.regression(y, subject.predicted), metrics.regression(y, np.full(len(y), guess))
    explained = [NOT_MEASURED if each.r2 is None else f"{each.r2:z.3f}" for each in (found, baseline)]
    measures = [
        ("mae", brief(found.mae), brief(baseline.mae)),
        ("rmse", brief(found.rmse), brief(baseline.rmse)),
        ("r2", explained[0], explained[1]),
    ]
    yield _measures(measures, say("evaluate.always", value=label_figure(guess, schema)), {"label": schema.label})

    both = np.append(y, subject.predicted)
    x_axis, y_axis = (
        Axis.of_column(say(f"evaluate.{name}"), both, schema.date_label) for name in ("actual", "predicted")
    )
    chart = Chart(say("evaluate.scatter"), x_axis, y_axis)
    chart.density(y, subject.predicted, DENSITY_CELLS)
    chart.line([x_axis.low, x_axis.high], [y_axis.low, y_axis.high], "guide", say("evaluate.exact"))
    yield tag("div", chart.figure(say("report.density")), _error_by_round(subject), class_="figures")


def _measures(measures: list[Measure], guess: Message, details: dict[str, str]) -> Element:
    rows: list[list[Content]] = [
        [
            tag("span", say(f"measure.{name}"), tag("small", Message(f"measure.{name}.meaning", details))),
            tag("strong", own),
            guessed,
        ]
        for name, own, guessed in measures
    ]
    baseline_heading = tag("span", say("evaluate.baseline"), tag("small", guess))
    return table([say("evaluate.measure"), say("evaluate.model"), baseline_heading], rows, numbers=(1, 2))


def _confusion(found: Classification, names: list[str]) -> Element:
    def cell(actual: int, predicted: int) -> Content:
        count = grouped(int(found.confusion[actual, predicted]))
        return tag("strong", count) if actual == predicted else count

    places = range(len(names))
    rows = [[names[actual], *(cell(actual, predicted) for predicted in places)] for actual in places]
    matrix = table([say("evaluate.confusion.axes"), *names], rows, numbers=range(1, len(names) + 1))
    return figure(say("evaluate.confusion"), matrix)


def _mistakes(found: Classification, names: list[str]) -> Element | None:
    wrong = (found.confusion - np.diag(found.confusion.diagonal())).ravel()
    worst = np.argsort(-wrong, kind="stable")[: min(MISTAKES_LISTED, np.count_nonzero(wrong))].tolist()
    rows = []
    for at in worst:
        actual, predicted = divmod(at, len(names))
        rows.append([names[actual], names[predicted], grouped(int(wrong[at]))])
    headings = [say("evaluate.actual"), say("evaluate.predicted"), say("evaluate.rows")]
    return figure(say("report.mistakes"), table(headings, rows, numbers=[2])) if rows else None


def _by_class(found: Classification, names: list[str]) -> Element:
    headings = [say("evaluate.class"), say("evaluate.rows"), *(say(f"measure.{name}") for name in CLASS_FIGURES)]
    rows = [
        [name, grouped(each.rows), *(_share(getattr(each, measure)) for measure in CLASS_FIGURES)]
        for name, each in zip(names, found.classes, strict=True)
    ]
    return table(headings, rows, numbers=range(1, len(headings)), look="long")


def _roc(whole: metrics.Roc, name: str) -> Element:
    roc = whole.thinned()
    axes = (_shares_axis(say(f"evaluate.roc.{side}", name=name)) for side in "xy")
    chart = Chart(say("evaluate.roc"), *axes)
    chart.line(
        roc.false_positive_rate, roc.true_positive_rate, "first", say("evaluate.roc.curve", auc=decimal(roc.auc, 3))
    )
    chart.line([0, 1], [0, 1], "guide", say("evaluate.roc.chance"))
    return chart.figure()


def _reliability(subject: Subject) -> Element:
    found, names = metrics.reliability(subject.scored.y, subject.probabilities), subject.class_names
    kind = "two" if len(names) == 2 else "many"
    axes = (_shares_axis(say(f"reliability.{side}.{kind}", name=names[1])) for side in "xy")
    chart = Chart(say("reliability.title"), *axes)
    for claimed, low, high in zip(found.claimed, found.low, found.high, strict=True):
        chart.line([claimed, claimed], [low, high], "first faint")
    chart.line([0, 1], [0, 1], "guide", say("evaluate.exact"))
    chart.dots(found.claimed, found.observed, "first", radius=3.5)
    return chart.figure(say("reliability.gap", gap=decimal(100 * found.gap, 1)))


def _error_by_round(subject: Subject) -> Element | None:
    run, m = subject.run, subject.rounds
    if m == 1:
        return None
    curves = [(say("plot.train"), "first", run.train_errors[:m])]
    if run.test:
        curves.append((say("plot.test"), "second", run.test_errors[:m]))
    values = np.concatenate([[0], *(errors for _, _, errors in curves)])
    if subject.class_names:
        y_axis = Axis.around(say("plot.error-rate"), values, _share)
    else:
        y_axis = Axis.around(say("measure.rmse"), np.sqrt(values))
    chart = Chart(say("plot.error"), Axis.around(say("rounds.round"), [1, m], about_ticks=min(m - 2, 5)), y_axis)
    for label, look, errors in curves:
        chart.line(np.arange(1, m + 1), errors if subject.class_names else np.sqrt(errors), look, label)
    return chart.figure()


def _shares_axis(title: Message) -> Axis:
    return Axis.around(title, [0, 1], percent)


def _share(value: float | None) -> str:
    return NOT_MEASURED if value is None else percent(value, places=1)
