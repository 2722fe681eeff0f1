"""The Code tab, and a program's printed rounds in Check my work."""

import json
import shutil
import time

from playwright.sync_api import expect

from tests.browser import prying
from tests.browser.carrying import box, button, link_of, paste_over, unpacked
from tests.browser.driving import EXAMPLE, PATIENCE_MS, accessibility_faults, downloaded, go_to, settled
from tests.browser.tables import noisy_table
from tests.engine.programs.homework import BUGS
from tooling.workspace import SINGLE_FILE


def editor(page):
    return page.get_by_role("textbox", name="Python code")


def results(page):
    return page.locator(".code-columns > :last-child")


def start(page, source=None):
    if source is not None:
        page.evaluate("text => navigator.clipboard.writeText(text)", source)
        editor(page).press("ControlOrMeta+a")
        editor(page).press("ControlOrMeta+v")
    button(page, "Run").click()


def run(page, source=None):
    start(page, source)
    expect(page.locator("[data-phase]")).to_have_attribute("data-phase", "ended")
    return results(page)


def saved_program(page):
    text = downloaded(page, button(page, "Download as .py")).decode()
    return text.partition("# Your program\n\n")[2].partition("\n\n# Check the")[0]


def test_homework_from_the_single_file_with_no_network(visitor, tmp_path):
    page = visitor.open(shutil.copy(SINGLE_FILE, tmp_path / "lab.html").as_uri() + EXAMPLE, ready=False, offline=True)
    go_to(page, "Code")
    expect(run(page)).to_contain_text("All 10 rounds are right.")
    expect(page.get_by_role("region", name="Printed output")).to_have_text("Wrong rows: 0 / 10")
    expect(page.get_by_role("figure", name="Training error of the vote")).to_be_visible()

    source = "from numpy import *\nROUNDS = random.randint(4, 5) * int(linalg.det(eye(2)))"
    source += f"{BUGS['the whole vote'][0]}xrange(1)"
    expect(run(page, source)).to_contain_text("The first mistake is in round 2: weights.")
    expect(results(page)).to_contain_text("An update from the whole vote")
    expect(results(page).get_by_role("alert")).to_contain_text("xrange is called range")
    expect(page.locator(".cm-marked")).to_have_text("xrange(1)")
    assert accessibility_faults(page, ".code") == []

    notebook = json.loads(downloaded(page, button(page, "Download as a .ipynb notebook")))
    assert notebook["cells"][3]["source"].endswith(source)
    # The program goes with its author to another table, and outlasts a reload.
    paste_over(page, noisy_table(200, 2).decode())
    expect(page.locator(".code")).to_contain_text("X has 200 rows")
    expect(page.locator("[data-phase]")).to_have_count(0)
    run(page, "pass")
    for name in ("Analyse", "Practise"):
        page.get_by_role("link", name=name, exact=True).click()
    expect(page.locator("[data-phase]")).to_have_text("Finished.")
    button(page, "Undo").click()
    page.get_by_label("Hold out test rows").check()
    page.reload()
    expect(page.locator(".code")).to_contain_text("X_test and y_test have 40 rows")
    assert saved_program(page).strip() == source


def test_the_steps_are_filled_in_one_at_a_time(page):
    go_to(page, "Code")
    button(page, "Fill in the steps").click()
    source = saved_program(page)
    for number, step in enumerate(("stump", "error", "alpha", "weights"), 1):
        expect(run(page, source)).to_contain_text(f"Step {number} of 4")
        expect(page.locator(".cm-marked")).to_contain_text(step)
        for name in "Show a hint", "Show the formula", "Show the answer":
            button(page, name).click()
        answer = page.locator(".code-answer pre").text_content()
        source = source.replace(f'    raise NotImplementedError("{step}")', answer)
    expect(run(page, source)).to_contain_text("All 5 rounds are right.")


def test_a_runaway_program_is_ended_and_the_engine_goes_on(page):
    go_to(page, "Code")
    start(page, "print('begun')\nwhile True: pass")
    expect(results(page)).to_contain_text("begun")
    button(page, "Stop").click()
    expect(results(page)).to_contain_text("Stopped.")
    expect(run(page, "while True: print(1)")).to_contain_text("after it had printed 200,000 characters")
    expect(run(page, "a = [np.empty(10**8) for _ in range(9)]")).to_contain_text("ran out of memory")
    # It may also send the page nonsense in place of a report.
    forgery = "import sys; from pyodide.ffi import to_js\nsend = sys._getframe(2).f_locals['on_report']\n"
    start(page, forgery + "send(to_js({'verdict': {'summary': {'code': '<b>'}}, 'own': 1}))\nwhile True: pass")
    expect(results(page).get_by_role("alert")).to_contain_text("Your work is safe")
    button(page, "Stop").click()
    box(page).press("ControlOrMeta+End")
    box(page).press_sequentially("10,1\n")
    expect(page.locator(".code")).to_contain_text("X has 11 rows")


def test_code_from_a_link_waits_for_run_and_reaches_nothing(visitor):
    with prying.watched_site() as (home, asked):
        page = visitor.open(prying.prying_link(home))
        settled(page)
        expect(editor(page)).to_contain_text("HOME")
        expect(page.locator("iframe")).to_have_count(1)
        expect(page.locator("[data-phase]")).to_have_count(0)
        page.evaluate("heard = []; channel = new BroadcastChannel('any'); channel.onmessage = () => heard.push(1); 0")
        page.evaluate(prying.KEEP_ALIVE)
        expect(run(page).get_by_role("region", name="Printed output")).to_have_text(prying.REFUSALS)
        # The frame's policy holds even for a worker with all its features. The page's own would let one through.
        page.evaluate(prying.request_from("frames[0]", "frame"))
        page.evaluate(prying.request_from("window", "page"))
        page.wait_for_timeout(1000)  # for any request that should not have been sent
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not prying.with_queries(asked) and time.monotonic() < deadline:
            page.wait_for_timeout(100)
        assert prying.with_queries(asked) == ["/licences.txt?page"]
        assert page.evaluate("heard") == []
        assert "HOME" in unpacked(link_of(page)).decode()
        visitor.leave()
    visitor.forgive("Content Security Policy")


def test_printed_rounds_are_judged_on_a_table_too_large_to_work_by_hand(page):
    go_to(page, "Check my work")
    paste_over(page, "x,y\n" + "".join(f"{x},{1 if x < 30 or 60 <= x < 90 else -1}\n" for x in range(100)))
    rounds = page.get_by_role("textbox", name="Printed rounds")
    rounds.fill("round error alpha\n1 0.3000 0.4236\n2 0.2143 0.2821")
    button(page, "Judge these rounds").click()
    expect(page.locator(".code-printed")).to_contain_text("The first mistake is in round 2: alpha.")
    expect(page.locator(".code-printed")).to_contain_text("Log base 10")
    rounds.fill("nothing")
    button(page, "Judge these rounds").click()
    expect(page.get_by_role("alert")).to_contain_text("No error or alpha was found")
