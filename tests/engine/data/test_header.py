"""Which line names the columns, and where the rows start."""

import random

import pytest

from adaboost_lab.data import ReadOptions, Source, read_table
from tests.engine.data.files import read


@pytest.mark.parametrize(
    ("text", "names", "first_row"),
    [
        ("petal length  petal width  y\n1 2 a\n3 4 b", "petal length|petal width|y", "1|2|a"),
        ("mass (kg) size [cm] y\n1 2 a\n3 4 b", "mass (kg)|size [cm]|y", "1|2|a"),
        ("city      v  y\nNew York  2  a\nLa Paz    4  b\nOslo      5  b", "city|v|y", "New York|2|a"),
        ("id,age,size,y\n,Open,Open,Choice\n" + "1,2,3,a\n4,5,6,b\n" * 3, "id|age|size|y", "1|2|3|a"),
        ("a,b,,\n1,2,,p\n3,4,,q", "a|b|x3|x4", "1|2||p"),
        ("   v  t  y\n0  5 % 2024-01-31 10:00  a\n1  7 % 2024-02-01 11:00  b", "#|v|t|y", "0|5 %|2024-01-31 10:00|a"),
        ("Petal length Petal width Kind\n1 2 a\n3 4 b", "Petal length|Petal width|Kind", "1|2|a"),
        ("city v y\nNew York 2 a\nLa Paz 4 b\nOslo 5 b", "city|v|y", "New York|2|a"),
        (
            "       city        day  y\n0  New York 2024-01-31  a\n"
            "1      Oslo 2024-02-01  b\n2      Rome 2024-02-02  b",
            "#|city|day|y",
            "0|New York|2024-01-31|a",
        ),
        ("   petal length (cm)  y\n0  1.5  a\n1  2.5  b", "#|petal length (cm)|y", "0|1.5|a"),
        ("My  own small data set\n1 2  a\n3 4  b\n5 6  b", "1|2|3", "1|2|a"),
        ("% paid,# of rooms,y\n1,2,a\n3,4,b", "% paid|# of rooms|y", "1|2|a"),
        ("# of rooms,y\n1,a\n3,b", "# of rooms|y", "1|a"),
        ('"","x"\n"1",5\n"2",7', "#|x", "1|5"),
        ('v,part,y\n1,"5\\" disk",a\n2,tape,b', "v|part|y", '1|5" disk|a'),
        (
            "id,sepal,,petal,,y\n,l,w,l,w,\n1,2,3,4,5,a\n2,3,4,5,6,b",
            "id|sepal l|sepal w|petal l|petal w|y",
            "1|2|3|4|5|a",
        ),
        ("kind,size,,price\n,w,h,\na,1,2,3\nb,4,5,6", "kind|size w|size h|price", "a|1|2|3"),
        ("1990,2000,region\n" + "5,9,north\n7,2,south\n" * 6, "1990|2000|region", "5|9|north"),
        ("850,852.5,fat\n" + "0.5,0.9,12\n0.7,0.2,31\n" * 6, "850|852.5|fat", "0.5|0.9|12"),
        ("land,2019,2020,kind\nA,5,6,p\nB,7,3,q\nC,4,4,p", "land|2019|2020|kind", "A|5|6|p"),
        ("1月,2月,3月,等级\n5,6,7,优\n7,3,2,良\n4,4,9,优", "1月|2月|3月|等级", "5|6|7|优"),
        ("5k,10k,marathon\n20.5,45,240\n22,47.5,251", "5k|10k|marathon", "20.5|45|240"),
        ("2024-01,2024-02,closed\n5,6,no\n7,3,yes\n4,4,no", "2024-01|2024-02|closed", "5|6|no"),
        ("n,1,2\ny,3,4\nn,5,6\ny,7,8", "1|2|3", "n|1|2"),
        ("Al,1990,1996,p\nBo,2012,2013,q", "1|2|3|4", "Al|1990|1996|p"),
        ("$5,6%,7\n7,3,2\n4,4,9", "1|2|3", "$5|6%|7"),
        ("red,,,,a\nblue,1,2,3,a\nblue,4,5,6,b\ngreen,7,8,9,a", "1|2|3|4|5", "red||||a"),
        ("shop,sales,open\nAldi,1,no\nLidl,4,yes\nTarget,7,no", "shop|sales|open", "Aldi|1|no"),
        ("v,tags,y\n" + "1,1;2;3;4,a\n2,2;3;5;6,b\n" * 6, "v|tags|y", "1|1;2;3;4|a"),
        ("1,2,3,total\n79,0,48,0\n77,0,9,5\n49,0,46,1", "1|2|3|total", "79|0|48|0"),
        ("# AGE DIS class\n89.8 2.9 a\n17.5 5.2 b\n34.5 5.9 a", "AGE|DIS|class", "89.8|2.9|a"),
        ("% two columns\n1 2 a\n3 4 b", "1|2|3", "1|2|a"),
        ("Sales report 2023\n1,26,1\n1,20,1\n0,38,3", "1|2|3", "1|26|1"),
        ("height,part\n" + "66,Tenor 1\n74,Bass 2\n" * 30, "height|part", "66|Tenor 1"),
        ("4,8,east\n" + "5,9,north\n7,2,south\n" * 6, "1|2|3", "4|8|east"),
    ],
)
def test_names_are_told_from_rows(text, names, first_row):
    table = read_table(Source("", text), ReadOptions())
    assert ("|".join(table.names), "|".join(next(table.rows()))) == (names, first_row)


def test_a_header_may_recur_in_a_table_without_numbers():
    page = "sky,wind,play\nsun,weak,no\nrain,strong,yes\nsun,strong,yes\nrain,weak,no\n"
    dataset = read(page * 2).dataset
    assert (dataset.schema.label, dataset.lines.tolist()) == ("play", [2, 3, 4, 5, 7, 8, 9, 10])
    assert len(read("A,B,C\nA,B,C\nB,A,C\nA,C,B\nC,B,A", header=True).dataset) == 4


ABOVE = [
    [],
    ["Results"],
    ["Sales report 2023", ""],
    ["Report", "Saved,2024-01-05", "Rows,12", ""],
    ["# by a script"],
]
WORDS = [["red", "green", "blue"], ["low", "high"], ["north", "south", "east"]]


@pytest.mark.parametrize("seed", range(150))
def test_the_rows_are_found_among_titles_units_sections_and_remarks(seed):
    generator = random.Random(seed)
    pools = [generator.choice([range(5, 900), *WORDS]) for _ in range(generator.randrange(4))]
    pools = [range(5, 900), *pools, ["yes", "no"]]
    names = ["size", "mass", "depth", "age", "answer"][-len(pools) :]
    rows = [",".join(str(generator.choice(pool)) for pool in pools) for _ in range(12)]
    units = ",".join(generator.choice(["kg", "(cm)", "mg/l"]) if isinstance(pool, range) else "" for pool in pools)

    lines = [*generator.choice(ABOVE), ",".join(names), *generator.choice([[], [units], ["First wave"]]), *rows[:6]]
    lines += [*generator.choice([[], ["2024 season"], [",".join(names)]]), *rows[6:]]
    lines += generator.choice([[], ["", "Source: a survey"], ["Note:,values are rounded"]])
    table = read_table(Source("", "\n".join(lines)), ReadOptions())
    assert (list(table.names), list(map(",".join, table.rows()))) == (names, rows)
