"""Hands on: generated data, and edits made on the plot. Both only return text; the page decides what becomes of it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from adaboost_lab.data import Reading
from adaboost_lab.page.neighbours import typical_rows
from adaboost_lab.page.plane import MOST_POINTS
from adaboost_lab.page.plans import plan_to_text
from adaboost_lab.page.session import Session
from adaboost_lab.settings.options import OptionValues
from adaboost_lab.teaching.editing import change_for, edited, table_rows
from adaboost_lab.teaching.generators import GeneratorOptions, generate
from adaboost_lab.teaching.rewriting import RowChange
from adaboost_lab.text.messages import LabError, Message, say
from adaboost_lab.text.numbers import grouped

__all__ = ["apply", "generated"]

MOST_CELLS = 100_000


@dataclass
class Generated:
    text: str
    note: Message | None


@dataclass
class Edit:
    # The data set's row to change or remove. Without one, a row is added.
    row: int | None = None
    # By feature number.
    values: Mapping[int, float] | None = None
    label: float | None = None
    remove: bool | None = None


@dataclass
class Edited:
    text: str
    # All the reading options, and the plan by which the text is read as before.
    options: OptionValues
    plan: str


def generated(_session: Session, options: GeneratorOptions) -> Generated:
    note = say("draw.fixed-classes") if options.class_count > max(options.classes, 2) else None
    return Generated(generate(options), note)


def apply(session: Session, edit: Edit) -> Edited:
    reading = _plotted_reading(session, edit.row or 0)
    table = reading.table
    if len(table) > MOST_POINTS or len(table) * len(table.names) > MOST_CELLS:
        raise LabError("draw.too-large", rows=grouped(MOST_POINTS), cells=grouped(MOST_CELLS))

    values = dict(edit.values or {})
    if edit.row is None:
        [typical] = typical_rows(session.run.train, list(values), np.array([list(values.values())]))
        values = dict(enumerate(typical.tolist())) | values
    if edit.remove:
        change = RowChange(int(table_rows(reading)[edit.row]), None)
    else:
        change = change_for(reading, edit.row, values, edit.label)
    try:
        text, options, again = edited(session.choices, reading, change)
    except LabError as error:
        raise LabError("draw.refused", reason=error.message) from None
    return Edited(text, options.chosen(), plan_to_text(again.plan))


def _plotted_reading(session: Session, row: int) -> Reading:
    """While the text has a fault, the plot still shows the table from before it, whose rows are not the text's."""
    with suppress(LabError):
        dataset = session.reading.dataset
        if dataset is session.run.dataset and row < len(dataset):
            return session.reading
    raise LabError("draw.fix-first")
