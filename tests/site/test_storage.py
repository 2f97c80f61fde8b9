"""The site loses nothing, whatever happens to its page or its storage."""

import json
import random
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from firmware.saves.values import encode_value
from tests.support.browser import (
    ready,
    says,
    screen,
    tap,
)
from tests.support.device import FIXTURES, json_lines
from tests.support.site import SITE, before_the_worker, download, games, has_fault, shown, visit
from tests.support.site_storage import SAVE, put_old_files, rows, spins

# These are run in the worker. Chromium has no way to ask for such faults.
FAULTS = {
    "full": """() => {
        const add = IDBObjectStore.prototype.add;
        IDBObjectStore.prototype.add = () => { throw new DOMException("", "QuotaExceededError"); };
        self.mend = () => (IDBObjectStore.prototype.add = add);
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
# Each transaction's end is held back until `mend` is called.
SLOW = """{
    const mended = new Promise((resolve) => (self.mend = resolve));
    Object.defineProperty(IDBTransaction.prototype, "oncomplete", {
        set(then) { this.addEventListener("complete", () => mended.then(then)); },
    });
}"""
# It notes when the wheel is first drawn anew.
WATCH = """() => new MutationObserver(() => (window.isShown = true)).observe(
    document.getElementById("scene"), { childList: true })"""
OLD_FILES = {file.name: file.read_bytes() for file in FIXTURES.glob("site-1/*")}


def kill(page):
    """End its process with no warning, as a phone does."""
    with page.expect_event("crash"), suppress(Error):
        page.goto("chrome://kill", timeout=5000)
    page.close()


def mend(page):
    page.workers[0].evaluate("void mend()")


def play_without_saving(page, fault="refused"):
    has_fault(page, fault)
    page.get_by_role("button", name="Play without saving").tap()
    ready(page)
    expect(page.locator("#warning")).to_have_text("NOT SAVING")


def test_a_dozen_kills_lose_no_spin_that_was_shown(phone, host):
    luck, before, still = random.Random(1), [], None
    for _ in range(12):
        page = visit(phone, host.url)
        assert still in (None, shown(page))
        page.evaluate(WATCH)
        moment = luck.choice(["at once", "as it is shown", "at rest"])
        if moment == "at rest":
            tap(page)
        else:
            page.tap("#tap")
        if moment == "as it is shown":
            page.wait_for_function("() => window.isShown", polling=1)
        still = shown(page) if moment == "at rest" else None
        kill(page) if luck.random() < 0.7 else page.close()
        after = spins(phone, host.url)
        assert after[: len(before)] == before
        assert len(after) - len(before) in ((0, 1) if moment == "at once" else (1,))
        before = after


def test_a_slow_write_is_waited_for_with_a_word_and_nothing_is_shown_before_it(phone, host):
    page = visit(phone, host.url)
    page.evaluate(WATCH)
    page.workers[0].evaluate(f"() => {SLOW}")
    page.tap("#tap")
    has_fault(page, "waiting")
    assert not page.evaluate("window.isShown")
    mend(page)
    ready(page)
    assert len(spins(phone, host.url)) == 1


def test_slow_storage_at_the_start_is_waited_for_and_gives_the_stored_game(phone, host):
    put_old_files(phone, host, OLD_FILES)
    before_the_worker(host, SLOW)
    page = phone.new_page()
    page.goto(host.url)
    has_fault(page, "waiting")
    page.wait_for_timeout(6000)  # This is the slowness, and waits for nothing.
    has_fault(page, "waiting")
    assert screen(page) is None
    mend(page)
    ready(page)
    assert games(page).count('"spin"') == 3


@pytest.mark.parametrize("fault", FAULTS)
def test_storage_that_fails_asks_first_and_is_tried_again(phone, host, fault):
    page = visit(phone, host.url)
    page.evaluate(WATCH)
    page.workers[0].evaluate(FAULTS[fault])
    page.tap("#tap")
    has_fault(page, "refused")
    assert not page.evaluate("window.isShown")
    play_without_saving(page)
    tap(page)
    mend(page)
    expect(page.locator("#warning")).to_be_empty()
    assert len(spins(phone, host.url)) == 2

    page.workers[0].evaluate(FAULTS[fault])
    page.tap("#tap")
    has_fault(page, "refused")
    mend(page)
    ready(page)
    assert len(spins(phone, host.url)) == 3


@pytest.mark.parametrize("has_games", [False, True])
def test_storage_that_is_refused_at_the_start_is_never_written_over(phone, host, has_games):
    if has_games:
        put_old_files(phone, host, OLD_FILES)
    before_the_worker(host, REFUSED)
    page = phone.new_page()
    page.goto(host.url)
    play_without_saving(page, "unread")
    mend(page)
    tap(page)
    if has_games:
        expect(page.locator("#warning")).to_have_text("NOT SAVING")
        assert rows(phone, host.url) == {}
        assert download(page, "backup").suggested_filename == "akakabuto-incomplete-backup.json"
    else:
        expect(page.locator("#warning")).to_be_empty()
        assert len(spins(phone, host.url)) == 1


def test_try_again_gives_the_games_that_could_not_be_read_at_the_start(phone, host):
    rows(phone, host.url, json.loads((FIXTURES / "site-2.json").read_text()))
    page = phone.new_page()
    # Unlike `before_the_worker`, this leaves nothing in the browser's cache.
    script = REFUSED + next(SITE.glob("v-*/storage.js")).read_text()
    phone.route("**/storage.js", lambda it: it.fulfill(body=script, content_type="text/javascript"))
    page.goto(host.url)
    has_fault(page, "unread")
    expect(page.locator("#rescue")).to_be_hidden()
    phone.unroute_all()
    with page.expect_navigation():
        page.get_by_role("button", name="Try again").tap()
    assert games(page).count('"spin"') == 3


def test_play_that_could_not_be_saved_is_offered_as_a_backup_when_another_tab_takes_over(
    phone, host
):
    first = visit(phone, host.url)
    tap(first)
    first.workers[0].evaluate(FAULTS["full"])
    first.tap("#tap")
    play_without_saving(first)
    second = visit(phone, host.url)
    tap(second)
    stored = rows(phone, host.url)
    mend(first)
    has_fault(first, "elsewhere_unsaved")
    with first.expect_download() as coming:
        first.get_by_role("button", name="Download a backup").tap()
    (game,) = json.loads(coming.value.path().read_text())["games"]
    assert len(game["steps"]) == 3  # the set-up, and two spins
    assert rows(phone, host.url) == stored


def test_a_backup_is_offered_when_the_game_itself_has_failed(phone, host):
    stored = json.loads((FIXTURES / "site-2.json").read_text())
    rows(phone, host.url, stored | {"kept edition file": encode_value("not Base64")})
    page = phone.new_page()
    page.goto(host.url)
    has_fault(page, "crashed")
    with page.expect_download() as coming:
        page.tap("#rescue")
    assert len(json.loads(coming.value.path().read_text())["games"]) == 1


def test_a_game_whose_storage_is_cleared_under_it_is_stored_again_whole(phone, host):
    page = visit(phone, host.url)
    tap(page)
    clearing = {"origin": page.evaluate("origin"), "storageTypes": "indexeddb"}
    phone.new_cdp_session(page).send("Storage.clearDataForOrigin", clearing)
    tap(page)
    assert len(spins(phone, host.url)) == 2
    assert "kept settings" in rows(phone, host.url)


def test_the_browser_is_asked_to_keep_the_data_after_the_first_save(phone, host):
    phone.add_init_script("self.asked = 0; StorageManager.prototype.persist = () => asked++")
    page = visit(phone, host.url)
    assert page.evaluate("asked") == 0
    tap(page)
    tap(page)
    assert page.evaluate("asked") == 1


def test_what_format_1_stored_opens_whole_and_only_once(phone, host):
    put_old_files(phone, host, OLD_FILES)
    page = visit(phone, host.url)
    assert screen(page) == "spinner"
    expect(page.locator("#tap")).to_have_text("Pyöräytä")
    tap(page)
    page.reload()
    ready(page)
    start, *events = json_lines(games(page))
    assert start["edition"]["name"] == "Mökki"
    assert [event["event"] for event in events] == ["spin"] * 4


def test_a_damaged_save_of_format_1_is_salvaged(phone, host):
    put_old_files(phone, host, {SAVE: b"x" + OLD_FILES[SAVE][1:]})
    page = visit(phone, host.url)
    says(page, "Tallennus")
    assert games(page).count('"spin"') == 3


def test_what_format_2_stored_opens_whole(phone, host):
    rows(phone, host.url, json.loads((FIXTURES / "site-2.json").read_text()))
    page = visit(phone, host.url)
    expect(page.locator("#tap")).to_have_text("Pyöräytä")
    start, *events = json_lines(games(page))
    assert start["edition"]["name"] == "Mökki"
    assert [event["event"] for event in events] == ["spin"] * 3
