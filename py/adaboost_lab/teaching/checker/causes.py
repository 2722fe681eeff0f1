"""Why an entry is wrong: every slip that, made on purpose, gives what the student wrote."""

from dataclasses import dataclass

from adaboost_lab.teaching.checker.choosing import FOR_POOLS, FOR_STUMPS, rules_for
from adaboost_lab.teaching.checker.replay import Replay
from adaboost_lab.teaching.checker.sheet import FIELDS, Place
from adaboost_lab.teaching.checker.slips import ALPHA_PAIRS, ALPHA_SLIPS, ERROR_SLIPS, EXPONENT_SLIPS

# Each cause, the entries in which it first shows, and the ways of making it that `Replay` knows.
CAUSES: dict[str, tuple[tuple[str, ...], list[set[str]]]] = {
    "reversed": (("stump", "error"), [{"reversed"}, {"right-rows"}]),
    **{slip: (("error",), [{slip}]) for slip in ERROR_SLIPS},
    # Counting rows can also spoil the choice of the stump.
    "counted": (("stump", "error"), [{"counted"}, {"chosen-by-count"}, {"counted", "chosen-by-count"}]),
    "not-best": (("stump",), [{"not-best"}]),
    # Another course's rule for choosing it.
    **{f"by-{rule}": (("stump",), [{f"by-{rule}"}]) for rule in (*FOR_STUMPS, *FOR_POOLS)},
    **{slip: (("alpha",), [{slip}]) for slip in ALPHA_SLIPS},
    "unnormalised": (("weights",), [{"unnormalised"}]),
    "not-updated": (("weights",), [{"not-updated"}]),
    **{slip: (("z", "weights"), [{slip}]) for slip in EXPONENT_SLIPS},
    "coarse": (FIELDS, [{"coarse"}]),
}


@dataclass(frozen=True)
class Cause:
    name: str
    # The slip would be in a figure that was left empty, and only shows here.
    earlier: bool = False


def causes_of(mistake: Place, replay: Replay) -> tuple[list[Cause], bool]:
    """The causes that fit, those in the entry itself first; and whether they fit only when taken together."""

    def fits(slips: set[str]) -> bool:
        # Some lesser stump a round ago would explain almost anything, so that slip is tried only in this round.
        starts = {mistake.round} if "not-best" in slips else {1, max(mistake.round - 1, 1), mistake.round}
        return any(not replay.follow(mistake, frozenset(slips), since).mistake for since in starts)

    # A reversed stump gets a negative alpha, and with it the very same Z and weights.
    ruled_out = {"reversed"} if mistake.field in ("z", "weights") else set()
    other_rules = set(rules_for(replay.problem)) - {replay.rule}
    ruled_out |= {f"by-{rule}" for rule in (*FOR_STUMPS, *FOR_POOLS) if rule not in other_rules}
    if replay.problem.is_pool and mistake.field == "stump":
        ruled_out.add("reversed")
    if all(figure.places > 1 for figure in replay.sheet.figures.get(mistake, ())):
        ruled_out.add("coarse")
    names = [name for name, (_, ways) in CAUSES.items() if name not in ruled_out and any(map(fits, ways))]
    if mistake.field == "stump" and "reversed" in names:
        names.remove("not-best")
    if "by-error" in names and "by-no-constant" in names:  # One stump is the best by both.
        names.remove("by-no-constant")
    if not names and mistake.field == "alpha":
        for pair in ALPHA_PAIRS:
            if fits(set(pair)):
                return [Cause(name) for name in pair], True
    causes = [Cause(name, mistake.field not in CAUSES[name][0]) for name in names]
    return sorted(causes, key=lambda cause: cause.earlier), False
