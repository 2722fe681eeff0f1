"""A student who works AdaBoost by hand, written apart from the engine and the checker."""

import math
from collections import Counter
from decimal import ROUND_DOWN, Decimal
from fractions import Fraction
from itertools import compress
from operator import ne

FIELDS = ("stump", "error", "alpha", "z", "weights")


def rows_of(text):
    return [tuple(map(float, line.split(","))) for line in text.splitlines()[1:]]


def stumps_of(rows):
    """Each stump as it would be entered, with its votes."""
    for column in range(len(rows[0]) - 1):
        for threshold in sorted({row[column] for row in rows})[:-1]:
            for relation, side in (("<=", 1), (">", -1)):
                entry = {"column": str(column), "relation": relation, "stump": str(threshold + 0.25)}
                yield entry, [side if row[column] <= threshold else -side for row in rows]
    yield {"column": "positive"}, [1] * len(rows)
    yield {"column": "negative"}, [-1] * len(rows)


def work(rows, rounds, places=12, carries=True, slip=None, since=1):
    """The entries of each round. With `carries`, every figure is rounded before it is used again."""

    def keep(value):
        return round(value, places) if carries else value

    labels = [row[-1] for row in rows]
    weights, scores, sheet = [keep(1 / len(rows))] * len(rows), [0] * len(rows), []
    for m in range(1, rounds + 1):
        made = slip if m >= since else None

        def error_of(votes, weights=weights):
            return sum(weight for weight, vote, label in zip(weights, votes, labels, strict=True) if vote != label)

        ranked = sorted(stumps_of(rows), key=lambda stump: round(error_of(stump[1]), 10))
        entry, votes = ranked[0]
        if made == "not-best":
            entry, votes = next(stump for stump in ranked if error_of(stump[1]) > error_of(votes) + 1e-9)
        if made == "reversed":
            entry, votes = next(stump for stump in ranked if stump[1] == [-vote for vote in votes])
        error = keep(error_of(votes, [1 / len(rows)] * len(rows)) if made == "counted" else error_of(votes))
        if not 0 < error < 1:
            break
        log = {"log10": math.log10, "log2": math.log2}.get(made, math.log)
        ratio = error / (1 - error) if made == "upside-down" else (1 - error) / error
        alpha = keep(log(ratio) / (1 if made == "half" else 2))
        scores = [score + alpha * vote for score, vote in zip(scores, votes, strict=True)]
        power = {"sign": -alpha, "alpha-twice": alpha**2, "alpha-doubled": 2 * alpha}.get(made, alpha)
        pulls = scores if made == "whole-vote" else [power * vote for vote in votes]
        weights = [weight * math.exp(-label * pull) for weight, label, pull in zip(weights, labels, pulls, strict=True)]
        z = keep(sum(weights))
        weights = [keep(weight if made == "unnormalised" else weight / z) for weight in weights]
        figures = {"error": [error], "alpha": [alpha], "z": [z], "weights": weights}
        sheet.append(entry | {name: ", ".join(f"{v:.{places}f}" for v in values) for name, values in figures.items()})
    return sheet


def only(sheet, fields):
    """The sheet with all other fields left empty."""
    kept = {*fields, *(("column", "relation") if "stump" in fields else ())}
    return [{name: text for name, text in entries.items() if name in kept} for entries in sheet]


def work_unevenly(rows, rounds, random, cuts=False):
    """Correct work by someone with a precision of their own for each figure, which they may or may not go on from.

    Whoever `cuts` drops the other digits instead of rounding.
    """
    hidden = random.choice((None, None, 3, 4, 5))
    digits = {name: random.choice((2, 3, 3, 4, 4, 4, 5)) for name in ("error", "alpha", "z")}
    digits |= {"weights": random.choice((3, 4, 5)), "factor": hidden, "product": random.choice((None, hidden))}
    carried = {name for name in digits if digits[name] and random.random() < 0.7}
    knows_fractions, route, form = random.random() < 0.3, random.choice("sssrgh"), random.choice("ffffg")

    def written(name, value):
        # Two significant figures could leave a single decimal place, which the checker calls too coarse.
        if cuts:
            return str(Decimal(f"{value:.12f}").quantize(Decimal(10) ** -digits[name], ROUND_DOWN))
        return f"{value:#.{digits[name]}{form if digits[name] > 2 else 'f'}}"

    def keep(name, value):
        return float(written(name, value)) if name in carried else value

    labels = [row[-1] for row in rows]
    exact, sheet = [Fraction(1, len(rows))] * len(rows), []
    weights = [keep("weights", 1 / len(rows))] * len(rows)
    for _ in range(rounds):
        misses = [(entry, list(map(ne, votes, labels))) for entry, votes in stumps_of(rows)]
        basis = exact if knows_fractions else weights
        entry, wrong = min(misses, key=lambda stump: round(sum(compress(basis, stump[1])), 10))
        fraction, error = sum(compress(exact, wrong)), float(sum(compress(basis, wrong)))
        e = error if knows_fractions else keep("error", error)
        alpha = math.log((1 - e) / e) / 2
        down, up = (keep("factor", math.exp(sign * keep("alpha", alpha))) for sign in (-1, 1))
        products = [keep("product", weight * (up if bad else down)) for weight, bad in zip(weights, wrong, strict=True)]
        z = {"s": sum(products), "g": (1 - e) * down + e * up}.get(route, 2 * math.sqrt(e * (1 - e)))
        halves = [weight / (2 * (e if bad else 1 - e)) for weight, bad in zip(weights, wrong, strict=True)]
        new = halves if route == "h" else [product / keep("z", z) for product in products]
        weights = [keep("weights", weight) for weight in new]
        exact = [each / (2 * (fraction if bad else 1 - fraction)) for each, bad in zip(exact, wrong, strict=True)]
        figures = {"error": [error], "alpha": [alpha], "z": [z], "weights": new}
        texts = {name: ", ".join(written(name, value) for value in values) for name, values in figures.items()}
        sheet.append(entry | texts | ({"error": str(fraction)} if knows_fractions else {}))
    return sheet


def retyped(sheet, random):
    """The same figures as someone else would type them: with fewer zeros, and the weights in a shorter form."""
    drops_first_zero, drops_last_zeros = random.random() < 0.3, random.random() < 0.5
    form = random.choice(("{value}", "{value} ×{count}", "{count}*{value}", "{value} ({count} rows)", None, None))

    def typed(figure):
        figure = figure.rstrip("0").rstrip(".") if drops_last_zeros and "." in figure else figure
        return figure[1:] if drops_first_zero and figure.startswith("0.") else figure

    def weights(text):
        figures = [typed(figure) for figure in text.split(", ")]
        if form:
            figures = [form.format(value=value, count=count) for value, count in Counter(figures).items()]
        return ", ".join(figures)

    return [
        entries | {name: typed(entries[name]) for name in FIELDS[1:4]} | {"weights": weights(entries["weights"])}
        for entries in sheet
    ]
