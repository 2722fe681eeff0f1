"""`adaboost-lab predict`: a saved model and a table in, the table with predictions out."""

import json
import sys
from argparse import Namespace

from adaboost_lab.analysis.metrics import loss
from adaboost_lab.boosting import Floats
from adaboost_lab.cli import files, flags
from adaboost_lab.cli.score import Score
from adaboost_lab.cli.terminal import Terminal
from adaboost_lab.data import ReadOptions, Rows, read_rows
from adaboost_lab.model import Model
from adaboost_lab.model.predictions import predictions_csv
from adaboost_lab.text.messages import say
from adaboost_lab.text.spreadsheet import BYTE_ORDER_MARK


def predict(arguments: Namespace, terminal: Terminal) -> None:
    files.check_outputs([arguments.output], [arguments.model, arguments.file])
    model = files.read_model(arguments.model)
    options = flags.chosen(ReadOptions, arguments, model.schema.classes)
    source = files.read(arguments.file)
    rows = read_rows(source, model.schema, options, files.reading_progress(source, terminal))
    scores = model.ensemble.scores(rows.X)
    score = _score(model, rows, scores)

    text = _as_json(model, scores, score) if arguments.json else predictions_csv(model, rows, terminal.language, scores)
    if arguments.output is not None:
        files.write(arguments.output, text)
    else:
        terminal.write(_for_standard_output(text))
    for note in rows.notes:
        terminal.remark(say("command.note", note=note))
    if score:
        terminal.remark(say("command.on-labelled", score=score.message()))


def _score(model: Model, rows: Rows, scores: Floats) -> Score | None:
    if rows.y is None or not rows.labelled.any():
        return None
    y, n_classes = rows.y[rows.labelled], len(model.schema.classes)
    return Score(loss(y, model.decide(scores)[rows.labelled], n_classes), len(y), regression=not n_classes)


def _as_json(model: Model, scores: Floats, score: Score | None) -> str:
    classes, predicted = model.schema.classes, model.decide(scores).tolist()
    result = {
        "classes": classes,
        "predictions": [classes[index] for index in predicted] if classes else predicted,
        "probabilities": model.ensemble.probabilities(scores).tolist() if classes else None,
        "score": score and score.figures(),
    }
    return json.dumps(result, ensure_ascii=False, allow_nan=False) + "\n"


def _for_standard_output(text: str) -> str:
    """The mark is for Excel, in case the output is sent to a file; where it is not needed it trips other tools."""
    bare = text.removeprefix(BYTE_ORDER_MARK)
    return bare if bare.isascii() or sys.stdout.isatty() else text
