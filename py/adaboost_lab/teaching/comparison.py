"""One tree, bagging and boosting, on the same rows."""

from dataclasses import replace
from typing import Literal

from adaboost_lab.boosting.algorithms import AdaBoost, Bagging
from adaboost_lab.runs import Run
from adaboost_lab.settings import Settings
from adaboost_lab.text.messages import LabError

Method = Literal["tree", "bagging", "boosting"]


def runs_to_compare(run: Run, is_grown: bool) -> dict[Method, Run]:
    """Runs beside the open one, not yet trained. Their trees are as deep as its own, unless they are grown in full."""
    if not run.schema.classes:
        raise LabError("compare.needs-classes")
    if run.schema.is_pool:
        raise LabError("compare.needs-trees")
    given = run.settings
    common = Settings(
        rounds=run.recipe.rounds,
        depth=run.recipe.depth,
        stop_at_error="never",
        balanced=given.balanced,
        holdout=run.holdout,
        seed=given.seed,
    )
    unboosted = replace(common, criterion="gini", depth=Bagging.usual_depth if is_grown else common.depth)
    bagging = replace(unboosted, algorithm=Bagging.name)
    is_bagging = issubclass(run.algorithm, Bagging)
    return {
        "tree": run.with_settings(replace(unboosted, algorithm=AdaBoost.name, rounds=1)),
        "bagging": run if is_bagging and not is_grown else run.with_settings(bagging),
        # Bagging's own depth would let AdaBoost's first tree fit every row, and so end the run.
        "boosting": run.with_settings(replace(common, depth=given.depth)) if is_bagging else run,
    }
