"""The table of rounds, as the page, its CSV file and the command all show it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from adaboost_lab.runs import Run
from adaboost_lab.runs.draws import MOST_LISTED, as_typed
from adaboost_lab.teaching.exact import Exact
from adaboost_lab.teaching.notation import notation_for
from adaboost_lab.text.messages import Detail, Message, say
from adaboost_lab.text.numbers import grouped


@dataclass(frozen=True)
class Field:
    """One column of a table of results."""

    heading: Detail
    kind: Literal["words", "figure", "count", "decimal", "verdict"]
    cells: Sequence[Any] | NDArray[Any]
    meaning: Message | None = None
    # Beside each cell: a fraction that equals it, or a remark. Empty for none.
    asides: Sequence[Detail] | None = None
    # The word that the page puts before a symbol.
    word: Message | None = None


def rounds_table(run: Run, numbers: range, notation: str = "li-hang", exact: Exact | None = None) -> dict[str, Field]:
    """The columns for these rounds, by their names in the command's JSON. A figure that the run lacks is left out."""
    symbols = notation_for(notation, run.algorithm)
    span = slice(numbers.start - 1, numbers.stop - 1)
    rounds = run.rounds[span]
    errors = [each.error for each in rounds]
    fractions = [fraction_text(exact.error(m)) for m in numbers] if exact else None
    alphas = [each.alpha * symbols.factor for each in rounds]
    normalisers = [symbols.normaliser(each.z, each.alpha) for each in rounds]
    rule_heading = say("rounds.rule" if run.schema.classes else "rounds.rule.regression")

    table = {
        "round": Field(symbols.round.text, "count", numbers, say("rounds.round")),
        "rule": Field(rule_heading, "words", list(map(run.rule, numbers)), asides=[_remark(run, m) for m in numbers]),
        "error": Field(symbols.error.text, "decimal", errors, say("rounds.error"), fractions, say("symbol.error")),
        "alpha": Field(symbols.alpha.text, "decimal", alphas, say("rounds.alpha"), word=say("symbol.alpha")),
        "z": Field(symbols.z.text, "decimal", normalisers, say("rounds.z")),
        **_losses(run, span),
        "bound": Field(symbols.bound.text, "decimal", run.bounds[span], say("rounds.bound")),
    }
    for name in ("error", "alpha", "z", "bound"):
        if np.isnan(table[name].cells).all():
            del table[name]
    if run.recipe.resample and len(run.train) <= MOST_LISTED:
        table["drawn"] = Field(say("option.drawn_rows"), "words", [_drawn(run, m) for m in numbers])
    return table


def unmeasured_note(run: Run, numbers: range) -> Message | None:
    """What the dashes mean, if the vote's error was not measured in some of these rounds."""
    losses = run.training.train_loss[numbers.start - 1 : numbers.stop - 1]
    return say("rounds.unmeasured") if np.isnan(losses).any() else None


def fraction_text(fraction: Fraction | None) -> str:
    return str(fraction) if fraction is not None and fraction.denominator > 1 else ""


def _drawn(run: Run, m: int) -> str:
    drawn = run.training.drawn_rows(m)
    return "" if drawn is None else as_typed(drawn, run.train)


def _remark(run: Run, m: int) -> Detail:
    if m in run.chosen:
        return say("rounds.chosen")
    return say("rounds.tied") if run.rounds[m - 1].tied else ""


def _losses(run: Run, span: slice) -> dict[str, Field]:
    fields = {}
    for part, rows, losses in ("train", run.train, run.training.train_loss), ("test", run.test, run.training.test_loss):
        if rows and run.schema.classes:
            heading = say(f"rounds.wrong.{part}", rows=grouped(len(rows)))
            fields[f"{part}_wrong"] = Field(heading, "count", losses[span])
        elif rows:
            fields[f"{part}_squared_error"] = Field(say(f"rounds.squared.{part}"), "decimal", losses[span])
    return fields
