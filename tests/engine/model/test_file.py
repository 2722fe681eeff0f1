import json
import random
from pathlib import Path

import numpy as np
import pytest

from adaboost_lab.boosting import Leaf, Tree, WeightedSum
from adaboost_lab.boosting.algorithms import BoostingTree
from adaboost_lab.data import Column, Schema
from adaboost_lab.model import Model, tree_from_plain
from adaboost_lab.model.category_sides import read_sides, write_sides
from adaboost_lab.model.export import python_function
from adaboost_lab.model.rules import describe
from adaboost_lab.text.messages import LabError, say
from tests.engine.model.messy import EVERY_KIND, new_rows, trained, with_many_categories

VERSION_1 = Path(__file__).with_name("version-1.json")
ODD_VALUES = [None, True, -1, 0, 1, 7, 0.5, 1e308, 10**400, float("nan"), "", "x", "\ud800", "date", [], [0], [[]], {}]


def refusal(text):
    with pytest.raises(LabError) as caught:
        Model.from_json(text)
    return caught.value.message


def upgraded():
    return Model.from_json(VERSION_1.read_bytes()).to_json()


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
    X = np.array([[column.read(cell) for column, cell in zip(model.schema.features, row, strict=True)] for row in rows])
    assert model.ensemble.scores(X).tolist() == [1.75, -1.75, 0.25, -0.25]
    assert [model.schema.classes[index] for index in model.predict(X)] == ["yes", "no", "no", "no"]


def test_a_version_1_file_is_saved_again_in_version_2():
    document = json.loads(upgraded())
    assert document["version"] == 2
    assert [each["tree"] for each in document["rounds"]] == [
        {"column": 0, "threshold": 2.5, "heavier_left": False, "missing_left": True, "gain": 1, "left": 1, "right": 0},
        {"column": 1, "categories": "LR", "heavier_left": False, "gain": 1, "left": 1, "right": 0},
        {"column": 2, "threshold": 19875.5, "heavier_left": True, "gain": 1, "left": 0, "right": 1},
    ]


def in_version_1(node):
    if isinstance(node, Leaf):
        return node.value
    plain = node.split._asdict()
    for key in ["threshold"] if node.split.is_categorical else ["left_categories", "right_categories"]:
        del plain[key]
    if plain.get("threshold") == np.inf:
        plain["threshold"] = "inf"
    return plain | {"gain": node.gain, "left": in_version_1(node.left), "right": in_version_1(node.right)}


@pytest.mark.parametrize(("task", "algorithm", "depth"), EVERY_KIND)
def test_trees_of_version_1_come_through_whole(task, algorithm, depth):
    model = trained(task, algorithm=algorithm, depth=depth)
    document = json.loads(model.to_json()) | {"version": 1}
    for each, tree in zip(document["rounds"], model.ensemble.learners, strict=True):
        each["tree"] = in_version_1(tree.root)
    assert Model.from_json(json.dumps(document, default=np.generic.item)).ensemble == model.ensemble


def test_a_stump_in_a_link_may_be_of_either_version():
    model = Model.from_json(VERSION_1.read_bytes())
    for text in (VERSION_1.read_bytes(), upgraded()):
        trees = [tree_from_plain(each["tree"], model.schema, True) for each in json.loads(text)["rounds"]]
        assert tuple(trees) == model.ensemble.learners


def test_missing_values_keep_their_side_even_if_training_saw_none():
    old = '"missing_left": false, "saw_missing": false'
    model = Model.from_json(VERSION_1.read_text(encoding="utf-8").replace(old, old.replace("false", "true", 1)))
    assert Model.from_json(model.to_json()).ensemble.learners[1].predict(np.full((1, 3), np.nan)) == [1]


@pytest.mark.parametrize(
    ("left", "right", "text"),
    [((0, 5), (1,), "LR3L"), ((), (12,), "12R"), ((1, 2), (), "1LL"), ((4999,), (0,), "R4998L")],
)
def test_sides_of_categories(left, right, text):
    assert write_sides(left, right) == text
    assert read_sides(text, range(5000), "") == (left, right)


