"""`emulate`, as a real process, in a real browser."""

import asyncio
import base64
import http.client
import json
import subprocess
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import aiohttp
import pytest
from playwright.sync_api import expect, sync_playwright

from firmware.mock.demo import begin
from tests.support.device import (
    COMMAND,
    FIXTURES,
    ROOT,
    SLOW_BUS,
    akakabuto,
    device,
    pixels,
    play_until,
    saved_games,
)
from tests.support.games import OHU, only
from tests.support.tools import tool

LIT = """() => {
    const data = document.getElementById("oled").getContext("2d").getImageData(0, 0, 128, 64).data;
    return [...data].filter((_, at) => at % 4 === 3).map((alpha) => (alpha ? 1 : 0)).join("");
}"""
SPY = """
window.tones = [];
const value = Object.getOwnPropertyDescriptor(AudioParam.prototype, "value");
Object.defineProperty(AudioParam.prototype, "value", { set(to) { tones.push(to); value.set.call(this, to); } });
"""  # noqa: E501
TEXT_SIZES = """[...document.querySelectorAll("#board text")].map(
    (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a)"""
COVERED_NUMBERS = """[...document.querySelectorAll("#board .number .mark")].filter((mark) => {
    const m = mark.getBoundingClientRect(), [x, y] = [m.x + m.width / 2, m.y + m.height / 2];
    return [...document.querySelectorAll(".pawn circle")].some((pawn) => {
        const p = pawn.getBoundingClientRect(), r = p.width / 2;
        return Math.hypot(p.x + r - x, p.y + r - y) < r + m.width / 2;
    });
}).map((mark) => mark.textContent)"""
expect.set_options(timeout=30_000)


@contextmanager
def emulator(state_dir, *flags):
    command = [*COMMAND, "emulate", "--no-browser", "--port", "0", "--seed", "1", *flags]
    command += ["--state-dir", state_dir]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()
        assert server.wait() == 0


