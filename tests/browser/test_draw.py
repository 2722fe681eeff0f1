import pytest
from playwright.sync_api import expect

from adaboost_lab.teaching.generators import GeneratorOptions, generate
from tests.browser.driving import accessibility_faults, settled, swipe

SQUARE = "u,v,y\n0.00,0,no\n10.0,0,no\n0,10.0,yes\n10,10,yes\n"


def rows(page):
    settled(page)
    return [line.split(",") for line in page.get_by_label("Paste data").input_value().splitlines()[1:]]


def start_editing(page, text):
    """Gives a function from shares of the plot's width and height to a position on the page."""
    page.get_by_label("Paste data").fill(text)
    settled(page)
    page.get_by_role("button", name="Edit points").click()
    settled(page)
    page.get_by_role("application").scroll_into_view_if_needed()
    box = page.get_by_role("application").bounding_box()
    return lambda across, up: (box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"])


def test_by_mouse_with_undo(page):
    at = start_editing(page, SQUARE)
    before = rows(page)
    page.mouse.click(*at(0.5, 0.5))
    *others, (u, v, label) = rows(page)
    assert (others, float(u), float(v), label) == (before, pytest.approx(5, abs=0.2), pytest.approx(5, abs=0.2), "yes")
    expect(page.get_by_role("table", name="Rounds")).to_contain_text("yes if v > 2.")

    # Without waiting in between: each gesture must see what the one before it did.
    page.mouse.down()
    page.mouse.move(*at(0.5, 0.8), steps=8)
    page.mouse.up()
    page.mouse.click(*at(0.5, 0.8))
    *others, (u, v, label) = rows(page)
    assert (others, float(v), label) == (before, pytest.approx(8.4, abs=0.3), "no")
    expect(page.get_by_role("table", name="Rounds")).to_contain_text("yes if v > 9.")
    assert accessibility_faults(page) == []

    page.mouse.click(*at(0.5, 0.8), button="right")
    assert rows(page) == before
    for expected in (5, 5, 5, 4):
        page.get_by_role("button", name="Undo the last edit").click()
        assert len(rows(page)) == expected
    expect(page.get_by_label("Paste data")).to_have_value(SQUARE)


def test_by_keyboard_on_one_column(page):
    start_editing(page, "x,y\n0,1.5\n1,2.5\n9,0.5\n10,3.5\n")
    for key in ("n", "Shift+ArrowLeft", "Shift+ArrowUp"):
        page.keyboard.press(key)
    x, y = map(float, rows(page)[2])
    assert (8 < x < 9, 0.5 < y < 1) == (True, True)
    page.keyboard.press("Delete")
    assert len(rows(page)) == 3
    page.keyboard.press("Enter")
    assert float(rows(page)[3][0]) == pytest.approx(x, abs=0.1)
    page.keyboard.press("Control+z")
    assert len(rows(page)) == 3
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Edit points")).to_be_focused()


def test_by_touch_on_generated_classes(visitor):
    page = visitor.open(has_touch=True, viewport={"width": 390, "height": 844})
    own = page.get_by_label("Paste data").input_value()
    page.get_by_text("Generate data").tap()
    page.get_by_label("Shape").select_option("blobs")
    page.get_by_label("Classes", exact=True).fill("0")
    page.get_by_role("button", name="Generate", exact=True).tap()
    expect(page.get_by_role("alert")).to_contain_text("cannot be “0”")
    page.get_by_label("Lesson", exact=True).select_option("quiz")
    expect(page.get_by_role("alert")).to_have_count(0)
    page.get_by_role("button", name="Undo", exact=True).tap()
    page.get_by_label("Classes", exact=True).fill("3")
    page.get_by_role("button", name="Generate", exact=True).tap()
    blobs = generate(GeneratorOptions(shape="blobs", class_count=3))
    expect(page.get_by_label("Paste data")).to_have_value(blobs)
    page.get_by_role("button", name="Undo", exact=True).tap()
    expect(page.get_by_label("Paste data")).to_have_value(own)

    at = start_editing(page, blobs)
    page.get_by_label("What a tap does").select_option(label="Add 3")
    page.touchscreen.tap(*at(0.02, 0.98))
    added = rows(page)[80]
    assert added[2] == "3"

    def rest():
        """What a finger that rests for half a second sends. It must not erase the point."""
        x, y = at(0.02, 0.98)
        page.get_by_role("application").dispatch_event("contextmenu", {"clientX": x, "clientY": y})

    swipe(page, [at(0.02, 0.98 - 0.16 * step) for step in range(7)], while_down=rest)
    page.touchscreen.tap(*at(0.98, 0.02))  # at once, while a flick of the page would still be rolling
    moved, _ = rows(page)[80:]
    assert float(moved[1]) < float(added[1]) - 4
    page.get_by_label("What a tap does").select_option("erase")
    page.touchscreen.tap(*at(0.02, 0.02))
    page.touchscreen.tap(*at(0.98, 0.02))
    expect(page.get_by_label("Paste data")).to_have_value(blobs)
