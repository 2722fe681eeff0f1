"""What was saved in format version 1, brought up to version 2.

Only what changed is checked here. The rest is passed on as it is, for the usual checks.
"""

from decimal import Decimal
from typing import Any

from adaboost_lab.model.category_sides import write_sides
from adaboost_lab.model.checked import is_a, require
from adaboost_lab.model.trees import MAX_DEPTH


def upgrade_model(document: dict[str, Any]) -> None:
    """In place, so that a large model is never held twice."""
    document |= {"sharpness": 1.0, "scorecard": None}
    if isinstance(document.get("settings"), dict):
        document["settings"]["preset"] = "classic"  # what that release did with the settings that were left open
    percentages = _upgrade_schema(document.get("schema"))
    rounds = document.get("rounds")
    for index, each in enumerate(rounds if isinstance(rounds, list) else []):
        if isinstance(each, dict) and "tree" in each:
            each["tree"] = upgraded_tree(each["tree"], f"model.rounds[{index}].tree")
            _as_shares(each["tree"], percentages)


def _upgrade_schema(schema: Any) -> list[int]:
    """The plan has grown since. Gives the places of the columns of percentages."""
    if not isinstance(schema, dict) or not isinstance(schema.get("features"), list):
        return []
    schema |= {"label_column": None, "merges": [], "is_pool": False}
    usual = {"both_ways": False, "first_year": 1950, "missing": [], "not_missing": [], "low": None, "high": None}
    columns = {index: column for index, column in enumerate(schema["features"]) if isinstance(column, dict)}
    for column in columns.values():
        column |= usual | {"strays_missing": False, "bare_percent": column.get("unit") == "%"}
    return [index for index, column in columns.items() if column["bare_percent"]]


def _as_shares(node: Any, percentages: list[int], depth: int = 0) -> None:
    """Version 1 read 5% as 5."""
    if not percentages or not isinstance(node, dict) or depth == MAX_DEPTH:
        return
    if node.get("column") in percentages and is_a(node.get("threshold"), float):
        node["threshold"] = float(Decimal(repr(node["threshold"])).scaleb(-2))
    for side in ("left", "right"):
        _as_shares(node.get(side), percentages, depth + 1)


def upgraded_tree(node: Any, place: str, depth: int = 0) -> Any:
    """A tree that is in version 2 already comes back as it is."""
    is_old_branch = isinstance(node, dict) and "saw_missing" in node
    if not is_old_branch or depth == MAX_DEPTH:
        return node
    branch = dict(node)

    # Version 1 said where missing values go even if they only followed the heavier side.
    saw_missing = branch.pop("saw_missing")
    require(is_a(saw_missing, bool), f"{place}.saw_missing")
    require("missing_left" in branch, f"{place}.missing_left")
    if not saw_missing and branch["missing_left"] is branch.get("heavier_left"):
        del branch["missing_left"]

    if "left_categories" in branch:
        branch["categories"] = _sides(branch.pop("left_categories"), branch.pop("right_categories", None), place)

    for side in ("left", "right"):
        if side in branch:
            branch[side] = upgraded_tree(branch[side], f"{place}.{side}", depth + 1)
    return branch


def _sides(left: Any, right: Any, place: str) -> str:
    """Version 1 listed each side's category codes."""
    require(isinstance(left, list) and isinstance(right, list), place)
    codes = left + right
    require(set(map(type, codes)) == {int}, place)
    require(min(codes) >= 0 and len(set(codes)) == len(codes), place)
    return write_sides(left, right)
