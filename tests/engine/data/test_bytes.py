"""Encodings and workbooks."""

from pathlib import Path

import pytest

from adaboost_lab.data import ReadOptions, Source, read_test, read_training
from adaboost_lab.text.messages import LabError, render
from tests.engine.data.files import open_document, read, refusal, workbook

CHINESE = "色泽,密度,好瓜\n青绿,0.697,是\n乌黑,0.774,否\n青绿,0.634,是\n"
WESTERN = "région;durée;reçu\nSüd;1,5;oui\nCôte;2;non\nSüd;3;oui\n"


def code_of(content, **options):
    return refusal(content, **options)[0]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(CHINESE, each) for each in ("utf-8", "utf-8-sig", "utf-16", "gbk")] + [(WESTERN, "utf-8"), (WESTERN, "cp1252")],
)
def test_encodings_are_detected_and_the_doubtful_ones_named(text, encoding):
    reading = read(text.encode(encoding))
    assert reading.dataset.schema == read(text).dataset.schema
    examples = [note.details["example"] for note in reading.notes]
    assert examples == ([] if encoding.startswith("utf") else [reading.table.names[0]])


def test_an_accent_late_in_a_file_counts():
    text = "x,y\n" + "1,tea\n2,milk\n" * 20_000 + "3,café\n"
    assert read(text.encode()).dataset.schema.classes == ("café", "milk", "tea")


def test_another_encoding_can_be_chosen():
    content = "цвет,да\nсиний,1\nалый,0\nсиний,0\n".encode("cp1251")
    assert read(content, encoding="cp1251").table.names == ("цвет", "да")
    assert code_of(content, encoding="utf-8") == "data.bad-encoding"


BOOK = {
    "About": [["Collected in May"], ["by the lab"]],
    "Train": [[], [None, "Results"], [None, "a", "b", "y"], [None, 1.234, "2,5", 1], [None, 3, None, 0]],
    "Test": [["a", "b", "y"], [5, 6, 0]],
}


def test_a_workbook_opens_at_its_table():
    reading = read(workbook(BOOK))
    assert str(reading.dataset.X.tolist()) == "[[1.234, 2.5], [3.0, nan]]"
    assert (reading.dataset.lines.tolist(), reading.dataset.schema.classes) == ([4, 5], ("0", "1"))
    assert render(reading.notes[0]) == "Read the sheet “Train”, one of 3: About, Train, Test."


def test_a_true_number_is_not_read_like_the_numbers_typed_as_text():
    rows = [["v", "y"], [1.234, "a"], ["2,5", "b"], ["3,5", "a"], ["1.000,5", "b"]]
    assert read(workbook({"One": rows})).dataset.X[:, 0].tolist() == [1.234, 2.5, 3.5, 1000.5]


def test_sheets_can_be_chosen():
    source = Source("", workbook(BOOK))
    reading = read_training(source, ReadOptions(sheet="2"))
    assert read_test(source, reading, ReadOptions(sheet="2")).X.tolist() == [[5, 6]]
    assert len(read_test(source, reading, ReadOptions(test_sheet="Train"))) == 2
    assert code_of(workbook(BOOK), sheet="Other") == "data.no-sheet"


def test_a_stray_in_a_workbook_is_placed_by_its_row_and_column():
    rows = [[], [None, "a", "y"], *([None, value, int(value == 1)] for value in (1, 2, "x", 3))]
    with pytest.raises(LabError, match="line 5, column 2"):
        read(workbook({"One": rows}))


def test_bad_workbooks(monkeypatch):
    assert code_of(workbook(BOOK)[:-200]) == "data.bad-workbook"
    assert code_of(b"\xd0\xcf\x11\xe0" + bytes(600)) == "data.bad-workbook"
    assert code_of(workbook({"Blank": []})) == "data.empty-sheet"
    monkeypatch.setattr("adaboost_lab.data.limits.MAX_BYTES", 10_000)
    assert code_of(workbook(BOOK, padding=" " * 10_000)) == "data.too-large"


