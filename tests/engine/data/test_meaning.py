"""A cell's meaning does not depend on the file's size, on the order of its rows, or on a lookalike."""

import random

import numpy as np
import pytest

from adaboost_lab.data import ReadOptions, Source, read_table
from adaboost_lab.data.pieces import ParsedPiece
from adaboost_lab.text.messages import LabError
from tests.engine.data.columns import text_of, with_label
from tests.engine.data.files import labels, noted, read, refusal, shown, workbook


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    """So that a few hundred rows take numpy's parser too."""
    monkeypatch.setattr("adaboost_lab.data.gather.BATCH_CELLS", 400)


def column(cells, separator=",", **options):
    """The cells as they are understood."""
    return [row[0] for row in shown(read(text_of(with_label(cells), separator), **options).dataset)]


@pytest.mark.parametrize("times", [1, 300])
@pytest.mark.parametrize(
    "codes",
    [["2.1", "2.10", "2.2", "2.20", "2.9"], ["007", "02139", "7", "2139"], ["90071992547409931", "90071992547409932"]],
)
def test_a_category_is_its_text(codes, times):
    assert column(codes * times, kinds={"v": "category"}) == codes * times
    text = text_of({"x": [0.5] * len(codes) * times, "code": codes * times})
    for options in ({"kinds": {"code": "category"}}, {"task": "classification"}):
        assert labels(read(text, label="code", **options).dataset) == codes * times


@pytest.mark.parametrize("times", [1, 100])
def test_a_region_stays_a_region_in_a_large_file(times):
    text = "a, region, y\n" + "11, NA, yes\n6, APAC, no\n54, EU, no\n32, , no\n" * times
    assert [row[1] for row in shown(read(text).dataset)] == ["NA", "APAC", "EU", ""] * times


def test_whole_numbers_that_floats_cannot_tell_apart_are_named():
    cells = [str(1577134800018164904 + at) for at in range(4)]
    assert noted(read(text_of(with_label(cells))))["data.lost-digits"]["other"] == cells[1]
    assert column(cells, kinds={"v": "category"}) == cells
    assert not read(text_of(with_label([10**18, 2 * 10**18]))).notes


@pytest.mark.parametrize("name", ["Na", "Nan", "Nat", "Null"])
def test_a_name_is_no_missing_value(name):
    assert labels(read(f"dose,ion\n0,{name}\n3,K\n6,Mg\n9,{name}\n1,NaN").dataset) == [name, "K", "Mg", name]


def test_the_words_for_missing_can_be_chosen():
    assert column(["1", "-999.0", "?", "void"], missing={"v": "-999, void"}) == ["1", "", "", ""]
    assert column(["red", "NA", "?", "void", "red"], missing={"v": "void,?"}) == ["red", "NA", "", "", "red"]
    assert column(["EU", "NA", "EU"], missing={"v": "NA"}) == ["EU", "", "EU"]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("cells", "code", "value", "answer", "meaning"),
    [
        (["1,5"] * 20 + ["1.25"] * 30, "data.two-numbers", "1.125", {"decimal": "point"}, "1.125"),
        (
            ["13/01/2024"] * 20 + ["01/14/2024"] * 12,
            "data.mixed-dates",
            "03/01/2024",
            {"dates": "day-first"},
            "2024-01-03",
        ),
    ],
)
def test_mixed_conventions_get_the_same_question_in_every_order(cells, code, value, answer, meaning, seed):
    cells = random.Random(seed).sample([*cells, value], len(cells) + 1)
    assert refusal(text_of(with_label(cells), ";")) == (code, {"column": "v", "value": value})
    assert column(cells, ";", **answer)[cells.index(value)] == meaning


def test_one_column_may_have_a_format_of_its_own():
    text = "a;b;y\n1,250;01/02/2024;p\n2,5;13/02/2024;q"
    assert shown(read(text).dataset)[0] == ["1.25", "2024-02-01"]
    assert shown(read(text, formats={"a": "point", "b": "month-first"}).dataset)[0] == ["1250", "2024-01-02"]


@pytest.mark.parametrize(
    ("years", "first", "last"),
    [(range(35, 90), 1935, 1989), (range(22, 105), 1922, 2004), (range(65, 125), 1965, 2024)],
)
def test_two_digit_years_are_one_run(years, first, last):
    dates = column([f"15/06/{year % 100:02}" for year in years])
    assert (dates[0], dates[-1]) == (f"{first}-06-15", f"{last}-06-15")


def test_years_that_fit_either_century_are_asked_about():
    cells = [f"15/06/{year}" for year in range(35, 45)]
    code, details = refusal(text_of(with_label(cells)))
    assert (code, details["past"], details["future"]) == ("data.two-centuries", 1935, 2035)
    assert column(cells, first_year=details["first_year"])[0] == "1935-06-15"
    assert column(cells, first_year=1950)[0] == "2035-06-15"


@pytest.mark.parametrize("times", [1, 200])
def test_single_quotes_are_quotes(times):
    dataset = read("a,b,y\n" + "'1','x, z','-1'\n'2','?','1'\n3,'x, z',1\n" * times).dataset
    assert (shown(dataset), dataset.schema.classes) == ([["1", "x, z"], ["2", ""], ["3", "x, z"]] * times, ("-1", "1"))