@pytest.fixture
def browser():
    path = tool("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        with closing(playwright.chromium.launch(executable_path=path, args=flags)) as browser:
            yield browser


def on_screen(page, screen):
    expect(page.locator("body")).to_have_attribute("data-screen", screen)


def spins(state_dir):
    return len(only(next(saved_games(state_dir)).record(), "spin"))


def test_mouse_space_bar_and_touch_work_the_device_and_a_reload_keeps_it(browser, tmp_path):
    with emulator(tmp_path) as url, device() as twin:
        page = browser.new_context(has_touch=True).new_page()
        asked, errors = [], []
        page.on("request", lambda request: asked.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.add_init_script(SPY)
        page.goto(url)
        on_screen(page, "spinner")
        presses = (
            lambda: page.click("#button"),
            lambda: page.keyboard.press("Space"),
            lambda: page.tap("#button"),
        )
        for count, press in enumerate(presses, 1):
            press()
            twin.tap()
            expect(page.locator("#said")).to_have_text(". ".join(twin.text))
            page.wait_for_timeout(700)
            assert spins(tmp_path) == count
        assert twin.tones[-1] in page.evaluate("tones")

        page.reload()
        on_screen(page, "spinner")
        assert int(page.evaluate(LIT), 2) == int.from_bytes(pixels(twin))
        page.keyboard.down("Space")
        on_screen(page, "menu")
        page.keyboard.up("Space")
        expect(page.locator("#said")).to_contain_text("▶ Attack power 3")
        page.focus("#hold")
        page.keyboard.press("Space")
        on_screen(page, "aim")
        expect(page.locator("#grid li")).to_have_count(9)
    assert (errors, [address for address in asked if not address.startswith(url)]) == ([], [])
    expect(page.locator("#offline")).to_be_visible()


def test_the_board_is_live_fits_a_phone_and_keeps_names_as_text(browser, tmp_path):
    name = "<img src=x onerror=alert(1)>"
    territories = "".join(
        f'{key} = {{name = "{name}", powers = [2, 2]}}\n' for key in OHU.territories
    )
    (tmp_path / "e.toml").write_text(f"[territories]\n{territories}")
    with device(tmp_path, bus=SLOW_BUS, edition_file=tmp_path / "e.toml") as rig:
        begin(rig, ("person", "greedy"))
        play_until(rig, "move")
        square = rig.screen.selected[3:]
    with emulator(tmp_path) as url:
        page = browser.new_page(viewport={"width": 360, "height": 740})
        page.goto(url)
        on_screen(page, "move")
        expect(page.locator("#board .selected")).to_contain_text(square)
        expect(page.locator("#board .territory").first).to_have_text(name)
        assert [page.locator(each).count() for each in (".pawn", ".token", "img")] == [2, 12, 0]
        page.click("#hold")
        expect(page.locator("#players .place").first).to_have_text(square)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize("file", [None, FIXTURES / "long-names.toml"])
def test_names_can_be_read_on_a_phone_and_a_click_chooses(browser, tmp_path, file):
    with device(tmp_path, bus=SLOW_BUS, edition_file=file) as rig:
        begin(rig, ("person", "greedy", "greedy", "greedy"))
        play_until(rig, "move")
        square, label = rig.screen.options[1][3:], rig.screen.rows[1].label
    with emulator(tmp_path) as url:
        page = browser.new_page(viewport={"width": 390, "height": 844})
        page.goto(url)
        on_screen(page, "move")
        assert min(page.evaluate(TEXT_SIZES)) >= 11
        assert page.evaluate(COVERED_NUMBERS) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        expect(page.locator("#rules")).to_contain_text("Then both take their cards back.")
        page.locator("#board .reach", has_text=label).locator("circle").first.click(force=True)
        expect(page.locator("#players .place").first).to_have_text(label)
        assert square in [move["to"] for move in only(next(saved_games(tmp_path)).record(), "move")]


def test_a_click_on_a_row_of_the_screen_chooses_it_and_shut_down_says_what_it_means(
    browser, tmp_path
):
    with emulator(tmp_path) as url:
        page = browser.new_page()
        page.goto(url)
        on_screen(page, "spinner")
        page.click("#hold")
        on_screen(page, "menu")
        scale = page.locator("#oled").bounding_box()["width"] / 128
        page.click("#oled", position={"x": 114 * scale, "y": 42 * scale})
        for screen, option in (("more", "Shut down"), ("shut_down", "Yes")):
            on_screen(page, screen)
            page.locator("#choices").get_by_text(option).click()
        expect(page.locator("#said")).to_contain_text("This is the emulator")


@pytest.mark.parametrize("path", ["/", "/link"])
def test_other_origins_and_host_names_are_refused(tmp_path, path):
    with emulator(tmp_path) as url:
        port = urlsplit(url).port

        def status(**headers):
            with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
                connection.request("GET", path, headers=headers)
                return connection.getresponse().status

        assert status(Host=f"localhost:{port}") != 403
        assert status(Host=f"other.example:{port}") == 403
        assert status(Origin="http://other.example") == status(Origin="null") == 403
        taken = akakabuto("emulate", "--no-browser", "--port", port, "--state-dir", tmp_path / "2")
        assert f"--port {port}" in taken.stderr


async def heard_until(link, wanted):
    heard = []
    async with asyncio.timeout(30):
        while not (heard and wanted(heard[-1])):
            heard.append(await link.receive_json())
    return heard


def test_a_tab_that_goes_away_lets_go_of_the_button(tmp_path):
    async def two_tabs(url):
        async with aiohttp.ClientSession() as session, session.ws_connect(f"{url}link") as other:
            async with session.ws_connect(f"{url}link") as tab:
                await tab.send_str("down")
                await heard_until(tab, lambda news: news.get("screen") == "menu")
            await asyncio.sleep(0.3)
            await other.send_str("down")
            return await heard_until(other, lambda news: news.get("screen") == "aim")

    with emulator(tmp_path) as url:
        assert asyncio.run(two_tabs(url))[-1]["text"]["lines"][0] == "Aim"


def test_the_page_is_sent_the_same_whatever_the_secrets_are(tmp_path):
    async def first_news(url):
        async with aiohttp.ClientSession() as session, session.ws_connect(f"{url}link") as link:
            return (await heard_until(link, lambda news: "table" in news))[-1]

    sent = {}
    for seed in range(1, 4):  # with two seats, two of these games start with the same one
        with device(tmp_path / str(seed), bus=SLOW_BUS, seed=10 * seed) as rig:
            begin(rig, ("person", "person"))
            rig.tap()
            first, glass = rig.device.box.sitting._machine.first, pixels(rig)
        with emulator(tmp_path / str(seed)) as url:
            news = asyncio.run(first_news(url))
        assert base64.b64decode(news["pixels"]) == glass
        assert sent.setdefault(first, json.dumps(news)) == json.dumps(news)
