"""No row or column comes or goes by a guess that the user cannot see and undo."""

import random

import pytest

from adaboost_lab.text.messages import LabError
from tests.engine.data.columns import features, noise, text_of
from tests.engine.data.files import labels, noted, read, refusal

RATINGS = "rating,visits,y\n" + "good,0,0\npoor,7,1\ngood,4,0\npoor,1,1\n" * 3


def test_a_last_row_is_not_skipped_for_its_word():
    reading = read(RATINGS + "average,7,1")
    assert (len(reading.dataset), noted(reading)["data.maybe-total"]["lines"]) == (13, [14])
    assert len(read(RATINGS + "average,7,1", skip_lines="14").dataset) == 12
    assert not read(RATINGS + "average,7,1", keep_lines="14").notes


def test_a_last_row_is_skipped_for_its_figures():
    assert len(read(RATINGS + "average,3,0.5").dataset) == 12


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Title,,\nx,z,y\n1,2,a\n3,4,b", 1),
        ("x,z,y\n(cm),(kg),\n1,2,a\n3,4,b", 2),
        ("x,z,y\n1,2,a\n# 5,6,b\n3,4,b", 3),
        ("x,z,y\n1,2,a\nx,z,y\n3,4,b", 3),
        ("x,z,y\n10,20,a\n30,45,b\n5,70,a\n45,135,c", 5),
        ("x,z,y\n1,2,a\n3,4,b\nSource: a survey,,", 4),
    ],
)
def test_any_skipped_line_can_be_kept(text, line):
    assert noted(read(text))["data.skipped-lines"]["lines"] == [line]
    assert line in read(text, keep_lines=str(line), kinds={"x": "category", "z": "category"}).table.lines


def test_any_kept_line_can_be_skipped():
    assert read("x,y\n1,a\n2,b\n3,a\n4,b\n5,a", skip_lines="2, 4-5").dataset.lines.tolist() == [3, 6]
    assert len(read("x,y\n1,a\n2,3,b\n4,b", skip_lines="3").dataset) == 2
    assert read("a;b;c;d\nx,y\n1,a\n2,b", skip_lines="1").table.names == ("x", "y")
    assert len(read("x 1 2 3\nz 4 5 7\ny a b a", skip_lines="2").dataset.schema.features) == 1
    assert refusal("x,y\n1,a\n2,b", skip_lines="two") == ("data.bad-lines", {"value": "two"})


def test_the_header_lines_can_be_chosen():
    text = "a,b,c\nlength,width,kind\n1,2,p\n3,4,q"
    assert read(text, header_lines="1", skip_lines="2").table.names == ("a", "b", "c")
    assert read(text, header_lines="1-2").table.names == ("a length", "b width", "c kind")
    assert len(read("sky,play\nsun,no\nrain,yes\nsun,yes", keep_lines="1").dataset) == 4


@pytest.mark.parametrize("place", range(4))
@pytest.mark.parametrize("word", ["합계", "Итого", "all"])
def test_a_total_is_found_by_its_sums_and_not_its_word(word, place):
    rows = ["가,100,260,30", "나,200,500,80", "다,300,740,100"]
    rows.insert(place, f"{word},600,1500,210")
    reading = read("\n".join(["구,세대,인구,고령자", *rows]))
    assert [(line.number, line.reason) for line in reading.plan.layout.skipped] == [(place + 2, "total")]


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        ("24,56\n22,55\n25,53\n52,42\n,206", 6),
        ("All,206\n24,56\n22,55\n25,53\n52,42", 2),
        ("合计,171\np,39\np,25\nq,40\nr,37\nr,30", 2),
    ],
)
def test_a_short_sum_is_a_total_if_its_row_stands_out(rows, line):
    assert [(each.number, each.reason) for each in read(f"a,y\n{rows}").plan.layout.skipped] == [(line, "total")]


def test_a_sum_that_may_be_chance_is_only_pointed_out():
    reading = read("x,y\n1,a\n2,b\n4,a\n3,b\n5,a\n15,b")
    assert (len(reading.dataset), noted(reading)["data.maybe-total"]["lines"]) == (6, [7])


def test_rows_that_go_round_in_a_cycle_are_no_subtotals():
    assert len(read("u,v,y\n" + "1,10,a\n2,20,a\n3,30,b\n" * 20).dataset) == 60


@pytest.mark.parametrize("types", ["d\td\td", "discrete\tdiscrete\tdiscrete", "sun rain\tlow high\tyes no"])
def test_rows_of_types_and_roles_are_no_classes(types):
    reading = read(f"sky\twind\tplay\n{types}\n\t\tclass\n" + "sun\tlow\tyes\nrain\thigh\tno\nsun\thigh\tyes\n" * 4)
    assert (len(reading.dataset), reading.dataset.schema.classes) == (12, ("no", "yes"))


