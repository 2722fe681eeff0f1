"""The report's account of which columns matter, and of what they do."""

from collections.abc import Callable, Iterator

import numpy as np

from adaboost_lab.analysis.effects import Effect, effect_in_words, effects_of
from adaboost_lab.report.charts import Axis, Chart, bar, figure
from adaboost_lab.report.markup import Content, Element, table, tag
from adaboost_lab.report.subject import Subject
from adaboost_lab.text.messages import Message, say
from adaboost_lab.text.numbers import brief, grouped, percent

COLUMNS_LISTED = 15
EFFECTS_DRAWN = 6
# With many classes, a line for each of those that the column moves most.
LOOKS = ("first", "second", "third")


def columns_section(subject: Subject) -> Iterator[Element]:
    features, used, shares = subject.schema.features, subject.importances.columns, subject.importances.shares
    if not used:
        return
    yield tag("h2", say("verdict.drivers"))
    listed = zip(used[:COLUMNS_LISTED], shares, strict=False)
    rows: list[list[Content]] = [
        [features[at].name, percent(share, 1), bar(share, 0, shares[0])] for at, share in listed
    ]
    if rest := len(used) - len(rows):
        rows.append([say("reasons.others", count=rest, shown=grouped(rest)), percent(sum(shares[len(rows) :]), 1), ""])
    bars = table([], rows, numbers=[1], look="bars")
    yield figure(say("explain.importance"), bars, notes=[say("explain.importance.meaning")])

    effects = [
        effect
        for effect in effects_of(subject.model, subject.run.train, subject.importances.notable[:EFFECTS_DRAWN])
        if effect
    ]
    if effects:
        yield tag("h3", say("report.effects"))
        yield tag("p", say("effect.method"), class_="note lead")
        yield tag("div", *(_drawn(effect, subject, effects) for effect in effects), class_="figures")


def _drawn(effect: Effect, subject: Subject, all_effects: list[Effect]) -> Element:
    """All the effects share one scale, so that a small one looks small."""
    column, names = effect.column, subject.class_names
    title, words = say("explain.curve", name=column.name), effect_in_words(effect, subject.model)
    show: Callable[[float], str] = (lambda share: percent(share, 1)) if names else brief
    scale = np.concatenate([each.means[:, each.most_moved[: len(LOOKS)]].ravel() for each in all_effects])

    if column.kind == "category":
        means = effect.means[:, effect.most_moved[0]]
        order = np.argsort(-means, kind="stable").tolist()
        rows: list[list[Content]] = [
            [effect.value_text(at), show(means[at]), bar(means[at], scale.min(), scale.max())] for at in order
        ]
        return figure(title, table([], rows, numbers=[1], look="bars"), notes=[words])

    x_axis = Axis.of_column(column.name, effect.values, column)
    chart = Chart(title, x_axis, Axis.around(_mean_of(subject), np.append(scale, 0) if names else scale, show))
    for index, look in zip(effect.most_moved, LOOKS, strict=False):
        chart.line(effect.values, effect.means[:, index], look, names[index] if len(names) > 2 else None)
        chart.dots(effect.values, effect.means[:, index], look)
    return chart.figure(words)


def _mean_of(subject: Subject) -> Message:
    names = subject.class_names
    if len(names) == 2:
        return say("effect.y.class", name=names[1])
    return say("effect.y.classes" if names else "effect.y.number")
