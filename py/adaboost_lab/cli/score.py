"""How well a model did on some rows, for people and for JSON."""

import math
from dataclasses import dataclass

from adaboost_lab.text.messages import Message, say
from adaboost_lab.text.numbers import decimal, percent


@dataclass(frozen=True)
class Score:
    # Rows wrong, or the summed squared error in regression.
    loss: float
    rows: int
    regression: bool

    def figures(self) -> dict[str, float]:
        if self.regression:
            return {"rmse": math.sqrt(self.loss / self.rows), "rows": self.rows}
        return {"correct": self.rows - int(self.loss), "rows": self.rows}

    def message(self) -> Message:
        figures = self.figures()
        if self.regression:
            return say("command.rmse", value=decimal(figures["rmse"]), rows=self.rows)
        return say("command.accuracy", percent=percent(figures["correct"] / self.rows, places=2), **figures)
