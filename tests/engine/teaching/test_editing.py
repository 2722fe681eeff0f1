from random import Random

import numpy as np
import pytest

from adaboost_lab.data import ReadOptions, Source
from adaboost_lab.page import editing, run
from adaboost_lab.page.session import Session
from adaboost_lab.settings import Settings
from adaboost_lab.teaching.generators import GeneratorOptions, generate
from adaboost_lab.text.messages import LabError


def opened(content, plan=None, **options):
    session = Session()
    run.give(session, "train", Source("", content))
    run.read(session, ReadOptions(**options), plan=plan)
    run.start(session, Settings(rounds=1), {})
    return session


MOVE = {"row": 1, "values": {0: 2.25}}
ADD = {"values": {0: 7.5}, "label": 1}
REMOVE = {"row": 1, "remove": True}
NOTED = '# mine\nx, y, note\n1.0, +1, "a, b"\n2.0, -1, "two\nlines"\n3.0, -1, c\n\n'
SIDEWAYS = "x 1 2 3 4\ny Yes No No Yes\n"


@pytest.mark.parametrize(
    ("text", "options", "edit", "expected"),
    [
        (NOTED, {"roles": {"note": "ignore"}}, REMOVE, '# mine\nx, y, note\n1.0, +1, "a, b"\n3.0, -1, c\n\n'),
        (NOTED, {"roles": {"note": "ignore"}}, MOVE, NOTED.replace("2.0", "2.25")),
        (NOTED, {"roles": {"note": "ignore"}}, ADD, NOTED.replace("c\n", "c\n7.5, +1, \n")),
        ("1\t+1\n2.50\t-1\n3\t-1", {}, {"row": 1, "label": 1}, "1\t+1\n2.50\t+1\n3\t-1"),
        ("x;y\n1,5;a\n2;b\n3;b\n", {}, MOVE, "x;y\n1,5;a\n2,25;b\n3;b\n"),
        ("u;v;y\n1;1,097;a\n2;4,105;b\n", {}, MOVE, "u;v;y\n1;1,097;a\n2,25;4,105;b\n"),
        ("x,y\n0,\n1,a\n2,b\n3,b\n", {}, MOVE, "x,y\n0,\n1,a\n2.25,b\n3,b\n"),
        ("x,y\n$1K,a\n$2K,b\n$3K,b\n", {}, MOVE, "x,y\n$1K,a\n$2.25K,b\n$3K,b\n"),
        ("x,y\n100%,a\n200%,b\n300%,b\n", {}, MOVE, "x,y\n100%,a\n225%,b\n300%,b\n"),
        ("A = (1, +)\nB = (2, -)\nC = (3, -)", {}, MOVE, "point,x,y\nA,1,+\nB,2.25,-\nC,3,-\n"),
        (SIDEWAYS, {}, MOVE, "x 1 2.25 3 4\ny Yes No No Yes\n"),
        (SIDEWAYS, {}, ADD, "x 1 2 3 4 7.5\ny Yes No No Yes Yes\n"),
        (SIDEWAYS, {}, REMOVE, "x 1 3 4\ny Yes No Yes\n"),
        ("x = 1..3; y = a b b", {}, MOVE, "x,y\n1,a\n2.25,b\n3,b\n"),
        ("c,y\nred,a\nblue,b\nred,b\n", {}, {"row": 1, "values": {0: 1.4}}, "c,y\nred,a\nred,b\nred,b\n"),
        ("u,v,y,weight\n1,5,a,2\n2,6,b,2\n4,9,b,3\n", {}, ADD, "u,v,y,weight\n1,5,a,2\n2,6,b,2\n4,9,b,3\n7.5,6,b,2\n"),
        ("密度,好瓜\r\n1,是\r\n2,否\r\n3,否\r\n".encode("gbk"), {}, ADD, "密度,好瓜\n1,是\n2,否\n3,否\n7.5,是\n"),
    ],
)
def test_only_the_edited_cells_change(text, options, edit, expected):
    reply = editing.apply(opened(text, **options), editing.Edit(**edit))
    assert (reply.text, reply.options) == (expected, options)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("x,y\n1,1\n2,1.5\n3,2\n4,2\n", {}),
        ("x,y\n01/02/2024,a\n13/02/2024,b\n03/02/2024,b\n", {}),
        ("x;y\n1,250;a\n2,5;b\n3;b\n", {}),
        ("n,x,y\n" + "".join(f"{n},{n % 5},{n % 2}\n" for n in range(1, 13)), {}),
        ("k,u,v,y\np,10,20,a\nq,30,50,b\np,70,10,b\nq,5,5,a\nall,115,85,a\n", {}),
        ("x,y\n1,a\n2,b\n3,b\n99,a\n5,a\n", {"skip_lines": "5"}),
        ("x,y\n1,a\n2,b\n3,b\n# 4,a\n5,a\n", {"kinds": {"x": "category"}, "keep_lines": "5"}),
    ],
)
def test_a_guess_that_would_flip_stays(text, options):
    before = opened(text, **options)
    reply = editing.apply(before, editing.Edit(**REMOVE))
    after = opened(reply.text, reply.plan, **reply.options).run.dataset

    def shown(dataset):
        features = dataset.schema.features
        return [[column.show(value) for column, value in zip(features, row, strict=True)] for row in dataset.X]

    rest = before.run.dataset.take(np.delete(np.arange(len(before.run.dataset)), 1))
    assert (shown(after), after.y.tolist(), after.schema.classes) == (shown(rest), rest.y.tolist(), rest.schema.classes)
    assert reply.options.keys() == options.keys()


def test_the_last_of_a_class_stays():
    with pytest.raises(LabError, match="not made"):
        editing.apply(opened("x,y\n1,a\n2,b\n3,a\n"), editing.Edit(**REMOVE))


def test_text_that_cannot_be_read_is_not_overwritten():
    session = opened("x,y\n1,a\n2,b\n3,a\n")
    run.give(session, "train", Source("", "half-typed"))
    with pytest.raises(LabError, match="undo"):
        editing.apply(session, editing.Edit(**MOVE))


@pytest.mark.parametrize("shape", ["blobs", "sine", "spheres"])
def test_the_text_follows_a_walk_of_edits(shape):
    random = Random(shape)
    session = opened(generate(GeneratorOptions(shape=shape, points=30, class_count=3)))
    X, y = session.run.dataset.X.copy(), session.run.dataset.y.copy()
    for _ in range(10):
        row, value, label = random.randrange(len(y)), random.randint(-300, 300) / 100, random.choice(y.tolist())
        if random.random() < 0.3:
            reply = editing.apply(session, editing.Edit(row, remove=True))
            X, y = np.delete(X, row, axis=0), np.delete(y, row)
        else:
            reply = editing.apply(session, editing.Edit(row, {0: value}, label))
            X[row, 0], y[row] = value, label
        session = opened(reply.text, reply.plan, **reply.options)
        assert np.array_equal(session.run.dataset.X, X)
        assert np.array_equal(session.run.dataset.y, y)