def test_xls_and_ods():
    rows = [["长", "y"], [1.5, "是"], [3.0, "否"]]
    for content in (Path(__file__).with_name("two_rows.xls").read_bytes(), open_document(rows)):
        dataset = read(content).dataset
        assert (dataset.schema.all_columns, dataset.schema.classes) == (("长", "y"), ("否", "是"))
        assert (dataset.X.tolist(), dataset.y.tolist()) == ([[1.5], [3]], [1, 0])


def test_a_merged_cell_stands_for_each_of_its_rows():
    rows = [[], [None, "y", "size"], [None, None, "w", "h"], [None, "a", 1, 2], [None, None, 3, 4], [None, "b", 5, 6]]
    dataset = read(workbook({"Data": [*rows, [None, None, 7, 8]]}, merged=["B2:B3", "C2:D2", "B4:B5"])).dataset
    assert dataset.schema.all_columns == ("y", "size w", "size h")
    assert (dataset.y.tolist(), dataset.lines.tolist()) == ([0, 0, 1], [4, 5, 6])


def test_merged_cells_of_an_ods_file_are_pointed_out():
    rows = [["a", 1.0, "p"], ["", 2.0, "q"], ["b", 3.0, "p"], ["b", 4.0, "q"]]
    for span, codes in ((1, []), (2, ["data.merged-cells"])):
        notes = read(open_document(rows, f'table:number-rows-spanned="{span}"'), header=False).notes
        assert [note.code for note in notes] == codes


def test_a_csv_file_that_excel_left_in_one_column():
    dataset = read(workbook({"Data": [["v,y"], ["1.5,a"], [], ["3,b"]]})).dataset
    assert (dataset.X.tolist(), dataset.lines.tolist()) == ([[1.5], [3]], [2, 4])


@pytest.mark.parametrize(
    ("text", "codec", "option"),
    [
        ("나이,소득,구매\n41,650,아니오\n57,594,예\n26,587,예\n", "cp949", "euc_kr"),
        ("이름,나이,결과\n똠방,1,예\n철수,2,아니오\n", "cp949", "euc_kr"),
        ("возраст;доход;купил\n35;411;да\n36;283;нет\n", "cp1251", "cp1251"),
        ("番号,天気\n1,晴れ\n2,曇り\n3,雨\n", "cp932", "shift_jis"),
        ("名前,点数,合否\n髙橋,①,合格\n山田,②,不合格\n", "cp932", "shift_jis"),
        ("位置,數量,結果\n裏面,1,是\n外面,2,否\n", "cp950", "big5"),
        ("price,rooms,sold\n£17,72,yes\n£97,8,no\n", "cp1252", "cp1252"),
    ],
)
def test_what_windows_writes_is_read(text, codec, option):
    for chosen in ({}, {"encoding": option}):
        reading = read(text.encode(codec), **chosen)
        assert (reading.dataset.schema, reading.plan.layout.encoding) == (read(text).dataset.schema, option)


@pytest.mark.parametrize(
    ("name", "cell", "codec"),
    [
        ("Price", "£{}", "cp1252"),
        ("Prix", "{}\xa0000\xa0€", "cp1252"),
        ("Area m²", "{}", "cp1252"),
        ("Größe", "{}", "cp1252"),
        ("José", "{}°C", "cp1252"),
        ("年龄", "{}", "gbk"),
        ("总价", "{}万", "gbk"),
        ("客户😀收入", "{}元", "gb18030"),
        ("價格", "{}", "cp950"),
        ("データ", "{}", "cp932"),
        ("나이 소득 성별", "{}", "cp949"),
        ("возраст", "{}", "cp1251"),
    ],
)
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_few_words_among_many_numbers_tell_the_encoding(name, cell, codec, line_end):
    rows = [f"{cell.format(row * 37 % 900 + 1)},{row % 7},{row % 2}" for row in range(300)]
    text = line_end.join([f"{name},x,y", *rows])
    assert read(text.encode(codec)).dataset.schema == read(text).dataset.schema
