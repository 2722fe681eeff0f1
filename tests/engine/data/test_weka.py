"""ARFF and LIBSVM, as their own programs read them."""

import pytest

from tests.engine.data.files import labels, read, shown


def test_comments_spaces_weights_and_declared_values():
    dataset = read(
        "@relation r\n@attribute a numeric % a note\n@attribute g {NA,'x y'}\n@attribute class {p,q}\n@data\n"
        "1,NA,p % first\n2 'x y' q\n3,?,p,{5}\n{0 2, 2 q}, {3}"
    ).dataset
    assert shown(dataset) == [["1", "NA"], ["2", "x y"], ["3", ""], ["2", "NA"]]
    assert (labels(dataset), dataset.weights.tolist()) == (["p", "q", "p", "q"], [1, 1, 5, 3])


@pytest.mark.parametrize(
    ("declared", "cell"),
    [
        ('"MM/dd/yy HH:mm"', '"02/01/24 10:30"'),
        ("\"dd-MM-yyyy'T'HHmm\"", "01-02-2024T1030"),
        ("", "2024-02-01T10:30:00"),
    ],
)
def test_dates_are_read_as_declared(declared, cell):
    text = f"@relation r\n@attribute d date {declared}\n@attribute y {{p,q}}\n@data\n{cell},p\n?,q"
    assert shown(read(text).dataset) == [["2024-02-01 10:30:00"], [""]]


def test_libsvm_needs_neither_the_first_index_nor_long_lines():
    dataset = read("1 3:1 10:1\n-1 7:2\n1 10:1").dataset
    assert (dataset.X[:, [2, 6, 9]].tolist(), labels(dataset)) == ([[1, 0, 1], [0, 2, 0], [0, 0, 1]], ["1", "-1", "1"])


@pytest.mark.parametrize("text", ["a 10:30\nb 11:45\na 12:00", "row#,t\na,10:30\nb,11:45\na,9:30:05"])
def test_times_of_day_are_not_libsvm(text):
    assert read(text, label="1").dataset.X[:2].tolist() == [[10.5], [11.75]]
