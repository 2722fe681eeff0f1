"""A plan as text, which the page keeps beside an edited table and hands back unread."""

import json
from dataclasses import asdict, replace

from adaboost_lab.data import Plan
from adaboost_lab.model.checked import Damaged, checked


def plan_to_text(plan: Plan) -> str:
    return json.dumps(asdict(replace(plan, questions=())), ensure_ascii=False, separators=(",", ":"))


def plan_from_text(text: str) -> Plan | None:
    """It may come from a link. A damaged plan only costs a new guess."""
    try:
        plan: Plan = checked(json.loads(text) | {"questions": []}, Plan, "plan")
    except (Damaged, ValueError, TypeError, RecursionError):
        return None
    return plan if len(plan.having("label")) == 1 and len(plan.columns) == len(plan.layout.keys) else None
