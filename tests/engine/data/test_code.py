"""Tables that are pasted from programs, homework sheets and notes."""

import pytest

from tests.engine.data.files import labels, read, refusal

POINTS = [[1, 5], [2, 2.5], [3, -1], [4, 6]]
LATEX = r"""\begin{tabular}{|c|c|c|}
\hline
$x_1$ & $x_{2}$ & \textbf{y} \\ \hline
1 & 5 & +1 \\ % the first
2 & 2.5 & $+1$ \\
3 & $-1$ & -1 \\
4 & 6 & -1
\end{tabular}"""

TWO_COLUMNS = {
    "named points": "X1 = (1, 5, +1)\nX2 = (2, 2.5, +1)\nX3 = (3, -1, -1)\nX4 = (4, 6, -1)",
    "points and their labels": "A(1, 5): +1, B(2, 2.5): +1, C(3, −1): −1, D(4, 6): −1",
    "numpy over several lines": "X = np.array([[1.0, 5],\n  [2, 2.5],\n  [3, -1],  # low\n  [4, 6]])\n"
    "y = np.array([1, 1, -1, -1])",
    "a function": "def load():\n    X = matrix([[1, 5], [2, 2.5], [3, -1], [4, 6]])\n"
    "    y = [1.0] * 2 + [-1] * 2\n    return X, y",
    "a model after the data": "X = [[1, 5], [2, 2.5], [3, -1], [4, 6]]\ny = [1, 1, -1, -1]\nT = 3\n"
    "clf = AdaBoostClassifier(n_estimators=T)\nclf.fit(X, y)\nplt.show()",
    "rows": "data = [((1, 5), 1), ((2, 2.5), 1), ((3, -1), -1), ((4, 6), -1)]",
    "printed by numpy": "array([[ 1. ,  5. ,  1. ],\n [ 2. ,  2.5,  1. ],\n [ 3. , -1. , -1. ],\n [ 4. ,  6. , -1. ]])",
    "a dict": "data = {'a': [1, 2, 3, 4], 'b': [5, 2.5, -1, 6], 'y': [1, 1, -1, -1]}\ndf = pd.DataFrame(data)",
    "a frame by columns": "df = pd.DataFrame()\ndf['a'] = range(1, 5)\ndf['b'] = [5, 2.5, -1, 6]\n"
    "df['y'] = [1, 1, -1, -1]",
    "a frame by rows": ">>> df = pd.DataFrame([[1, 5, 1], [2, 2.5, 1], [3, -1, -1], [4, 6, -1]], "
    "columns=['a', 'b', 'y'])",
    "matlab": "clear all\nX = [1 5; 2 2.5; 3 -1; 4 6];\nY = [1;1;-1;-1];  % labels",
    "matlab with samples in columns": "X = [1 2 3 4\n5 2.5 -1 6];\ny = [1 1 -1 -1]';",
    "r": 'a <- 1:4\nb <- c(5, 2.5, -1, 6)\ny <- factor(c("1", "1", "-1", "-1"))',
    "r's frame": "d <- data.frame(a = seq(1, 4), b = c(5, 2.5, -1, 6), y = as.factor(rep(c(1L, -1L), each = 2)))",
    "r's matrix": "X <- matrix(c(1, 2, 3, 4, 5, 2.5, -1, 6), ncol = 2)\ny <- c(1, 1, -1, -1)",
    "tibble": "# A tibble: 4 × 3\n      a     b y    \n  <dbl> <dbl> <fct>\n1     1   5   1    \n2     2   2.5 1    \n"
    "3     3  -1   -1   \n4     4   6   -1   ",
    "markdown": "| $a$ | 1 | 2 | 3 | 4 |\n|---|---|---|---|---|\n| $b$ | 5 | 2.5 | $-1$ | 6 |\n"
    "| **y** | $+1$ | $+1$ | $-1$ | $-1$ |",
    "latex": LATEX,
    "under a title": "The data for question 3:\na = 1..4\nb = 5 2.5 −1 6\n$y = (+1, +1, -1, -1)$",
}


@pytest.mark.parametrize("text", TWO_COLUMNS.values(), ids=TWO_COLUMNS)
def test_every_way_of_writing_gives_the_same_points(text):
    dataset = read(text).dataset
    assert (dataset.X.tolist(), dataset.schema.classes, dataset.y.tolist()) == (POINTS, ("-1", "1"), [1, 1, 0, 0])


@pytest.mark.parametrize(
    "text",
    [
        "import numpy as np\nx = np.array([0, 1, 2, 3])  # feature\ny = np.array(['no', 'no', 'a # b', 'no'])",
        "X = np.arange(4).reshape(-1, 1)\ny = ['no', 'no', 'a # b', 'no']",
        "X = np.array([[0], [1], [2], [3]], dtype=np.float32)\ny = ('no', 'no', 'a # b', 'no')",
        "x = [0:3];\ny = ['no', 'no', 'a # b', 'no']",
    ],
)
def test_one_column(text):
    dataset = read(text).dataset
    assert (dataset.X.tolist(), labels(dataset)) == ([[0], [1], [2], [3]], ["no", "no", "a # b", "no"])


