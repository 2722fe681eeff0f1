"""A student who works AdaBoost by hand, written apart from the engine and the checker."""

import math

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
