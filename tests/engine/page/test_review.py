"""What the Data tab is told about lines, missing values and classes."""

import pytest

from adaboost_lab.data import ReadOptions, Source
from adaboost_lab.page import predict, run, table
from adaboost_lab.page.session import Session
from adaboost_lab.settings import Settings

LONG = "Title\nx,y\n" + "".join(f"{row},{'ab'[row % 2]}\n" for row in range(20))


def session_on(text, **options):
    session = Session()
    run.give(session, "train", Source("", text))
    run.read(session, ReadOptions(**options))
    return session


def lines_of(session, **page):
    return [(line.number, line.skipped_as) for line in table.review(session, 0, 5, **page).lines.lines]


def test_skipped_lines_stand_in_their_places_on_every_page():
    session = session_on(LONG, skip_lines="4,22")
    assert lines_of(session)[:4] == [(1, "title"), (3, None), (4, "chosen"), (5, None)]
    assert lines_of(session, first_line=1000) == [(22, "chosen")]
    assert lines_of(session, only_skipped=True) == [(1, "title"), (4, "chosen"), (22, "chosen")]


@pytest.mark.parametrize(
    "text",
    [
        "@relation r\n@attribute x numeric\n@attribute y {a,b}\n@data\n1,a\n2,b\n3,a",
        "1 1:2\n-1 1:3\n1 1:4\n-1 1:5\n1 1:6\n-1 1:7\n1 1:8",
        "(1, +)\n(2, -)\n(3, +)\n(4, -)\n(5, +)\n(6, -)\n(7, +)",
    ],
)
def test_a_line_that_the_user_skipped_can_be_taken_back_in_any_form(text):
    last = table.review(session_on(text, skip_lines="7"), 0, 5).lines.lines[-1]
    assert (last.number, last.skipped_as, last.can_switch) == (7, "chosen", True)


def test_each_column_lists_its_words_for_a_missing_value():
    text = "x,c,y\n1,NA,a\n?,red,b\n-999,unknown,a\n4,,b"
    review = table.review(session_on(text, missing={"x": "-999"}), 0, 5)
    assert [column.use.missing_words for column in review.columns] == [["-999", "?"], ["NA"], []]


def test_labels_are_listed_as_the_file_has_them():
    review = table.review(session_on("x,y\n1,p\n2,q\n3,r\n4,s\n5,p", merge_label={"r": "p", "s": ""}), 0, 5)
    listed = [(each.name, each.rows, each.read_as) for each in review.labels]
    assert listed == [("p", 2, "p"), ("q", 1, "q"), ("r", 1, "p"), ("s", 1, "")]


def test_a_typed_field_shows_its_range_as_the_cells_are_written():
    session = session_on("rate,y\n5%,a\n12.5%,b\n30%,b")
    run.start(session, Settings(), {})
    [field] = predict.about(session, predict.TrainedModel(1, 0.5)).fields
    assert field.range.details == {"low": "5%", "high": "30%"}
