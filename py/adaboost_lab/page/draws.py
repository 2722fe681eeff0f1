"""A round's drawn rows, as the page shows them in a box where a book's can be typed instead."""

from dataclasses import dataclass

from adaboost_lab.boosting import Indices
from adaboost_lab.runs import Run
from adaboost_lab.runs.draws import as_typed
from adaboost_lab.text.messages import Message, say


@dataclass
class Draw:
    round: int
    # Its place among the draws of the setting `drawn_rows`, from 0.
    place: int
    rows: str


def draw_of(run: Run, m: int, drawn: Indices) -> Draw:
    return Draw(m, m - run.training.algorithm.first_drawn_round, as_typed(drawn, run.train))


def resampling_in_words(run: Run) -> Message:
    return say("resample.convention.reset" if run.training.algorithm.resets_weights else "resample.convention")
