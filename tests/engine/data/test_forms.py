"""One small table, written in the ways that people write tables."""

import math

import pytest

from adaboost_lab.data import ReadOptions, Source, read_rows, read_training
from tests.engine.data.files import read, refusal

X = [[1.5, -2], [3, 4], [5, 1234.5]]
PLAIN = "a,b,y\n1.5,-2,no\n3,4,yes\n5,1234.5,no\n"


def assert_predicts_itself(text, dataset):
    later = read_rows(Source("", text), dataset.schema, ReadOptions())
    assert (later.X.tolist(), later.y.tolist()) == (dataset.X.tolist(), dataset.y.tolist())


SAME_TABLE = {
    "commas": PLAIN,
    "windows": PLAIN.replace("\n", "\r\n"),
    "old mac": PLAIN.replace("\n", "\r"),
    "no last line end": PLAIN.strip(),
    "spaces after commas": PLAIN.replace(",", ", "),
    "tabs": PLAIN.replace(",", "\t"),
    "pipes": PLAIN.replace(",", "|"),
    "lined up": "  a      b  y\n1.5     -2  no\n  3      4  yes\n  5 1234.5  no",
    "lined up with tabs": "a\tb\ty\n1.5\t\t-2\tno\n3\t4\tyes\n5\t1234.5\tno",
    "quoted": '"a","b","y"\n"1.5","-2","no"\n"3","4","yes"\n"5","1,234.5","no"',
    "german": "a;b;y\n1,5;-2;no\n3;4;yes\n5;1.234,5;no",
    "french": "a;b;y\n1,5;-2;no\n3;4;yes\n5;1\u202f234,5;no",
    "swiss": "a;b;y\n1.5;-2;no\n3;4;yes\n5;1'234.5;no",
    "decimal commas and spaces": "a b y\n1,5 -2 no\n3 4 yes\n5 1234,5 no",
    "excel's hint": "sep=;\n" + PLAIN.replace(",", ";"),
    "markdown": "| a | b | y |\n|--:|:-:|---|\n| 1.5 | -2 | no |\n| 3 | 4 | yes |\n| 5 | 1234.5 | no |",
    "markdown with two dashes": "| a | b | y |\n|--|--|--|\n| 1.5 | -2 | no |\n| 3 | 4 | yes |\n| 5 | 1234.5 | no |",
    "markdown with one dash": "a | b | y\n- | - | -\n1.5 | -2 | no\n3 | 4 | yes\n5 | 1234.5 | no",
    "markdown sideways": "| a | 1.5 | 3 | 5 |\n|-|-|-|-|\n| b | -2 | 4 | 1234.5 |\n| y | no | yes | no |",
    "markdown centred": "| a | b | y |\n|:-:|:-:|:-:|\n| 1.5 | -2 | no |\n| 3 | 4 | yes |\n| 5 | 1234.5 | no |",
    "mysql": "+---+\n| a | b | y |\n+---+\n| 1.5 | -2 | no |\n| 3 | 4 | yes |\n| 5 | 1234.5 | no |\n+---+",
    "stata": "     +---+\n     |   a        b     y |\n     |---|\n  1. | 1.5       -2    no |\n"
    "  2. |   3        4   yes |\n     |---|\n100. |   5   1234.5    no |\n     +---+",
    "boxed": "┌───┐\n│ a │ b │ y │\n├───┤\n│ 1.5 │ -2 │ no │\n│ 3 │ 4 │ yes │\n│ 5 │ 1234.5 │ no │\n└───┘",
    "accounting": 'a,b,y\nCHF 1.50, $ (2.00),no\nCHF 3, $ 4.00 ,yes\nCHF 5," $ 1,234.50 ",no',
    "caption": "Table 2.1 Loans and their outcomes\n" + PLAIN.replace(",", " "),
    "closing balance": PLAIN + "\nBalance,7,",
    "statistics": PLAIN + "Min,-2,\nMax,1234.5,\nStd dev,712.2,",
    "jottings at the side": "a,b,y,,,\n1.5,-2,no,,mean,3.2\n3,4,yes,,,\n5,1234.5,no,,,",
    "lines of wide spaces": PLAIN.replace("3,4", "\u3000\n3,4") + "\xa0",
    "fenced": f"```csv\n{PLAIN}```",
    "from a pdf": "a b y\n1.5 −2 no\n3 4 yes\n5 1234.5 no",
    "chinese keyboard": "a，b，y\n１．５，－２，no\n3，4,yes\n5，1234.5，no",
    "money": 'a,b,y\n$1.50,($2.00),no\n$3,$4,yes\n$5,"$1,234.50",no',
    "units": "a,b,y\n150%,-2 kg,no\n300%,4 kg,yes\n500%,1234.5kg,no",
    "title": "Table 3: results\n\n" + PLAIN,
    "title saved by excel": "Results,,\nExported,2024-01-05,\n,,\n" + PLAIN + ",,\n,,\n",
    "title of three words": "My own data\n" + PLAIN.replace(",", " "),
    "comments": '# made by hand, "quickly\n% also\n' + PLAIN.replace("3,4", "# 9,9,no\n\n3,4"),
    "header as a comment": "# a b y\n1.5 -2 no\n3 4 yes\n5 1234.5 no",
    "units row": PLAIN.replace("y\n", "y\n(cm),(kg),\n", 1),
    "group names": "size,size,result\n" + PLAIN,
    "total and source": PLAIN + "Total,1236.5,\n\nSource: a survey\n",
    "header twice": PLAIN.replace("3,4", "a,b,y\n3,4"),
    "separator at the end": PLAIN.replace("\n", ",\n"),
    "separator at the end of rows only": PLAIN.replace("o\n", "o,\n").replace("s\n", "s,\n"),
    "margin": ",,,\n," + PLAIN.strip().replace("\n", "\n,"),
    "pandas index": ",a,b,y\n0,1.5,-2,no\n1,3,4,yes\n2,5,1234.5,no",
    "pandas printed": "     a       b    y\n7  1.5    -2.0   no\n2  3.0     4.0  yes\n4  5.0  1234.5   no",
    "r row names": '"a" "b" "y"\n"1" 1.5 -2 "no"\n"2" 3 4 "yes"\n"3" 5 1234.5 "no"',
    "hash for row numbers": "#,a,b,y\n1,1.5,-2,no\n2,3,4,yes\n3,5,1234.5,no",
    "row count at the foot": PLAIN.replace(",", " | ") + "(3 rows)\n",
    "each line in one cell": "".join(f'"{line}"\n' for line in PLAIN.split()),
    "ctrl-z": "a,y,b\n1.5,no,-2\n3,yes,4\n5,no,1234.5\x1a",
    "samples in columns": "a 1.5 3 5\nb -2 4 1234.5\ny no yes no",
    "samples in columns under a title": "Table two\na 1.5 3 5\nb -2 4 1234.5\ny no yes no",
    "variables": "a = 1.5, 3, 5\nb = [-2, 4, 1234.5]\ny = no yes no",
    "arff": "% about\n@RELATION r\n@attribute a real\n@attribute 'b' numeric\n@attribute y {yes, no}\n@data\n"
    "1.5, -2, no\n% aside\n3,4,'yes'\n{0 5, 1 1234.5, 2 no}",
}


