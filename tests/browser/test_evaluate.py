"""The Evaluate tab."""

import random
import re

from playwright.sync_api import expect

from tests.browser.driving import accessibility_faults, go_to, settled, stopped_under_way, upload
from tests.engine.model import messy

PICTURE = "canvas => new Promise(requestAnimationFrame).then(() => canvas.toDataURL())"


def open_tab(page, name):
    page.get_by_role("tab", name=name, exact=True).click()
    settled(page)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def confusion(page):
    settled(page)
    return [int(cell) for cell in page.get_by_role("table", name="Confusion matrix").locator("td").all_inner_texts()]


def with_the_textbooks_model(page, name, content):
    upload(page, name, content)
    expect(page.get_by_label("Preset")).to_have_value("recommended")
    page.get_by_label("Preset").select_option("textbook")


def rare_class():
    """500 rows, a tenth of them "yes". Line 12 is a "yes" far out among the others."""
    draw = random.Random(1)
    rows = [(draw.gauss(1.2 * (row % 10 == 0), 1), draw.choice("pqr"), row % 10 == 0) for row in range(500)]
    rows[10] = (-1.9, "p", True)
    lines = (f"{x:.2f},{shop},{'yes' if y else 'no'}" for x, shop, y in rows)
    return "\n".join(["size,shop,bought", *lines]).encode()


def test_a_rare_class_from_first_score_to_suspect_rows(page):
    panel = page.get_by_role("tabpanel", name="Evaluate")
    go_to(page, "Evaluate")
    expect(panel).to_contain_text("scored on the 10 rows it was trained on")
    expect(panel).not_to_contain_text("Accuracy")

    with_the_textbooks_model(page, "shop.csv", rare_class())
    expect(panel).to_contain_text("Round 50, scored on 100 held-out rows")
    expect(panel.get_by_role("row", name="Accuracy").get_by_role("cell").last).to_have_text("90.0%")
    expect(page.locator(".scores")).to_contain_text("Baseline90%")
    even = confusion(page)
    assert (sum(even[:2]), sum(even[2:])) == (90, 10)
    called_yes = sum(even[1::2])
    page.get_by_label("Decision threshold").fill("15")
    assert sum(confusion(page)[1::2]) > called_yes
    assert accessibility_faults(page) == []
    button(page, "Back to 50%").click()
    assert confusion(page) == even
    button(page, "Give each class equal weight").click()
    expect(panel).to_contain_text("Each class has equal weight")
    assert sum(confusion(page)[1::2]) > called_yes

    open_tab(page, "Columns")
    expect(panel.get_by_role("figure", name="Effect of size")).to_be_visible()
    button(page, "shop").click()
    expect(panel.get_by_role("table", name="Effect of shop").get_by_role("row")).to_have_count(3)

    open_tab(page, "Cross-validation")
    plot = page.get_by_role("figure", name="Error by round").locator("canvas")
    without_band = plot.evaluate(PICTURE)
    button(page, "Cross-validate").click()
    suggested = re.search(r"\d+", panel.get_by_text("Suggested:").inner_text())[0]
    assert plot.evaluate(PICTURE) != without_band
    button(page, f"Use round {suggested}").click()
    expect(page.get_by_text(f"Round {suggested} of 50")).to_be_visible()

    open_tab(page, "Suspect rows")
    button(page, "Find suspect rows").click()
    expect(panel.get_by_role("row", name=re.compile(r"^12 .* yes no "))).to_be_visible()
    assert accessibility_faults(page) == []
    button(page, "12").click()
    expect(panel).to_contain_text("size = −1.9")


def test_nothing_is_carried_over_to_other_data(page):
    panel = page.get_by_role("tabpanel", name="Evaluate")
    go_to(page, "Evaluate")
    page.get_by_label("Decision threshold").fill("15")
    open_tab(page, "Cross-validation")
    button(page, "Cross-validate").click()
    expect(panel).to_contain_text("Suggested:")

    with_the_textbooks_model(page, "two.csv", messy.table(1, 3000, 2).encode())
    expect(panel).to_contain_text("2,400 training rows")
    expect(panel).not_to_contain_text("Suggested:")
    open_tab(page, "Scores")
    expect(page.get_by_label("Decision threshold")).to_have_value("50")

    open_tab(page, "Cross-validation")
    panel.get_by_label("Number of folds").select_option("10")
    with stopped_under_way(page):
        button(page, "Cross-validate").click()
    expect(panel).not_to_contain_text("Suggested:")

    page.get_by_label("Max rounds").fill("5")
    upload(page, "quantity.csv", messy.table(1, 150, 0).encode())
    open_tab(page, "Scores")
    expect(panel.get_by_role("figure", name="Predicted against actual")).to_be_visible()
    page.get_by_label("Algorithm").select_option("r2")
    open_tab(page, "Explain a row")
    expect(panel).to_contain_text("weighted median")
