"""The first screen and the thumbnails, against the one-screen textbook algorithm."""

import numpy as np
import pytest

from adaboost_lab import textbook
from adaboost_lab.page.introduction import introduction
from adaboost_lab.page.plane import Plane
from adaboost_lab.page.sketches import sketch
from adaboost_lab.teaching.lessons import lessons
from tests.engine.teaching.runs import trained


def shaded_class(drawn, x, y):
    [label] = {
        label
        for label, region in enumerate(drawn.regions)
        for left, bottom, right, top in region
        if left <= x <= right and bottom <= y <= top
    }
    return label


def test_each_scene_shows_the_textbook_s_round():
    run = trained(lessons("")[0].data)
    X, y = run.train.X, 2 * run.train.y - 1
    model = textbook.train(X, y, len(run.rounds))
    start, *scenes = introduction(run).scenes
    assert (start.rule, start.weights.tolist()) == (None, pytest.approx([1] * 20))
    for m, (scene, (alpha, stump)) in enumerate(zip(scenes, model, strict=True), 1):
        cut, predicted = scene.rule.cut, textbook.predict(X, model[:m])
        assert (cut.column, cut.threshold, -1) == stump
        assert cut.wrong.tolist() == np.flatnonzero(textbook.stump_votes(X, stump) != y).tolist()
        assert scene.rule.alpha == pytest.approx(alpha)
        assert scene.weights[cut.wrong].sum() == pytest.approx(10)
        assert scene.right == (predicted == y).sum()
        assert [2 * shaded_class(scene.vote, *point[:2]) - 1 for point in scene.vote.points] == predicted.tolist()


def test_no_cut_that_the_visitor_can_make_beats_the_first_rule():
    story = introduction(trained(lessons("")[0].data))
    assert [len(cuts) for cuts in story.cuts] == [9, 7]
    assert story.most_right == story.scenes[1].right == 16


def test_a_numeric_label_is_sketched_as_steps():
    run = trained("x,y\n0,1.5\n1,1.5\n2,3.5\n3,3.5\n", {"task": "regression"}, rounds=1, learning_rate=1)
    drawn = sketch(Plane(run, extent=[(-1, 4)]), 1)
    assert drawn.points == [[20, 20, 1], [40, 20, 1], [60, 80, 1], [80, 80, 1]]
    assert drawn.levels == [[0, 50, 20], [50, 100, 80]]
