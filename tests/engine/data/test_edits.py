"""An edited text keeps its plan, and the choices that were made for it."""

import pytest

from adaboost_lab.data import ReadOptions, Source, interpret, read_table
from adaboost_lab.data.edits import read_edited
from adaboost_lab.data.guess.columns import guess_plan
from adaboost_lab.page.plans import plan_from_text, plan_to_text
from adaboost_lab.text.messages import LabError
from tests.engine.data.columns import features
from tests.engine.data.files import labels, read, shown


def retyped(texts, **chosen):
    """The reading of the last text, which came from the first by way of the others, and the options by then."""
    options, reading = ReadOptions(**chosen), read(texts[0], **chosen)
    for text in texts[1:]:
        edited = read_edited(Source("", text), options, plan_from_text(plan_to_text(reading.plan)))
        options = edited.carry(options)
        reading = interpret(edited.table, options, edited.plan)
    return reading, options.chosen()


def test_a_renamed_column_keeps_its_choices():
    rows = "\n1,p,5\n2,q,6\n3,p,5"
    chosen = {"label": "b", "positive": "p", "kinds": {"c": "category"}}
    reading, options = retyped([header + rows for header in ("a,b,c", "a,,c", "a,ill,c", "a,ill,2024")], **chosen)
    assert options == {"label": "ill", "positive": "p", "kinds": {"2024": "category"}}
    assert (reading.dataset.schema.classes, features(reading)) == (("q", "p"), ["a", "2024"])


def test_a_new_name_does_not_change_the_guessed_roles():
    rows = "\n1,p,u\n2,q,v\n3,p,v"
    reading, _ = retyped(["a,b,c" + rows, "id,label,c" + rows])
    assert (reading.dataset.schema.label, features(reading)) == ("c", ["id", "label"])


def test_an_edited_cell_changes_no_other():
    text = "d;v;y\n{};{};a\n01/02/2024;1,250;b\n03/02/2024;7;a"
    reading, _ = retyped([text.format("13/02/2024", "2,5"), text.format("02/13/2024", "2.5")])
    assert shown(reading.dataset)[:2] == [["2024-02-13", "2.5"], ["2024-02-01", "1.25"]]


def test_a_total_stays_skipped_though_its_sums_are_spoilt():
    text = "k,u,v\np,10,20\nq,30,50\np,70,10\nall,110,80"
    for edit in (text.replace("30", "31"), text.replace("\nall", "\nq,1,1\nall")):
        assert "all" not in retyped([text, edit], label="k")[0].dataset.schema.classes


def test_a_chosen_line_is_followed_when_lines_are_added_above():
    text = "x,y\n1,a\n2,b\n99,c\n4,a"
    reading, options = retyped([text, text.replace("1,a", "0,b\n1,a")], skip_lines="4")
    assert (options, labels(reading.dataset)) == ({"skip_lines": "5"}, ["b", "a", "b", "a"])


def test_a_table_of_another_shape_is_guessed_afresh():
    reading, _ = retyped(["x,y\n1,5\n2,6", "x,y\n1,5\n2,6\n3,6.5"])
    assert reading.plan.regression
    reading, options = retyped(["a,b,y\n1,2,p\n3,4,q", "b,y\n2,p\n4,q"], roles={"a": "ignore"}, kinds={"b": "category"})
    assert (options, features(reading)) == ({"kinds": {"b": "category"}}, ["b"])


def test_a_column_that_is_mended_becomes_numbers():
    text = "x,y\n1,a\n2,b\n{},a\n{},b\n5,a\n6,b\n6,a\n6,b"
    reading, _ = retyped([text.format("l", "o"), text.format("1", "0")])
    assert reading.dataset.schema.features[0].kind == "number"


@pytest.mark.parametrize("damage", ["", "[]", "{}", '{"layout": 1}', "[" * 5000])
def test_a_damaged_plan_is_no_plan(damage):
    assert plan_from_text(damage) is None


def test_an_edit_does_not_answer_a_question():
    text = "d,y\n01/02/2024,a\n03/04/2024,{}"
    before = guess_plan(read_table(Source("", text.format("b")), ReadOptions()), ReadOptions())
    edited = read_edited(Source("", text.format("c")), ReadOptions(), plan_from_text(plan_to_text(before)))
    with pytest.raises(LabError, match=r"day first or with the month first"):
        interpret(edited.table, ReadOptions(), edited.plan)


def test_numbers_that_are_retyped_as_words_become_categories():
    text = "x,y\n1,{}\n2,{}\n3,{}"
    reading, _ = retyped([text.format(0, 1, 0), text.format("no", "yes", "no")])
    assert labels(reading.dataset) == ["no", "yes", "no"]
