"""Every call answers on pasted text. tests/native/test_runtime.py runs this file without the page's extras."""

from adaboost_lab.page import app
from adaboost_lab.page.session import Session

MIXED = "day;colour;size;y\n" + "\n".join(
    f"{day:02}/02/2024;{('红', 'Grün', '')[day % 3]};{day * 7 % 11},5 kg;{'ab'[day % 5 < 2]}" for day in range(1, 29)
)
TYPED = "x = [0, 1, 2, 3, 4, 5]\ny = [1, 1, -1, 1, -1, -1]"
STYLE = {"notation": "li-hang", "fractions": True, "places": 4}
MODEL = {"m": 2, "threshold": 0.5}


def calls_on(text):
    source = {"name": "", "content": text}
    file = {"source": source, "options": {}}
    return [
        ("run.give", {"role": "train", "source": source}),
        ("run.give", {"role": "test", "source": source}),
        ("run.read", {"options": {}}),
        ("run.start", {"settings": {"rounds": 3, "stop_at_error": "never"}, "chosen": {}}),
        ("run.advance", {}),
        ("table.summary", {}),
        ("table.choices", {}),
        ("table.review", {"first": 0, "count": 5}),
        ("rounds.table", {"first": 0, "last": 3, "notation": "esl", "fractions": True}),
        ("rounds.table_csv", {"notation": "esl", "language": "zh"}),
        ("rounds.rows", {"m": 2, "first": 0, "last": 5, "heaviest": True, "notation": "esl", "fractions": True}),
        ("rounds.rows_csv", {"m": 2, "notation": "esl", "language": "en"}),
        ("plane.picture", {"m": 2, "voted": 2, "notation": "esl"}),
        ("terms.sum_of_learners", {"m": 2, "rounds": 3, "notation": "esl"}),
        ("details.weights", {"m": 2}),
        ("details.history", {"rounds": 3}),
        ("details.margins", {"m": 2, "rounds": 3}),
        ("details.residuals", {"m": 2}),
        ("details.tree", {"m": 2}),
        ("steps.step", {"m": 2, "name": "candidates", "style": STYLE}),
        ("steps.losses", {"m": 2, "notation": "esl"}),
        ("steps.model", {"m": 2, "style": STYLE}),
        ("steps.document", {"m": 2, "style": STYLE, "form": "latex", "language": "zh"}),
        ("compare.curves", {"is_grown": True, "rounds": 3}),
        ("compare.pictures", {"is_grown": True, "m": 2}),
        ("evaluate.scores", {"m": 2, "on_training": False, "threshold": 0.5, "positive": 0}),
        ("verdict.trained", {**MODEL, "others": []}),
        ("verdict.drivers", {"m": 2}),
        ("verdict.report", {**MODEL, "others": [], "language": "zh", "with_rows": True}),
        ("trials.validation", {"settings": {}}),
        ("trials.search", {}),
        ("evaluate.cancel_suspects", {}),
        ("evaluate.suspects", {}),
        ("evaluate.suspects_csv", {"language": "en"}),
        ("explain.importance", {"m": 2}),
        ("explain.curve", {"m": 2, "column": 0, "of_class": 0}),
        ("explain.dependence", {"m": 2, "column": 0}),
        ("explain.row", {"m": 2, "threshold": 0.5, "first": 0}),
        ("predict.about", {"model": MODEL}),
        ("predict.typed_row", {"model": MODEL, "cells": {}, "first": 0}),
        ("predict.preview", {"model": MODEL, "file": file, "first": 0, "size": 5}),
        ("predict.file_match", {"model": MODEL, "file": file}),
        ("predict.file_row", {"model": MODEL, "file": file, "row": 1, "first": 0}),
        ("predict.csv", {"model": MODEL, "file": file, "language": "en"}),
        ("predict.model_json", {"model": MODEL}),
        ("predict.python", {"model": MODEL, "language": "en"}),
        ("checker.exercise", {"notation": "esl"}),
        ("editing.apply", {"edit": {"row": 1, "remove": True}}),
    ]


CALLS = [
    *calls_on(MIXED),
    *calls_on(TYPED),
    ("steps.own", {"m": 1, "style": STYLE, "column": 0, "value": "2.5", "left": 1, "right": 0}),
    ("checker.check", {"rounds": [{"error": "1/6", "alpha": "ln(5)/2"}], "style": STYLE}),
    ("code.about", {"holds_out": False}),
    ("code.table", {"holds_out": False}),
    ("code.download", {"source": "", "form": "notebook", "holds_out": False, "language": "zh"}),
    ("code.printed", {"text": "e = 0.1667, alpha = 0.35"}),
    ("checker.key", {"style": STYLE}),
    ("checker.problem", {"options": {}}),
    ("editing.generated", {"options": {}}),
    ("sharing.sheet_in_use", {"file": {"name": "", "content": TYPED}, "is_test": False}),
    ("run.suits", {"algorithm": "real"}),
    ("run.give", {"role": "test"}),
    ("run.give", {"role": "train", "source": {"name": "", "content": "points: A B C\nh1: A\nh2: B"}}),
    ("run.read", {"options": {}}),
    ("run.start", {"settings": {}, "chosen": {}}),
    ("pool.votes", {"m": 2, "voted": 1, "is_updated": False, "style": STYLE}),
    ("run.clear", {}),
    ("downloads.next_part", {"rest": 0}),
]
# These pass each other's replies on.
CHAINED = {"trials.take", "trials.advance", "trials.validated", "trials.found"}


def answer(name, /, **arguments):
    reply = app.call(name, arguments, lambda fraction: None)
    assert reply.get("error") is None, name
    return reply["value"]


def test_every_call_answers_on_pasted_text():
    app.session = Session()
    app.session.downloads[0] = iter(["the end of a file"])
    for name, arguments in CALLS:
        answer(name, **arguments)


def test_a_study_goes_from_parcel_to_result():
    """One stump tells these classes apart, so every trial ends at once."""
    app.session = Session()
    settings = {"algorithm": "discrete", "row_share": 1}
    text = "x,y\n" + "".join(f"{x},a\n{x + 50},b\n" for x in range(15))
    answer("run.give", role="train", source={"name": "", "content": text})
    answer("run.read", options={})
    answer("run.start", settings=settings, chosen={})

    def gathered(study, gathering):
        answer("trials.take", parcel=study["parcel"])
        results = []
        while len(results) < study["trials"]:
            results += filter(None, [answer("trials.advance", trial=len(results)).get("result")])
        return answer(gathering, results=results)

    assert gathered(answer("trials.validation", settings=settings), "trials.validated")["score"]["value"] == 1
    assert {each["score"]["value"] for each in gathered(answer("trials.search"), "trials.found")} == {1}


if __name__ == "__main__":
    test_every_call_answers_on_pasted_text()
    test_a_study_goes_from_parcel_to_result()
