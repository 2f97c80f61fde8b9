"""Starting, playing offline and taking a new version, from a host that misbehaves."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    PHONE,
    more,
    press,
    ready,
    says,
    tap,
)
from tests.support.site import (
    SITE,
    before_the_worker,
    go_offline,
    has_fault,
    later_version,
    look_again,
    says_of_offline,
    shown,
    version_of,
    visit,
)
from tests.support.site_storage import OLD_SCRIPTS

READY = "Ready for playing offline."
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148"
MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/18.3 Safari/605"
# Pyodide's wasm-gc call path is a small module of its own, which exports this function.
WATCH_MODULES = """self.exported = [];
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Instance, given) {
        const instance = new Instance(...given);
        exported.push(...Object.keys(instance.exports));
        return instance;
    },
});
Object.defineProperty(navigator, "platform", { value: PLATFORM });
"""
UPDATE_HAS_FAILED = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    while (registration.installing) await new Promise((done) => setTimeout(done, 50));
}"""


def index_page(_data):
    return (SITE / "index.html").read_bytes()


def first_half(data):
    return data[: len(data) // 2]


def nothing(_data):
    return b""


def try_again(page):
    with page.expect_navigation():
        page.get_by_role("button", name="Try again").tap()


def plays_offline(phone, host):
    go_offline(host)
    page = phone.new_page()
    phone.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(host.url)
    ready(page)
    tap(page)
    says_of_offline(page, READY)
    host.broken = set()
    return page


def test_it_can_be_installed_and_plays_offline_after_one_visit(phone, host):
    page = visit(phone, host.url)
    says_of_offline(page, READY)
    manifest = phone.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["startUrl"] == host.url
    page.close()
    page = plays_offline(phone, host)
    go_offline(host)
    more(page, "full_game", "players_2", "person", "expert", "yes")
    says(page, "Every pawn stands in Futago Pass.")


def test_without_https_it_says_that_it_needs_a_connection(phone, host):
    says_of_offline(visit(phone, host.plain_url), "needs a connection")


@pytest.mark.parametrize(
    "harm",
    [
        "caches.delete(name)",
        "(await caches.open(name)).put('pyodide.asm.wasm', new Response('<!doctype html>'))",
        "(await caches.open(name)).put('page.txt', new Response(''))",
    ],
)
def test_one_visit_mends_a_cache_that_is_emptied_or_spoiled(phone, host, harm):
    page = visit(phone, host.url)
    says_of_offline(page, READY)
    page.evaluate(f"async () => {{ for (const name of await caches.keys()) await {harm}; }}")
    page.reload()
    says_of_offline(page, READY)
    plays_offline(phone, host)


def test_it_says_when_it_is_not_ready_for_offline_and_tries_again(phone, host):
    host.changed["icon-512.png"] = index_page
    page = visit(phone, host.url)
    says_of_offline(page, "Not ready")
    expect(page.locator("#offline-news")).to_be_in_viewport()
    host.changed.clear()
    look_again(page)
    says_of_offline(page, READY)
    expect(page.locator("#offline-news")).to_be_hidden()


@pytest.mark.parametrize("share", [0.05, 0.15, 0.5, 0.98])
def test_a_page_that_is_cut_short_says_so_and_can_be_tried_again(phone, host, share):
    whole = index_page(b"")
    host.changed[""] = lambda _data: whole[: int(len(whole) * share)]
    page = phone.new_page()
    page.goto(host.plain_url)
    expect(page.get_by_text("The download failed.").first).to_be_visible()
    host.changed.clear()
    with page.expect_navigation():
        page.get_by_text("Try again").locator("visible=true").tap()
    says(page, "Touch the wheel")


def test_a_new_version_is_taken_at_the_next_start_and_only_whole(phone, host, tmp_path):
    page = visit(phone, host.url)
    says_of_offline(page, READY)
    old, new = version_of(page), later_version(tmp_path)
    host.folder = tmp_path
    for lie in (index_page, first_half):
        host.changed["pyodide.asm.wasm"] = lie
        page.evaluate(UPDATE_HAS_FAILED)
        page.reload()
        says_of_offline(page, READY)
        assert version_of(page) == old

    host.changed.clear()
    look_again(page)
    says_of_offline(page, "A new version is waiting")
    expect(page.locator("#offline-news")).to_be_in_viewport()
    tap(page)
    spun = shown(page)
    assert version_of(page) == old
    more(page)
    with page.expect_event("load"):
        press(page, "[data-option=take_version]")
    says_of_offline(page, READY)
    assert (version_of(page), shown(page)) == (new, spun)
    assert [name.split()[-1] for name in page.evaluate("caches.keys()")] == [new]


def test_a_phone_whose_first_service_worker_kept_a_spoiled_version_recovers(phone, host):
    constants = b'const VERSION = "v-old", FILES = ["v-old/page.txt"];\n'
    old_script = constants + (OLD_SCRIPTS / "service-worker.js").read_bytes()
    host.changed = {"service-worker.js": lambda _: old_script, "page.txt": lambda _: b"Spoiled"}
    page = phone.new_page()
    page.goto(f"{host.url}blank")
    page.evaluate("navigator.serviceWorker.register('service-worker.js').then(() => {})")
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.goto(host.url)
    assert page.text_content("body") == "Spoiled"
    host.changed.clear()
    for _ in range(120):  # The browser looks for a new version a moment after each visit.
        page.reload()
        if page.locator("#splash").count():
            break
        page.wait_for_timeout(3000)
    says(page, "Touch the wheel")


@pytest.mark.parametrize(
    ("name", "how"),
    [
        ("worker.js", "broken"),
        ("page.css", "broken"),
        ("pyodide.asm.js", "broken"),
        ("firmware.zip", "broken"),
        ("pyodide.asm.wasm", "cut_short"),
        ("pyodide.asm.wasm", index_page),
        ("python_stdlib.zip", nothing),
        ("board.js", first_half),
        ("storage.js", first_half),
        ("pyodide.js", first_half),
    ],
)
def test_a_download_that_fails_says_so_and_can_be_tried_again(phone, host, name, how):
    if callable(how):
        host.changed[name] = how
    else:
        getattr(host, how).add(name)
    page = phone.new_page()
    page.goto(host.plain_url)
    has_fault(page, "download_failed")
    host.changed, host.broken, host.cut_short = {}, set(), set()
    try_again(page)
    says(page, "Touch the wheel")


@pytest.mark.parametrize("name", ["pyodide.asm.wasm", "page.css"])
def test_a_download_that_stalls_says_so_and_goes_on_if_it_can(phone, host, name):
    host.stalled.add(name)
    page = phone.new_page()
    page.goto(host.url, wait_until="commit")
    has_fault(page, "download_stalled")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    host.goes_on.set()
    ready(page)


def test_a_browser_that_cannot_run_it_is_told_so(browser, phone, host):
    phone.add_init_script("delete globalThis.WebAssembly")
    page = phone.new_page()
    page.goto(host.url)
    expect(page.get_by_text("This browser cannot run the game.")).to_be_visible()
    page = browser.new_context(**PHONE, java_script_enabled=False).new_page()
    page.goto(host.url)
    assert "The game needs JavaScript." in page.locator("#splash").text_content()


@pytest.mark.parametrize(
    ("agent", "platform", "fingers", "is_safe"),
    [(IPHONE, "iPhone", 5, True), (MAC, "MacIntel", 5, True), (MAC, "MacIntel", 0, False)],
    ids=["iPhone", "iPad", "Mac"],
)
def test_ios_keeps_off_the_call_path_that_crashes_it(
    browser, phone, host, agent, platform, fingers, is_safe
):
    apple = browser.new_context(**PHONE, user_agent=agent)
    apple.add_init_script(
        f"Object.defineProperty(navigator, 'maxTouchPoints', {{ value: {fingers} }})"
    )
    before_the_worker(host, WATCH_MODULES.replace("PLATFORM", repr(platform)))
    page = visit(apple, host.plain_url)
    tap(page)
    assert ("trampoline_call" not in page.workers[0].evaluate("exported")) == is_safe