@pytest.mark.parametrize(
    "text", ["", "3", "L3", "0L", "l", "L R", "-1L", "５L", "LLLLLLL", "6R", "9" * 5000 + "L", [0]]
)
def test_other_text_is_not_sides_of_six_categories(text):
    with pytest.raises(LabError):
        read_sides(text, range(6), "")


def test_many_categories_take_under_two_characters_each():
    model = with_many_categories()
    splits = [branch.split for tree in model.ensemble.learners for branch in tree.branches()]
    listed = sum(len(split.left_categories + split.right_categories) for split in splits)
    text = model.to_json()
    assert len(text[text.index('"rounds": [') :]) < 2 * listed
    assert Model.from_json(text) == model


def test_a_model_too_large_to_open_is_not_saved(monkeypatch):
    model = trained(2, rounds=5)
    size = len(model.to_json().encode())
    monkeypatch.setattr("adaboost_lab.model.file.MAX_BYTES", size)
    assert Model.from_json(model.to_json()) == model
    monkeypatch.setattr("adaboost_lab.model.file.MAX_BYTES", size - 1)
    with pytest.raises(LabError, match=r"too large to save.* 4 of these rounds"):
        model.to_json()


@pytest.mark.parametrize(
    ("name", "leaf", "alphas", "place"),
    [
        ("half \udc80", 1.0, [1.0], "model.schema.features[0].name"),
        ("x", np.inf, [1.0], "model.rounds[0].tree"),
        ("x", 1.0, [1.0, np.nan], "model.rounds[1].alpha"),
        ("x", 1.0, [], "model.rounds"),
    ],
)
def test_what_would_be_refused_is_not_saved(name, leaf, alphas, place):
    ensemble = WeightedSum(0, [Tree(Leaf(leaf))] * len(alphas), alphas)
    with pytest.raises(LabError) as caught:
        Model(Schema((Column(name),), "y", ()), BoostingTree, ensemble).to_json()
    assert caught.value.message == say("model.cannot-save", place=place)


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
    message = refusal('{"format": "adaboost-lab-model", "version": 3, "forest": []}')
    assert (message.code, message.details["version"]) == ("model.newer", 3)


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        ('"column": 0', '"column": 3', "model.rounds[0].tree.column"),
        ('"threshold": 2.5', '"threshold": NaN', "model.rounds[0].tree.threshold"),
        ('"threshold": 2.5', '"threshhold": 2.5', "model.rounds[0].tree.threshhold"),
        ('"left": 1', '"left": 2', "model.rounds[0].tree.left"),
        ('"left_categories": [0]', '"left_categories": [5]', "model.rounds[1].tree.categories"),
        ('"left_categories": [0]', '"left_categories": [1]', "model.rounds[1].tree"),
        ('"alpha": 0.5', '"alpha": "0.5"', "model.rounds[1].alpha"),
        ('"algorithm": "discrete"', '"algorithm": "r2"', "model.algorithm"),
        ('"threshold": 0.75', '"threshold": 75', "model.threshold"),
        ('["no", "yes"]', '["no", "no"]', "model.schema.classes"),
    ],
)
def test_damage_is_located(old, new, place):
    message = refusal(VERSION_1.read_text(encoding="utf-8").replace(old, new, 1))
    assert (message.code, message.details["place"]) == ("model.damaged", place)


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        ('"LR"', '"LRL"', "model.rounds[1].tree.categories"),
        ('"column":1', '"column":0', "model.rounds[1].tree.categories"),
        ('"column":0', '"column":1', "model.rounds[0].tree.threshold"),
        ('"missing_left":true', '"missing_left":1', "model.rounds[0].tree.missing_left"),
        ('"missing_left":true', '"saw_missing":true', "model.rounds[0].tree.saw_missing"),
        ('"seed": 1', '"seed": -1', "model.settings"),
        ('"drawn_rows": null', '"drawn_rows": "\\ud800"', "model.settings"),
        ('"class_values"', '"classes"', "model.class_values"),
    ],
)
def test_damage_to_version_2_is_located(old, new, place):
    assert refusal(upgraded().replace(old, new, 1)) == say("model.damaged", place=place)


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


def test_random_damage_to_version_1_gives_only_the_products_own_error():
    assert fuzz(VERSION_1.read_bytes(), seed=1, times=300) > 150
