"""The worked steps of a round, the stumps that could take its learner's place, and the working as a document."""

from collections.abc import Mapping
from typing import Any

from adaboost_lab.model import tree_to_plain
from adaboost_lab.page.session import Session
from adaboost_lab.teaching.steps import STEPS, Style, Working, working_for
from adaboost_lab.teaching.steps.candidates import Stump, best_stumps, own_stump, place
from adaboost_lab.teaching.steps.markup import Latex, Markdown
from adaboost_lab.teaching.steps.parts import Line
from adaboost_lab.teaching.steps.write_up import write_up
from adaboost_lab.text.messages import LabError, say

__all__ = ["document", "model", "own", "step"]


def step(session: Session, m: int, name: str, style: Mapping[str, Any]) -> dict[str, Any]:
    working = _working(session, m, style)
    return {
        "m": working.m,
        "name": name,
        "titles": {each: say(working.titles[each]) for each in STEPS},
        "step": getattr(working, name)(),
        "search": _search(working) if name == "candidates" else None,
    }


def model(session: Session, m: int, style: Mapping[str, Any]) -> list[Line]:
    return _working(session, m, style).model()


def own(
    session: Session, m: int, style: Mapping[str, Any], column: int, value: str, left: int, right: int
) -> dict[str, Any]:
    return _plain(own_stump(_working(session, m, style), column, value, left, right))


def document(session: Session, m: int, style: Mapping[str, Any], form: str, language: str) -> str:
    markup = Latex(language) if form == "latex" else Markdown(language)
    return write_up(session.run, m, Style(**style), markup, session.report)


def _working(session: Session, m: int, style: Mapping[str, Any]) -> Working:
    if not (m := session.round(m)):
        raise LabError("rounds.none")
    wanted = Style(**style)
    return session.keep("working", lambda: working_for(session.run, m, wanted), key=(m, wanted))


def _search(working: Working) -> dict[str, Any]:
    stumps, total = best_stumps(working)
    places = [place(stump, working) for stump in stumps]
    in_order = sorted(range(len(stumps)), key=lambda rank: (*places[rank][:2], str(stumps[rank].rule)))
    listed = [
        {**_plain(stumps[rank]), "rank": rank, "column": places[rank][0], "tick": places[rank][2]} for rank in in_order
    ]
    return {"stumps": listed, "total": total, "measure": working.measure()}


def _plain(stump: Stump) -> dict[str, Any]:
    return {**vars(stump), "tree": tree_to_plain(stump.tree)}
