"""Test files and files to predict, read by the training file's schema."""

import numpy as np
import pytest

from adaboost_lab.data import ReadOptions, Source, read_rows, read_test, read_training, read_typed
from adaboost_lab.text.messages import LabError

TRAIN = "id,size,colour,y\n1,1.5,red,no\n2,2.5,blue,yes\n3,3.5,red,yes"


def trained(text=TRAIN, **options):
    return read_training(Source("", text), ReadOptions(**options))


def scored(text, train=TRAIN, **options):
    return read_test(Source("", text), trained(train, **options), ReadOptions(**options))


def rows_of(text, train=TRAIN, **options):
    return read_rows(Source("", text), trained(train).dataset.schema, ReadOptions(**options))


@pytest.mark.parametrize(
    "text",
    [
        "id,size,colour,y\n7,4.5,blue,yes",
        "Y;extra;COLOUR;Size\nYES;?;Blue ;4,5",
        "7,4.5,blue,yes",
        "4.5 blue yes",
        "nr,groesse,farbe,ziel\n7,4.5,blue,yes",
        "id,size,colour,answer\n7,4.5,blue,yes",
        "size 4.5\ncolour blue\ny yes",
        "size = 4.5; colour = blue; y = yes",
    ],
)
def test_columns_match_by_name_else_by_position(text):
    dataset = scored(text)
    assert (dataset.X.tolist(), dataset.y.tolist()) == ([[4.5, 0]], [1])


@pytest.mark.parametrize("text", ["size,colour\n4.5,blue", "4.5,blue", "7,4.5,blue", "7,4.5,blue,?", "7,4.5,blue,"])
def test_rows_to_predict_need_no_label(text):
    rows = rows_of(text)
    assert (rows.X.tolist(), rows.y) == ([[4.5, 0]], None)


@pytest.mark.parametrize(("text", "x"), [("7,4.5,", [4.5, np.nan]), (",blue", [np.nan, 0]), ("4.5\t", [4.5, np.nan])])
def test_a_pasted_row_may_have_a_gap_at_either_end(text, x):
    np.testing.assert_array_equal(rows_of(text).X, [x])


def test_every_row_is_kept_in_order():
    rows = rows_of("size,colour,y\n,green,yes\n2,,\n3,red,no")
    np.testing.assert_array_equal(rows.X, [[np.nan, -1], [2, np.nan], [3, 1]])
    assert (rows.y.tolist(), rows.labelled.tolist()) == ([1, -1, 0], [True, False, True])
    assert [note.details["values"] for note in rows.notes] == [["green"]]
    assert scored("size,colour,y\n,green,yes\n2,,\n3,red,no").lines.tolist() == [2, 4]


def test_one_column_is_enough_for_one_feature():
    assert rows_of("4.3\n7", "x y\n1 1\n2 -1").X.tolist() == [[4.3], [7]]
    assert rows_of("Amount ($)\n4.3\n7", "Amount ($),y\n1,a\n2,b").X.tolist() == [[4.3], [7]]


@pytest.mark.parametrize(
    "values",
    [
        ("New York", "La Paz"),
        ("Li, J", "Wu, K"),
        ("1,5", "2,5"),
        ("2024-01-31 10:00", "2024-02-01 11:00"),
        ("2024-01-31 10:00:00", "2024-02-01 11:00:00"),
        ("5 kg", "7 kg"),
    ],
)
@pytest.mark.parametrize("header", ["v\n", ""])
def test_one_column_is_not_cut_inside_its_values(values, header):
    train = "v;y\n{};1\n{};0".format(*values)
    assert rows_of(header + "\n".join(values), train).X.tolist() == trained(train).dataset.X.tolist()


def test_a_last_row_with_a_category_from_training_is_no_footer():
    train = "grade,v,y\nAverage,1,a\nGood,2,b\nAverage,3,b"
    assert rows_of("grade,v,y\nGood,1,\nAverage,2,", train).X.tolist() == [[1, 1], [0, 2]]


def test_padding_alone_does_not_overturn_the_decimal_point_of_training():
    train = "v;w;y\n0.512;3;a\n1.500;4;b"
    with pytest.raises(LabError, match="decimal point"):
        rows_of("v;w\n1.500;4", train)
    assert rows_of("v;w\n1.500;4", train, decimal="point").X.tolist() == [[1.5, 4]]


def test_a_few_wide_rows_are_not_turned_round():
    train = "1 2 3 4 5 6 1\n2 3 4 5 6 7 0\n3 4 5 6 7 8 1\n4 5 6 7 8 9 0"
    assert scored("1 2 3 4 5 6 1\n1 0 0 1 0 1 0", train).X.shape == (2, 6)
    assert rows_of("red,1,2\nblue,3,4", "c,v,w,y\nred,1,2,a\nblue,3,4,b").X.tolist() == [[1, 1, 2], [0, 3, 4]]


