"""Analyse's Model tab: the verdict, the runs, the search for settings and the report."""

import random
import re

from playwright.sync_api import expect

from tests.browser.driving import EXAMPLE, accessibility_faults, downloaded, go_to, settled, stopped_under_way, upload
from tests.browser.tables import noisy_table
from tests.browser.test_evaluate import button, open_tab
from tests.browser.test_figures import words_drawn
from tooling.workspace import SINGLE_FILE

CORES = "Object.defineProperty(Navigator.prototype, 'hardwareConcurrency', {value: %d})"


def orders(rows=120):
    """Whether an order came back follows from its size, with some noise. A refund gives it away."""
    draw = random.Random(5)
    lines = ["size,shop,refund,returned"]
    for _ in range(rows):
        size = draw.gauss(0, 1)
        is_returned = size + draw.gauss(0, 0.5) > 0
        refund = is_returned * (1 + draw.random())
        lines.append(f"{size:.2f},{draw.choice('pqr')},{refund:.2f},{'yes' if is_returned else 'no'}")
    return "\n".join(lines).encode()


def verdict(page):
    return page.get_by_role("region", name="Verdict")


def run_rows(page):
    return page.get_by_role("table", name="Runs").locator("tbody tr")


def scores_of_runs(page, count):
    """Each run's cross-validated score, once all have one."""
    scores = run_rows(page).locator("td:nth-child(2)")
    expect(scores).to_have_text([re.compile(r"%$")] * count)
    return scores.all_inner_texts()


def test_from_a_leaking_table_to_a_report_and_a_saved_model(page):
    page.get_by_label("Max rounds").fill("2")
    upload(page, "orders.csv", orders())
    expect(page.get_by_text("Round 1 of 1")).to_be_visible()
    expect(button(page, "Leave out refund")).to_be_visible()
    go_to(page, "Model")
    expect(page.get_by_text("LogitBoost: 150 trees of depth 4")).to_be_visible()
    expect(verdict(page)).to_contain_text("The column refund gives the label away")
    page.get_by_label("Max rounds").fill("20")
    button(page, "Leave out refund").click()
    expect(verdict(page)).not_to_contain_text("refund")
    expect(verdict(page)).to_contain_text("Accuracy by cross-validation on 96 training rows")
    expect(page.get_by_role("region", name="What drives").get_by_role("button").first).to_have_text("size")
    held_out = verdict(page).locator("strong").inner_text()

    page.get_by_label("Tree depth").fill("1")
    scores = scores_of_runs(page, 2)
    run_rows(page).first.get_by_role("radio").check()
    expect(page.get_by_label("Tree depth")).to_have_value("")
    page.reload()
    assert scores_of_runs(page, 2) == scores
    settled(page)
    assert accessibility_faults(page) == []

    upload(page, "later.csv", orders(40), "Test file")
    expect(verdict(page)).to_contain_text("40 rows")
    expect(run_rows(page)).to_have_count(1)
    button(page, "Undo").click()
    upload(page, "unlabelled.csv", b"size,shop\n0.5,p\n", "Test file")
    expect(button(page, "Go to Predict")).to_be_visible()
    assert scores_of_runs(page, 2) == scores

    button(page, "Train on all").click()
    expect(verdict(page)).to_contain_text(f"{held_out} Accuracy on 24 held-out rows, before training on all rows")
    report = downloaded(page, button(page, "Save report")).decode()
    assert all(words in report for words in (held_out, "by cross-validation", "refund (by choice)", "120, all used"))
    go_to(page, "Predict")
    model = downloaded(page, button(page, "Save model"))

    go_to(page, "Rounds")
    expect(page.get_by_text("Round 2 of 2")).to_be_visible()
    page.goto(page.url + EXAMPLE)
    go_to(page, "Predict")
    expect(page.locator(".scores")).to_have_text("Training fit100%")
    upload(page, "orders.json", model, "Open a model")
    expect(page.locator(".scores")).to_contain_text(f"before training on all{held_out}")
    for tab in ("Model", "Evaluate"):
        go_to(page, tab)
        expect(verdict(page)).to_contain_text("Training fit on its own 120 rows")


def test_a_visit_to_learn_loses_nothing(page):
    go_to(page, "Evaluate")
    page.get_by_label("Max rounds").fill("10")
    upload(page, "noisy.csv", noisy_table(120, 2))
    open_tab(page, "Suspect rows")
    button(page, "Find suspect rows").click()
    suspects = downloaded(page, button(page, "Download the list"))
    open_tab(page, "Cross-validation")
    button(page, "Cross-validate").click()
    suggestion = page.get_by_text("Suggested:").inner_text()

    go_to(page, "Rounds")
    settled(page)
    in_learn = words_drawn(page, lambda: page.get_by_label("Tree depth").fill("2"))
    assert ("Training" in in_learn, "Cross-validation" in in_learn) == (True, False)
    assert "Cross-validation" in words_drawn(page, lambda: go_to(page, "Evaluate"))
    expect(page.get_by_text(suggestion)).to_be_visible()
    open_tab(page, "Suspect rows")
    assert downloaded(page, button(page, "Download the list")) == suspects
    page.get_by_label("Tree depth").fill("2")
    expect(button(page, "Download the list")).to_have_count(0)


def test_the_search_stops_and_ends_in_the_single_file_with_no_network(visitor):
    page = visitor.open(SINGLE_FILE.as_uri() + "#analyse", offline=True)
    page.evaluate(CORES % 3)
    upload(page, "orders.csv", b"size,returned\n" + b"".join(b"%d,%d\n" % (x, x % 7 > 2) for x in range(14)))
    expect(page.get_by_text("14 rows · 1 feature")).to_be_visible()
    with stopped_under_way(page):
        button(page, "Find better settings").click()
    expect(run_rows(page)).to_have_count(1)

    # Classes that one tree tells apart, so that every trial is short.
    upload(page, "sizes.csv", b"size,kind\n" + b"".join(b"%d,k%d\n" % (x + x // 8 * 50, x // 8) for x in range(24)))
    expect(page.get_by_text("SAMME: ")).to_be_visible()
    button(page, "Find better settings").click()
    expect(page.get_by_text("than the recommended ones")).to_be_visible()
    assert len(scores_of_runs(page, run_rows(page).count())) >= 3
    run_rows(page).last.get_by_role("radio").click()
    expect(page.get_by_label("Tree depth")).to_have_value("10")
    expect(page.get_by_text("More settings (1 changed)")).to_be_visible()
    expect(run_rows(page).last.get_by_role("radio")).to_be_checked()


def test_choosing_an_algorithm_changes_the_rate_in_plain_sight(page):
    upload(page, "prices.csv", b"x,y\n" + b"".join(b"%d,%d.5\n" % (x, x * x) for x in range(30)))
    expect(page.get_by_label("Learning rate")).to_have_attribute("placeholder", "0.2")
    page.get_by_label("Algorithm").select_option("r2")
    expect(page.get_by_label("Learning rate")).to_have_attribute("placeholder", "1")
    expect(page.get_by_label("Learning rate")).to_be_visible()


def test_a_table_that_cannot_be_read_is_not_asked_for_again(page):
    go_to(page, "Model")
    upload(page, "flats.csv", b"rooms,sold\n" + b"1,no\n2,yes\n" * 20 + b"5+,yes\n")
    expect(page.locator("#panel")).to_contain_text("No model can be trained yet.")
    page.get_by_role("button", name="Read the column as categories").click()
    expect(verdict(page)).to_be_visible()
