"""The training settings, with their defaults and ranges."""

from dataclasses import dataclass

from adaboost_lab.boosting import ALGORITHMS
from adaboost_lab.boosting.problem import Choose, Criterion
from adaboost_lab.settings.options import Options, option
from adaboost_lab.text.messages import LabError


@dataclass(frozen=True)
class Settings(Options):
    """None leaves a setting to the preset."""

    preset: str = option("choice", "textbook", words=("textbook", "recommended", "tuned", "classic"))
    rounds: int | None = option("integer", low=1, high=10_000)
    depth: int | None = option("integer", low=1, high=100)
    algorithm: str | None = option("choice", words=ALGORITHMS.keys())
    learning_rate: float | None = option("number", low=1e-6, high=10)
    min_leaf: int | None = option("integer", low=1, high=1_000_000)
    min_leaf_weight: float = option("number", 0.0, low=0, high=0.5)
    row_share: float | None = option("number", low=0.01, high=1)
    column_share: float | None = option("number", low=0.001, high=1)
    screen_categories: bool | None = option("switch")
    response_limit: float | None = option("number", low=2, high=1000)
    criterion: Criterion | None = option("choice", words=("error", "gini"))
    no_constant: bool = option("switch", False)
    choose: Choose = option("choice", "least", words=("least", "furthest"))
    resample: bool = option("switch", False)
    reset_weights: bool = option("switch", False)
    drawn_rows: str | None = option("text")
    loss: str = option("choice", "linear", words=("linear", "square", "exponential"))
    stop_at_error: float | str | None = option("number", low=0, high=1, words=("never",))
    grid_steps: int | None = option("integer", low=1, high=1_000_000_000)
    grid_step: float | None = option("number", low=1e-12, high=1e12)
    balanced: bool = option("switch", False)
    holdout: float | None = option("number", low=0, high=0.9)
    seed: int = option("integer", 1, low=0, high=2**32 - 1)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.grid_steps is not None and self.grid_step is not None:
            raise LabError("settings.two-grids")
