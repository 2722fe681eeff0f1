import numpy as np
import pytest

from adaboost_lab.teaching.generators import SHAPES, GeneratorOptions, generate


def table(**options):
    lines = generate(GeneratorOptions(**options)).splitlines()
    return np.array([line.split(",") for line in lines[1:]], dtype=float)


@pytest.mark.parametrize("shape", [*SHAPES, "sine"])
def test_a_seed_fixes_the_table(shape):
    assert np.array_equal(table(shape=shape, data_seed=3), table(shape=shape, data_seed=3))
    assert not np.array_equal(table(shape=shape, data_seed=3), table(shape=shape, data_seed=4))


@pytest.mark.parametrize("shape", [*SHAPES, "sine"])
def test_noise_changes_exactly_its_share_of_labels_and_no_point(shape):
    clean, noisy = (table(shape=shape, points=50, class_count=3, label_noise=noise) for noise in (0, 0.2))
    assert np.array_equal(clean[:, :-1], noisy[:, :-1])
    assert (clean[:, -1] != noisy[:, -1]).sum() == 10


def test_labels_follow_their_definitions():
    xor, spheres, sine = table(shape="xor"), table(shape="spheres"), table(shape="sine")
    assert np.array_equal(xor[:, 2], -np.sign(xor[:, 0] * xor[:, 1]))
    assert np.array_equal(spheres[:, -1] == 1, (spheres[:, :-1] ** 2).sum(axis=1) > 9.34)
    assert 0.1 < np.std(sine[:, 1] - np.sin(sine[:, 0])) < 0.2


def test_classes_are_balanced():
    labels, counts = np.unique(table(shape="blobs", points=60, class_count=4)[:, -1], return_counts=True)
    assert (labels.tolist(), counts.tolist()) == ([1, 2, 3, 4], [15] * 4)