def test_points_keep_their_names():
    assert read(TWO_COLUMNS["named points"]).dataset.row_names.tolist() == ["X1", "X2", "X3", "X4"]
    assert read("x1 = (1, 2, 3)\nx2 = (4, 2, 3)\ny = (1, 1, 0)").dataset.X.tolist() == [[1, 4], [2, 2], [3, 3]]


def test_lists_of_points_may_be_the_classes():
    assert (
        labels(read("Positive: (1, 2), (2, 3)\nNegative: (3, 3) (4, 1)").dataset) == ["Positive"] * 2 + ["Negative"] * 2
    )
    assert refusal("train = [[1, 2], [2, 3]]\ntest = [[3, 3], [4, 1]]")[0] == "data.no-label-variable"


@pytest.mark.parametrize(
    "last_line",
    [
        "y = np.where(x > 2, 1, -1)",
        "y = [1 if v > 2 else -1 for v in x]",
        "y = x > 2",
        "y = x+1",
        "y <- c(0, 1, 1) * 2",
        "y = np.array([0, 1, 1]) * 2",
        "z[0] = 7",
        "x.reverse()",
        "X, y = make_classification(n_samples=100)",
        "y = open('labels').read()",
        "for v in x:",
    ],
)
def test_code_that_is_not_understood_is_refused_as_code(last_line):
    text = f"x = [1, 2, 3]\nz = [0, 1, 1]\n{last_line}"
    assert refusal(text) == ("data.is-code", {"line": 3, "lines": "3"})
    assert len(read(text, skip_lines="3").dataset) == 3


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("import pandas as pd\nimport numpy as np", "data.is-code"),
        ("x = [[1, 2], [3]]\ny = [0, 1]", "data.uneven-rows"),
        ("x = [1, 2, 3]\ny = [0, 1]", "data.uneven-variables"),
        ("x = range(1000000000)\ny = [0, 1]", "data.long-range"),
        ("x = [0] * 1000000000\ny = [0, 1]", "data.long-range"),
        ("".join(f"x{at} = range(9000)\n" for at in range(3000)), "data.long-code"),
        ("".join(f"x{at} = 1..9000\n" for at in range(3000)), "data.long-code"),
        ("x = rep(1:9000, -1, 9000)\ny = [0, 1]", "data.long-range"),
        ('x = rep([1], "a", 10000000000000)\ny = [0, 1]', "data.is-code"),
        ("points: x1 to x999999\nh1: x1\nh2: x2", "data.long-range"),
        ("x = " + "[" * 300 + "]" * 300, "data.is-code"),
        ("X = np.array([" + "[1, 2],\n" * 30_000 + "])", "data.long-code"),
    ],
    ids=lambda value: value[:30],
)
def test_faults_are_named(text, code):
    assert refusal(text)[0] == code


def test_python_s_own_warnings_are_not_passed_on(recwarn):
    assert labels(read("x = [1, 2]\ny = ['a\\d', 'b']").dataset) == ["a\\d", "b"]
    assert not recwarn


def test_a_long_typed_array_is_read():
    text = "X = np.array([" + "[1,2,0],[3,4,1]," * 12_000 + "]).reshape(-1, 3).astype(float)"
    assert len(read(text).dataset) == 24_000


@pytest.mark.parametrize(
    "text",
    [
        "mass(kg) size(cm) kind\n1 2 a\n3 4 b",
        "f,n,y\nf(x),1,a\ng(x),2,b",
        "note: mine\nx,y\n1,a\n2,b",
        "p,y\n$5,a\n$6,b",
    ],
)
def test_a_table_with_brackets_or_signs_is_no_code(text):
    assert labels(read(text).dataset) == ["a", "b"]


@pytest.mark.parametrize(("names", "label"), [("'wings', 'legs'", "y"), ("'wings', 'legs', 'bird'", "bird")])
def test_a_list_of_names_beside_the_rows_names_the_columns(names, label):
    dataset = read(f"dataSet = [[2, 2, 'yes'], [0, 4, 'no'], [0, 2, 'no']]\nlabels = [{names}]").dataset
    assert (dataset.schema.all_columns, dataset.schema.classes) == (("wings", "legs", label), ("no", "yes"))
    assert dataset.X.tolist() == [[2, 2], [0, 4], [0, 2]]
    assert read("X = [[1, 5], [2, 2]]\nlabels = ['cat', 'dog']").dataset.schema.classes == ("cat", "dog")
