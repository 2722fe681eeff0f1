"""Whatever was done on the way, and however hastily, the result depends only on the inputs."""

import random

from tests.browser.driving import downloaded, settled
from tests.browser.tables import noisy_table

ACTIONS = 500
TABLES = [
    "x,y\n0,1\n1,1\n2,-1\n3,1\n4,-1",
    "a b y\n0 0 n\n0 1 p\n1 0 p\n1 1 n",
    "colour;size;kind\nred;1,5;a\nblue;;b\nred;3;c\ngreen;4;a\nblue;2;c\nred;9;b",
    "day,y\n" + "\n".join(f"2024-01-{day:02},{day * day % 17 + day / 7:.2f}" for day in range(1, 29)),
    "x,y\n1,a\n2,a",
    "",
    noisy_table(150, 2).decode(),
]
FILES = [noisy_table(3000), noisy_table(60, 2), b"\x89PNG\r\n\x1a\n\0\0"]
# Those that leave the page, or open a dialog or a download, are tried in their own tests.
LEFT_ALONE = "a, [aria-haspopup], .header-actions > :not([lang]), :has(path[d^='M8 2.5'])"

# A control is chosen and worked in one step, so that actions land in the middle of training and reading.
WORK_A_CONTROL = """([selector, leftAlone, which, how]) => {
  const pick = (items, share) => items[Math.floor(share * items.length)];
  const shown = [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const control = pick(shown.filter((each) => !each.matches(leftAlone) && !each.disabled), which);
  if (!control) return;
  if (control.matches("select")) control.selectedIndex = Math.floor(how * control.length);
  else if (control.matches("[type=range]")) control.value = Math.round(how * control.max);
  else if (control.matches("[type=number]")) control.value = pick(["", "1", "2", "3", "0.2", "7", "60", "-1"], how);
  else if (control.matches("[type=text]")) control.value = pick(["", "0.3", "1/2", "red", "("], how);
  else return control.click();
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
}"""
CONTROLS = [
    "[role=tab]",
    ".transport :is(button, input)",
    ".header :is(button, select)",
    ".side :is(button, select, summary, input:not([type=file]))",
    ".main :is(button, select, summary, input:not([type=file]))",
    "#panel :is(button, select, summary, input:not([type=file]))",
]


def act(page, draw):
    kind = draw.random()
    if kind < 0.08:
        page.locator(".source textarea").fill(draw.choice(TABLES))
    elif kind < 0.13:
        file = {"name": "walk.csv", "mimeType": "", "buffer": draw.choice(FILES)}
        page.locator(".source-files input").nth(draw.choice([0, 0, 1])).set_input_files(file)
    elif kind < 0.18:
        settled(page)
    else:
        page.evaluate(WORK_A_CONTROL, [draw.choice(CONTROLS), LEFT_ALONE, draw.random(), draw.random()])


def rounds_csv(page):
    page.locator(".panels-heading [role=tab]").first.click()
    settled(page)
    return downloaded(page, page.locator(".rounds .table-tools > button").last)


def test_a_long_random_walk_ends_as_a_fresh_page_would(visitor):
    page = visitor.open()
    draw = random.Random(1)
    for _ in range(ACTIONS):
        act(page, draw)
    settled(page)
    if page.locator("html").get_attribute("lang") != "en":
        page.get_by_role("button", name="English").click()
    if page.get_by_role("button", name="Remove the test data").count():
        page.get_by_role("button", name="Remove the test data").click()
    page.get_by_role("textbox", name="Paste data").fill(noisy_table(120, 3).decode())
    page.get_by_role("spinbutton", name="Max rounds").fill("17")
    page.get_by_role("button", name="Reset", exact=True).click()
    page.get_by_label("Tree depth").fill("2")
    walked = rounds_csv(page)
    assert page.get_by_role("alert").all_inner_texts() == []

    fresh = visitor.open()
    fresh.get_by_role("textbox", name="Paste data").fill(noisy_table(120, 3).decode())
    fresh.get_by_label("Tree depth").fill("2")
    fresh.get_by_label("Notation").select_option(page.get_by_label("Notation").input_value())
    assert rounds_csv(fresh) == walked
    assert walked.count(b"\n") == 51
