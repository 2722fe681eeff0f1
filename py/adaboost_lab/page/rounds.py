"""The table of rounds, and the table of rows in one round, a page at a time or whole as CSV."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

import numpy as np

from adaboost_lab.boosting import Branch, Floats, Indices, Values
from adaboost_lab.model import rules
from adaboost_lab.model.predictions import blocks
from adaboost_lab.page.downloads import FilePart, first_part
from adaboost_lab.page.session import Moment, Session
from adaboost_lab.runs import Run
from adaboost_lab.teaching.exact import Exact
from adaboost_lab.teaching.notation import Notation, notation_for
from adaboost_lab.teaching.rounds_table import Field, fraction_text, rounds_table, unmeasured_note
from adaboost_lab.text.messages import Detail, Message, render, say
from adaboost_lab.text.spreadsheet import Cell, csv_pieces

__all__ = ["rows", "rows_csv", "table", "table_csv"]

MOST_FEATURES_SHOWN = 4


@dataclass
class RoundsPage:
    # Each row's round.
    keys: list[int]
    fields: list[Field]
    # Each field's name in the command's JSON.
    names: list[str]
    note: Message | None


@dataclass
class RowsPage:
    m: int
    # Each row's place in the data set.
    keys: Indices
    fields: list[Field]


def table(session: Session, first: int, last: int, notation: str, fractions: bool, brief: bool = False) -> RoundsPage:
    """Rounds `first` + 1 to `last`. A brief table has the scores in place of the algorithm's own figures."""
    numbers = range(first + 1, session.round(last) + 1)
    exact = session.keep(Exact, session.run) if fractions else None
    fields = rounds_table(session.run, numbers, notation, exact)
    if brief:
        fields = _in_brief(session.run, numbers, fields["rule"])
    return RoundsPage(list(numbers), list(fields.values()), list(fields), unmeasured_note(session.run, numbers))


def _in_brief(run: Run, numbers: range, rules: Field) -> dict[str, Field]:
    from adaboost_lab.analysis.verdict import by_round  # the first screen does not need it

    scores: dict[str, Field] = {
        part: Field(heading, "figure", figures) for part, (heading, figures) in by_round(run, numbers).items()
    }
    return {"round": Field(say("rounds.round"), "count", numbers), "rule": rules, **scores}


def table_csv(session: Session, notation: str, language: str) -> FilePart:
    fields = rounds_table(session.run, range(1, len(session.run.rounds) + 1), notation)
    return first_part(session, csv_pieces(_lines([list(fields.values())], language)))


def rows(session: Session, m: int, first: int, last: int, heaviest: bool, notation: str, fractions: bool) -> RowsPage:
    """The training rows `first` up to `last`, in the file's order or by their weight after round m."""
    moment = session.moment(m)
    page = _heaviest(moment.after, last)[first:] if heaviest else np.arange(first, min(last, len(moment.after)))
    exact = session.keep(Exact, session.run) if fractions else None
    fields = _row_fields(moment, page, notation, exact)
    return RowsPage(moment.m, session.run.train_rows[page], fields)


def rows_csv(session: Session, m: int, notation: str, language: str) -> FilePart:
    moment = session.moment(m)
    every_row = np.arange(len(session.run.train))
    pages = (_row_fields(moment, every_row[block], notation, exact=None) for block in blocks(len(every_row)))
    return first_part(session, csv_pieces(_lines(pages, language)))


def _lines(pages: Iterable[list[Field]], language: str) -> Iterator[Iterable[Cell]]:
    """The headings, then the rows of each page of a table."""
    for index, fields in enumerate(pages):
        if index == 0:
            yield [render(field.heading, language) for field in fields]
        columns = [_cells(field, language) for field in fields]
        yield from zip(*columns, strict=True)


def _cells(field: Field, language: str) -> list[Cell]:
    cells = field.cells.tolist() if isinstance(field.cells, np.ndarray) else field.cells
    return [cell if isinstance(cell, str | int | float) else render(cell, language) for cell in cells]


def _heaviest(weights: Floats, count: int) -> Indices:
    """The heaviest rows, equal ones in the file's order, without sorting all the rest."""
    rank = max(len(weights) - count, 0)
    contenders = np.flatnonzero(weights >= np.partition(weights, rank)[rank])
    return contenders[np.argsort(-weights[contenders], kind="stable")[:count]]


def _features_shown(moment: Moment) -> list[int]:
    """Every column of a narrow table; of a wide one, the column that this round splits first."""
    n_features = len(moment.run.schema.features)
    if n_features <= MOST_FEATURES_SHOWN:
        return list(range(n_features))
    root = moment.run.tree(moment.m).root if moment.m else None
    return [root.split.column] if isinstance(root, Branch) else []


def _row_fields(moment: Moment, page: Indices, notation: str, exact: Exact | None) -> list[Field]:
    run, m = moment.run, moment.m
    schema = run.schema
    X, y = run.train.X[page], run.train.y[page]
    fields = [
        Field("i", "count", page + 1, say("rows.number")),
        Field(say("rows.line"), "count", run.train.lines[page], say("rows.line.meaning")),
    ]
    if run.train.row_names is not None:
        fields.append(Field(say("rows.name"), "words", [run.train.row_name(row) for row in page.tolist()]))
    for index in _features_shown(moment):
        column = schema.features[index]
        kind: Literal["words", "figure"] = "words" if column.kind == "category" else "figure"
        fields.append(Field(column.name, kind, [column.show(value) for value in X[:, index].tolist()]))
    fields.append(_label_field(run, schema.label, y))
    if not m:
        return fields

    def weight_field(code: str, weights: Floats, fractions: list[Fraction] | None) -> list[Field]:
        if not run.algorithm.has_weights:
            return []
        asides = [fraction_text(fractions[row]) for row in page] if fractions else None
        return [Field(say(code), "decimal", weights[page], asides=asides)]

    symbols = notation_for(notation, run.algorithm)
    heading = say("rows.learner", symbol=symbols.learner.text)
    votes = run.tree(m).predict(X)
    return [
        *fields,
        *weight_field("rows.before", moment.before, exact.weights_before(m) if exact else None),
        _label_field(run, heading, votes, y) if run.algorithm.vote.names_classes else Field(heading, "decimal", votes),
        *weight_field("rows.after", moment.after, exact.weights_after(m) if exact else None),
        *_vote_fields(moment, page, symbols),
    ]


def _label_field(run: Run, heading: Detail, labels: Values, truth: Values | None = None) -> Field:
    if not run.schema.classes:
        return Field(heading, "decimal", labels)
    names = [rules.class_name(run.schema, index) for index in range(len(run.schema.classes))]
    remarks = None if truth is None else [say("rows.wrong") if wrong else "" for wrong in (labels != truth).tolist()]
    return Field(heading, "words", [names[label] for label in labels.astype(int).tolist()], asides=remarks)


def _vote_fields(moment: Moment, page: Indices, symbols: Notation) -> list[Field]:
    run = moment.run
    scores, y = moment.scores_of(page), run.train.y[page]
    fields = (
        []
        if scores.ndim > 1
        else [Field(f"{symbols.score.text}(x)", "decimal", scores * symbols.factor, say("symbol.score"))]
    )
    if not run.schema.classes:
        return [*fields, Field(say("rows.residual"), "decimal", y - scores)]
    predicted = run.training.ensemble(moment.m).decide(scores)
    verdicts = [say("rows.right" if right else "rows.wrong") for right in (predicted == y).tolist()]
    return [*fields, _label_field(run, say("rows.vote"), predicted), Field(say("rows.verdict"), "verdict", verdicts)]
