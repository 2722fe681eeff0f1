import random
import re
import shutil
import subprocess
from base64 import b64decode
from xml.etree import ElementTree

import pytest

from adaboost_lab.page.handout import HandoutFigures
from adaboost_lab.page.plane import Plane
from adaboost_lab.teaching.steps import Style
from adaboost_lab.teaching.steps.markup import Latex, Markdown
from adaboost_lab.teaching.steps.write_up import write_up
from adaboost_lab.text.spreadsheet import csv_pieces
from tests.engine.examples import FOUR_POINTS, HEART_DISEASE, LI_HANG, LI_HANG_REGRESSION
from tests.engine.teaching.runs import trained

COLUMN = r"[net_cost] ^~ \undefined{ <b>|#"
LABELS = ("50% & up", "*a_b* $x")


def labelled(column, labels):
    return "".join(csv_pieces([(column, "y_1"), *((x, labels[y]) for x, y in enumerate(LI_HANG.y))]))


def written(run, markup, selected=1, notation="li-hang"):
    style = Style(notation)
    return write_up(run, selected, style, markup, HandoutFigures(Plane(run), style), lambda fraction: None)


def typeset(source, program, folder):
    """The text of the compiled document, which must have lost no character and overrun no line."""
    if not (shutil.which(program) and shutil.which("pdftotext")):
        pytest.skip(f"needs {program} and pdftotext")
    for package in ("ctex", "tikz"):
        if package in source and subprocess.run(["kpsewhich", f"{package}.sty"], capture_output=True).returncode:
            pytest.skip(f"needs {package}")
    (folder / "working.tex").write_text(source, encoding="utf-8")
    done = subprocess.run([program, "-halt-on-error", "working.tex"], cwd=folder, capture_output=True, input=b"")
    log = (folder / "working.log").read_text(encoding="utf-8", errors="replace")
    assert done.returncode == 0, log[-1500:]
    assert re.findall("Missing character.*|Overfull.*", log) == []
    return subprocess.check_output(["pdftotext", "working.pdf", "-"], cwd=folder, encoding="utf-8")


def test_latex_compiles_and_keeps_awkward_labels_as_text(tmp_path):
    text = typeset(written(trained(labelled(COLUMN, LABELS)), Latex("en")), "pdflatex", tmp_path)
    assert all(words in text for words in ("50% & up", "$x", r"\undefined{ <b>|#", "0.7520"))


def test_latex_compiles_in_chinese(tmp_path):
    run = trained(labelled("含糖率_%&", ("否 Ωя", "是 é")))
    text = typeset(written(run, Latex("zh"), notation="freund-schapire"), "xelatex", tmp_path)
    assert all(words in text.replace(" ", "") for words in ("规范化因子", "含糖率_%&"))


def test_every_algorithms_formulas_compile(tmp_path):
    three_classes = "x,y\n" + "".join(f"{x},{'abcacbbaca'[x]}\n" for x in range(10))
    runs = [trained(LI_HANG.csv, algorithm=name, rounds=6, stop_at_error="never") for name in ("real", "logit")]
    runs += [trained(LI_HANG_REGRESSION.csv, algorithm=name, depth=1, rounds=5) for name in ("r2", "residual")]
    runs += [trained(three_classes, rounds=5, learning_rate=0.5), trained(three_classes, rounds=2, depth=2)]
    parts = [re.split(r"\\(?:begin|end)\{document\}", written(run, Latex("en"), notation="esl")) for run in runs]
    joined = parts[0][0] + r"\begin{document}" + "".join(part[1] for part in parts) + r"\end{document}"
    assert "LogitBoost" in typeset(joined, "pdflatex", tmp_path)


def test_markdown_has_the_working_and_keeps_awkward_labels_as_text():
    text = written(trained(labelled(COLUMN, LABELS)), Markdown("en"))
    assert r"= \frac{3}{14} \approx 0.2143" in text
    assert r"| 4 | 3 | 50% \& up | right | 1/6 | 11/108 |" in text
    assert r"| \[net\_cost\] ^\~ \\undefined{ \<b\>\|\# |" in text
    assert r"\*a\_b\* \$x" in text
    assert not any("cost" in formula or "%" in formula for formula in text.split("$$")[1::2])


def test_a_long_run_is_written_up_to_the_selected_round():
    text = written(trained(LI_HANG.csv, stop_at_error="never"), Markdown("en"), selected=30)
    assert "Rounds 11 to 30 of 50" in text
    assert re.findall(r"^## Round (\d+)", text, re.MULTILINE) == [str(m) for m in range(11, 31)]


def pictures_in(text):
    return [ElementTree.fromstring(b64decode(each)) for each in re.findall(r"svg\+xml;base64,(\S+)", text)]


def test_markdown_holds_its_figures_with_labels_as_text():
    text = written(trained(labelled(COLUMN, LABELS)), Markdown("en"))
    pictures = pictures_in(text)
    # The sum, then each round's learner, alpha and vote.
    assert len(pictures) == len(re.findall(r"!\[.*\]\[figure-\d+\]", text)) == 1 + 3 * 3
    whole_sum, first_learner = ({*picture.itertext()} for picture in pictures[:2])
    assert {"0.4236 ×", "0.6496 ×", "0.7520 ×", "Vote"} <= whole_sum
    assert set(LABELS) <= first_learner
    rings = pictures[1].findall("{*}circle[@fill='none']")
    assert len(rings) == 3


def test_given_classifiers_have_no_coordinates_so_only_alpha_is_drawn():
    assert len(pictures_in(written(trained(FOUR_POINTS, rounds=2, choose="furthest"), Markdown("en")))) == 2


@pytest.mark.parametrize("labels", ["ab", "abc", [0.5, 1.5, 7.25, 2, 3.5]])
def test_figures_of_a_messy_table_stay_on_the_paper(labels):
    draw = random.Random(1)
    cells = (
        [draw.choice(["", f"2024-02-{day % 28 + 1:02}"]), draw.choice("pqr"), draw.choice(labels)] for day in range(200)
    )
    run = trained("".join(csv_pieces([("day", "kind", "y"), *cells])), rounds=6, depth=2)
    for picture in pictures_in(written(run, Markdown("zh"))):
        *_, width, height = map(float, picture.get("viewBox").split())
        corners = [pair.split(",") for shape in picture.iterfind("*[@points]") for pair in shape.get("points").split()]
        assert corners
        assert all(0 <= float(x) <= width and 0 <= float(y) <= height for x, y in corners)


@pytest.mark.parametrize(
    ("text", "settings", "words"),
    [
        (FOUR_POINTS, {"choose": "furthest"}, "ln 5"),
        (HEART_DISEASE, {"resample": True, "reset_weights": True}, "drawn with replacement"),
    ],
    ids=["pool", "drawn table"],
)
def test_latex_of_a_course_s_problem_compiles(text, settings, words, tmp_path):
    assert words in typeset(written(trained(text, rounds=2, **settings), Latex("en")), "pdflatex", tmp_path)
