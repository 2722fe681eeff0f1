"""Several rows for each patient."""

from random import Random

import numpy as np
import pytest

from adaboost_lab.data import ReadOptions, Source, read_training
from adaboost_lab.data.splits import folds, hold_out
from tests.engine.teaching.runs import trained

PATIENTS, VISITS = 150, 5


def visits(spelling="{}", changes=0.0, labels=("ill", "well")):
    """The label is noise, but age and height tell the patients apart. `changes` is the share of labels drawn afresh."""
    draw = Random(1)
    rows = []
    for patient in range(PATIENTS):
        age, height, own = draw.randint(20, 90), draw.randint(150, 200), draw.choice(labels)
        for _ in range(VISITS):
            label = draw.choice(labels) if draw.random() < changes else own
            rows.append(f"{spelling.format(100 + patient)},{age},{height},{draw.randint(50, 120)},{label}")
    draw.shuffle(rows)
    return "\n".join(["patient_id,age,height,pulse,label", *rows])


def read(text, **options):
    return read_training(Source("", text), ReadOptions(**options))


def patients_on_both_sides(text, train, test):
    ids = np.array([line.split(",")[0] for line in text.splitlines()[1:]])
    return set(ids[train]) & set(ids[test]) - {""}


@pytest.mark.parametrize("roles", [{}, {"patient_id": "ignore"}])
@pytest.mark.parametrize(
    "text",
    [visits(), visits("P{}"), visits(changes=0.05), visits(labels=range(1000)), visits().replace("\n100,", "\n,")],
    ids=["numbers", "words", "changes", "regression", "missing"],
)
def test_no_patient_is_on_both_sides_of_a_split(text, roles):
    reading = read(text, roles=roles)
    assert [column.name for column in reading.dataset.schema.features] == ["age", "height", "pulse"]
    assert "data.group" in [note.code for note in reading.notes]

    train, test = hold_out(reading.dataset, 0.2, seed=0)
    assert len(test) / (PATIENTS * VISITS) == pytest.approx(0.2, abs=0.02)
    assert not patients_on_both_sides(text, train, test)
    for inner, scored in folds(reading.dataset.take(train), 5, seed=0):
        assert not patients_on_both_sides(text, train[inner], train[scored])


def test_noise_scores_at_chance_unless_the_id_is_made_a_feature():
    def held_out_error(**options):
        run = trained(visits(), options, depth=6, rounds=20, holdout=0.3)
        return run.training.test_loss[-1] / len(run.test)

    assert held_out_error() > 0.35
    assert held_out_error(roles={"patient_id": "feature"}) < 0.1


def test_an_id_whose_rows_have_different_labels_is_a_feature():
    dataset = read(visits(changes=0.5)).dataset
    assert (dataset.schema.features[0].name, dataset.groups) == ("patient_id", None)
