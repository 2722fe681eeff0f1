"""`adaboost-lab predict`: a saved model and a table in, the table with predictions out."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from adaboost_lab.analysis.metrics import loss
from adaboost_lab.cli import files, flags
from adaboost_lab.cli.report import as_json
from adaboost_lab.cli.score import Score
from adaboost_lab.cli.terminal import Terminal
from adaboost_lab.data import ReadOptions, Rows, read_rows
from adaboost_lab.model.predictions import Predictions, blocks, predict_rows, table_with_predictions
from adaboost_lab.text.messages import say


def predict(arguments: Namespace, terminal: Terminal) -> None:
    files.check_outputs([arguments.output], [arguments.model, arguments.file])
    model = files.read_model(arguments.model)
    options = flags.chosen(ReadOptions, arguments, model.schema.classes)
    source = files.read(arguments.file)
    rows = read_rows(source, model.schema, options, files.reading_progress(source, terminal), model.used_features)
    predictions = predict_rows(model, rows.X, every_class=arguments.json)
    score = _score(rows, predictions)

    if arguments.json:
        pieces = _json_pieces(predictions, score)
    else:
        pieces = table_with_predictions(rows.table, predictions, terminal.language)

    if arguments.output is not None:
        files.write(arguments.output, pieces)
    elif arguments.json:
        terminal.write_pieces(pieces)
    else:
        terminal.write_pieces(_marked_if_needed(pieces))

    for note in rows.notes:
        terminal.remark(say("command.note", note=note))
    if score:
        terminal.remark(say("command.on-labelled", score=score.message()))


def _score(rows: Rows, predictions: Predictions) -> Score | None:
    if rows.y is None:
        return None
    y = rows.y[rows.labelled]
    predicted = predictions.predicted[rows.labelled]
    n_classes = len(predictions.model.schema.classes)
    return Score(loss(y, predicted, n_classes), len(y), regression=not n_classes)


def _json_pieces(predictions: Predictions, score: Score | None) -> Iterator[str]:
    classes = predictions.model.schema.classes
    row_blocks = list(blocks(len(predictions.predicted)))

    yield f'{{"classes": {as_json(classes)}, "predictions": '
    yield from _json_list(predictions.labels(rows) for rows in row_blocks)
    yield ', "probabilities": '
    if classes:
        yield from _json_list(predictions.probabilities[rows].tolist() for rows in row_blocks)
    else:
        yield "null"
    yield f', "score": {as_json(score and score.figures())}}}\n'


def _json_list(parts: Iterable[list[Any]]) -> Iterator[str]:
    """One list of all the parts' items."""
    yield "["
    for index, part in enumerate(parts):
        items = as_json(part)[1:-1]
        yield f", {items}" if index else items
    yield "]"


def _marked_if_needed(csv: Iterator[str]) -> Iterator[str]:
    """The CSV's byte-order mark is for Excel, in case the output is sent to a file. It trips other tools.

    So it is kept only for text that is not ASCII, and the pieces wait until that is known.
    """
    mark = next(csv)
    if sys.stdout.isatty():
        return csv
    waiting = []
    for piece in csv:
        waiting.append(piece)
        if not piece.isascii():
            return chain([mark], waiting, csv)
    return iter(waiting)
