"""The report that `--report` and Save report write."""

import json
import re
from html.parser import HTMLParser

import pytest

from adaboost_lab.page import app
from tests.engine.analysis.test_verdict import customers
from tests.engine.model import messy
from tests.engine.page.test_page_calls import ask, downloaded, fresh_worker  # noqa: F401
from tests.native.command import command

MARKUP = "</title></svg><img src=x onerror='alert(1)'>"
HARMLESS = {
    *("html", "head", "meta", "title", "style", "body", "main", "section", "h1", "h2", "h3", "p", "div", "span"),
    *("strong", "small", "ul", "li", "table", "thead", "tbody", "tr", "th", "td", "figure", "figcaption"),
    *("svg", "line", "polyline", "circle", "rect", "text"),
}


class Report(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.html, self.tags, self.attributes, self.text = html, [], set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += f"{data}\n" if self.lasttag != "style" else ""


def report_on(folder, text, *flags):
    (folder / "data.csv").write_text(text, encoding="utf-8")
    result = command("train", folder / "data.csv", "--report", folder / "report.html", "--json", *flags).json
    return Report((folder / "report.html").read_text(encoding="utf-8")), result


@pytest.mark.parametrize(("task", "language"), [(2, "en"), (3, "zh"), (0, "en"), (0, "zh")])
def test_it_stands_alone_and_names_stay_text(tmp_path, task, language):
    text = messy.table(1, 150, task, colours=[MARKUP, "{label}", "red"]).replace(",y\r\n", f",{MARKUP}\r\n", 1)
    flags = ["--label", MARKUP, "--holdout", 0.2, "--depth", 3, "--rounds", 8, "--language", language, "--report-rows"]
    report, _ = report_on(tmp_path, text.replace("top", "<b>"), *flags)
    assert set(report.tags) <= HARMLESS
    assert not {name for name in report.attributes if name.startswith("on") or name in ("src", "href")}
    assert report.tags.count("svg") >= 4
    assert MARKUP in report.text
    assert f'<html lang="{language}">' in report.html
    assert not re.search(r"\b(nan|inf|None)\b", report.html.split("</style>")[1])


def test_it_gives_the_scores_what_was_left_out_and_no_rows_unless_asked(tmp_path):
    text = customers(lambda amount, noise: "yes" if amount + noise / 2 > 0 else "no")
    report, result = report_on(tmp_path, text, "--holdout", 0.2, "--rounds", 7)
    accuracy = f"{100 * result['test']['correct'] / 40:g}%"
    assert f"Accuracy on 40 held-out rows: {accuracy} (95% interval" in report.text
    for words in ("id (identifiers)", "160 for training", "Rounds\n7\n", "Effect of amount", "Reliability", "ROC"):
        assert words in report.text
    assert "C-" not in report.html

    with_rows, _ = report_on(tmp_path, text, "--holdout", 0.2, "--rounds", 7, "--report-rows")
    listed = re.findall(r"(\d+)\n(yes|no)\n(yes|no)\n(C-\d+)", with_rows.text)
    assert len(listed) == 40 - result["test"]["correct"] > 0
    for line, actual, predicted, customer in listed:
        cells = text.split("\n")[int(line) - 1].split(",")
        assert (cells[0], cells[-1]) == (customer, actual) != (customer, predicted)


def test_a_leak_is_named_in_the_report_the_model_and_the_output(tmp_path):
    text = customers(lambda amount, noise: "yes" if amount > 0 else "no")
    report, _ = report_on(tmp_path, text, "--save", tmp_path / "model.json")
    assert "The column amount gives the label away" in report.text
    assert "Accuracy by cross-validation on 200 training rows" in report.text
    assert json.loads((tmp_path / "model.json").read_bytes())["scorecard"]["leaks"] == ["amount"]
    assert "--roles NAME=ignore" in command("train", tmp_path / "data.csv").out


def test_the_page_writes_the_same_report(tmp_path):
    text = messy.table(1, 150, 2)
    report, _ = report_on(tmp_path, text, "--label", "y", "--holdout", 0.2, "--rounds", 5)
    ask("run.give", role="train", source={"name": "data.csv", "content": text})
    ask("run.read", options={"label": "y"})
    ask("run.start", settings={"rounds": 5}, chosen={})
    app.session.run.finish()
    assert downloaded("verdict.report", m=5, threshold=0.5, others=[], language="en", with_rows=False) == report.html


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("row", "words"),
    [
        (lambda at: f"{(at - 30) * 5.9e306},{'ab'[at > 30]}", "Effect of x"),
        (lambda at: f"{at}e-300,{at * 7 % 60}e90", "RMSE by cross-validation"),
        (lambda at: f"2024-01-{1 + at // 2:02},2024-03-{1 + at // 2:02}", "always 2024-03-1"),
        (lambda at: f"{'1' * (at % 2)},{'ab'[at % 2]}", "Column importance"),
    ],
    ids=["widest", "largest", "dates", "only-gaps"],
)
def test_awkward_columns_are_drawn(tmp_path, row, words):
    report, _ = report_on(tmp_path, "\n".join(["x,y", *map(row, range(60))]), "--label", "y", "--rounds", 3)
    assert words in report.text
    assert not re.search(r"\b(nan|inf)\b", report.html)


def test_it_never_replaces_the_data(tmp_path):
    data = tmp_path / "data.csv"
    data.write_text("x,y\n1,a\n2,b\n")
    assert "overwritten" in command("train", data, "--report", data).error
    assert "needs --report" in command("train", data, "--report-rows").error