@pytest.mark.parametrize("text", SAME_TABLE.values(), ids=SAME_TABLE)
def test_every_form_gives_the_same_data(text):
    dataset = read(text).dataset
    assert [column.name for column in dataset.schema.features] == ["a", "b"]
    assert (dataset.schema.label, dataset.schema.classes) == ("y", ("no", "yes"))
    assert dataset.X.tolist() == X
    assert dataset.y.tolist() == [0, 1, 0]
    # Among rows to predict, a word in place of a number is a slip to report.
    assert_predicts_itself(text.replace("Balance,7,", ""), dataset)


@pytest.mark.parametrize(
    ("text", "names", "rows", "classes", "y"),
    [
        ("1 a\n2 a\n3 b", ["x"], [[1], [2], [3]], "a b", [0, 0, 1]),
        ("1,2,1\n3,4,-1", ["x1", "x2"], [[1, 2], [3, 4]], "-1 1", [1, 0]),
        ("x = 1..5; y = a b c d e", ["x"], [[1], [2], [3], [4], [5]], "a b c d e", [0, 1, 2, 3, 4]),
        ("1 a\n2 b\n3 c\n4 d\n5 e", ["x"], [[1], [2], [3], [4], [5]], "a b c d e", [0, 1, 2, 3, 4]),
        ("x 1 2 3\ny a b c", ["x"], [[1], [2], [3]], "a b c", [0, 1, 2]),
        ("x = 1 2 3, y = + − +", ["x"], [[1], [2], [3]], "- +", [1, 0, 1]),
        ("x: 1 2 3\ny: + - +", ["x"], [[1], [2], [3]], "- +", [1, 0, 1]),
        ("x y\n1 +\n2 -\n3 −", ["x"], [[1], [2], [3]], "- +", [1, 0, 0]),
        ("(1,5,+) (2,2,+)\n(3,1,−).", ["x1", "x2"], [[1, 5], [2, 2], [3, 1]], "- +", [1, 1, 0]),
        ("[[1, 5, 1], [2, 2, 0]]", ["x1", "x2"], [[1, 5], [2, 2]], "0 1", [1, 0]),
        ("T = {((1, 5), +1), ((2, 2), −1)}", ["x1", "x2"], [[1, 5], [2, 2]], "-1 1", [1, 0]),
        ("X = np.array([[1, 5], [2, 2]])\ny = [1, 0]", ["X1", "X2"], [[1, 5], [2, 2]], "0 1", [1, 0]),
        ("x <- c(1, 2, 3)\ny <- c(1, 0, 1)", ["x"], [[1], [2], [3]], "0 1", [1, 0, 1]),
        ("x：1、2、3\ny：是，否，是", ["x"], [[1], [2], [3]], "否 是", [1, 0, 1]),
        ("表 8.1 数据\n1 2 3 4\nx 0 1 2 5\ny 1 −1 1 1", ["x"], [[0], [1], [2], [5]], "-1 1", [1, 0, 1, 1]),
        ("0 1 2 3 4\n1 1 -1 -1 1", ["x"], [[0], [1], [2], [3], [4]], "-1 1", [1, 1, 0, 0, 1]),
        ("序号 1 2 3\nx 0 1 2\ny 1 −1 1", ["x"], [[0], [1], [2]], "-1 1", [1, 0, 1]),
        (
            "身体 0 0 1 1\n业务能力 1 3 2 1\n分类 -1 -1 1 -1",
            ["身体", "业务能力"],
            [[0, 1], [0, 3], [1, 2], [1, 1]],
            "-1 1",
            [0, 0, 1, 0],
        ),
        ("| x | 0 | 1 | 2 |\n|-|-|-|-|\n| y | a | b | a |", ["x"], [[0], [1], [2]], "a b", [0, 1, 0]),
        ('"x","y"\n"1","a"\n"2","b"', ["x"], [[1], [2]], "a b", [0, 1]),
        ("5.0e-01 1.0e+00\n2.5e+00 0.0e+00", ["x"], [[0.5], [2.5]], "0 1", [1, 0]),
        ("x,y\n1,a\n1,a\n1,b", ["x"], [[1], [1], [1]], "a b", [0, 0, 1]),
        ("20240131 a\n20240132 b", ["x"], [[20240131], [20240132]], "a b", [0, 1]),
        ("0.1234561,a\n0.1234569,b", ["x"], [[0.1234561], [0.1234569]], "a b", [0, 1]),
        ("0 0 0\n0 1 1\n1 0 1\n1 1 0", ["x1", "x2"], [[0, 0], [0, 1], [1, 0], [1, 1]], "0 1", [0, 1, 1, 0]),
        ("+1 0.5 2\n-1 0.2 3.5\n+1 0.7 4", ["x1", "x2"], [[0.5, 2], [0.2, 3.5], [0.7, 4]], "-1 1", [1, 0, 1]),
        (
            "+1 1:0.5 3:2\n-1 2:1 # aside\n-1\n",
            ["x1", "x2", "x3"],
            [[0.5, 0, 2], [0, 1, 0], [0, 0, 0]],
            "-1 1",
            [1, 0, 0],
        ),
        ("sky,play\nsun,no\nrain,yes\nsun,yes", ["sky"], [[1], [0], [1]], "no yes", [0, 1, 1]),
        ("sun,no\nrain,yes\nsun,yes", ["x"], [[1], [0], [1]], "no yes", [0, 1, 1]),
        ("0,1,2\n0.5,1.5,1\n0.2,2.5,0", ["0", "1"], [[0.5, 1.5], [0.2, 2.5]], "0 1", [1, 0]),
        ("p,q,A,B\n1,2,A,B\n3,4,B,A", ["p", "q", "A"], [[1, 2, 0], [3, 4, 1]], "A B", [1, 0]),
        ("x,y\n1,y\n2,n\n3,y", ["x"], [[1], [2], [3]], "n y", [1, 0, 1]),
        ("400,410,class\n1,2,a\n3,4,b", ["400", "410"], [[1, 2], [3, 4]], "a b", [0, 1]),
    ],
)
def test_homework_as_it_is_typed(text, names, rows, classes, y):
    dataset = read(text).dataset
    assert [column.name for column in dataset.schema.features] == names
    assert dataset.X.tolist() == rows
    assert dataset.schema.classes == tuple(classes.split())
    assert dataset.y.tolist() == y
    assert_predicts_itself(text, dataset)