def test_an_apostrophe_is_no_quote():
    assert column(["'90s", "rock 'n'", "'90s", "'80s'"]) == ["'90s", "rock 'n'", "'90s", "'80s'"]


def test_a_percentage_is_the_same_number_in_every_form():
    in_workbook = read(workbook({"Data": [["v", "y"], [0.123, "a"], [0.05, "b"]]})).dataset.X.tolist()
    for text in ("v,y\n12.3%,a\n5%,b", "v;y\n12,3 %;a\n5 %;b", "v,y\n12.3%,a\n5,b", "v = 12.3%, 5%; y = a, b"):
        assert read(text).dataset.X.tolist() == in_workbook
    assert column(["12%", "0.5"], bare_percent=True) == ["0.12", "0.005"]
    assert column(["12%", "0.5"], bare_percent=False) == ["0.12", "0.5"]


COLUMNS = [
    ["1", "2", "3", "17", "250"],
    ["0.5", "1.250", "2.10", "1e3", "-7"],
    ["1.250", "3.100", "900", "5"],
    ["1,5", "1,250", "7", "1.234,5"],
    ["1,250", "12,000", "300", "45", "7"],
    ["1,5", "2.25", "3"],
    ["1,5", "2.25", "1.125"],
    ["$1,200.50", "$3", "($4.00)", "7"],
    ["5%", "12.5%", "40"],
    ["007", "02139", "12345678901234567"],
    ["01/02/2024", "13/02/2024", "05/06/2023"],
    ["01/02/2024", "02/13/2024", "13/02/2024"],
    ["15/06/35", "15/06/60", "15/06/48", "01/01/89"],
    ["2024-01-31", "2024-02-01 10:30"],
    ["9:30", "17:05", "8"],
    ["NA", "EU", "APAC"],
    ["Na", "K", "Mg"],
    ["Yes", "yes", "YES", "No", "no "],
    ["2", "4", "more"],
    ["nan", "inf", "1"],
]


def random_table(seed):
    generator = random.Random(seed)
    separator, rows = generator.choice(",;\t"), generator.randrange(4, 11)
    columns = {}
    for at in range(generator.randint(1, 4)):
        pool = generator.choice(COLUMNS) * 3 + generator.sample(["", "?", "NA", "N/A", "-", "oops"], 1)
        columns[f"c{at}"] = [f'"{cell}"' if separator in cell else cell for cell in generator.choices(pool, k=rows)]
    options = {
        "roles": dict.fromkeys(columns, "feature"),
        "kinds": {name: "category" for name in columns if generator.random() < 0.2},
        "strays_missing": generator.random() < 0.5,
    }
    return text_of(columns | {"label": ("ab" * rows)[:rows]}, separator).split("\n"), options


def meanings(header, rows, options):
    """What each distinct line means, or the question that stops them all."""
    try:
        dataset = read("\n".join([header, *rows]), **options).dataset
    except LabError as error:
        return error.message.code, error.message.details["column"], error.message.details.get("value")
    assert len(dataset) == len(rows)
    kinds = [feature.kind for feature in dataset.schema.features]
    return kinds, set(zip(rows, map(tuple, shown(dataset)), labels(dataset), strict=True))


@pytest.mark.parametrize("seed", range(60))
def test_repeating_or_shuffling_the_rows_changes_no_meaning(seed):
    (header, *rows), options = random_table(seed)
    expected, generator = meanings(header, rows, options), random.Random(seed)
    assert meanings(header, rows * 200, options) == expected
    assert meanings(header, generator.sample(rows, len(rows)), options) == expected
    assert meanings(header, sorted(rows * 200), options) == expected


@pytest.mark.parametrize("separator", ",;\t ")
@pytest.mark.parametrize("seed", range(6))
def test_the_fast_path_gives_the_very_same_cells(seed, separator, monkeypatch):
    generator = random.Random(seed)
    point = "," if separator == ";" else "."
    numbers = ["007", f"2{point}10", f"-0{point}0", "1e3", "+5", "12345678901234567", '"8"']
    words = ["NA", "nan", "a.b", "# x".replace(separator, ""), f'"p{separator}q"', '"say ""hi"""', "青", "?"]
    gaps = [] if separator == " " else ["", "NA", "?", " 4 "]
    pools = [numbers, words, numbers + gaps * (seed % 2)]
    text = text_of({f"c{at}": generator.choices(pool, k=600) for at, pool in enumerate(pools)}, separator)

    def table():
        return read_table(Source("", text), ReadOptions(header=True))

    fast = table()
    assert any(isinstance(piece, ParsedPiece) for piece in fast.columns[0].pieces)
    monkeypatch.setattr("adaboost_lab.data.gather.Parser.parse", lambda *_: None)
    careful = table()
    np.testing.assert_array_equal(fast.lines, careful.lines)
    for one, other in zip(fast.columns, careful.columns, strict=True):
        assert list(one.at(range(len(fast)))) == list(other.at(range(len(fast))))
