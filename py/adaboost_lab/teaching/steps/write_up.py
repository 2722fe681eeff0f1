"""The working of several rounds as one document."""

from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from adaboost_lab.runs import Run
from adaboost_lab.runs.recipes import title_of
from adaboost_lab.teaching.steps import STEPS, Style, Working, working_for
from adaboost_lab.teaching.steps.candidates import best_stumps
from adaboost_lab.teaching.steps.drawing import Drawing
from adaboost_lab.teaching.steps.markup import Markup
from adaboost_lab.teaching.steps.parts import Cell, Step, StepTable
from adaboost_lab.teaching.steps.working import StepName
from adaboost_lab.text.messages import say
from adaboost_lab.text.numbers import grouped

MOST_ROUNDS = 20
MOST_CANDIDATES = 12


class Illustrator(Protocol):
    def of_step(self, working: Working, name: StepName) -> Drawing | None: ...
    def of_sum(self, m: int) -> Drawing | None: ...


def write_up(
    run: Run, selected: int, style: Style, markup: Markup, figures: Illustrator, report: Callable[[float], None]
) -> str:
    """Every round of a short run; of a long one, the first few, or those that end at the selected round."""
    last = min(max(selected, MOST_ROUNDS), len(run.rounds))
    numbers = range(max(last - MOST_ROUNDS, 0) + 1, last + 1)
    facts = say(
        "steps.write-up.facts",
        label=run.schema.label,
        rows=grouped(len(run.train)),
        first=numbers.start,
        last=last,
        total=len(run.rounds),
        stop=run.stop_message(),
    )
    blocks = [markup.heading(1, title_of(run.algorithm)), markup.cell(facts)]
    if drawing := figures.of_sum(last):
        blocks.append(markup.figure(drawing))
    for done, m in enumerate(numbers):
        report(done / len(numbers))
        working = working_for(run, m, style)
        blocks.append(markup.heading(2, say("steps.round", m=m)))
        for name in STEPS:
            blocks.append(markup.heading(3, say(working.titles[name])))
            blocks += markup.step(_on_paper(working, name, is_first=not done))
            if drawing := figures.of_step(working, name):
                blocks.append(markup.figure(drawing))
    return markup.document(blocks)


def _on_paper(working: Working, name: str, is_first: bool) -> Step:
    """On paper the earlier steps stay in view, so a table that would repeat one is left out."""
    step: Step = getattr(working, name)()
    if name == "candidates":
        return replace(step, table=_candidates(working))
    is_repeated = name == "choice" or (name == "weights" and not is_first and working.drawn is None)
    return replace(step, table=None) if is_repeated else step


def _candidates(working: Working) -> StepTable:
    stumps, total = best_stumps(working, MOST_CANDIDATES)
    rows: list[list[Cell]] = [[each.rule, each.figure, say("rounds.tied") if each.tied else ""] for each in stumps]
    caption = say("steps.best", shown=len(stumps), total=grouped(total)) if total > len(stumps) else None
    return StepTable([working.candidate_noun(), working.measure(), ""], rows, [each.used for each in stumps], caption)
