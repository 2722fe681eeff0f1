"""What is known about the columns before any guess: from the user, from an earlier plan, or from the file's form."""

from collections.abc import Mapping, Sequence
from typing import cast

from adaboost_lab.data.guess.vocabulary import name_key
from adaboost_lab.data.plan import Plan, Role
from adaboost_lab.data.source import ReadOptions
from adaboost_lab.data.table import Table, some
from adaboost_lab.data.values import Kind, tidy
from adaboost_lab.text.messages import LabError

# At most one column has each of these.
SINGLE_ROLES: tuple[Role, ...] = ("label", "weight", "name")


class Choices:
    """Each is a dict by the column's place."""

    def __init__(self, table: Table, options: ReadOptions, earlier: Plan | None) -> None:
        label = None if options.label is None else find_column(options.label, table.names)
        # Without a header, the names x1, x2 depend on which column is the label.
        aliases = table.names if table.named else made_up_names(len(table.names), label)

        def by_place(pairs: Mapping[str, str]) -> dict[int, str]:
            return {find_column(name, table.names, aliases): value for name, value in pairs.items()}

        self.kinds = cast("dict[int, Kind]", by_place(options.kinds))
        self.formats = by_place(options.formats)
        self.missing = {at: list(map(tidy, words.split(","))) for at, words in by_place(options.missing).items()}
        self.own_roles = cast("dict[int, Role]", by_place(options.roles))
        if list(self.own_roles.values()).count("name") > 1:
            raise LabError("data.two-names")
        if options.weight is not None:
            self.own_roles[find_column(options.weight, table.names, aliases)] = "weight"
        if label is not None:
            self.own_roles[label] = "label"

        self.columns = dict(table.grid.columns)
        roles = dict(table.grid.roles)
        # The columns whose kind is only that of the earlier plan.
        self.earlier_kinds = set(range(len(table.names) if earlier else 0)).difference(self.kinds, self.columns)
        for index, before in enumerate(earlier.columns if earlier else ()):
            # An empty or mixed column may be just what the user is mending.
            if before.reason in ("empty", "mixed"):
                continue
            roles[index] = before.role
            if self.kinds.get(index, before.column.kind) == before.column.kind and not before.is_in_question:
                self.columns[index] = before.column
                is_overruled = options.decimal if before.column.kind == "number" else options.dates
                if before.format and not is_overruled:
                    self.formats.setdefault(index, before.format)
        self.roles = overlaid(roles, self.own_roles)


def overlaid(weaker: Mapping[int, Role], stronger: Mapping[int, Role]) -> dict[int, Role]:
    """Both sets of roles. A role that only one column can have goes from the weaker set if the stronger has it."""
    taken = set(stronger.values()).intersection(SINGLE_ROLES)
    return {index: role for index, role in weaker.items() if role not in taken} | dict(stronger)


def find_column(reference: str, names: Sequence[str], aliases: Sequence[str] = ()) -> int:
    """A column by its name, else its number, else another spelling of its name."""
    for known in (names, aliases):
        if reference in known:
            return known.index(reference)
    if reference.isdecimal() and len(reference) < 9 and 1 <= int(reference) <= len(names):
        return int(reference) - 1
    alike = [index for index, name in enumerate(names) if name_key(name) == name_key(reference)]
    if len(alike) != 1 or reference.startswith("-"):
        raise LabError("data.no-column", column=reference, columns=some(names, 12))
    return alike[0]


def made_up_names(count: int, label: int | None) -> list[str]:
    names = ["x"] if count == 2 else [f"x{number}" for number in range(1, count)]
    names.insert(count if label is None else label, "y")
    return names
