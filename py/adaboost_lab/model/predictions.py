"""The user's own table, with a model's predictions added on the right."""

from collections.abc import Sequence
from itertools import chain

from adaboost_lab.boosting import Floats
from adaboost_lab.data import Rows
from adaboost_lab.model import Model
from adaboost_lab.text.messages import render, say
from adaboost_lab.text.spreadsheet import Cell, to_csv


def predictions_csv(model: Model, rows: Rows, language: str = "en", scores: Floats | None = None) -> str:
    """Every row of the file, in order. Pass the rows' `scores` if they are already known."""
    table = rows.table
    added = _added_columns(model, model.ensemble.scores(rows.X) if scores is None else scores, language)
    names = table.names if table.named else [render(say("data.column", number=name), language) for name in table.names]
    header = [*names, *(_unused(name, names) for name in added)]
    body = ([*cells, *more] for cells, *more in zip(table.rows(), *added.values(), strict=True))
    # A file with semicolons came from a spreadsheet that expects them back, and its decimal commas too.
    separator = ";" if table.separator == ";" else ","
    decimal_comma = separator == ";" and any(column.decimal_comma for column in model.schema.features)
    return to_csv(chain([header], body), separator, "," if decimal_comma else ".")


def _added_columns(model: Model, scores: Floats, language: str) -> dict[str, Sequence[Cell]]:
    """The prediction, then the probability of the positive class or, with more classes, of the predicted one."""
    classes, predicted = model.schema.classes, model.decide(scores).tolist()
    prediction = render(say("predictions.prediction"), language)
    if not classes:
        return {prediction: predicted}
    probabilities = model.ensemble.probabilities(scores)
    if len(classes) == 2:
        heading, shown = say("predictions.probability-of", name=classes[1]), probabilities[:, 1]
    else:
        heading, shown = say("predictions.probability"), probabilities.max(axis=1)
    return {prediction: [classes[index] for index in predicted], render(heading, language): shown.tolist()}


def _unused(name: str, taken: Sequence[str]) -> str:
    forms = chain([name], (f"{name} ({number})" for number in range(2, len(taken) + 2)))
    return next(form for form in forms if form not in taken)
