"""What the worker remembers between calls. All of it can be made again from the page's inputs."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from adaboost_lab.data import Dataset, Reading, ReadOptions, Source, Table
from adaboost_lab.runs import Run
from adaboost_lab.text.messages import LabError, Message

T = TypeVar("T")


def source_from(file: Mapping[str, Any]) -> Source:
    content = file["content"]
    return Source(file["name"], content if isinstance(content, str) else bytes(content))


class Moment:
    """The training rows around round m, worked out once for all the views of that round."""

    def __init__(self, run: Run, m: int) -> None:
        self.run = run
        self.m = m

    @cached_property
    def before(self) -> NDArray[np.float64]:
        return self.run.training.weights_after(max(self.m - 1, 0))

    @cached_property
    def after(self) -> NDArray[np.float64]:
        return self.run.training.weights_after(self.m)

    @cached_property
    def scores(self) -> NDArray[np.float64]:
        return self.run.training.scores_after(self.m)


class Session:
    def __init__(self) -> None:
        self.report: Callable[[float], None] = lambda fraction: None
        self.sources: dict[str, Source] = {}
        self.options = ReadOptions()
        # The stages of reading the latest inputs; each is None from the one that failed onwards.
        self.table: Table | None = None
        self.reading: Reading | None = None
        self.test: Dataset | None = None
        self.test_notes: list[Message] = []
        # An edit has to read the text it writes, which the page will send straight back.
        self.read_ahead: tuple[tuple[Source, ReadOptions], Reading] | None = None
        # The last run that started, which bad input leaves in place, and the reading it was made from.
        self._run: Run | None = None
        self.run_reading: Reading | None = None
        self.kept: dict[str, Any] = {}

    @property
    def run(self) -> Run:
        if self._run is None:
            raise LabError("run.none")
        return self._run

    def begin(self, run: Run) -> None:
        self._run, self.run_reading, self.kept = run, self.reading, {}

    def keep(self, name: str, make: Callable[[], T], key: object = None) -> T:
        """What `make` gives, remembered until the run or the key changes."""
        if name not in self.kept or self.kept[name][0] != key:
            self.kept[name] = key, make()
        value: T = self.kept[name][1]
        return value

    def round(self, m: int) -> int:
        """The page may ask about a round of a longer run that has just been replaced."""
        return min(m, len(self.run.rounds))

    def moment(self, m: int) -> Moment:
        m = self.round(m)
        return self.keep("moment", lambda: Moment(self.run, m), key=m)