def test_a_value_that_is_also_a_name_does_not_turn_a_row_round():
    assert rows_of("city,18,6", "city,v,w,y\ncity,1,2,a\nstate,3,4,b").X.tolist() == [[0, 18, 6]]


@pytest.mark.parametrize("separator", ",\t ")
def test_a_remark_under_the_rows_gets_no_prediction(separator):
    text = "age,income\n20,3000\n70,5000\n31,4000\n".replace(",", separator) + "Source: a survey"
    assert rows_of(text, SHOP).table.lines.tolist() == [2, 3, 4]


def test_unseen_labels_are_named_and_can_be_matched_or_left_out():
    text = "size,colour,y\n1,red,yes!\n2,red,no\n3,red,maybe"
    with pytest.raises(LabError) as caught:
        scored(text)
    details = caught.value.message.details
    assert (details["values"], details["matches"]) == (["maybe", "yes!"], ["", "yes"])
    assert scored(text, match_label={"yes!": "yes", "maybe": ""}).y.tolist() == [1, 0]
    assert (rows_of(text).y, rows_of(text).notes[0].code) == (None, "data.labels-unused")


def test_a_closing_full_stop_does_not_make_another_label():
    train = "39, Private, <=50K\n50, State-gov, >50K\n38, Private, <=50K"
    text = "25, State-gov, >50K.\n44, Private, <=50K."
    assert scored(text, train, label="3").y.tolist() == [1, 0]


def test_labels_with_other_punctuation_do_not_stop_a_file_without_names():
    rows = rows_of("4.5,blue,NO!\n1.5,red,Yes!")
    assert (rows.X.tolist(), rows.y, rows.notes[-1].code) == ([[4.5, 0], [1.5, 1]], None, "data.labels-unused")


def test_matching_test_labels_leaves_the_training_labels_alone():
    assert scored("1,1\n2,2.0", "1,0\n2,1", match_label={"1": "0", "2": "1"}).y.tolist() == [0, 1]


def test_the_training_file_settles_what_the_later_one_cannot():
    train = "d\tv\ty\n31/01/2024\t1,5\ta\n01/01/2024\t2\tb"
    first_of_february = trained(train).dataset.X[0, 0] + 1
    assert rows_of("01/02/2024\t1,234", train).X.tolist() == [[first_of_february, 1.234]]
    assert rows_of("02/01/2024\t1,234\n02/13/2024\t0.5", train).X[0].tolist() == [first_of_february, 1234]


def test_a_choice_made_for_the_training_file_yields_to_what_the_later_one_shows():
    assert scored("1.234\ta\n0.5\tb", "1,234\ta\n900\tb", decimal="comma").X.tolist() == [[1.234], [0.5]]


def test_a_spreadsheet_may_have_rewritten_dates_and_truths():
    train = "d,member,y\n2024-01-31,True,a\n2024-02-01,False,b"
    assert rows_of("d;member\n45322;WAHR\n20240201;0", train).X.tolist() == trained(train).dataset.X.tolist()


def test_a_sparse_test_file_need_not_mention_every_column():
    assert scored("1 1:5 9:1\n0 1:2", "1 1:1 3:1\n0 2:1").X.tolist() == [[5, 0, 0], [2, 0, 0]]


def test_regression_labels():
    assert scored("x,y\n1,2\n2,\n3,4.5", "x,y\n1,0.5\n2,1.5\n3,2.5").y.tolist() == [2, 4.5]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("size,colour\n1,red", "data.test-unlabelled"),
        ("id,size,shade,y\n1,2,red,no", "data.missing-columns"),
        ("1,2,3,red,no", "data.other-width"),
        ("size,colour,y\n1,red,no\nbig,red,no\nhuge,red,no", "data.strays"),
        ("size,colour,y\n", "data.no-rows"),
    ],
)
def test_faults_are_named(text, code):
    with pytest.raises(LabError) as caught:
        scored(text)
    assert caught.value.message.code == code


SHOP = "age,income,bought\n33,4157,yes\n29,3614,no\n70,8483,no\n18,2351,yes"


@pytest.mark.parametrize("train", [SHOP, SHOP.replace("yes", "12.5").replace("no", "7.25")], ids=["classes", "numbers"])
def test_an_id_in_front_is_not_read_as_the_first_feature(train):
    text = "101,20,3000\n102,22,5000"
    with pytest.raises(LabError, match="do not seem to be in the training order"):
        rows_of(text, train + "\n40,3000,9" * ("yes" not in train))
    assert rows_of(text, train, match_column={"age": "2", "income": "3"}).X.tolist() == [[20, 3000], [22, 5000]]


