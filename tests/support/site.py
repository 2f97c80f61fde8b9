"""The built site on a plain static host, and a phone that plays on it."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.support.browser import choice, on_screen
from tests.support.device import ROOT

SITE = ROOT / "dist/site"
SAVE = "akakabuto.sqlite3"
PATH = "/someones/folder/"
PHONE = {
    "viewport": {"width": 360, "height": 640},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
    "locale": "en-GB",
}
# The bottom line is dark until a press would count.
TAKES_A_PRESS = """() => document.getElementById("splash").hidden
    && !document.getElementById("oled").getContext("2d").getImageData(0, 55, 1, 1).data[3]
    && document.getElementById("oled").getContext("2d").getImageData(1, 59, 1, 1).data[3] > 0"""
STORED = """async (files) => {
    const done = (request) => new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = reject;
    });
    const opening = indexedDB.open("akakabuto");
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    const db = await done(opening);
    const store = db.transaction("files", "readwrite").objectStore("files");
    for (const [name, bytes] of Object.entries(files)) store.put(Uint8Array.from(bytes), name);
    const [names, contents] = await Promise.all([store.getAllKeys(), store.getAll()].map(done));
    db.close();
    return Object.fromEntries(names.map((name, at) => [name, [...contents[at]]]));
}"""


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        host = self.server
        host.asked.append(self.path)
        self.directory = str(host.folder)
        name = self.path.rpartition("/")[2]
        if name == "blank":  # a page of the site's origin, from which to look at its storage
            self.send_error(404)
        elif name in host.broken or not self.path.startswith(PATH):
            self.send_error(503)
        else:
            self.path = self.path.removeprefix(PATH[:-1])
            super().do_GET()

    def copyfile(self, source, output):
        name = self.path.rpartition("/")[2]
        output.write(source.read(1000 if name in self.server.cut_short else -1))

    def log_message(self, *_message):
        pass


@contextmanager
def hosted(folder=SITE):
    """Gives the server, with its `url`. A test may change `folder`, `broken` and `cut_short`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as host:
        host.folder, host.asked, host.broken, host.cut_short = folder, [], set(), set()
        host.url = f"http://127.0.0.1:{host.server_port}{PATH}"
        host.handle_error = lambda *_request: None  # A page that is closed hangs up.
        threading.Thread(target=partial(host.serve_forever, 0.05), daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


def ready(page):
    page.wait_for_function(TAKES_A_PRESS, timeout=120_000, polling=20)


def visit(phone, url):
    page = phone.new_page()
    page.goto(url)
    ready(page)
    return page


@contextmanager
def answered(page):
    """Waits until the box has moved on from its question, and takes a press again."""
    ready(page)
    page.evaluate(
        """() => {
            window.hasMovedOn = false;
            const watcher = new MutationObserver(() => (window.hasMovedOn = true));
            watcher.observe(document.getElementById("said"), { childList: true });
        }"""
    )
    yield
    page.wait_for_function("() => window.hasMovedOn", timeout=60_000, polling=20)
    ready(page)


def tap(page):
    with answered(page):
        page.tap("#button")


def hold(page):
    """A real finger, which stays down until the box answers."""
    box = page.locator("#button").bounding_box()
    finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    touch = page.context.new_cdp_session(page)
    ready(page)
    before = screen(page)
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    page.wait_for_function("(id) => document.body.dataset.screen != id", arg=before)
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    ready(page)


def choose(page, *labels):
    for label in labels:
        page.wait_for_timeout(550)  # Two touches on one spot within half a second count as one.
        with answered(page):
            choice(page, label).tap()


def more(page, *labels):
    hold(page)
    on_screen(page, "menu")
    choose(page, "More…", *labels)


def screen(page):
    return page.get_attribute("body", "data-screen")


def games(page):
    """The record that an owner downloads."""
    page.tap("#read")
    with page.expect_download() as download:
        page.tap("#download")
    page.tap("#close")
    return download.value.path().read_text()


def stored(phone, url, put=None):
    """The site's files in the browser, by name, after putting any there."""
    page = phone.new_page()
    page.goto(f"{url}blank")
    files = page.evaluate(STORED, {name: list(data) for name, data in (put or {}).items()})
    page.close()
    return {name: bytes(data) for name, data in files.items()}
