"""Seeded sheets with no mistake in them, and how the checker marks them.

The suite marks the first few. `python -m tests.engine.teaching.right_sheets` marks a thousand.
"""

from collections import Counter
from random import Random

from adaboost_lab.teaching.checker.problems import ProblemOptions, new_problem
from adaboost_lab.teaching.checker.verdict import check
from adaboost_lab.teaching.steps import Style
from tests.engine.teaching.runs import trained
from tests.engine.teaching.student import FIELDS, only, retyped, rows_of, work_unevenly

SHEETS_PER_PROBLEM = 10
WORST_FIRST = ("wrong", "unreadable", "unsure", "rounded", "right")


def marked_sheets(number):
    """Each sheet for this practice problem, with its worst mark. Half cut digits off, and half have empty boxes."""
    text = new_problem(ProblemOptions(problem_number=number, problem_columns=1 + number % 2))
    run, random = trained(text), Random(number)
    for index in range(SHEETS_PER_PROBLEM):
        sheet = retyped(work_unevenly(rows_of(text), len(run.rounds), random, cuts=index % 2), random)
        if random.random() < 0.5:
            sheet = only(sheet, random.sample(FIELDS, random.randint(1, 4)))
        yield sheet, min((mark.status for mark in check(run, sheet, Style()).marks), key=WORST_FIRST.index)


if __name__ == "__main__":
    counts = Counter()
    for number in range(1, 101):
        for sheet, mark in marked_sheets(number):
            counts[mark] += 1
            if mark in ("wrong", "unreadable"):
                print(f"Problem {number}, {mark}: {sheet}")
    print({mark: counts[mark] for mark in WORST_FIRST})
