"""How the training file was understood. These calls also answer when reading failed, with whatever is known."""

from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from adaboost_lab.data.forms import open_grid
from adaboost_lab.data.grid import Grid
from adaboost_lab.data.kinds import Field
from adaboost_lab.data.reading import LEFT_OUT
from adaboost_lab.data.roles import Plan, plan_columns
from adaboost_lab.data.source import SEPARATORS
from adaboost_lab.data.table import Table, some
from adaboost_lab.model import rules
from adaboost_lab.page.session import Session
from adaboost_lab.text.messages import LabError, Message, say
from adaboost_lab.text.numbers import significant

__all__ = ["review", "summary"]

PREVIEW_ROWS = 8
LONGEST_CELL = 60


def summary(session: Session) -> dict[str, Any]:
    table, plan = session.table, _plan(session)
    found: dict[str, Any] = {
        "columns": table.names if table else (),
        "named": bool(table and table.named),
        "label": plan and plan.label.index,
        "notes": session.reading.notes if session.reading else table.notes if table else [],
        "test_notes": session.test_notes,
    }
    if session.reading and plan:
        dataset, schema = session.reading.dataset, session.reading.dataset.schema
        labels = dataset.y.astype(np.intp) if schema.classes else np.empty(0, np.intp)
        counts = np.bincount(labels, minlength=len(schema.classes))
        unused = [field.title for field, role in zip(plan.fields, plan.roles, strict=True) if role in LEFT_OUT]
        found["understood"] = {
            "rows": len(dataset),
            "features": len(schema.features),
            "classes": [
                {"name": name, "shown": rules.class_name(schema, index), "rows": counts[index]}
                for index, name in enumerate(schema.classes)
            ],
            "unused": some(unused),
        }
    return found


def review(session: Session, first: int, count: int) -> dict[str, Any]:
    """The file's form, and the top of `count` columns from the one at `first`."""
    table, plan = session.table, _plan(session)
    if table is None:
        return _unread(session)
    shown = range(len(table.names))[first if first < len(table.names) else 0 :][:count]
    rows = zip(table.lines[:PREVIEW_ROWS].tolist(), table.rows(), strict=False)
    return {
        **_form(table.grid),
        "header": table.named,
        "transpose": table.transposed,
        "first": shown.start,
        "width": len(table.names),
        "columns": [_column(table, plan, index) for index in shown],
        "rows": [_row(line, cells[shown.start : shown.stop]) for line, cells in rows],
    }


def _plan(session: Session) -> Plan | None:
    if session.reading:
        return session.reading.plan
    with suppress(LabError):
        return plan_columns(session.table, session.options) if session.table else None
    return None


def _unread(session: Session) -> dict[str, Any]:
    """The first lines as they were split, which is what shows a wrong separator, encoding or sheet."""
    found: dict[str, Any] = {"sheets": [], "first": 0, "width": 0, "columns": [], "rows": []}
    with suppress(LabError):
        if "train" in session.sources:
            grid = open_grid(session.sources["train"], session.options)
            found |= _form(grid)
            found["rows"] = [_row(line, cells[:20]) for line, cells in islice(grid.records(), PREVIEW_ROWS)]
    return found


def _form(grid: Grid) -> dict[str, Any]:
    return {
        "form": grid.form,
        "separator": next((word for word, mark in SEPARATORS.items() if mark == grid.separator), None),
        "encoding": grid.encoding and grid.encoding.removesuffix("-sig").removesuffix("-le"),
        "sheet": grid.sheet,
        "sheets": grid.sheets,
    }


def _row(line: int, cells: list[str]) -> dict[str, Any]:
    return {"line": line, "cells": [cell[:LONGEST_CELL] + "…" * (len(cell) > LONGEST_CELL) for cell in cells]}


def _column(table: Table, plan: Plan | None, index: int) -> dict[str, Any]:
    if plan is None:
        return {"key": table.names[index], "name": table.names[index]}
    field = plan.fields[index]
    return {
        "key": table.names[index],
        "name": field.name,
        "use": {"kind": field.kind, "role": plan.roles[index], "contents": _contents(field)},
    }


def _contents(field: Field) -> list[Message]:
    said = []
    if field.kind == "category":
        said.append(say("table.values", count=field.distinct))
    elif len(numbers := field.values.present):
        show = field.column.show if field.kind == "date" else partial(significant, digits=8)
        unit = field.column.unit
        said.append(say("table.range", low=show(numbers.min()), high=f"{show(numbers.max())} {unit}".strip()))
    if field.kind != "category" and len(field.values.strays):
        said.append(say("table.strays", count=len(field.values.strays)))
    if missing := len(field.table) - field.present:
        said.append(say("table.missing", count=missing))
    return said
