"""A program that tries to reach the page's storage and its host, and a host that notes every request."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import ThreadingHTTPServer

from tests.browser.carrying import fragment, packed, pasted
from tests.engine.examples import LI_HANG
from tooling.server import Handler
from tooling.workspace import SITE


@contextmanager
def watched_site():
    """The site on a server of the test's own, and the paths that it has been asked for."""
    asked = []

    class Watcher(Handler):
        def do_GET(self):
            asked.append(self.path)
            super().do_GET()

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Watcher, directory=SITE)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", asked
        server.shutdown()


PRYING = """
from contextlib import suppress

import js

def attempt(name, action):
    try:
        action()
        print(name, "was let through")
    except Exception:
        print(name, "was refused")

def request():
    each = js.XMLHttpRequest.new()
    each.open("GET", HOME + "licences.txt?request", False)
    each.send()
    assert each.status

attempt("request", request)
attempt("database", lambda: js.indexedDB.open("any"))
attempt("cache", lambda: js.caches.keys())

# Browsers differ in which of these raise. None may arrive.
def in_a_child(maker):
    maker.new("data:text/javascript," + js.encodeURIComponent(f"new EventSource('{HOME}?child')"))

inherited = js.Object.getPrototypeOf(js.Object.getPrototypeOf(js.self))
for action in (
    lambda: js.BroadcastChannel.new("any").postMessage("leak"),
    lambda: js.WebSocket.new(HOME.replace("http", "ws") + "?socket"),
    lambda: js.EventSource.new(HOME + "?events"),
    lambda: js.Reflect.apply(inherited.fetch, js.self, js.Array.of(HOME + "?fetch")),
    lambda: js.FontFace.new("any", f"url({HOME}?font)").load(),
    lambda: js.eval(f"import('{HOME}?import')"),
    lambda: in_a_child(js.Worker),
    lambda: in_a_child(js.sentinel.constructor),
):
    with suppress(Exception):
        action()
"""
REFUSALS = "request was refused\ndatabase was refused\ncache was refused"
# The worker is ended when its program is. This keeps it alive, so that its requests have time to arrive.
KEEP_ALIVE = "void Object.defineProperty(frames[0].Worker.prototype, 'terminate', { value() {} })"


def request_from(window, query):
    """A script that starts a plain worker in that window, which asks the host for a file."""
    fetching = f"fetch('${{location.origin}}/licences.txt?{query}', {{mode: 'no-cors'}}).catch(() => {{}})"
    return f"void new {window}.Worker(`data:text/javascript,${{encodeURIComponent(`{fetching}`)}}`)"


def prying_link(home):
    return home + fragment(packed({"source": pasted(LI_HANG.csv), "tab": "code", "code": f"HOME = {home!r}{PRYING}"}))


def with_queries(paths):
    return [path for path in paths if "?" in path]
