"""How well a model did on some rows, for people and for JSON."""

import math
from dataclasses import dataclass

from adaboost_lab.messages import Message, say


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
            return say("command.rmse", value=decimals(figures["rmse"]), rows=self.rows)
        # Rounding must not turn a few mistakes in a large file into 100%.
        percent = min(round(100 * figures["correct"] / self.rows, 2), 99.99 if self.loss else 100)
        return say("command.accuracy", percent=f"{percent:g}", **figures)


def decimals(value: float) -> str:
    """Four places, as in the textbooks, unless that would hide the value."""
    if math.isnan(value):
        return ""
    return f"{value:.4f}" if value == 0 or 1e-3 <= abs(value) < 1e12 else f"{value:.2e}"
