"""What the browser tests share."""

from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect

from adaboost_lab.text.messages import catalogue
from tooling.server import hosting
from tooling.workspace import NODE_MODULES

PATIENCE_MS = 30_000
PROFILE = {
    "viewport": {"width": 1366, "height": 768},
    "locale": "en-US",
    "permissions": ["clipboard-read", "clipboard-write"],
    # It would copy the whole site into every fresh profile. The tests of working offline allow it.
    "service_workers": "block",
}
# The page opens on its first screen. This fragment opens Li Hang's example 8.1 instead, with every control in view.
EXAMPLE = "#lesson=li-hang-8-1"
WORKSPACE_TABS = {
    "learn": ["rounds", "steps", "compare"],
    "practise": ["check", "code"],
    "analyse": ["data", "model", "evaluate", "predict"],
}

expect.set_options(timeout=PATIENCE_MS)


class Visitor:
    def __init__(self, browser, site):
        self.browser = browser
        self.site = site
        self.contexts = []
        self.hosts = ExitStack()
        self.faults = []

    def host(self, folder):
        """A URL for the folder. It outlives the pages, which go on fetching in the background."""
        return self.hosts.enter_context(hosting(folder))

    def open(self, url=None, *, ready=True, start=EXAMPLE, **profile):
        """A page in a fresh profile, which takes Playwright's context options. A bare address opens at `start`."""
        url = url or self.site
        if url.endswith(("/", ".html")):
            url += start
        context = self.browser.new_context(**PROFILE | profile)
        self.contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", lambda message: message.type == "error" and self.faults.append(message.text))
        context.on("weberror", lambda fault: self.faults.append(fault.error.stack or fault.error.message))
        context.on("request", lambda request: self.note_request(request.url, url))
        page = context.new_page()
        page.goto(url)
        if ready:
            settled(page)
        return page

    def note_request(self, url, home):
        if urlsplit(url).scheme not in ("data", "blob") and urlsplit(url)[:2] != urlsplit(home)[:2]:
            self.faults.append(f"Request to another origin: {url}")

    def forgive(self, words):
        """Accept the errors holding these words, which the test caused on purpose."""
        self.faults = [fault for fault in self.faults if words not in fault]

    def leave(self):
        for context in self.contexts:
            context.close()
        self.hosts.close()


def wait_for_engine(page, phase="ready"):
    expect(page.locator("html")).to_have_attribute("data-engine", phase)


def go_to(page, name):
    """Open the tab of this English name, in whichever workspace and language."""
    [(workspace, tab)] = [
        (workspace, tab)
        for workspace, tabs in WORKSPACE_TABS.items()
        for tab in tabs
        if catalogue("en").get(f"tab.{tab}") == name
    ]
    words = catalogue(page.locator("html").get_attribute("lang"))
    page.get_by_role("link", name=words[f"workspace.{workspace}"], exact=True).click()
    page.get_by_role("tablist", name=words["tab.choice"]).get_by_role("tab", name=words[f"tab.{tab}"]).click()


def downloaded(page, control):
    """Click a control and return the bytes of the file that it saves."""
    with page.expect_download() as download:
        control.click()
    return download.value.path().read_bytes()


def accessibility_faults(page, within="html"):
    """What axe-core finds at WCAG 2.1 AA, one line for each element. A part of the page is quicker than the whole."""
    if page.locator("[data-engine=ready]").count():
        settled(page)  # What is about to be replaced is dimmed.
    if not page.evaluate("'axe' in window"):
        page.evaluate((NODE_MODULES / "axe-core/axe.min.js").read_text(encoding="utf-8"))
    rules = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], "resultTypes": ["violations"], "preload": False}
    report = page.evaluate("([within, rules]) => axe.run(within, rules)", [within, rules])
    return [f"{rule['id']}: {node['html']}" for rule in report["violations"] for node in rule["nodes"]]


def settled(page):
    """Wait until Python is ready and has answered everything that the page asked, and nothing is loading."""
    expect(page.locator("[data-engine=ready] .app")).to_have_attribute("data-settled", "true")


def swipe(page, spots, while_down=lambda: None):
    """Put a finger on the first spot, move it quickly through the others, and lift it."""
    screen = page.context.new_cdp_session(page)
    first, *others = ([{"x": x, "y": y}] for x, y in spots)
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": first})
    while_down()
    for finger in others:
        screen.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": finger})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def upload(page, name, content, field="Training file"):
    page.get_by_label(field, exact=True).set_input_files({"name": name, "mimeType": "", "buffer": content})
    loaded(page)


def loaded(page):
    """Wait until the page has taken a file. It copies it first, and the test's next step must not overtake that."""
    expect(page.locator(".app")).to_have_attribute("data-loading", "false")


@contextmanager
def stopped_under_way(page):
    """Press Stop as soon as the job that is started inside shows progress, however fast the computer is."""
    page.evaluate("""() => new MutationObserver((_, observer) => {
        const progress = document.querySelector("#panel button + progress");
        if (!progress?.value) return;
        progress.previousElementSibling.click();
        window.stoppedAt = progress.value;
        observer.disconnect();
    }).observe(document.body, { subtree: true, childList: true, attributes: true })""")
    yield
    assert page.wait_for_function("() => window.stoppedAt").json_value() < 1
    expect(page.locator("#panel button + progress")).to_have_count(0)
