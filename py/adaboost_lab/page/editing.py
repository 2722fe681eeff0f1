"""Hands on: generated data, and edits made on the plot. Both only return text; the page decides what becomes of it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from adaboost_lab.data import Source
from adaboost_lab.page.plane import MOST_POINTS, Cuts
from adaboost_lab.page.session import Session
from adaboost_lab.runs.recipes import recipe_for
from adaboost_lab.settings import Settings
from adaboost_lab.teaching.editing import change_for, edited, table_rows
from adaboost_lab.teaching.generators import GeneratorOptions, generate
from adaboost_lab.teaching.rewriting import RowChange
from adaboost_lab.text.messages import LabError, say
from adaboost_lab.text.numbers import grouped

__all__ = ["apply", "generated"]

MOST_CELLS = 100_000


def generated(_session: Session, options: Mapping[str, Any], settings: Mapping[str, Any]) -> dict[str, Any]:
    """The text, and the user's settings less an algorithm that does not suit it."""
    wanted, kept = GeneratorOptions.parse(options), dict(settings)
    try:
        recipe_for(Settings(algorithm=kept.get("algorithm")), wanted.classes)
    except LabError:
        del kept["algorithm"]
    note = say("draw.fixed-classes") if wanted.class_count > max(wanted.classes, 2) else None
    return {"text": generate(wanted), "settings": kept, "note": note}


def apply(
    session: Session,
    row: int | None = None,
    values: Mapping[str, float] | None = None,
    label: float | None = None,
    remove: bool = False,
) -> dict[str, Any]:
    """Change or remove the data set's `row`, or without one add a row. `values` is keyed by feature number."""
    reading = session.reading
    if reading is None or reading is not session.run_reading or (row or 0) >= len(reading.dataset):
        raise LabError("draw.fix-first")
    table = reading.table
    if len(table) > MOST_POINTS or len(table) * len(table.names) > MOST_CELLS:
        raise LabError("draw.too-large", rows=grouped(MOST_POINTS), cells=grouped(MOST_CELLS))

    given = {int(feature): value for feature, value in (values or {}).items()}
    if row is None:
        # The columns that are not on the plot take the values at which it shows the vote.
        given = dict(enumerate(Cuts(session.run).typical_row.tolist())) | given
    change = RowChange(int(table_rows(reading)[row]), None) if remove else change_for(reading, row, given, label)
    try:
        text, options, again = edited(session.sources["train"], session.options, reading, change)
    except LabError as error:
        raise LabError("draw.refused", reason=error.message) from None
    session.read_ahead = (Source("", text), replace(session.options, **options)), again
    return {"text": text, "options": options}
