"""The built site on a plain static host, and a phone that plays on it."""

import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from firmware.site.build import finish_site
from tests.support.browser import (
    answered,
    choose,
    on_screen,
    open_more,
    press,
    ready,
    tap,
    to_the_game,
)
from tests.support.device import ROOT

SITE = ROOT / "dist/site"
PATH = "/someones/folder/"


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        host = self.server
        host.asked.append(self.path)
        self.directory = str(host.folder)
        name = self.path.rpartition("/")[2]
        file = host.folder / self.path.removeprefix(PATH)
        if name.startswith(
            "blank"
        ):  # a page of the site's origin, from which to look at its storage
            self.send_error(404)
        elif name in host.broken or not self.path.startswith(PATH):
            self.send_error(503)
        elif name in host.changed:
            self._answer(host.changed[name](file.read_bytes() if file.is_file() else b""), name)
        else:
            self.path = self.path.removeprefix(PATH[:-1])
            super().do_GET()

    def _answer(self, body, name):
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(name or "index.html"))
        self.send_header("Content-Length", str(len(body)))
        if name != "service-worker.js":
            self.send_header("Cache-Control", "max-age=600")  # as GitHub Pages says of every file
        self.end_headers()
        self.wfile.write(body)

    def copyfile(self, source, output):
        host, name = self.server, self.path.rpartition("/")[2]
        data = source.read()
        output.write(data[: len(data) // 2])
        if name in host.stalled:
            host.goes_on.wait()
        if name not in host.cut_short:
            output.write(data[len(data) // 2 :])

    def log_message(self, *_message):
        pass


@contextmanager
def hosted(folder=SITE):
    """Gives the server, with its `url`. A test may change its `folder`, and name files in these:

    `broken` get an error, `cut_short` lose their second half, and `stalled` get theirs only after
    `goes_on.set()`. `changed` has a function for each, whose bytes are sent as if all were well.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as host:
        host.folder, host.asked, host.changed = folder, [], {}
        host.broken, host.cut_short, host.stalled = set(), set(), set()
        host.goes_on = threading.Event()
        host.url = f"http://127.0.0.1:{host.server_port}{PATH}"
        host.plain_url = host.url.replace("127.0.0.1", "laptop.test")  # It has no HTTPS features.
        host.handle_error = lambda *_request: None  # A page that is closed hangs up.
        threading.Thread(target=partial(host.serve_forever, 0.05), daemon=True).start()
        try:
            yield host
        finally:
            host.goes_on.set()
            host.shutdown()


def go_offline(host):
    host.broken = {"", *(file.name for file in SITE.rglob("*"))}


def before_the_worker(host, script):
    """Has the worker run a script first, since Chromium has no way to ask for storage's faults."""
    host.changed["storage.js"] = lambda data: script.encode() + data


def later_version(folder):
    """Builds another version of the site in a folder, and returns its name."""
    shutil.copytree(next(SITE.glob("v-*")), draft := folder / "draft")
    (draft / "page.txt").unlink()
    with (draft / "page.css").open("a") as css:
        css.write("/* A later version. */")
    return finish_site(folder)


def version_of(page):
    return page.evaluate("document.baseURI").split("/")[-2]


def has_fault(page, fault):
    expect(page.locator("#splash")).to_have_attribute("data-fault", fault)
    expect(page.locator("#status")).to_be_visible()


def says_of_offline(page, text):
    expect(page.locator("#offline-news")).to_contain_text(text)


def look_again(page):
    """Comes back to a tab. Under test, Chromium keeps every tab visible."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def set_frozen(page, is_frozen):
    state = {"state": "frozen" if is_frozen else "active"}
    page.context.new_cdp_session(page).send("Page.setWebLifecycleState", state)


def go_on_from_there(page):
    with page.expect_navigation():
        page.get_by_role("button", name="Go on from there").tap()
    ready(page)


def visit(phone, url):
    page = phone.new_page()
    page.goto(url)
    ready(page)
    return page


def shown(page):
    """The words of the screen, once they have been said."""
    ready(page)
    return page.wait_for_function("() => document.getElementById('said').textContent").json_value()


def download(page, option):
    """Downloads a file under Saves…, and goes back to the game."""
    open_more(page, "saves")
    with page.expect_download() as coming:
        press(page, f"[data-option={option}]")
    to_the_game(page)
    return coming.value


def games(page):
    """The record that an owner downloads."""
    return download(page, "records").path().read_text()


def give_file(page, option, name, data):
    open_more(page, "saves" if option == "restore" else "my_game")
    with page.expect_file_chooser() as chooser:
        press(page, f"[data-option={option}]")
    with answered(page):
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})


def restore(page, data):
    give_file(page, "restore", "akakabuto-backup.json", data)
    choose(page, "yes")
    on_screen(page, "notice")
    tap(page)