def test_decimal_commas_in_a_large_file(monkeypatch):
    monkeypatch.setattr("adaboost_lab.data.gather.BATCH_CELLS", 1)
    half = "1,5;Smith, J.;7;a\n-0,25;Li;;b\n" * 150
    text = f"x;who;n;y\n{half}1.234,5;Li;1.000;b\n{half}"
    dataset = read(text).dataset
    rows = [[1.5, 1.0, 7.0], [-0.25, 0.0, math.nan]] * 150
    assert str(dataset.X.tolist()) == str([*rows, [1234.5, 0.0, 1000.0], *rows])
    assert dataset.schema.features[1].categories == ("Li", "Smith, J.")
    assert set(read(text, kinds={"x": "category"}).dataset.schema.features[0].categories) == {"1,5", "-0,25", "1.234,5"}


def test_points_for_thousands_in_a_large_file(monkeypatch):
    monkeypatch.setattr("adaboost_lab.data.gather.BATCH_CELLS", 1)
    half = "1.200\t7\ta\n900\t8\tb\n" * 150
    assert set(read(f"x\tz\ty\n{half}5\t1.000.000\ta\n{half}").dataset.X[:, 0]) == {1200, 900, 5}


def test_two_rows_of_numbers_are_x_and_y():
    dataset = read("1 2 3 4 5\n5.56 5.70 5.91 6.40 6.80").dataset
    assert (dataset.X[:, 0].tolist(), dataset.y.tolist()) == ([1, 2, 3, 4, 5], [5.56, 5.7, 5.91, 6.4, 6.8])


