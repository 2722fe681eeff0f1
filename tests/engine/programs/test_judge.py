"""Right programs pass whatever they record, and each planted bug is found in its round and named."""

from functools import cache
from itertools import combinations

import numpy as np
import pytest

from adaboost_lab import LabError, check_rounds
from adaboost_lab.teaching.programs.recorded import ENTRIES
from adaboost_lab.teaching.programs.stumps import Stumps, least
from tests.engine.examples import LI_HANG_EXERCISE, WATERMELON
from tests.engine.programs.homework import (
    ALPHA,
    BUGS,
    PLAIN,
    RIGHT,
    ROUNDS,
    TABLES,
    UPDATE,
    planted,
    rounds_of,
    table_of,
)

SMALL = TABLES["example 8.1"]
EVERY_CHOICE = [chosen for size in range(1, 5) for chosen in combinations(ENTRIES, size)]
pytestmark = pytest.mark.filterwarnings("ignore:the matrix subclass")
on_each_table = pytest.mark.parametrize("size", TABLES)


@cache
def recorded(source, size):
    return rounds_of(source, TABLES[size])


def judged(source, size="example 8.1", entries=ENTRIES):
    rounds = [{name: each[name] for name in entries} for each in recorded(source, size)]
    return check_rounds(TABLES[size].X, TABLES[size].y, rounds)


def names(messages):
    return [message.code.rpartition(".")[2] for message in messages]


@on_each_table
@pytest.mark.parametrize("style", RIGHT)
def test_a_right_program_passes_whatever_it_records(style, size):
    assert judged(RIGHT[style], size).confirmed == ROUNDS
    verdicts = {entries: judged(RIGHT[style], size, entries) for entries in EVERY_CHOICE}
    assert {entries: str(verdict) for entries, verdict in verdicts.items() if not verdict.ok} == {}


def test_the_starting_weights_may_be_recorded_before_the_loop():
    verdict = check_rounds(SMALL.X, SMALL.y, [{"weights": [0.1] * 10}, *recorded(PLAIN, "example 8.1")])
    assert (verdict.ok, verdict.confirmed) == (True, ROUNDS)


@on_each_table
@pytest.mark.parametrize("bug", BUGS)
def test_a_planted_bug_is_found_in_its_round_and_named(bug, size):
    source, m, entry, cause = BUGS[bug]
    verdict = judged(source, size)
    assert (verdict.ok, verdict.round, verdict.entry) == (False, m, entry)
    assert cause in names(verdict.causes)
    assert len(verdict.causes) <= 2
    assert verdict.text("zh") != str(verdict)


@on_each_table
@pytest.mark.parametrize("entries", [("votes", "error", "alpha"), ("error", "alpha")])
@pytest.mark.parametrize("bug", ["weights never updated", "no half", "the exponent's sign", "alpha twice"])
def test_a_slip_in_weights_that_were_not_recorded_shows_in_the_next_error(bug, entries, size):
    source, _, _, cause = BUGS[bug]
    verdict = judged(source, size, entries)
    assert (verdict.round, verdict.entry) == (2, "error")
    assert cause in names(verdict.causes)


@pytest.mark.parametrize("shown_only", [True, False])
def test_rounded_weights_pass_when_some_have_become_tiny(shown_only):
    table = table_of(WATERMELON.X, WATERMELON.y)
    source = planted(
        ("ROUNDS", "30"), ("weights=w", "weights=w.round(6)" if shown_only else "weights=(w := w.round(6))")
    )
    assert check_rounds(table.X, table.y, rounds_of(source, table)).confirmed == 30


@pytest.mark.parametrize("places", [4, 5])
def test_rounded_weights_that_were_not_recorded_are_no_mistake(places):
    table = table_of(WATERMELON.X, WATERMELON.y)
    source = planted(("ROUNDS", "10"), (", weights=w)", f"); w = w.round({places})"), ("votes=h, ", ""))
    verdict = check_rounds(table.X, table.y, rounds_of(source, table))
    assert (verdict.ok, names(verdict.remarks)[-1]) == (True, "lost")


ESL_UPDATE = (UPDATE, "w = w * np.exp(a * (y != h))")
HABITS = {
    "a rate of 0.5": (planted((ALPHA, f"0.5 * {ALPHA}")), {"rate": "0.5"}),
    "a rate of 0.05": (planted((ALPHA, f"0.05 * {ALPHA}")), {"rate": "0.05"}),
    "a rate of 1.5": (planted((ALPHA, f"1.5 * {ALPHA}")), {"rate": "1.5"}),
    "scikit-learn's rate of 0.3": (planted((ALPHA, "0.3 * np.log((1 - e) / e)"), ESL_UPDATE), {"rate": "0.3"}),
    "two places": (planted(("-a * y", "-round(a, 2) * y")), {"places": 2}),
    "three places": (planted(("-a * y", "-round(a, 3) * y")), {"places": 3}),
}


