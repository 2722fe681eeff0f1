"""Read a text that was edited, keeping the plan and the choices that were made for it before."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from adaboost_lab.data.forms import open_grid
from adaboost_lab.data.grid import line_text
from adaboost_lab.data.guess.layout import read_table
from adaboost_lab.data.plan import Layout, Plan
from adaboost_lab.data.source import ReadOptions, Source, line_list, line_numbers
from adaboost_lab.data.table import Table
from adaboost_lab.text.messages import LabError


@dataclass(frozen=True, eq=False)
class EditedTable:
    table: Table
    earlier: Plan
    # Whether the earlier plan still holds. It does while the table has as many rows and columns as the plan says.
    is_same_shape: bool
    # From the number that a line had to the one that it has now.
    moved: Mapping[int, int]

    @property
    def plan(self) -> Plan | None:
        return self.earlier if self.is_same_shape else None

    def carry(self, options: ReadOptions) -> ReadOptions:
        """The options, with their lines and columns as they are now.

        A column that was renamed in its place keeps the choices about it. One that is gone takes them along.
        """
        before, now = self.earlier.layout.keys, self.table.names
        same_places = dict(zip(before, now, strict=True)) if len(before) == len(now) else {}
        renamed = {name: same_places.get(name) for name in set(before).difference(now)}

        def column(name: str | None) -> str | None:
            return renamed.get(name, name) if name else None

        def pairs(chosen: Mapping[str, str]) -> dict[str, str]:
            return {new: value for name, value in chosen.items() if (new := column(name))}

        return replace(
            _with_lines(options, self.moved),
            label=column(options.label),
            weight=column(options.weight),
            roles=pairs(options.roles),
            kinds=pairs(options.kinds),
            formats=pairs(options.formats),
            missing=pairs(options.missing),
        )


def read_edited(source: Source, options: ReadOptions, earlier: Plan) -> EditedTable:
    layout = earlier.layout
    moved = _moved_lines(source, options, layout)
    options = _with_lines(options, moved)
    guessed = [line for line in layout.skipped if line.reason != "chosen"]

    with suppress(LabError):
        skipped = {moved.get(line.number, line.number): line.reason for line in guessed}
        table = read_table(source, _with_layout(options, layout), skipped_before=skipped, guess_lines=False)
        if (len(table), len(table.names)) == (layout.rows, len(layout.keys)):
            return EditedTable(table, earlier, True, moved)
    # A total stays skipped, though the new rows have spoilt its sums.
    skipped = {moved[line.number]: line.reason for line in guessed if line.number in moved and line.reason == "total"}
    return EditedTable(read_table(source, options, skipped_before=skipped), earlier, False, moved)


def _with_layout(options: ReadOptions, layout: Layout) -> ReadOptions:
    if layout.form != "text":
        return options
    return replace(
        options,
        separator=options.separator or layout.separator,
        transpose=layout.transposed if options.transpose is None else options.transpose,
        header=bool(layout.header_lines) if options.header is None else options.header,
        header_lines=options.header_lines or line_list(set(layout.header_lines)),
    )


def _with_lines(options: ReadOptions, moved: Mapping[int, int]) -> ReadOptions:
    def now(lines: str | None) -> str | None:
        return line_list({moved.get(line, line) for line in line_numbers(lines)})

    return replace(options, skip_lines=now(options.skip_lines), keep_lines=now(options.keep_lines))


def _moved_lines(source: Source, options: ReadOptions, layout: Layout) -> dict[int, int]:
    """Where each listed line is now: at the nearest line with the same text. A line that was itself edited has none."""
    listed = layout.skipped + layout.kept
    if not listed:
        return {}
    places: dict[str, list[int]] = {line.text: [] for line in listed}
    grid = open_grid(source, options)
    for number, cells in grid.records():
        places.get(line_text(cells, grid), []).append(number)
    found = (line for line in listed if places[line.text])
    return {line.number: min(places[line.text], key=lambda number: abs(number - line.number)) for line in found}
