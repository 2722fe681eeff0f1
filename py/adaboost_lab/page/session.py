"""What the worker remembers between calls. All of it can be made again from the page's work."""

import gc
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeVar, TypeVarTuple

from adaboost_lab import data
from adaboost_lab.boosting import Floats, Indices
from adaboost_lab.data import Dataset, Plan, Reading, ReadOptions, Source, Table
from adaboost_lab.data.edits import EditedTable, read_edited
from adaboost_lab.data.guess.columns import guess_plan
from adaboost_lab.data.later import labelled_dataset
from adaboost_lab.data.reading import follow
from adaboost_lab.page.later_files import LaterFile, matched, unread
from adaboost_lab.runs.run import Run, options_for
from adaboost_lab.settings import Settings
from adaboost_lab.text.messages import LabError, Message

T = TypeVar("T")
Inputs = TypeVarTuple("Inputs")
FileRole = Literal["train", "test"]
# Learn and Analyse each train a run of their own on one table.
Owner = Literal["learn", "analyse"]
# The table's cells, counted once for each spare run.
MOST_SPARE_CELLS = 8_000_000


class Moment:
    """The training rows around round m, worked out once for all the views of that round."""

    def __init__(self, run: Run, m: int) -> None:
        self.run = run
        self.m = m

    @cached_property
    def before(self) -> Floats:
        return self.run.training.weights_before(self.m) if self.m else self.after

    @cached_property
    def after(self) -> Floats:
        return self.run.training.weights_after(self.m)

    @cached_property
    def scores(self) -> Floats:
        return self.run.training.scores_after(self.m)

    def scores_of(self, rows: Indices) -> Floats:
        is_every_row = len(rows) == len(self.run.train)
        return self.scores[rows] if is_every_row else self.run.training.scores_after(self.m, rows)


@dataclass
class TestFile:
    """A test file that cannot be used does not hold training back, and its notes may show the way out."""

    dataset: Dataset | None
    notes: list[Message]
    refusal: Message | None = None
    later_file: LaterFile | None = None


class Kept(NamedTuple):
    """A function's latest inputs, and what it gave for them or why it refused."""

    inputs: tuple[object, ...]
    value: Any = None
    refusal: Message | None = None


class Session:
    def __init__(self) -> None:
        self.report: Callable[[float], None] = lambda fraction: None
        self.sources: dict[FileRole, Source] = {}
        self.chosen = ReadOptions()
        self.algorithm: str | None = None
        # The plan from before the text was edited.
        self.earlier: Plan | None = None
        # The text still to come of each file that is being downloaded.
        self.downloads: dict[int, Iterator[str]] = {}
        # The last run that started. Bad input leaves it in place.
        self._run: Run | None = None
        # Whose it is. A run that has failed is nobody's, and so is never taken up again.
        self.owner: Owner | None = None
        # The run that each owner last left, finished or not, for coming back from another workspace and for Undo.
        self.spare_runs: dict[Owner, Run] = {}
        self._kept: dict[Callable[..., object], Kept] = {}

    def keep(self, make: Callable[[*Inputs], T], *inputs: *Inputs) -> T:
        """`make(*inputs)`, which is called again only when the inputs differ from last time's."""
        if make not in self._kept or self._kept[make].inputs != inputs:
            self.forget(make)  # first, or both values would be in memory at once
            try:
                self._kept[make] = Kept(inputs, make(*inputs))
            except LabError as error:
                self._kept[make] = Kept(inputs, refusal=error.message)
        value: T
        _, value, refusal = self._kept[make]
        if refusal:
            raise LabError(refusal.code, **refusal.details)
        return value

    def forget(self, make: Callable[..., object]) -> None:
        self._kept.pop(make, None)

    @property
    def table(self) -> Table:
        read = self._read
        return read.table if isinstance(read, EditedTable) else read

    @property
    def choices(self) -> ReadOptions:
        """The user's choices, with the lines and columns of an edited text as they are now."""
        read = self._read
        return read.carry(self.chosen) if isinstance(read, EditedTable) else self.chosen

    @property
    def options(self) -> ReadOptions:
        return options_for(Settings(algorithm=self.algorithm), self.choices)

    @property
    def plan(self) -> Plan:
        read = self._read
        return self.keep(guess_plan, self.table, self.options, read.plan if isinstance(read, EditedTable) else None)

    @property
    def reading(self) -> Reading:
        return self.keep(follow, self.plan, self.table)

    @property
    def test_file(self) -> TestFile:
        return self.keep(self._read_test, self.sources.get("test"), self.reading, self.options)

    @property
    def _read(self) -> Table | EditedTable:
        if "train" not in self.sources:
            raise LabError("data.empty")
        return self.keep(self._read_table, self.sources["train"], self.chosen.layout(), self.earlier)

    def _read_table(self, source: Source, layout: ReadOptions, earlier: Plan | None) -> Table | EditedTable:
        return read_edited(source, layout, earlier) if earlier else data.read_table(source, layout, self.report)

    def _read_test(self, source: Source | None, reading: Reading, options: ReadOptions) -> TestFile:
        found, schema = TestFile(None, []), reading.dataset.schema
        if source is None:
            return found
        try:
            table = data.read_table(source, options.for_test_file(), self.report, schema)
            found.later_file = matched(table, schema, options, {each.name for each in schema.features}, scoring=True)
            found.dataset = labelled_dataset(table, schema, options, found.notes)
        except LabError as error:
            found.refusal = error.message
            found.later_file = found.later_file or unread(source, schema, options.for_test_file())
        return found

    @property
    def run(self) -> Run:
        if self._run is None:
            raise LabError("run.none")
        return self._run

    @property
    def reading_of_run(self) -> Reading:
        """For what quotes the file beside the model. After bad input, the two may be of different tables."""
        with suppress(LabError):
            if self.reading.dataset is self.run.dataset:
                return self.reading
        raise LabError("verdict.table-changed")

    @property
    def runs_at_hand(self) -> list[Run]:
        """Those that can go on from where they are."""
        current = [self._run] if self._run and self.owner else []
        return [*current, *self.spare_runs.values()]

    def begin(self, run: Run, owner: Owner) -> None:
        """What follows from the files alone stays, and what was worked out for the last run goes."""
        self._set_aside_for(run, owner)
        self._run, self.owner = run, owner
        reads = self._read_table, guess_plan, follow, self._read_test
        self._kept = {
            make: kept
            for make, kept in self._kept.items()
            if make in reads or any(given is run.dataset for given in kept.inputs[:1])
        }

    def _set_aside_for(self, run: Run, owner: Owner) -> None:
        left = dict(self.spare_runs)
        if self._run and self.owner:
            left[self.owner] = self._run
        useful = [whose for whose, spare in left.items() if spare is not run and spare.dataset is run.dataset]
        # If there is room for only one, it is the other workspace's.
        useful.sort(key=lambda whose: whose == owner)
        room = MOST_SPARE_CELLS // run.dataset.X.size
        self.spare_runs = {whose: left[whose] for whose in useful[:room]}

    def clear(self) -> None:
        self._run = None
        self.spare_runs.clear()
        self._kept.clear()
        gc.collect()  # a run refers to itself

    def round(self, m: int) -> int:
        """The page may ask about a round of a longer run that has just been replaced."""
        return min(m, len(self.run.rounds))

    def moment(self, m: int) -> Moment:
        return self.keep(Moment, self.run, self.round(m))
