"""A saved model keeps its plan, and every way of predicting follows it."""

import csv
import io
import json
from datetime import date, timedelta

import pytest

from adaboost_lab.data import ReadOptions, Source, read_rows, read_training
from adaboost_lab.model import Model
from adaboost_lab.model.predictions import predict_rows, table_with_predictions
from adaboost_lab.runs import Run
from adaboost_lab.settings import Settings
from adaboost_lab.text.messages import LabError
from tests.engine.model.test_export import exported
from tests.engine.model.test_file import VERSION_1


def saved(text, **options):
    run = Run(
        read_training(Source("", text), ReadOptions(**options)).dataset, Settings(rounds=8, holdout=0, learning_rate=1)
    )
    run.finish()
    return Model.from_json(run.model().to_json())


def rows_for(model, text):
    return read_rows(Source("", text), model.schema, ReadOptions(), needed=model.used_features)


def predicted(model, text):
    return predict_rows(model, rows_for(model, text).X).labels(slice(None))


def by_function(model, text):
    return list(map(exported(model)["predict"], csv.DictReader(io.StringIO(text))))


@pytest.mark.parametrize("text", ["x\n1\n4", "x,z\n1,oops\n4,"])
def test_a_column_that_the_model_never_reads_is_not_needed(text):
    model = saved("x,z,y\n1,5,a\n2,7,a\n3,5,b\n4,7,b")
    assert predicted(model, text) == by_function(model, text) == ["a", "b"]


@pytest.mark.parametrize("options", [{"strays_missing": True}, {"missing": {"x": "oops"}}])
def test_what_is_read_as_missing_is_part_of_the_model(options):
    model = saved("x,y\n1,a\n2,a\n3,b\noops,b\n4,b", **options)
    text = "x,k\n1,p\noops,p\n,p"
    assert predicted(model, text) == by_function(model, text) == ["a", "b", "b"]


@pytest.mark.parametrize(
    ("low", "high", "later"),
    [
        ("13/01/2024", "20/06/2024", ["01/12/2024", "01/25/2024"]),
        ('"1,5"', '"200,5"', ["1.250", "2.5"]),
        ("5%", "30%", ["0.5", "12"]),
    ],
)
def test_the_function_raises_where_a_file_shows_other_conventions(low, high, later):
    model = saved(f"v,y\n{low},a\n{high},b")
    text = "v,k\n" + "".join(f"{cell},p\n" for cell in later)
    assert predicted(model, text) == ["a", "a"]
    with pytest.raises(ValueError, match="not written as the training file"):
        by_function(model, text)


def test_the_function_reads_both_ways_if_training_did():
    text = 'v,y\n"1,5",a\n2.25,a\n"7,5",b\n8.5,b'
    assert by_function(saved(text), text) == ["a", "a", "b", "b"]


def test_a_date_is_predicted_as_a_date():
    text = "x,due\n" + "".join(f"{at},{date(2024, 1, 1) + timedelta(30 * (at > 3))}\n" for at in range(8))
    model = saved(text, label="due", task="regression")
    assert predicted(model, "x\n1\n7") == by_function(model, "x\n1\n7") == ["2024-01-01", "2024-01-31"]


def test_the_predictions_file_is_read_back():
    text = "a,g,label\n1,-x,-ve\n2,-x,-ve\n1,=y,+ve\n2,=y,+ve"
    model = saved(text)
    rows = rows_for(model, text)
    written = "".join(table_with_predictions(rows.table, predict_rows(model, rows.X)))
    again = rows_for(model, written)
    assert "'-ve" in written
    assert (again.X.tolist(), again.y.tolist(), again.notes) == (rows.X.tolist(), [0, 0, 1, 1], [])


def test_a_version_1_model_of_percentages_predicts_as_it_did():
    document = json.loads(VERSION_1.read_bytes())
    document["schema"]["features"][0]["unit"] = "%"
    model = Model.from_json(json.dumps(document))
    text = 'size,colour,day\n"2,5%",red,\n"2,6%",red,\n2,red,\n3,red,'
    scores = model.ensemble.scores(rows_for(model, text).X).tolist()
    assert scores == list(map(exported(model)["score"], csv.DictReader(io.StringIO(text)))) == [0.25, -1.75] * 2


def test_damage_to_the_plan_is_named():
    document = json.loads(saved("x,y\n1,a\n2,b").to_json())
    document["schema"]["features"][0]["missing"] = "oops"
    with pytest.raises(LabError, match=r"features\[0\].missing"):
        Model.from_json(json.dumps(document))
