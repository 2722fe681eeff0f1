"""A plain static host on this computer, for `serve`, the browser tests and the benchmarks."""

import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tooling.page import build
from tooling.workspace import SITE

# Not 8000: the service worker would go on answering there in place of whatever is served next.
USUAL_PORT = 8197


class Handler(SimpleHTTPRequestHandler):
    # The Windows registry often calls scripts text/plain, which browsers refuse to run as modules.
    extensions_map = SimpleHTTPRequestHandler.extensions_map | {".js": "text/javascript"}

    def handle(self) -> None:
        with suppress(ConnectionError):  # a tab closed in mid-download
            super().handle()

    def log_message(self, *_: object, **__: object) -> None:
        pass


class Server(ThreadingHTTPServer):
    # Elsewhere this frees a port that was just closed. On Windows it would share one that is in use.
    allow_reuse_address = sys.platform != "win32"


@contextmanager
def hosting(folder: Path, port: int = 0) -> Iterator[str]:
    """Serve a folder, on any free port by default, and give its URL."""
    with Server(("127.0.0.1", port), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def serve(port: str = str(USUAL_PORT)) -> None:
    """[PORT] Build the page, host it on this computer and open it."""
    build()
    with ExitStack() as stack:
        try:
            url = stack.enter_context(hosting(SITE, int(port)))
        except OSError:
            print(f"Port {port} is taken, so another is used.")
            url = stack.enter_context(hosting(SITE))
        print(f"AdaBoost Lab is at {url} (Ctrl+C stops it)", flush=True)
        # In a thread, because a text-mode browser does not return until it is closed.
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        while not threading.Event().wait(1):  # an endless wait would not hear Ctrl+C on Windows
            pass
