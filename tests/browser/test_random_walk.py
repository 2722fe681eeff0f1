"""Whatever was done on the way, and however hastily, no work is lost or mixed, and the inputs decide the result."""

import random
import re

from tests.browser.carrying import unpacked
from tests.browser.driving import downloaded, go_to, loaded, settled
from tests.browser.tables import noisy_table

ACTIONS = 300
# Each @ becomes a mark that is new for every table given, so that its names can be told from all others.
TABLES = [
    "x@,y@\n0,1\n1,1\n2,-1\n3,1\n4,-1",
    "a@ b@ y@\n0 0 n@\n0 1 p@\n1 0 p@\n1 1 n@",
    "colour@;size@;kind@\nred;1,5;a@\nblue;;b@\nred;3;c@\ngreen;4;a@\nblue;2;c@\nred;9;b@",
    "day@,y@\n" + "\n".join(f"2024-01-{day:02},{day * day % 17 + day / 7:.2f}" for day in range(1, 29)),
    "x@,y@\n1,a@\n2,a@",
    "",
    "u@,v@,w@,y@\n" + re.sub("[ab]", r"\g<0>@", noisy_table(150, 3).decode()),
]
FILES = [b"a@,b@,c@,d@,e@,y@\n" + noisy_table(1500), b"a@,b@,y@\n" + noisy_table(60, 2), b"\x89PNG\r\n\x1a\n\0\0"]
MARK = re.compile(r"_mark\d+_")
# Those that leave the page, or open a dialog or a download, are tried in their own tests.
LEFT_ALONE = "a:not(.workspaces a), [aria-haspopup], .header-actions > :not([lang]), :has(path[d^='M8 2.5'])"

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
# In one step too, since a generated table may arrive at any moment and take the selection away.
PASTE_OVER = """(box, text) => {
  box.select();
  box.dispatchEvent(new InputEvent("beforeinput"));
  box.value = text;
  box.dispatchEvent(new InputEvent("input"));
}"""
LEAVE_FIRST_SCREEN = "document.querySelector('.onward-data button')?.click()"
CONTROLS = [
    "[role=tab], .workspaces a",
    ".transport :is(button, input)",
    ".header :is(button, select)",
    ".side :is(button, select, summary, input:not([type=file]))",
    ".main :is(button, select, summary, input:not([type=file]))",
    "#panel :is(button, select, summary, input:not([type=file]))",
]


# The names in My work, on all its pages, and the link. The dialogs are opened from within, which takes no pause.
LOOK = """async () => {
  const find = async (selector) => {
    for (const due = performance.now() + 30_000; !document.querySelector(selector); ) {
      if (performance.now() > due) throw new Error(`Never saw ${selector}`);
      await new Promise((resume) => setTimeout(resume));
    }
    return document.querySelector(selector);
  };
  const close = async () => (await find("dialog .square")).click();
  const [myWork, share] = document.querySelectorAll(".header-actions [aria-haspopup=dialog]");
  myWork.click();
  const list = await find(".my-work[aria-busy=false]");
  let names = list.textContent;
  for (let next; (next = document.querySelector("dialog .pager > :nth-child(4):not([aria-disabled=true])")); ) {
    next.click();
    await new Promise((resume) => setTimeout(resume));
    names += list.textContent;
  }
  await close();
  share.click();
  const link = (await find(".copyable input:not(:placeholder-shown)")).value;
  await close();
  return [names, link];
}"""


def act(page, draw, mark):
    """Gives True if it opened a table that bears the mark."""
    kind = draw.random()
    page.evaluate(LEAVE_FIRST_SCREEN)
    if kind < 0.08:
        text = draw.choice(TABLES).replace("@", mark)
        page.locator(".source textarea").evaluate(PASTE_OVER, text)
        return bool(text)
    if kind < 0.12:
        file = {"name": f"{mark}.csv", "mimeType": "", "buffer": draw.choice(FILES).replace(b"@", mark.encode())}
        page.locator(".source-files input").first.set_input_files(file)
        loaded(page)
        return True
    if kind < 0.14:
        # Its start only, since two whole large files would not fit in a link.
        file = {"name": "test.csv", "mimeType": "", "buffer": b"".join(draw.choice(FILES).splitlines(True)[:200])}
        page.locator(".source-files input").last.set_input_files(file)
    elif kind < 0.2:
        settled(page)
    else:
        page.evaluate(WORK_A_CONTROL, [draw.choice(CONTROLS), LEFT_ALONE, draw.random(), draw.random()])
    return False


def rounds_csv(page):
    go_to(page, "Rounds")
    settled(page)
    return downloaded(page, page.locator(".rounds .table-tools > button").last)


def test_a_long_random_walk_ends_as_a_fresh_page_would(visitor):
    page = visitor.open()
    draw = random.Random(1)
    given = set()
    for number in range(ACTIONS):
        mark = f"_mark{number}_"
        if act(page, draw, mark):
            given.add(mark)
        names, link = page.evaluate(LOOK)
        assert given - set(MARK.findall(names)) == set(), number
        assert len(set(MARK.findall(unpacked(link).decode(errors="replace")))) <= 1, number
    page.evaluate("for (const maximised of document.querySelectorAll('dialog.plot')) maximised.close()")
    page.evaluate(LEAVE_FIRST_SCREEN)
    settled(page)
    if page.locator("html").get_attribute("lang") != "en":
        page.get_by_role("button", name="English").click()
    go_to(page, "Rounds")  # Analyse has settings of its own.
    if page.get_by_role("button", name="Remove the test data").count():
        page.get_by_role("button", name="Remove the test data").click()
    page.get_by_role("textbox", name="Paste data").fill(noisy_table(120, 3).decode())
    page.get_by_role("spinbutton", name="Max rounds").fill("17")
    page.get_by_role("button", name="Reset", exact=True).click()
    page.get_by_label("Tree depth").fill("2")
    walked = rounds_csv(page)
    assert page.locator(".main, .source").get_by_role("alert").all_inner_texts() == []

    fresh = visitor.open()
    fresh.get_by_role("textbox", name="Paste data").fill(noisy_table(120, 3).decode())
    fresh.get_by_label("Tree depth").fill("2")
    fresh.get_by_label("Notation").select_option(page.get_by_label("Notation").input_value())
    assert rounds_csv(fresh) == walked
    assert walked.count(b"\n") == 51