@pytest.mark.parametrize("ranks", [False, True])
def test_a_survey_has_one_header(ranks):
    generator = random.Random(1)
    lines = ["RespondentID,Do you cycle?,Which do you own?,," + "Rank these,," * ranks + "Gender"]
    lines.append(",Response,Bike,Car," + "Bike,Car," * ranks + "Response")
    for at in range(12):
        answers = (["Yes", "No"], ["Bike", ""], ["Car", ""], *[["1", "2"]] * 2 * ranks, ["Male", "Female"])
        lines.append(",".join([str(3_100_000 + 977 * at % 31), *map(generator.choice, answers)]))
    reading = read("\n".join(lines))
    assert (reading.plan.layout.header_lines, reading.dataset.schema.classes) == ((1, 2), ("Female", "Male"))
    assert features(reading)[1:3] == ["Which do you own? Bike", "Which do you own? Car"]


@pytest.mark.parametrize("rows", [6, 3000])
@pytest.mark.parametrize("title", ["South region,,", "South", "2024 season,,"])
def test_a_title_in_the_middle_is_skipped_and_named(title, rows):
    section = "day,temp,class\n" + "1,21,not fire\n2,22,fire\n" * rows
    reading = read(f"North region,,\n{section},,\n{title}\n{section}{section}")
    assert (len(reading.dataset), reading.dataset.schema.classes) == (6 * rows, ("not fire", "fire"))
    assert [line.reason for line in reading.plan.layout.skipped] == ["title", "note", "header", "header"]


def test_a_row_that_has_only_its_label_is_a_row_wherever_its_class_is():
    assert labels(read("ion,dose\nNa,\n" + "K,1\nMg,2\n" * 50 + "Na,3", label="ion").dataset).count("Na") == 2


@pytest.mark.parametrize(("slip", "meant"), [("ye", "yes"), ("yse", "yes"), ("Y", "yes"), ("n", "no")])
def test_a_class_that_is_nearly_another_is_pointed_out(slip, meant):
    reading = read("x,y\n" + "1,yes\n2,no\n" * 5 + f"3,{slip}")
    assert noted(reading)["data.similar-labels"] == {"value": slip, "match": meant}


def test_any_class_can_be_joined_to_another_or_left_out():
    text = "x,y\n1,Yes\n2,Y\n3,No\n4,N\n5,Yse\n6,maybe"
    dataset = read(text, merge_label={"Y": "Yes", "Yse": "Yes", "N": "No", "maybe": ""}).dataset
    assert labels(dataset) == ["Yes", "Yes", "No", "No", "Yes"]


@pytest.mark.parametrize(("negative", "positive"), [("-ve", "+ve"), ("not fire", "fire"), ("unripe", "ripe")])
def test_the_class_that_the_other_denies_is_positive(negative, positive):
    assert read(f"x,y\n1,{negative}\n2,{positive}").dataset.schema.classes == (negative, positive)


@pytest.mark.parametrize(
    ("table", "label", "other"),
    [
        ({"amount": noise(30), "default": [1, 2] * 15, "job": ["cook", "nurse", "clerk"] * 10}, "job", "default"),
        ({"hours": noise(30), "left": [0, 1] * 15, "salary": ["low", "medium", "high"] * 10}, "salary", "left"),
    ],
)
def test_a_guessed_label_is_shown_as_a_guess(table, label, other):
    note = noted(read(text_of(table)))["data.label-guess"]
    assert (note["column"], other in note["others"]) == (label, True)
    assert "data.label-guess" not in noted(read(text_of(table), label=other))


@pytest.mark.parametrize("name", ["hours", "dose", "experience"])
def test_a_short_run_with_a_name_of_its_own_is_a_feature(name):
    reading = read(text_of({name: range(1, 13), "sleep": noise(12), "passed": "nnnnnnyyyyyy"}))
    assert (features(reading), noted(reading)["data.counter"]["column"]) == ([name, "sleep"], name)


@pytest.mark.parametrize("spelling", ["{}", "P{}"])
@pytest.mark.parametrize(("patients", "is_noted"), [(20, True), (4, False)])
def test_an_id_that_several_rows_share_is_pointed_out(spelling, patients, is_noted):
    ids = [spelling.format(100 + visit % patients) for visit in range(60)]
    reading = read(text_of({"patient_id": ids, "pulse": noise(60), "label": "nyy" * 20}))
    assert (features(reading), "data.shared-id" in noted(reading)) == (["patient_id", "pulse"], is_noted)