def test_of_two_orders_that_fit_the_one_within_the_ranges_is_taken():
    train = "id,days,insured,y\n1,9,0,0\n2,4,1,1\n3,12,1,0"
    assert rows_of("228,9,0", train).X.tolist() == rows_of("9,0,1", train).X.tolist() == [[9, 0]]


@pytest.mark.parametrize("text", ["#,v\n7,48", ",v\n7,48", "v\n48"])
def test_one_feature_may_have_an_index_beside_it(text):
    assert rows_of(text, "v,y\n1,a\n2,b").X.tolist() == [[48]]


def test_a_header_that_starts_with_a_hash_is_known_by_its_names():
    train = "#,kind,home,y\n1,cat,flat,a\n2,dog,farm,b"
    assert rows_of("#,kind,home\nA7,owl,barn\nB2,cat,flat", train).X.tolist() == [[-1, -1], [0, 1]]


def test_a_pasted_row_is_not_cut_inside_its_date():
    train = "firm,day,y\nIBM,Sep 1 2009,a\nHP,Jan 1 2001,b"
    assert rows_of("IBM\tSep 1 2009", train).X.tolist() == trained(train).dataset.X[:1].tolist()


def test_columns_of_other_kinds_are_not_matched_by_position():
    with pytest.raises(LabError, match="unlike size"):
        rows_of("blue,4.5")


def test_a_match_by_position_is_said():
    assert str(LabError("data.by-position", **rows_of("20,3000", SHOP).notes[0].details)).endswith(
        "column 1 is age, column 2 is income."
    )


def test_a_column_with_another_name_can_be_matched_or_done_without():
    assert rows_of("pay,age\n3000,20", SHOP, match_column={"income": "pay"}).X.tolist() == [[20, 3000]]
    np.testing.assert_array_equal(rows_of("age,z\n20,1", SHOP, match_column={"income": ""}).X, [[20, np.nan]])


@pytest.mark.parametrize(
    ("rows", "lines"),
    [
        ("20,3000\n,\n70,5000\n", [2, 3, 4]),
        (",\n20,3000\n,\n", [2, 3, 4]),
        ("20,3000\n\n70,5000\n,\n,\n,\n", [2, 4]),
        ("20,3000\n,\nSource: a survey,\n", [2]),
    ],
)
def test_an_empty_row_gets_a_prediction_unless_it_lies_under_the_table(rows, lines):
    assert rows_of(f"age,income\n{rows}", SHOP).table.lines.tolist() == lines


def test_an_empty_line_is_a_row_of_a_single_column():
    np.testing.assert_array_equal(rows_of("x\n1\n\n3\n\n", "x,y\n1,a\n2,b").X, [[1], [np.nan], [3]])


def test_a_row_that_has_only_its_name_gets_a_prediction():
    assert len(rows_of("who,age,income\nAl,20,3000\nBo Li,,\nCy,70,5000", SHOP).X) == 3


def test_a_test_file_has_lines_of_its_own():
    text = "size,colour,y\n1,red,no\n2,red,yes\n3,red,no"
    assert scored(text, TRAIN + "\n4,9,red,no", skip_lines="2", test_skip_lines="4").lines.tolist() == [2, 3]


def test_classes_that_were_joined_in_training_are_joined_later():
    schema = trained("x,y\n1,yes\n2,Y\n3,no", merge_label={"Y": "yes"}).dataset.schema
    assert read_rows(Source("", "x,y\n1,Y\n2,no"), schema, ReadOptions()).y.tolist() == [1, 0]


def test_a_code_that_a_spreadsheet_rewrote_is_known_if_only_one_can_be_meant():
    schema = trained("c,y\n007,a\n2.10,b\n08,a\n8.0,b", kinds={"c": "category"}).dataset.schema
    found = read_rows(Source("", "c\n7\n2.1\n8"), schema, ReadOptions()).X[:, 0]
    assert [schema.features[0].show(value) for value in found] == ["007", "?", "?"]


SHARES, PERCENT, POINTS = "rate,y\n0.05,a\n0.3,b", "rate,y\n5%,a\n30%,b", "rate,y\n5,a\n30,b"


@pytest.mark.parametrize(("train", "cell"), [(SHARES, "20%"), (PERCENT, "0.2"), (PERCENT, "20%"), (PERCENT, "20")])
def test_a_percentage_is_the_same_number_in_a_later_file_and_when_typed(train, cell):
    assert rows_of(f"rate\n{cell}", train).X.tolist() == [[0.2]]
    assert read_typed(trained(train).dataset.schema.features[0], cell) == 0.2


def test_a_percentage_is_not_guessed_at_beside_bare_numbers_of_another_size():
    with pytest.raises(LabError, match=r"“20%”.*one way"):
        rows_of("rate\n20%", POINTS)
