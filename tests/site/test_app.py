"""The site as an app: its language, menus and sounds."""

import gzip
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import Request, urlopen

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    LIT,
    PHONE,
    answered,
    choose,
    more,
    open_more,
    press,
    ready,
    says,
    tap,
)
from tests.support.device import ROOT, device, pixels
from tests.support.site import SITE, look_again, shown, visit
from tests.support.site_storage import spins

SPIES = """
window.heard = [];
const setValueAtTime = AudioParam.prototype.setValueAtTime;
AudioParam.prototype.setValueAtTime = function (value, at) {
    heard.push(value);
    return setValueAtTime.call(this, value, at);
};
window.AudioContext = class extends AudioContext { constructor() { super(); window.audio = this; } };
navigator.vibrate = (pattern) => (window.shaken = pattern);
navigator.wakeLock.request = async (kind) => ((window.awake = kind), { release() {} });
"""  # noqa: E501


def options(page):
    return page.locator("[data-option]").evaluate_all("all => all.map((it) => it.dataset.option)")


def test_it_starts_on_ginga_with_no_hardware_in_its_menus_and_asks_no_other_origin(phone, host):
    asked = []
    phone.on("request", lambda request: asked.append(request.url))
    page = visit(phone, host.url)
    expect(page.locator("#heading")).to_have_text("Ginga")
    more(page)
    expected = (
        "guide undo new_game rules full_game history read_aloud names my_game saves help settings "
        "show_box version back"
    )
    assert options(page) == expected.split()
    choose(page, "settings")
    assert options(page) == [
        "guide",
        "language",
        "sound",
        "sweep",
        "hold_length",
        "rules",
        "tips",
        "back",
    ]
    choose(page, "guide")
    press(page, "summary")
    expect(page.get_by_text("A tie scores nothing.").first).to_be_visible()
    assert any(url.endswith(".wasm") for url in asked)
    assert [url for url in asked if not url.startswith(host.url)] == []


def test_it_speaks_the_browsers_language_until_another_is_chosen(browser, phone, host):
    finnish = browser.new_context(**PHONE | {"locale": "fi-FI"})
    page = visit(finnish, host.plain_url)
    expect(page.locator("#tap")).to_have_text("Pyöräytä")
    more(page, "settings", "language")
    expect(page.locator("#panel h2")).to_have_text("Settings")
    host.stalled.add("page.css")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload(wait_until="commit")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    host.goes_on.set()
    says(page, "Touch the wheel")


def test_the_first_touch_sounds_and_shakes_and_a_long_one_selects_nothing(phone, host):
    phone.add_init_script(SPIES)
    page = visit(phone, host.url)
    tap(page)
    assert page.evaluate("audio.state") == "running"
    assert page.evaluate("heard.length") >= 10  # eight clicks, and the result
    assert page.evaluate("shaken[1]") == pytest.approx(950, abs=1)  # when the spinner stops
    assert page.evaluate("awake") == "screen"
    opens_a_menu = (
        "node => node.dispatchEvent(new Event('contextmenu', {bubbles: 1, cancelable: 1}))"
    )
    style = "(node, name) => getComputedStyle(node)[name]"
    for part in (".wheel", "#tap", "#caption"):
        assert not page.locator(part).evaluate(opens_a_menu)
        assert page.locator(part).evaluate(style, "userSelect") == "none"
        assert page.locator(part).evaluate(style, "touchAction") == "manipulation"
    assert page.locator("html").evaluate(style, "overscrollBehaviorY") == "none"


def test_a_switch_shows_the_box_with_the_pixels_that_a_pi_has(phone, host):
    page = visit(phone, host.url)
    expect(page.locator("#oled")).to_be_hidden()
    open_more(page)
    press(page, "[data-option=show_box]")
    choose(page, "back")
    with device(edition_file=Path("ginga")) as rig:
        title = "".join(f"{byte:08b}" for byte in pixels(rig))
    for _visit in range(2):
        page.wait_for_function(f"(title) => ({LIT})() === title", arg=title)
        page.reload()
    with answered(page):
        page.tap("#button")
    assert len(spins(phone, host.url)) == 1


def test_it_plays_in_silence_with_no_web_audio(phone, host):
    phone.add_init_script("delete globalThis.AudioContext")
    page = visit(phone, host.url)
    tap(page)
    assert len(spins(phone, host.url)) == 1


def test_the_sound_rests_while_the_page_is_hidden(phone, host):
    phone.add_init_script(SPIES)
    page = visit(phone, host.url)
    tap(page)
    for is_hidden, state in (("true", "suspended"), ("false", "running")):
        hiding = f"{{ value: {is_hidden}, configurable: true }}"
        page.evaluate(f"void Object.defineProperty(document, 'hidden', {hiding})")
        look_again(page)
        page.wait_for_function("(state) => audio.state === state", arg=state)


def test_make_serve_lets_a_phone_play_and_save_without_https(phone):
    command = [sys.executable, "-m", "firmware.site.serve", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen(command, cwd=ROOT, **pipes) as server:
        try:
            port = re.search(r":(\d+)/", server.stdout.readline())[1]
            wasm = next(SITE.glob("*/*.wasm"))
            address = f"http://127.0.0.1:{port}/{wasm.parent.name}/{wasm.name}"
            with urlopen(Request(address, headers={"Accept-Encoding": "gzip"})) as answer:
                assert answer.headers["Content-Type"] == "application/wasm"
                assert gzip.decompress(answer.read()) == wasm.read_bytes()
            page = visit(phone, f"http://laptop.test:{port}/")
            assert not page.evaluate("isSecureContext")
            tap(page)
            spun = shown(page)
            page.reload()
            ready(page)
            assert shown(page) == spun
        finally:
            server.terminate()
