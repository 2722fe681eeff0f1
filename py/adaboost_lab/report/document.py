"""The report from top to bottom: the verdict first, and then what it rests on."""

from collections.abc import Iterator
from itertools import chain

from adaboost_lab import __version__
from adaboost_lab.analysis.metrics import classification
from adaboost_lab.analysis.verdict import overlooked_class, verdict_on
from adaboost_lab.model import Model
from adaboost_lab.report.columns import columns_section
from adaboost_lab.report.facts import data_section, rows_section, settings_section
from adaboost_lab.report.markup import Element, tag, written
from adaboost_lab.report.scores import scores_section
from adaboost_lab.report.style import STYLE
from adaboost_lab.report.subject import Origin, Subject
from adaboost_lab.runs import Run
from adaboost_lab.text.messages import say

# The policy forbids scripts and every request, whatever the file holds.
HEAD = """<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
{title}
<style>{style}</style>
</head>
<body>
<main>
"""
FOOT = "</main>\n</body>\n</html>\n"


def report_pieces(run: Run, model: Model, origin: Origin, language: str, with_rows: bool = False) -> Iterator[str]:
    """The model must have its scorecard."""
    subject = Subject(run, model, origin)
    title = say("report.title", label=run.schema.label)
    yield HEAD.format(language=language, title=written(tag("title", title), language), style=STYLE)
    elements = chain(
        [tag("h1", title), tag("p", origin.file or say("report.pasted"), class_="note")],
        _verdict_section(subject),
        scores_section(subject),
        columns_section(subject),
        data_section(subject),
        settings_section(subject),
        rows_section(subject) if with_rows else (),
        [tag("p", say("report.with-rows" if with_rows else "report.no-rows", version=__version__), class_="note end")],
    )
    for element in elements:
        yield written(element, language) + "\n"
    yield FOOT


def _verdict_section(subject: Subject) -> Iterator[Element]:
    verdict, schema = verdict_on(subject.model), subject.schema
    warnings = list(verdict.warnings)
    if schema.classes and subject.run.test:
        found = classification(subject.scored.y, subject.predicted, len(schema.classes))
        warnings += filter(None, [overlooked_class(found, schema)])
    yield tag(
        "section",
        tag("p", tag("strong", verdict.figure, class_="figure"), " ", verdict.measure),
        tag("p", verdict.comparison),
        *(tag("p", warning, class_="warning") for warning in warnings),
        tag("ul", *(tag("li", score) for score in verdict.scores), class_="note"),
        class_="verdict",
    )