@pytest.mark.parametrize("name", ["record", "image", "page"])
@pytest.mark.parametrize("counter", [range(200, 0, -1), range(5001, 5201)])
def test_a_long_counter_is_left_out_whichever_way_it_runs(name, counter):
    assert features(read(text_of({"a": noise(200), name: counter, "y": "a" * 100 + "b" * 100}))) == ["a"]


def test_thousands_of_postcodes_are_a_category():
    text = text_of({"zip": [f"{at % 1500:05}" for at in range(12_000)], "v": noise(12_000), "y": "ab" * 6000})
    assert len(read(text).dataset.schema.features[0].categories) == 1500


def test_free_text_is_named_when_it_is_all_there_is():
    text = text_of({"type": ["ham", "spam"] * 15, "text": [f"note {at} for you" for at in range(30)]})
    assert refusal(text) == ("data.only-text", {"column": "type", "count": 1, "columns": ["text"]})


def test_only_one_column_holds_the_weights():
    reading = read("x,sample_weight,initial_weight,d,y\n1,1,5,3,a\n2,2,6,4,b", weight="d")
    assert (reading.plan.having("weight"), reading.dataset.weights.tolist()) == ([3], [3, 4])


def test_a_column_of_short_words_that_all_differ_names_the_rows():
    text = "point,x,y\nA,1,p\nB,2,\nC,3,q\nD,4,p"
    dataset = read(text).dataset
    assert (dataset.row_names.tolist(), dataset.take([2, 0]).row_names.tolist()) == (["A", "C", "D"], ["D", "A"])
    assert read(text, roles={"point": "ignore"}).dataset.row_names is None
    assert read("n,x,y\n07,1,p\n09,2,q", roles={"n": "name"}).dataset.row_names.tolist() == ["07", "09"]


def test_notes_beside_the_table_are_named_and_can_be_used():
    text = "x,y,,{}\n1,a,,check\n2,b,,\n3,a,,\n4,b,,"
    assert noted(read(text.format("")))["data.side-notes"] == {"number": 3}
    assert features(read(text.format("flag"))) == ["x", "flag"]


def test_only_one_column_holds_the_names():
    with pytest.raises(LabError, match="Only one column"):
        read("p,q,x,y\nA,E,1,a\nB,F,2,b", roles={"p": "name", "q": "name"})


NORTH, SOUTH = "north,1,10\nnorth,2,25\nnorth,4,30\n", "south,3,15\nsouth,2,20\nsouth,1,40\n"


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        (f"{NORTH}north total,7,65\n{SOUTH}south total,6,75\nGrand Total,13,140", [2, 3, 4, 6, 7, 8]),
        (f"小计,,65\n{NORTH}小计,,75\n{SOUTH}", [3, 4, 5, 7, 8, 9]),
        (f"Total,13,140\n{NORTH}{SOUTH}", [3, 4, 5, 6, 7, 8]),
        (f"{NORTH}{SOUTH},,$140.00", [2, 3, 4, 5, 6, 7]),
        (f"{NORTH}{SOUTH}all regions,13,140", [2, 3, 4, 5, 6, 7]),
        (f"{NORTH}{SOUTH}west,13,35", [2, 3, 4, 5, 6, 7, 8]),
        (f"{NORTH}{SOUTH}west,90,900", [2, 3, 4, 5, 6, 7, 8]),
        (f"{NORTH}total,7,9\n{SOUTH}total,2,8\ntotal,3,7\nsouth,1,1", list(range(2, 12))),
    ],
)
def test_rows_that_add_up_other_rows_are_not_data(body, lines):
    assert read(f"region,units,sales\n{body}").dataset.lines.tolist() == lines


def test_text_that_starts_like_a_comment_is_kept():
    assert len(read("tag,x,y\n# one,1,a\n#two,2,b\n%,3,a\n// four,4,b").dataset) == 4


def test_a_last_row_that_may_be_data_is_kept():
    assert len(read("grade,y\ngood,1\npoor,0\ngood,1\naverage,0").dataset) == 4
    assert len(read("grade,y\nAverage,1\n" + "good,1\npoor,0\n" * 20 + "Average,0").dataset) == 42
    assert len(read("loss,y\nPart,1\nPart,1\nPart,-1\nTotal,1\nPart,-1\nNone,1").dataset) == 6
    assert len(read("v,loss\n44,Total\n35,None\n20,None\n55,Total\n,Total").dataset) == 5
    pupils = "who,mark,y\n" + "Al,70,1\nBo,50,0\n" * 6
    assert [len(read(pupils + foot).dataset) for foot in ("Min,60,1", "Min,50,0\nMax,70,1")] == [13, 12]
    assert len(read("city,y\nRome,1\nNew York,0\nRome,1\nNew York,").table) == 4