@pytest.mark.parametrize("odd", [",,", ",,\n,,\n,,", "", "# 9,9,a", "x,z,y"])
def test_filler_deep_in_a_large_file_is_not_a_row(odd, monkeypatch):
    monkeypatch.setattr("adaboost_lab.data.gather.BATCH_CELLS", 1)
    half = "1.5,2,a\n,4,b\n5,NA,b\n" * 50
    reading = read(f"x,z,y\n{half}{odd}\n{half}")
    assert len(reading.table) == 300
    assert str(reading.dataset.X.tolist()) == str([[1.5, 2.0], [math.nan, 4.0], [5.0, math.nan]] * 100)


def test_gaps_among_numbers_leave_the_words_of_a_large_file_as_written(monkeypatch):
    monkeypatch.setattr("adaboost_lab.data.gather.BATCH_CELLS", 1)
    dataset = read("NA,1.5,a,\nEU,,b,\n" * 200).dataset
    assert (dataset.X[:, 0].tolist(), dataset.schema.classes) == ([1, 0] * 200, ("a", "b"))


def test_progress_rises_through_a_large_file(monkeypatch):
    monkeypatch.setattr("adaboost_lab.data.gather.BATCH_CELLS", 1)
    shares = []
    read_training(Source("", "1,a\n2,b\n" * 500), ReadOptions(), shares.append)
    assert shares == sorted(shares)
    assert len(shares) > 10
    assert shares[0] < 0.2 < 0.8 < shares[-1] <= 1


def test_rows_keep_their_lines_and_their_cells_as_written():
    reading = read('Title\n\nx,word,y\n01.50,"two\nlines",a\n\n# aside\n2, hm ,\n3,hm,b\nTotal,,\n')
    assert reading.dataset.lines.tolist() == [4, 9]
    assert list(reading.table.rows()) == [["01.50", "two\nlines", "a"], ["2", "hm ", ""], ["3", "hm", "b"]]
    assert [(note.code, note.details["lines"]) for note in reading.notes] == [
        ("data.skipped-lines", [1, 7, 10]),
        ("data.unlabelled", [8]),
    ]