@on_each_table
@pytest.mark.parametrize("habit", HABITS)
def test_a_learning_rate_or_a_rounded_alpha_passes_with_a_remark(habit, size):
    source, details = HABITS[habit]
    verdicts = {entries: judged(source, size, entries) for entries in EVERY_CHOICE}
    assert {entries: str(verdict) for entries, verdict in verdicts.items() if not verdict.ok} == {}
    for entries in ENTRIES, ("votes", "weights"):
        assert (verdicts[entries].confirmed, verdicts[entries].remarks[0].details) == (ROUNDS, details)


def test_only_alpha_tells_a_rate_of_one_half_from_an_update_of_the_wrong_rows_alone():
    source = BUGS["only wrong rows, with the half"][0]
    assert names(judged(source, entries=("votes", "weights")).remarks) == ["rate", "half-rate"]
    assert names(judged(source, entries=("alpha", "weights")).causes) == ["wrong-rows-only"]


def test_an_unusual_rate_passes_once_a_second_round_has_it_too():
    rounds = recorded(planted((ALPHA, f"{ALPHA} / 3")), "example 8.1")
    assert check_rounds(SMALL.X, SMALL.y, rounds[:1]).entry == "alpha"
    assert check_rounds(SMALL.X, SMALL.y, rounds).remarks[0].details == {"rate": "0.333"}


@pytest.mark.parametrize(
    ("changes", "m", "entry"),
    [
        ([(ALPHA, f"{ALPHA} * 0.8 / (m + 1)")], 1, "alpha"),
        ([(ALPHA, f"{ALPHA} * (0.8 if m < 2 else 0.7)")], 3, "alpha"),
        ([(ALPHA, f"{ALPHA} * 0.8"), ("-a * y", "-a / 0.8 * y")], 1, "alpha"),
        ([(ALPHA, f"{ALPHA} * 0.8"), ("w /= w.sum()", "")], 2, "error"),
    ],
)
def test_a_learning_rate_excuses_no_other_mistake(changes, m, entry):
    verdict = judged(planted(*changes))
    assert (verdict.round, verdict.entry) == (m, entry)


def test_errors_alone_are_wrong_only_if_no_learner_could_have_them():
    verdicts = [check_rounds(SMALL.X, SMALL.y, [{"error": error}]) for error in (0.3, 0.4, 0.1, 0.25)]
    assert [(each.ok, each.confirmed) for each in verdicts] == [(True, 1), (True, 1), (True, 0), (False, 0)]
    assert [names(each.remarks) for each in verdicts] == [[], ["next-stump"], ["lost"], []]


def test_the_solutions_manual_applies_alpha_twice():
    table = table_of(LI_HANG_EXERCISE.X, LI_HANG_EXERCISE.y)
    verdict = check_rounds(table.X, table.y, [{"alpha": alpha} for alpha in (0.6931, 0.6133, 0.4032)])
    assert (verdict.round, verdict.entry, names(verdict.causes)) == (2, "alpha", ["alpha-twice"])


def test_a_mistake_shows_both_figures_and_the_rows():
    verdict = judged(BUGS["< in the search, <= in prediction"][0])
    assert verdict.finding.details == {"own": "0.3", "expected": "0.4"}
    assert verdict.rows.lines[1:] == [[3, "-1", "1", "0.1"]]
    weights = judged(BUGS["weights never updated"][0]).rows.lines
    assert [6, "1", "-1", "0.1", "0.1", "0.166667"] in weights
    assert [0, "1", "1", "0.1", "0.1", "0.0714286"] in weights


@pytest.mark.parametrize(
    ("style", "remarks"),
    [
        ("plain", []),
        ("lists and loops", ["constant"]),
        ("rounded to be shown", []),
        ("matrices, a grid of ten steps and an epsilon", ["epsilon", "next-stump"]),
        ("ESL, with weights of 1 that are never normalised", ["constant", "esl"]),
        ("recorded before the update", ["early"]),
    ],
)
def test_remarks(style, remarks):
    assert sorted(names(judged(RIGHT[style], "2,400 rows").remarks)) == remarks


def test_a_search_that_ignores_the_weights_gets_a_remark():
    source = planted(
        ("search(w)\n    h", "search(np.ones(len(y)))\n    h"), ("    a = ", "    e = w[h != y].sum()\n    a = ")
    )
    assert names(judged(source).remarks) == ["same-stump"]


@pytest.mark.parametrize("entries", [ENTRIES, ("votes", "error"), ("error", "alpha")])
@pytest.mark.parametrize("lengths", [(3, 4), (1, 4), (2, 3, 4)])
def test_a_program_may_train_several_times(lengths, entries):
    rounds = [
        {name: each[name].copy() for name in entries}
        for length in lengths
        for each in recorded(PLAIN, "example 8.1")[:length]
    ]
    verdict = check_rounds(SMALL.X, SMALL.y, rounds)
    assert (verdict.ok, verdict.confirmed, names(verdict.remarks)) == (True, 4, ["again"])


