"""The site loses nothing, whatever happens to its page or its storage."""

import random
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.support.browser import glass, says
from tests.support.device import FIXTURES, json_lines, saved_games
from tests.support.games import only
from tests.support.site import SAVE, games, ready, screen, stored, tap, visit

# It is run in the worker. Chromium has no way to ask for these faults.
FAULTS = {
    "full": """() => {
        const put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
        self.mend = () => (IDBObjectStore.prototype.put = put);
    }""",
    "lost": """() => {
        const { transaction } = IDBDatabase.prototype, { open } = IDBFactory.prototype;
        IDBDatabase.prototype.transaction = function (...given) {
            this.close();
            return transaction.apply(this, given);
        };
        IDBFactory.prototype.open = () => { throw new DOMException("", "UnknownError"); };
        self.mend = () => {
            IDBDatabase.prototype.transaction = transaction;
            IDBFactory.prototype.open = open;
        };
    }""",
}
REFUSED = """const realOpen = IDBFactory.prototype.open;
IDBFactory.prototype.open = () => { throw new DOMException("", "SecurityError"); };
self.mend = () => (IDBFactory.prototype.open = realOpen);
"""
# It notes the first picture after a release that has neither the bar nor the hints.
WATCH = """() => {
    let isReleased = false;
    addEventListener("pointerup", () => (isReleased = true), true);
    const draw = CanvasRenderingContext2D.prototype.putImageData;
    CanvasRenderingContext2D.prototype.putImageData = function (image, x, y) {
        draw.call(this, image, x, y);
        const isDark = (x, y) => !image.data[4 * (128 * y + x) + 3];
        window.isShown ||= isReleased && isDark(0, 55) && isDark(1, 59);
    };
}"""


def spins(phone, host, folder):
    (folder / SAVE).write_bytes(stored(phone, host.url)[SAVE])
    return [spin["face"] for spin in only(next(saved_games(folder)).record(), "spin")]


def kill(page):
    """End its process with no warning, as a phone does."""
    with page.expect_event("crash"), suppress(Error):
        page.goto("chrome://kill", timeout=5000)
    page.close()


def test_thirty_kills_lose_no_spin_that_was_shown(phone, host, tmp_path):
    luck, before, still = random.Random(1), [], None
    for _ in range(30):
        page = visit(phone, host.url)
        assert still in (None, glass(page))
        page.evaluate(WATCH)
        moment = luck.choice(["at once", "as it is shown", "at rest"])
        if moment == "at rest":
            tap(page)
        else:
            page.tap("#button")
        if moment == "as it is shown":
            page.wait_for_function("() => window.isShown", polling=1)
        still = glass(page) if moment == "at rest" else None
        kill(page) if luck.random() < 0.7 else page.close()
        after = spins(phone, host, tmp_path)
        assert after[: len(before)] == before
        assert len(after) - len(before) in ((0, 1) if moment == "at once" else (1,))
        before = after


def test_nothing_is_shown_until_it_is_stored(phone, host):
    page = visit(phone, host.url)
    page.evaluate(WATCH)
    page.workers[0].evaluate(
        """() => Object.defineProperty(IDBTransaction.prototype, "oncomplete", {
            set(then) { this.addEventListener("complete", () => (self.finish = then)); },
        })"""
    )
    page.tap("#button")
    while not page.workers[0].evaluate("Boolean(self.finish)"):
        pass
    page.wait_for_timeout(300)
    assert not page.evaluate("window.isShown")
    page.workers[0].evaluate("finish()")
    page.wait_for_function("() => window.isShown")


@pytest.mark.parametrize("fault", FAULTS)
def test_storage_that_fails_says_not_saving_and_is_tried_again(phone, host, tmp_path, fault):
    page = visit(phone, host.url)
    page.workers[0].evaluate(FAULTS[fault])
    tap(page)
    says(page, "NOT SAVING")
    tap(page)
    page.workers[0].evaluate("void mend()")
    expect(page.locator("#said")).not_to_contain_text("NOT SAVING")
    page.close()
    assert len(spins(phone, host, tmp_path)) == 2


@pytest.mark.parametrize("has_games", [False, True])
def test_storage_that_is_refused_at_the_start_is_never_written_over(phone, host, has_games):
    files = {SAVE: (FIXTURES / "site-1" / SAVE).read_bytes()} if has_games else {}
    stored(phone, host.url, files)

    def refuse(route):
        route.fulfill(response=(sent := route.fetch()), body=REFUSED + sent.text())

    phone.route("**/storage.js", refuse)
    page = visit(phone, host.url)
    says(page, "NOT SAVING")
    page.workers[0].evaluate("void mend()")
    tap(page)
    if not has_games:
        expect(page.locator("#said")).not_to_contain_text("NOT SAVING")
        return
    says(page, "NOT SAVING")
    page.close()
    assert stored(phone, host.url) == files


def test_a_second_tab_is_refused_and_leaves_the_game_alone(phone, host, tmp_path):
    first = visit(phone, host.url)
    tap(first)
    second = phone.new_page()
    second.goto(host.url)
    expect(second.locator("#status")).to_contain_text("The game is open in another tab.")
    tap(first)
    spun = glass(first)
    first.reload()
    ready(first)
    assert glass(first) == spun
    first.close()
    second.tap("#retry")
    ready(second)
    assert glass(second) == spun


def test_a_tab_that_lost_its_storage_does_not_write_over_a_later_one(phone, host, tmp_path):
    first = visit(phone, host.url)
    first.workers[0].evaluate(FAULTS["lost"])
    tap(first)
    second = visit(phone, host.url)
    tap(second)
    tap(second)
    second.close()
    first.workers[0].evaluate("void mend()")
    expect(first.locator("#status")).to_contain_text("another tab")
    assert len(spins(phone, host, tmp_path)) == 2


def test_what_the_first_release_of_the_site_stored_opens_whole(phone, host):
    stored(phone, host.url, {file.name: file.read_bytes() for file in FIXTURES.glob("site-1/*")})
    page = visit(phone, host.url)
    assert screen(page) == "spinner"
    says(page, "Pyöräytä")
    start, *events = json_lines(games(page))
    assert start["edition"]["name"] == "Mökki"
    assert [event["event"] for event in events] == ["spin"] * 3


def test_a_damaged_save_is_salvaged_and_kept_aside(phone, host):
    save = (FIXTURES / "site-1" / SAVE).read_bytes()
    damaged = b"x" + save[1:]
    stored(phone, host.url, {SAVE: damaged})
    page = visit(phone, host.url)
    says(page, "Tallennus")
    assert games(page).count('"spin"') == 3
    page.close()
    assert stored(phone, host.url)[f"{SAVE}.damaged-1"] == damaged
