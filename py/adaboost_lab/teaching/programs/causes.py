"""Why a program's entry is wrong: every slip that, made on purpose, gives what it recorded."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from adaboost_lab.boosting import Indices
from adaboost_lab.teaching.checker import slips as shared
from adaboost_lab.teaching.checker.slips import ALPHA_PAIRS, ALPHA_SLIPS, ERROR_SLIPS, EXPONENT_SLIPS, Slips
from adaboost_lab.teaching.programs.recorded import Entry
from adaboost_lab.teaching.programs.stumps import Stumps
from adaboost_lab.teaching.programs.working import Working
from adaboost_lab.text.messages import Message, say

# The slips that only a program makes, each with the ways of making it that `Working` knows.
OF_PROGRAMS: dict[str, list[set[str]]] = {
    "flipped": [{"flipped"}],
    "unnormalised-error": [{"unnormalised-error"}, {"weights-of-one"}],
    "zero-one": [{"labels-01"}, {"votes-01"}, {"labels-01", "votes-01"}],
    "not-updated": [{"not-updated"}],
    "from-even": [{"from-even"}],
    "other-update": [{"other-update"}],
}
CAUSES = OF_PROGRAMS | {slip: [{slip}] for slip in (*ERROR_SLIPS, *ALPHA_SLIPS, *EXPONENT_SLIPS)}


def causes_that(explain: Callable[[Slips], bool]) -> list[str]:
    """Each slip that explains the mistake alone, or else two slips in alpha that do so together."""
    names = [name for name, ways in CAUSES.items() if any(explain(frozenset(way)) for way in ways)]
    return names or next((["+".join(pair)] for pair in ALPHA_PAIRS if explain(frozenset(pair))), [])


def causes_of(entry: Entry, working: Working, previous: Working | None) -> list[str]:
    """The slip may be in this round, or in a step of the round before that was not recorded."""

    def explain(slips: Slips) -> bool:
        if working.making(slips).fits(entry):
            return True
        return previous is not None and replace(working, start=previous.making(slips).following()).fits(entry)

    return causes_that(explain)


def rows_on_threshold(entry: Entry, working: Working, stumps: Stumps) -> Indices | None:
    """The rows at the stump's cut, if the entry would be right with their votes turned round."""
    return next((rows for rows in stumps.boundaries(working.votes) if turned(working, rows).fits(entry)), None)


def turned(working: Working, rows: Indices) -> Working:
    votes = working.votes.copy()
    votes[rows] *= -1
    return replace(working, votes=votes)


def in_words(causes: Iterable[str], is_esl: bool) -> list[Message]:
    said = []
    for cause in causes:
        if cause == "half" and not is_esl:
            said.append(say("code.cause.half"))
        elif cause == "other-update":
            said.append(say("code.cause.half" if is_esl else "code.cause.wrong-rows-only"))
        elif cause == "threshold" or cause in OF_PROGRAMS:
            said.append(say(f"code.cause.{cause}"))
        elif "+" in cause:
            first, second = in_words(cause.split("+"), is_esl)
            said.append(say("code.cause.together", first=first, second=second))
        # Where only wrong rows are multiplied, a doubled alpha is the same as the other update.
        elif not (cause == "alpha-doubled" and is_esl):
            said.append(shared.in_words(cause, is_esl))
    return said