@pytest.mark.parametrize("entries", [ENTRIES, ("error", "alpha")])
@pytest.mark.parametrize("rates", [(1, 0.5, 0.1), (0.1, 0.5, 1)])
def test_a_program_may_compare_learning_rates(rates, entries):
    source = "".join(planted((ALPHA, f"{rate} * {ALPHA}")) for rate in rates)
    verdict = judged(source, entries=entries)
    assert (verdict.ok, verdict.confirmed, verdict.remarks[-1].details) == (True, ROUNDS, {"times": 3})


@pytest.mark.parametrize("entry", ["error", "alpha", "weights"])
@pytest.mark.parametrize("spoil", [lambda value: value * 1.002, lambda value: -value, lambda value: value * np.nan])
def test_one_spoilt_figure_is_found(entry, spoil):
    rounds = [dict(each) for each in recorded(PLAIN, "2,400 rows")]
    value = rounds[2][entry].ravel().copy()
    value[0] = spoil(value[0])
    rounds[2][entry] = value
    verdict = check_rounds(TABLES["2,400 rows"].X, TABLES["2,400 rows"].y, rounds)
    assert (bool(verdict), verdict.round, verdict.entry, verdict.confirmed) == (False, 3, entry, 2)


@pytest.mark.parametrize(
    ("entries", "entry", "flaw"),
    [
        ({"votes": np.sign(3 - np.arange(10))}, "votes", "zero"),
        ({"votes": SMALL.y * 0.42}, "votes", "votes"),
        ({"votes": SMALL.y[:8]}, "votes", "length"),
        ({"votes": np.ones(10), "weights": np.ones((10, 10))}, "weights", "broadcast"),
        ({"votes": np.ones(10), "error": np.ones(10)}, "error", "not-one"),
        ({"error": "low"}, "error", "not-numbers"),
        ({"error": 0.3, "alpha": {}}, "alpha", "not-numbers"),
    ],
)
def test_an_entry_of_the_wrong_kind_is_the_mistake(entries, entry, flaw):
    verdict = check_rounds(SMALL.X, SMALL.y, [entries])
    assert (verdict.round, verdict.entry, names([verdict.finding])) == (1, entry, [flaw])


@pytest.mark.parametrize(("error", "alpha"), [(0, np.inf), (1e-6, 6.9), (0, 1)])
def test_a_perfect_stump_may_have_any_large_alpha(error, alpha):
    y = [-1, -1, 1, 1]
    rounds = [{"votes": y, "error": error, "alpha": alpha, "weights": [np.nan] * 4}, {"error": np.nan}]
    verdict = check_rounds([1, 2, 3, 4], y, rounds)
    assert (verdict.ok, verdict.round, verdict.entry, names(verdict.remarks)) == (True, None, None, ["final"])


@pytest.mark.parametrize(
    ("y", "rounds", "code"),
    [
        (SMALL.y, [], "no-rounds"),
        (SMALL.y, [{"weights": np.arange(10.0)}] * 2, "same-array"),
        (SMALL.y, [{"eror": 0.3}], "unknown-entry"),
        (SMALL.y[1:], [{"error": 0.3}], "bad-shape"),
        (SMALL.y + 2, [{"error": 0.3}], "bad-labels"),
        (["yes"] * len(SMALL.y), [{"error": 0.3}], "bad-labels"),
        (SMALL.y, {"error": [0.3]}, "bad-round"),
        (SMALL.y, [(0.3, 0.42), (0.21, 0.65)], "bad-round"),
    ],
)
def test_what_cannot_be_judged_is_refused(y, rounds, code):
    with pytest.raises(LabError) as refusal:
        check_rounds(SMALL.X, y, rounds)
    assert refusal.value.message.code == f"code.{code}"


def test_every_stump_has_the_error_of_its_votes():
    generator = np.random.default_rng(0)
    X = generator.choice([0, 1, 2.5, 7, np.nan], (30, 3))
    y, weights = generator.choice([-1.0, 1.0], 30), generator.dirichlet(np.ones(30))
    stumps = Stumps(X, y)
    errors = stumps.errors(weights)
    found = [weights[stumps.votes(stump) != y].sum() for stump in stumps.between(errors, 0, 1)]
    sides = [X[:, 0] != -1, *(X[:, j] <= t for j in range(3) for t in (0, 1, 2.5, 7))]
    by_hand = [weights[np.where(side, sign, -sign) != y].sum() for side in sides for sign in (1, -1)]
    assert sorted(found) == pytest.approx(sorted(by_hand))
    assert least(errors) == pytest.approx(min(by_hand))