def test_the_user_can_overrule_each_guess():
    assert read("1,2\n3,4\n5,6\n7,4", header=True).table.names == ("1", "2")
    assert len(read("sky,play\nsun,no\nrain,yes", header=False).dataset) == 3
    assert len(read("x y x y\n0 1 3 -1\n1 1 4 1", header=True).table.names) == 4
    assert len(read("x 0 1\ny 1 1\nx 4 5\ny 2 1", transpose=False).table) == 4
    assert read("1 2 3\n0 0 1", transpose=True).dataset.X.tolist() == [[1], [2], [3]]
    assert read("a 1 2 1\nb 2 1 2", transpose=False, label="4").dataset.X.shape == (2, 3)
    assert read("1;2,a\n3;4,b", separator="comma", header=False).dataset.schema.features[0].categories == ("1;2", "3;4")
    assert read("y,x,z\na,1,2\nb,3\na,4,5", pad_rows=True).dataset.X[:, 0].tolist() == [1, 3, 4]


@pytest.mark.parametrize(
    ("content", "code", "line"),
    [
        ("1,2,a\n3,b\n5,6,a", "data.short-row", 2),
        ("1 2\n3 4 1\n5 6 -1\n7 8 1", "data.short-row", 1),
        ("1 2 a\n3,4,b\n5,6,a\n7,8,b", "data.short-row", 1),
        ("1,2,a\n3,4,b\n5,6,a\n7 8 b", "data.short-row", 4),
        ("x,y\n1,a\n2,3,b\n4,a", "data.ragged", 3),
        ("1, 2, a\n3 4, b\n5, 6, a", "data.short-row", 2),
        ("1 a\n2 b a\n3 b\n4 a", "data.ragged", 2),
        ("red big 1 a\nred 2 b\nblue big 3 b\nred small 4 a", "data.short-row", 2),
        ("x,y\n1,a\n2,b\n#####,a\n4,b", "data.strays", None),
        ("x 1 2 3 4\ny a a b", "data.short-row", 2),
        ("x = 1..4\ny = a a b", "data.uneven-variables", 2),
        ("a,b,c,y\n1,2,n\n3,4,m\n5,6,n", "data.ragged-header", 1),
        ('x,y\n1,a\n2,"b\n3,a\n', "data.open-quote", 3),
        ("1,2,a\n3,4,b\n" * 20 + "5,", "data.cut-off", 41),
        ("1 1:2 2:3\n0 1:4 2:", "data.bad-line", 2),
        ("x y x y\n0 1 3 -1\n1 1 4 -1\n2 1 5 1", "data.halves", None),
        ("x,y,,x,y\n0,1,,3,-1\n1,-1,,4,1", "data.halves", None),
        ("x 0 1 2 3\ny 1 1 -1 -1\n\nx 4 5 6 7\ny -1 1 1 -1", "data.wrapped", None),
        ("t,y\n45:10,a\n59:30,a\n1:02:10,b", "data.two-clocks", None),
        ("", "data.empty", None),
        (b"", "data.empty", None),
        (" \n\n", "data.empty", None),
        ("a,b,y\n", "data.no-rows", None),
        ("1\n2\n3", "data.one-column", None),
        (b"%PDF-1.7\n1 0 obj", "data.is-pdf", None),
        (b"\x89PNG\r\n\x1a\n", "data.is-image", None),
        (b"\x1f\x8b\x08", "data.is-archive", None),
        ('[\n {"a": 1, "y": 2}]', "data.is-markup", None),
        ("1," * 10_000 + "a", "data.too-many-columns", None),
        ("x = 1..99999999\ny = a", "data.long-range", None),
        ("x = " + "1..9999 " * 5000, "data.long-range", None),
        ("1 1:1 99999999:1", "data.too-many-columns", None),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_faults_are_named(content, code, line):
    found, details = refusal(content)
    assert (found, details.get("line")) == (code, line)


def test_limits_refuse_before_reading(monkeypatch):
    monkeypatch.setattr("adaboost_lab.data.limits.MAX_CELLS", 100)
    monkeypatch.setattr("adaboost_lab.data.limits.MAX_BYTES", 5000)
    assert refusal("1,2,a\n3,4,b\n" * 10 + "a,fault,further,on\n" + "1,2,a\n" * 400)[0] == "data.too-many-cells"
    assert refusal(b"1,a\n" * 2000)[0] == "data.too-large"
    assert len(read("1,a\n2,b\n" * 25 + "\n" * 500).dataset) == 50


@pytest.mark.parametrize("end", ["", ",,"])
def test_a_row_that_is_wrapped_in_quotes_is_read(end):
    dataset = read(f'price,year,name\n900,2001,alpha\n"800,2002,""gamma """"as is"""""""{end}\n2100,2008,alpha').dataset
    assert (dataset.X[1].tolist(), dataset.schema.classes) == ([800, 2002], ("alpha", 'gamma "as is"'))
