"""The figures that lectures use."""

import struct

import pytest
from playwright.sync_api import expect

from tests.browser.driving import accessibility_faults, downloaded, go_to, settled, swipe

WRITTEN = """() => {
  window.written = new Set();
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
    written.add(text);
    fillText.call(this, text, ...rest);
  };
}"""


def words_drawn(page, act):
    """All that the canvases write while `act` runs."""
    page.evaluate(WRITTEN)
    act()
    settled(page)
    return set(page.evaluate("() => new Promise(requestAnimationFrame).then(() => [...written])"))


def figure(page, name):
    return page.get_by_role("figure", name=name, exact=True)


def expect_round(page, m):
    expect(page.get_by_text(f"Round {m} of 3", exact=True)).to_be_attached()


def test_a_lecturer_shows_the_sum_saves_a_slide_and_tries_other_alphas(visitor):
    page = visitor.open(visitor.site + "#lesson=toy")
    page.get_by_role("button", name="Go to round 2: α = 0.65").click()
    expect_round(page, 2)
    settled(page)
    data = figure(page, "Data and vote")
    box = data.bounding_box()

    saved = []
    words = words_drawn(page, lambda: saved.append(downloaded(page, data.get_by_role("button", name="Save"))))
    assert struct.unpack(">II", saved[0][16:24]) == (2400, 1350)
    assert {"Data and vote: round 2", "boundary", "round’s cut", "Area shows weight."} <= words

    maximise = data.get_by_role("button", name="Maximise")
    maximise.click()
    dialog = page.get_by_role("dialog", name="Data and vote")
    assert dialog.get_by_role("img").bounding_box()["width"] > 1300
    page.keyboard.press("ArrowLeft")
    expect(dialog).to_contain_text("Data and vote: round 1")
    assert accessibility_faults(page, "dialog[open]") == []
    page.keyboard.press("Escape")
    expect(maximise).to_be_focused()

    go_to(page, "Worked steps")
    page.get_by_role("button", name="Alpha", exact=True).click()
    curve = figure(page, "Why this alpha")
    expect(curve).to_contain_text("α = 0.4236 gives Z = 0.9165. After the update, this learner’s error is exactly 50%")
    assert [data.bounding_box()[side] for side in ("width", "height")] == pytest.approx(
        [box["width"], box["height"]], abs=1
    )
    curve.get_by_role("img").click(position={"x": 100, "y": 80})
    expect(curve).to_contain_text("α is too small")
    curve.get_by_role("slider").press("End")
    expect(curve).to_contain_text("α is too large")
    expect_round(page, 1)
    curve.get_by_role("button", name="Reset").click()
    expect(curve).to_contain_text("exactly 50%")

    page.get_by_role("button", name="Vote", exact=True).click()
    words = words_drawn(page, page.get_by_role("tab", name="Loss").click)
    assert {"Exponential (mean 0.917)", "0–1 (0.300)"} <= words
    page.get_by_role("button", name="Alpha", exact=True).click()
    expect(curve).to_be_visible()
    assert accessibility_faults(page, "main") == []


def test_legends_tell_things_apart(page):
    def paste(text):
        return words_drawn(page, lambda: page.get_by_label("Paste data").fill(text))

    long = "Customers who answered the long survey in the {} and later returned to the shop in person"
    names = [long.format(season) for season in ("spring", "summer", "winter")]
    words = paste("x,y\n" + "\n".join(f"{x},{names[x % 3]}" for x in range(9)))
    for season in ("spring", "summer", "winter"):
        assert any(word.startswith(f"…{season}") for word in words)
        expect(page.get_by_role("listitem").filter(has_text=f"…{season}")).to_be_visible()
        expect(page.get_by_role("cell", name=f"…{season}").first).to_be_visible()

    words = paste("a,b,y\n" + "\n".join(f"{x},{x * 7 % 11},{x + 0.5}" for x in range(11)))
    assert {"y ≤ 5.5", "y > 5.5"} <= words
    page.get_by_role("button", name="Pin this run").click()
    words = words_drawn(page, lambda: page.get_by_label("Tree depth").fill("2"))
    assert any(word.startswith("Pinned: Boosting tree, depth 3") for word in words)
    assert any(word.startswith("Now: Boosting tree, depth 2") for word in words)


def test_a_finger_picks_a_round_by_tapping_or_dragging_but_not_by_scrolling(visitor):
    page = visitor.open(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    plot = figure(page, "Error by round").get_by_role("img")
    plot.scroll_into_view_if_needed()
    box, scrolled = plot.bounding_box(), page.evaluate("scrollY")
    swipe(page, [(box["x"] + 300 - 42 * step, box["y"] + 60) for step in range(6)])
    expect_round(page, 1)
    page.get_by_role("button", name="To the end").tap()
    expect_round(page, 3)

    swipe(page, [(box["x"] + 90 + step, box["y"] + 40 + 15 * step) for step in range(6)])
    page.wait_for_function("before => scrollY < before", arg=scrolled)
    expect_round(page, 3)
    plot.tap(position={"x": 90, "y": 60})
    expect_round(page, 1)
