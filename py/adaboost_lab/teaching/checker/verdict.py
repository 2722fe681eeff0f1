"""Mark a sheet: what is right, the first mistake and its causes, and where help is due."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from adaboost_lab.runs.presets import HOMEWORK_ROWS
from adaboost_lab.runs.run import Run
from adaboost_lab.teaching.checker.causes import causes_of
from adaboost_lab.teaching.checker.replay import Agreement, Replay, Trail
from adaboost_lab.teaching.checker.sheet import MOST_ROUNDS, Place, Sheet, read_sheet
from adaboost_lab.teaching.checker.slips import in_words
from adaboost_lab.teaching.checker.solution import Help, Solution, with_draws_fixed
from adaboost_lab.teaching.steps import Style
from adaboost_lab.text.messages import Message, say
from adaboost_lab.text.numbers import grouped, significant

# From there on some rows are held out, unless the user says otherwise.
MOST_ROWS = HOMEWORK_ROWS - 1


@dataclass(frozen=True)
class Mark:
    round: int
    field: str
    status: Literal["right", "rounded", "unsure", "wrong", "unreadable"]
    remark: Message | None = None


@dataclass(frozen=True)
class Verdict:
    summary: Message
    marks: list[Mark]
    # Sentences about the mistake, which lead into its causes.
    findings: list[Message]
    causes: list[Message]
    help: Help | None


def uncovered(run: Run) -> Message | None:
    """Why this run cannot be checked, if it cannot."""
    has_missing = np.isnan(run.train.X[:MOST_ROWS]).any(axis=0)
    if len(run.schema.classes) != 2:
        return say("check.uncovered.classes")
    if len(run.dataset) > MOST_ROWS:
        return say("check.uncovered.rows", most=MOST_ROWS, rows=grouped(len(run.dataset)))
    if has_missing.any():
        return say("check.uncovered.missing", column=run.schema.features[has_missing.argmax()].name)
    if not (run.has_textbook_stumps and run.recipe.learning_rate == 1):
        return say("check.uncovered.settings")
    return None


def check(run: Run, rounds: Sequence[Mapping[str, Any]], style: Style) -> Verdict:
    """`rounds` is as `read_sheet` takes it. Entries after the first mistake are left unmarked."""
    run = with_draws_fixed(run)
    sheet = read_sheet(rounds, run.train)
    replay = Replay(run, style.notation, sheet)
    last = max(sheet.places, default=None)
    upcoming = last.following() if last else Place(1, 0)
    trail = replay.follow(upcoming)
    solution = Solution(run, style, len(trail.stumps), trail.stumps)

    marks = [_mark(place, trail.agreed[place], style) for place in sheet.places if place in trail.agreed]
    marks += [Mark(place.round, place.field, "unreadable", why) for place, why in sheet.unreadable.items()]
    causes: list[Message] = []
    if mistake := trail.mistake:
        lead, causes = _causes(mistake, Replay(run, style.notation, sheet, "quick"), trail.is_near_miss)
        if Replay(run, style.notation, sheet, "lenient").follow(mistake).mistake:
            summary = say("check.summary.mistake", m=mistake.round, field=_name_of(mistake, run))
            marks.append(Mark(mistake.round, mistake.field, "wrong"))
            return Verdict(
                summary, marks, [*_findings(mistake, trail, sheet, run), lead], causes, solution.help(mistake)
            )
        marks.append(_mark(mistake, Agreement(doubtful=True), style))

    doubted = next((place for place, agreement in trail.agreed.items() if agreement.doubtful), mistake)
    is_cut_short = bool(last and last.round > len(trail.stumps))
    is_solved = bool(last and last >= Place.of(last.round, "alpha") and solution.is_right_after(last.round))
    if doubted:
        summary = say("check.summary.unsure", m=doubted.round, field=_name_of(doubted, run))
    elif sheet.unreadable:
        summary = say("check.summary.unreadable")
    elif not last:
        summary = say("check.summary.empty")
    elif is_cut_short:
        summary = say("check.summary.ended", m=len(trail.stumps), reason=solution.run.stop_message())
    else:
        summary = say("check.summary.solved", m=last.round) if is_solved else say("check.summary.right")
    has_more = not is_solved and upcoming.round <= min(len(trail.stumps), MOST_ROUNDS)
    helped = doubted or (upcoming if has_more else None)
    findings = [say("check.causes.also", count=len(causes))] if causes else []
    return Verdict(summary, marks, findings, causes, solution.help(helped) if helped else None)


def _name_of(place: Place, run: Run) -> Message:
    return say(
        "check.field.classifier" if place.field == "stump" and run.schema.is_pool else f"check.field.{place.field}"
    )


def _mark(place: Place, agreement: Agreement, style: Style) -> Mark:
    mark = Mark(place.round, place.field, "right")
    if agreement.doubtful:
        return replace(mark, status="unsure", remark=say("check.remark.unsure"))
    if agreement.exact is not None:
        return replace(mark, status="rounded", remark=say("check.remark.rounded", exact=style.text(agreement.exact)))
    if agreement.nearly_best:
        return replace(mark, status="rounded", remark=say("check.remark.nearly-best"))
    return replace(mark, remark=say("check.remark.tied")) if agreement.tied else mark


def _findings(mistake: Place, trail: Trail, sheet: Sheet, run: Run) -> list[Message]:
    if mistake.field == "stump":
        return []
    figures = sheet.figures[mistake]
    value = significant(figures[trail.position].readings[0])
    if mistake.field != "weights":
        return [] if figures[0].is_decimal else [say("check.read-as", value=value)]
    if len(figures) == len(trail.rows):
        return [say("check.wrong-row", row=run.train.row_name(int(trail.rows[trail.position])))]
    if count := figures[trail.position].count:
        return [say("check.wrong-count", count=count, value=value)]
    return [say("check.wrong-value", value=value)]


def _causes(mistake: Place, replay: Replay, is_near_miss: bool) -> tuple[Message, list[Message]]:
    causes, together = causes_of(mistake, replay)
    said = []
    for cause in causes:
        words = in_words(cause.name, replay.is_esl)
        if cause.name == "not-best" and replay.rule != "error":
            words = say(f"check.rule.{replay.rule}.not-best")
        said.append(say("check.cause.earlier", cause=words) if cause.earlier else words)
    if not said:
        return say("check.causes.near" if is_near_miss else "check.causes.none"), said
    return say("check.causes.together") if together else say("check.causes", count=len(said)), said
