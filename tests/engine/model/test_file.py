import json
import random
from pathlib import Path

import numpy as np
import pytest

from adaboost_lab.model import Model
from adaboost_lab.model.export import python_function
from adaboost_lab.model.rules import describe
from adaboost_lab.text.messages import LabError
from tests.engine.model.messy import EVERY_KIND, new_rows, trained

VERSION_1 = Path(__file__).with_name("version-1.json")
ODD_VALUES = [None, True, -1, 0, 1, 7, 0.5, 1e308, 10**400, float("nan"), "", "x", "\ud800", "date", [], [0], [[]], {}]


def refusal(text):
    with pytest.raises(LabError) as caught:
        Model.from_json(text)
    return caught.value.message


@pytest.mark.parametrize(("task", "algorithm", "depth"), EVERY_KIND)
def test_a_saved_model_comes_back_the_same(task, algorithm, depth):
    model = trained(task, 0.3, algorithm=algorithm, depth=depth)
    again = Model.from_json(model.to_json())
    X = new_rows(model)[1].X
    assert (again.schema, again.settings, again.threshold) == (model.schema, model.settings, 0.3)
    assert np.array_equal(again.ensemble.scores(X), model.ensemble.scores(X))
    assert np.array_equal(again.ensemble.importances(5), model.ensemble.importances(5))
    assert again.to_json() == model.to_json()


def test_a_version_1_file_keeps_its_meaning():
    """Its rounds vote yes if size ≤ 2.5 or missing; if colour is blue; if day is after 1 June 2024."""
    model = Model.from_json(VERSION_1.read_bytes())
    rows = [("1", "blue", "02/06/2024"), ("2,6", "red", "01/06/2024"), ("", "new", ""), ("9", "blue", "2025-01-01")]
    X = np.array(
        [[column.parse(cell) for column, cell in zip(model.schema.features, row, strict=True)] for row in rows]
    )
    assert model.ensemble.scores(X).tolist() == [1.75, -1.75, 0.25, -0.25]
    assert [model.schema.classes[index] for index in model.predict(X)] == ["yes", "no", "no", "no"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_editor_may_save_it_in_another_encoding(encoding):
    text = trained(2).to_json()
    assert Model.from_json(text.replace("\n", "\r\n").encode(encoding)).to_json() == text


@pytest.mark.parametrize("text", ["", "x,y\n1,2", "[]", '{"format": 1}', b"\x80\x04\x95", "[" * 5000])
def test_other_files_are_not_models(text):
    assert refusal(text).code == "model.not-a-model"


def test_a_cut_off_file_says_so():
    assert refusal(VERSION_1.read_bytes()[:-40]).code == "model.cut-off"


def test_a_newer_file_says_so_whatever_it_holds():
    message = refusal('{"format": "adaboost-lab-model", "version": 2, "forest": []}')
    assert (message.code, message.details["version"]) == ("model.newer", 2)


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        ('"column": 0', '"column": 3', "model.rounds[0].tree.column"),
        ('"threshold": 2.5', '"threshold": NaN', "model.rounds[0].tree.threshold"),
        ('"threshold": 2.5', '"threshhold": 2.5', "model.rounds[0].tree.threshhold"),
        ('"left": 1', '"left": 2', "model.rounds[0].tree.left"),
        ('"left_categories": [0]', '"left_categories": [5]', "model.rounds[1].tree"),
        ('"alpha": 0.5', '"alpha": "0.5"', "model.rounds[1].alpha"),
        ('"algorithm": "discrete"', '"algorithm": "r2"', "model.algorithm"),
        ('"threshold": 0.75', '"threshold": 75', "model.threshold"),
        ('["no", "yes"]', '["no", "no"]', "model.schema.classes"),
    ],
)
def test_damage_is_located(old, new, place):
    message = refusal(VERSION_1.read_text(encoding="utf-8").replace(old, new, 1))
    assert (message.code, message.details["place"]) == ("model.damaged", place)


def places(node):
    for key in range(len(node)) if isinstance(node, list) else node if isinstance(node, dict) else ():
        yield node, key
        yield from places(node[key])


def fuzz(text, seed, times):
    """Damage one value at a time. Whatever is still accepted has to work. Returns how many were refused."""
    draw, refused = random.Random(seed), 0
    for _ in range(times):
        document = json.loads(text)
        parent, key = draw.choice(list(places(document)))
        parent[key] = draw.choice(ODD_VALUES)
        if draw.random() < 0.1:
            del parent[key]
        try:
            model = Model.from_json(json.dumps(document))
        except LabError as error:
            refused += bool(str(error))
            continue
        X = np.array([[0.0], [np.nan], [-1.0]]).repeat(len(model.schema.features), axis=1)
        assert np.isfinite(model.predict(X)).all()
        assert all(describe(tree, model.schema, model.algorithm) for tree in model.ensemble.learners)
        assert Model.from_json(model.to_json()).to_json().encode()
        compile(python_function(model), "model.py", "exec")
    return refused


@pytest.mark.parametrize(("task", "algorithm"), [(2, "real"), (3, "discrete"), (0, "r2")])
def test_random_damage_gives_only_the_products_own_error(task, algorithm):
    assert fuzz(trained(task, algorithm=algorithm, rounds=2, depth=2).to_json(), seed=task, times=150) > 75
