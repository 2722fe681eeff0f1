"""The worked steps of a round, the stumps that could take its learner's place, and the working as a document."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from adaboost_lab.model import tree_to_plain
from adaboost_lab.page.downloads import FilePart, first_part
from adaboost_lab.page.draws import Draw, draw_of
from adaboost_lab.page.handout import HandoutFigures
from adaboost_lab.page.plane import Plane
from adaboost_lab.page.session import Session
from adaboost_lab.runs.draws import MOST_LISTED
from adaboost_lab.teaching.losses import LossView, loss_view
from adaboost_lab.teaching.notation import notation_for
from adaboost_lab.teaching.steps import STEPS, Style, Working, working_class, working_for
from adaboost_lab.teaching.steps.alpha_curve import AlphaCurve
from adaboost_lab.teaching.steps.candidates import Stump, best_stumps, own_stump, place
from adaboost_lab.teaching.steps.figures import MOST_ROWS
from adaboost_lab.teaching.steps.markup import Latex, Markdown
from adaboost_lab.teaching.steps.parts import Line, Step
from adaboost_lab.teaching.steps.working import StepName
from adaboost_lab.teaching.steps.write_up import write_up
from adaboost_lab.text.messages import Detail, LabError, Message, say

__all__ = ["document", "losses", "model", "own", "step"]


@dataclass
class OfferedStump:
    # The page keeps this as it is, and sends it back if the stump is chosen.
    tree: object
    rule: Message
    score: float
    figure: str
    used: bool
    is_best: bool
    tied: bool


@dataclass
class Candidate(OfferedStump):
    # 0 for the one that the search takes.
    rank: int
    # One past the last column for a constant.
    column: int
    tick: Detail


@dataclass
class RowWeight:
    name: str
    figure: str


@dataclass
class Search:
    # By column, then threshold.
    stumps: list[Candidate]
    total: int
    noun: Message
    measure: Message
    # The round's weights, which whoever guesses the best candidate needs.
    weights: list[RowWeight]


@dataclass
class Losses:
    m: int
    view: LossView
    # The margin, in the reader's notation.
    symbol: str


@dataclass
class StepView:
    m: int
    name: StepName
    titles: dict[StepName, Message]
    step: Step
    search: Search | None
    alpha_curve: AlphaCurve | None
    draw: Draw | None


def step(session: Session, m: int, name: StepName, style: Style) -> StepView:
    working = _working(session, m, style)
    return StepView(
        m=working.m,
        name=name,
        titles={each: say(working.titles[each]) for each in STEPS},
        step=getattr(working, name)(),
        search=_search(working) if name == "candidates" else None,
        alpha_curve=working.alpha_curve() if name == "alpha" else None,
        draw=_draw(working) if name == "weights" else None,
    )


def losses(session: Session, m: int, notation: str) -> Losses | None:
    """The rows' margins and losses after round m. Only two classes have them."""
    run, moment = session.run, session.moment(m)
    if len(run.schema.classes) != 2:
        return None
    margins = moment.scores * (2 * run.train.y - 1)
    is_wrong = run.training.ensemble(0).wrong(moment.scores, run.train.y)
    view = loss_view(margins, is_wrong, run.training.algorithm.starting_weights, working_class(run).loss)
    symbols = notation_for(notation, run.algorithm)
    return Losses(moment.m, view, f"y·{symbols.score.text}(x)" + ("/2" if symbols.factor > 1 else ""))


def model(session: Session, m: int, style: Style) -> list[Line]:
    return _working(session, m, style).model()


def own(session: Session, m: int, style: Style, column: int, value: str, left: int, right: int) -> OfferedStump:
    return _offered(own_stump(_working(session, m, style), column, value, left, right))


def document(
    session: Session,
    m: int,
    style: Style,
    form: Literal["latex", "markdown"],
    language: str,
    columns: Sequence[str] = (),
) -> FilePart:
    """`columns` are those that the figures plot."""
    markup = Latex(language) if form == "latex" else Markdown(language)
    figures = HandoutFigures(Plane(session.run, columns), style)
    return first_part(session, [write_up(session.run, m, style, markup, figures, session.report)])


def _working(session: Session, m: int, style: Style) -> Working:
    if not (m := session.round(m)):
        raise LabError("rounds.none")
    return session.keep(working_for, session.run, m, style)


def _draw(working: Working) -> Draw | None:
    """Only a short draw can be typed over."""
    drawn = working.drawn
    return None if drawn is None or len(drawn) > MOST_LISTED else draw_of(working.run, working.m, drawn)


def _search(working: Working) -> Search:
    stumps, total = best_stumps(working)
    by_place = []
    for rank, stump in enumerate(stumps):
        column, threshold, tick = place(stump, working)
        candidate = Candidate(**vars(_offered(stump)), rank=rank, column=column, tick=tick)
        by_place.append(((column, threshold, str(stump.rule)), candidate))
    by_place.sort(key=lambda pair: pair[0])
    candidates = [candidate for _, candidate in by_place]
    return Search(candidates, total, working.candidate_noun(), working.measure(), _weights(working))


def _weights(working: Working) -> list[RowWeight]:
    """Nobody adds up the weights of a long table by hand."""
    if len(working.rows) > MOST_ROWS or (working.drawn is None and not working.run.algorithm.has_weights):
        return []
    return [RowWeight(working.run.train.row_name(row), working.fitted_text(row)) for row in working.rows]


def _offered(stump: Stump) -> OfferedStump:
    tree = tree_to_plain(stump.tree)
    return OfferedStump(tree, stump.rule, stump.score, stump.figure, stump.used, stump.is_best, stump.tied)
