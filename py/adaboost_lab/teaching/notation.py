"""Three books' symbols for the same algorithm.

Li Hang and Freund and Schapire differ only in their letters. ESL (algorithm 10.1) drops the ½ from alpha and
multiplies only the wrong rows, by exp(alpha). Every weight is then exp(alpha / 2) times the other books' before it is
normalised, so e, the normalised weights and the predictions are the same, while alpha and f(x) are doubled and Z grows
by that factor. The bound on the training error keeps its value, and is no longer the product of the Zs.
"""

import math
from dataclasses import dataclass, replace

from adaboost_lab.boosting import Algorithm
from adaboost_lab.text.messages import Message, say


@dataclass(frozen=True)
class Symbol:
    """A symbol as a table's heading, and as TeX in which `#m` stands for the round and `#i` for the row."""

    text: str
    tex: str

    def at(self, m: int | str = "", i: int | str = "i") -> str:
        return self.tex.replace("#m", str(m)).replace("#i", str(i))


@dataclass(frozen=True)
class Notation:
    """The defaults are Li Hang's."""

    round: Symbol = Symbol("m", "m")
    learner: Symbol = Symbol("G", "G_{#m}")
    error: Symbol = Symbol("e", "e_{#m}")
    weight: Symbol = Symbol("w", "w_{#m,#i}")  # the weight that round m starts with
    score: Symbol = Symbol("f", "f_{#m}")
    classifier: Symbol = Symbol("G", "G")
    alpha: Symbol = Symbol("α", r"\alpha_{#m}")
    z: Symbol = Symbol("Z", "Z_{#m}")
    bound: Symbol = Symbol("∏Z", r"\prod Z")
    # The book's alpha and f(x) are the engine's times this.
    factor: int = 1

    def meanings(self) -> dict[str, Message]:
        """What each letter of the formulas stands for."""
        return {
            "x": say("symbol.x"),
            "y": say("symbol.y"),
            "i": say("rows.number"),
            self.round.text: say("rounds.round"),
            self.weight.text: say("symbol.weight"),
            self.learner.text: say("symbol.learner"),
            self.error.text: say("rounds.error"),
            self.alpha.text: say("rounds.alpha"),
            self.z.text: say("rounds.z"),
            self.score.text: say("symbol.score"),
            self.classifier.text: say("symbol.both" if self.classifier.text == self.learner.text else "symbol.model"),
        }

    def normaliser(self, z: float, alpha: float) -> float:
        """The book's Z, from the engine's Z and alpha."""
        return z * math.exp(alpha * (self.factor - 1))


NOTATIONS = {
    "li-hang": Notation(),
    "freund-schapire": Notation(
        round=Symbol("t", "t"),
        learner=Symbol("h", "h_{#m}"),
        error=Symbol("ε", r"\varepsilon_{#m}"),
        weight=Symbol("D", "D_{#m}(#i)"),
        score=Symbol("F", "F_{#m}"),
        classifier=Symbol("H", "H"),
    ),
    "esl": Notation(
        error=Symbol("err", r"\mathrm{err}_{#m}"),
        weight=Symbol("w", "w_{#i}^{(#m)}"),
        bound=Symbol("∏Z·exp(−α/2)", r"\prod Z e^{-\alpha/2}"),
        factor=2,
    ),
}


def notation_for(name: str, algorithm: type[Algorithm]) -> Notation:
    """The books disagree about the ½ only in discrete AdaBoost and SAMME."""
    notation = NOTATIONS[name]
    return notation if algorithm.is_textbook else replace(notation, factor=1, bound=Notation.bound)
