"""The table that some variables make together."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from adaboost_lab.data.forms.expressions import flat
from adaboost_lab.data.forms.points import grid_of_rows
from adaboost_lab.data.grid import Grid
from adaboost_lab.data.guess.vocabulary import NEGATIVE, POSITIVE
from adaboost_lab.data.values import is_number, show_number
from adaboost_lab.text.messages import LabError


class Variable(NamedTuple):
    name: str
    line: int
    # A single value, a list, a list of rows, or a dict of lists.
    value: Any

    @property
    def rows(self) -> list[list[str]]:
        """Its cells by row, if it is a matrix with several of each."""
        if not isinstance(self.value, list) or not all(isinstance(row, list) for row in self.value):
            return []
        rows = [list(map(self.text, flat(row))) for row in self.value]
        return rows if len(rows) > 1 and max(map(len, rows)) > 1 else []

    def text(self, value: Any) -> str:
        if isinstance(value, dict):
            raise LabError("data.not-a-list", name=self.name, line=self.line)
        return "" if value is None else show_number(value) if isinstance(value, float) else str(value)


def open_variables(variables: list[Variable]) -> Grid:
    variables = [inner for each in variables for inner in _unpacked(each)]
    # Beside lists, a single value is a setting such as the number of rounds.
    variables = [each for each in variables if isinstance(each.value, list)] or variables
    longest = max((len(each.value) for each in variables if isinstance(each.value, list)), default=0)
    variables = [each._replace(value=_without_ellipsis(each.value, longest)) for each in variables]
    if len(variables) == 2 and (grid := _with_names(*variables) or _with_names(*variables[::-1])):
        return grid
    lengths = {len(flat(each.value)) for each in variables if not each.rows}
    if lengths:
        records = [(each.line, cells) for each in variables for cells in _columns(each, lengths)]
        return Grid(form="typed", records=records.__iter__, variables=True, decimal_point=True)
    if len(variables) == 1:
        return grid_of_rows([(variables[0].line, row) for row in variables[0].rows])

    # With no list of labels, each list of points must be a class, as in `positive: (1, 5), (2, 2)`.
    names = [each.name for each in variables]
    if not all(name.lower() in POSITIVE | NEGATIVE or name.lower().startswith(("class", "类")) for name in names):
        raise LabError("data.no-label-variable", names=names)
    return grid_of_rows([(each.line, [*row, each.name]) for each in variables for row in each.rows])


def _with_names(table: Variable, listed: Variable) -> Grid | None:
    """Rows that end with their labels, beside a list of the columns' names. Books call that list `labels` too."""
    rows, names = table.rows, list(map(listed.text, flat(listed.value)))
    are_names = len(set(names)) == len(names) > 1 and not any(map(is_number, names))
    if not rows or not are_names or len(rows[0]) - len(names) not in (0, 1):
        return None
    if len(names) == len(rows) and is_number(rows[0][-1]):
        return None  # Each row has a class of its own.
    return replace(grid_of_rows([(table.line, row) for row in rows]), names=[*names, "y"][: len(rows[0])])


def _unpacked(variable: Variable) -> list[Variable]:
    if not isinstance(variable.value, dict):
        return [variable]
    return [Variable(name, variable.line, value) for name, value in variable.value.items()]


def _without_ellipsis(value: Any, count: int) -> Any:
    """`0.1 … 1.0` or `0.1, 0.2, …, 1.0` as so many evenly spaced numbers, if those that are given fit."""
    if not isinstance(value, list) or value[-2:-1] != ["..."] or not 3 <= len(value) < count:
        return value
    try:
        *firsts, last = (float(cell) for cell in (*value[:-2], value[-1]))
    except (TypeError, ValueError):
        return value
    spaced = (firsts[0] + (last - firsts[0]) * at / (count - 1) for at in range(count))
    numbers = [float(f"{number:.12g}") for number in spaced]
    return numbers if numbers[: len(firsts)] == firsts else value


def _columns(variable: Variable, lengths: set[int]) -> Iterator[list[str]]:
    """Each column's name, then its cells. `lengths` are those of the plain lists."""
    name, rows = variable.name, variable.rows
    if not rows:
        yield [name, *map(variable.text, flat(variable.value))]
        return
    if len(set(map(len, rows))) > 1:
        raise LabError("data.uneven-rows", name=name, line=variable.line)
    has_samples_in_columns = len(rows) not in lengths and len(rows[0]) in lengths
    for number, column in enumerate(rows if has_samples_in_columns else zip(*rows, strict=True), 1):
        yield [f"{name}{number}", *column]
