"""The settings that the user leaves open, chosen from the table's shape. docs/settings.md gives the reasons."""

from dataclasses import asdict, replace
from math import ceil, log2
from typing import NamedTuple

from adaboost_lab.boosting.algorithms import ALGORITHMS, AdaBoost, BoostingTree, LogitBoost
from adaboost_lab.settings import Settings

# Below this many rows a table is taken for homework, whose results must be the textbook's.
HOMEWORK_ROWS = 100
# For a numeric label when no algorithm is named. At the textbooks' rate of 1, both regressors chase the noise.
AUTOMATIC_RATE = 0.2
# These say how a tree is grown, and so mean nothing where the classifiers are given.
TREE_SETTINGS = (
    "depth",
    "criterion",
    "no_constant",
    "min_leaf",
    "min_leaf_weight",
    "row_share",
    "column_share",
    "screen_categories",
    "grid_steps",
    "grid_step",
    "resample",
    "reset_weights",
    "drawn_rows",
)


class Shape(NamedTuple):
    n_rows: int
    n_classes: int  # 0 for a numeric label
    is_pool: bool = False


def filled_in(settings: Settings, shape: Shape) -> Settings:
    """The settings, with the preset's choice wherever the user made none."""
    if shape.is_pool:
        kept = {name: value for name, value in asdict(settings).items() if name not in TREE_SETTINGS}
        settings = replace(Settings.parse(kept), preset="classic")
    preset = _classic(settings, shape)
    if settings.preset != "classic":
        preset = _textbook(preset, shape)
    if settings.preset in ("recommended", "tuned"):
        preset = _recommended(preset, shape)
    if settings.algorithm:
        preset = replace(preset, depth=ALGORITHMS[settings.algorithm].usual_depth or preset.depth)
    return replace(preset, **{name: value for name, value in asdict(settings).items() if value is not None})


def _classic(settings: Settings, shape: Shape) -> Settings:
    """Stumps for any number of classes, and every column in every round."""
    return Settings(
        algorithm=(AdaBoost if shape.n_classes else BoostingTree).name,
        rounds=50,
        depth=1 if shape.n_classes else 3,
        learning_rate=1.0 if shape.n_classes or settings.algorithm else AUTOMATIC_RATE,
        min_leaf=1,
        row_share=1.0,
        column_share=1.0,
        screen_categories=False,
        response_limit=4.0,
    )


def _textbook(classic: Settings, shape: Shape) -> Settings:
    """The same, but for the two things that make it useless on real tables."""
    depth = classic.depth
    if shape.n_classes > 2 and shape.n_rows >= HOMEWORK_ROWS:
        # A tree needs a leaf for every class, and does best with a few more levels if the rows can fill them.
        least = ceil(log2(shape.n_classes))
        depth = min(max(int(log2(shape.n_rows / 20)), least), least + 3)
    return replace(classic, depth=depth, screen_categories=True)


def _recommended(textbook: Settings, shape: Shape) -> Settings:
    n_rows, n_classes = shape.n_rows, shape.n_classes
    common = replace(textbook, row_share=0.7, response_limit=20.0)
    if n_classes > 2:
        depth = 2 * ceil(log2(n_classes)) + 2
        min_leaf = _least_rows(3, n_rows // n_classes)
        return replace(common, rounds=100, depth=depth, learning_rate=0.2, min_leaf=min_leaf, column_share=0.6)

    # More rows can bear larger trees and longer steps.
    depth, rate = (4, 0.05) if n_rows < 1500 else (6, 0.07) if n_rows < 7000 else (7, 0.1)
    return replace(
        common,
        algorithm=(LogitBoost if n_classes else BoostingTree).name,
        rounds=150,
        depth=depth,
        learning_rate=rate,
        min_leaf=_least_rows(10, n_rows // 2),
        column_share=0.7,
    )


def _least_rows(usual: int, rows_per_class: int) -> int:
    """A tiny table needs smaller leaves, or it could not be split at all."""
    return max(min(usual, rows_per_class // 6), 1)
