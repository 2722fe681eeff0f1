import math
from contextlib import suppress
from random import Random

import pytest

from adaboost_lab.teaching.checker.expressions import read_figure
from adaboost_lab.teaching.checker.weight_lists import read_weights
from adaboost_lab.text.messages import LabError

ALPHA = math.log(7 / 3) / 2
VALUES = {
    0.3: [
        "0.3",
        ".3",
        "3/10",
        "30%",
        "３／１０",
        "０．３",
        "0。3",
        "0,3",
        "e = 3/10 ≈ 0.30",
        "3e-1",
        "3×0.1",
        "3x0.1",
        "0.3。",
        "3/10 (0.3000)",
        "1/2 (0.6)",
    ],
    ALPHA: [
        "1/2 ln(7/3)",
        "1/2 ln 7/3",
        "½ln(7/3)",
        "0.5*log((1-0.3)/0.3)",
        "（1/2）×ln（7÷3）",
        "LN(7/3)/2",
        "(ln7 − ln3)/2",
        "ln√(7/3)",
        r"\frac{1}{2}\ln\frac{7}{3}",
        r"$\alpha_1=\frac12\log\left(7/3\right)$",
        "0.5 ln (1-0.3)/0.3",
    ],
    math.sqrt(21) / 5: ["√21/5", "2√(0.3*0.7)", "2sqrt(0.21)", "2*(0.21)^(1/2)", "根号21/5", "2·0.21**0.5"],
    0.1 * math.exp(-0.42): ["0.1exp(-0.42)", "0.1 e^-0.42", "0.1*e^{−0.42}"],
    -9: ["-3²", "-3^2", "1-2-8", "-18/4*2"],
    3: ["lg 1000", "log10(1000)", "log_2(8)", "log₂(8)"],
    math.log(2): ["log2", "ln4/2", "1/2 ln 4"],
    math.inf: ["∞", "+inf", r"\infty"],
}


@pytest.mark.parametrize(("text", "value"), [(text, value) for value, texts in VALUES.items() for text in texts])
def test_reads_what_students_type(text, value):
    assert read_figure(text).nearest(value) == pytest.approx(value, rel=1e-12)


@pytest.mark.parametrize(
    ("text", "places"), [("0.1820", 4), ("21.43%", 4), ("3/14", 0), ("4*0.0455", 4), ("7.1e-2", 3)]
)
def test_counts_decimal_places(text, places):
    assert read_figure(text).places == places


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("__import__('os')", "unexpected"),
        ("1 2", "unexpected"),
        ("0.1.2", "unexpected"),
        ("ln(7/3", "unfinished"),
        ("e =", "unfinished"),
        ("1/0", "no-value"),
        ("ln(-1)", "no-value"),
        ("9^9^9^9", "no-value"),
        ("inf-inf", "no-value"),
        ("(" * 200, "too-long"),
        ("1" * 100_000, "too-long"),
    ],
    ids=lambda value: value[:20],
)
def test_refuses_with_a_reason(text, code):
    with pytest.raises(LabError) as refusal:
        read_figure(text)
    assert refusal.value.message.code == f"check.{code}"


@pytest.mark.parametrize(
    "text",
    [
        "1/4, 1/2",
        "1/4 1/2",
        "D2 = (0.25，0.5)",
        "[0.25 0.5]",
        "0,25 0,5",
        "0,25; 0,5",
        "¼、½",
        "(1/4), (1/2)",
        "25% 50%",
        ".25, .5",
        "0.25… 0.5…",
        "1/4 and 1/2",
        "1/4 ×1, 1/2 ×1",
    ],
)
def test_reads_lists(text):
    assert [figure.readings[0] for figure in read_weights(text, 2)] == [0.25, 0.5]


@pytest.mark.parametrize(
    "text",
    [
        "1/4 ×2, 1/8 ×4",
        "1/4 x2 1/8 x4",
        "2×1/4; 4×1/8",
        "1/4 (2) 1/8 (4)",
        "1/4 (×2), 1/8 (x4)",
        ".25 (2 rows), .125 for 4 points",
        "2个1/4，4个1/8",
    ],
)
def test_reads_weights_with_their_counts(text):
    assert [(figure.readings[0], figure.count) for figure in read_weights(text, 6)] == [(0.25, 2), (0.125, 4)]


def test_a_count_that_does_not_cover_the_rows_may_be_a_factor():
    assert [figure.readings for figure in read_weights("1/8 × 4, 1/14", 8)] == [(0.125, 0.5), (1 / 14,)]


def test_any_text_gives_numbers_or_a_reason():
    pieces = [*"0123456789.,;+-*/^()=%e x½²√∞{}\\−（٣", "ln", "log2", "exp", "e999", r"\frac", "1e-400"]
    random, read = Random(1), 0
    for _ in range(3000):
        with suppress(LabError):
            figures = read_weights("".join(random.choices(pieces, k=random.randint(1, 8))), 5)
            assert not any(math.isnan(value) for figure in figures for value in figure.readings)
            read += 1
    assert read > 100
