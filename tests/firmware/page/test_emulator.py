"""`emulate`, as a real process, in a real browser."""

import pytest
from playwright.sync_api import expect

from firmware.drawing.bear import cell_rect
from firmware.mock.demo import begin
from firmware.page import state
from tests.support.browser import LIT, choice, launched, on_screen, says
from tests.support.device import (
    FIXTURES,
    SLOW_BUS,
    carry_on,
    device,
    more,
    pixels,
    play_until,
    saved_games,
    sure_aim,
)
from tests.support.emulator import emulator
from tests.support.games import OHU, only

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
TARGET_SIZES = """[...document.querySelectorAll("button, #board .reach, #players li")].flatMap(
    (node) => [node.getBoundingClientRect().width, node.getBoundingClientRect().height]
).filter(Boolean)"""


@pytest.fixture(scope="module")
def chromium():
    with launched() as browser:
        yield browser


@pytest.fixture
def browser(chromium):
    yield chromium
    for context in chromium.contexts:
        context.close()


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
            says(page, "Spin. Menu")
            press()
            twin.tap()
            expect(page.locator("#said")).to_have_text(". ".join(twin.text))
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
    assert errors == []
    assert [address for address in asked if not address.startswith(url)] == []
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
        page.click("#choices .selected")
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


def click_pixel(page, x, y, **how):
    scale = page.locator("#oled").bounding_box()["width"] / 128
    page.click("#oled", position={"x": x * scale, "y": y * scale}, **how)


def test_the_space_bar_still_taps_after_hold_once_and_while_the_page_is_slow(browser, tmp_path):
    slow = """
    const stall = () => { for (const end = Date.now() + 1000; Date.now() < end; ); };
    window.AudioContext = class extends AudioContext { constructor() { super(); stall(); } };
    """
    with emulator(tmp_path) as url:
        page = browser.new_page()
        page.add_init_script(slow)
        page.goto(url)
        on_screen(page, "spinner")
        page.keyboard.press("Space")
        says(page, "Spin. Menu")
        expect(page.locator("#said")).not_to_contain_text("AKAKABUTO")
        page.click("#hold")
        on_screen(page, "menu")
        page.keyboard.press("Space")
        says(page, "▶ Attack power 2")
        assert spins(tmp_path) == 1


def test_a_double_click_answers_one_menu_only(browser, tmp_path):
    with emulator(tmp_path) as url:
        page = browser.new_page()
        page.goto(url)
        on_screen(page, "spinner")
        click_pixel(page, 118, 60)  # the hint for a hold
        on_screen(page, "menu")
        choice(page, "More…").click()
        on_screen(page, "more")
        click_pixel(page, 90, 47)  # Full game
        on_screen(page, "players")
        page.mouse.down(click_count=2)  # The second half comes after the next menu, on its Back.
        page.mouse.up(click_count=2)
        page.keyboard.press("Space")
        says(page, "▶ 3 players")


def test_the_bears_cells_and_the_hints_take_clicks_and_the_grid_shows_gin(browser, tmp_path):
    with emulator(tmp_path, "--edition", sure_aim(tmp_path)) as url:
        page = browser.new_page()
        page.goto(url)
        clicks = {
            "Right flank": lambda: page.locator("#grid button", has_text="Right flank").click(),
            "Head": lambda: click_pixel(page, cell_rect("head").x + 9, cell_rect("head").y + 9),
        }
        for name, click in clicks.items():
            says(page, "Spin. Menu")
            page.click("#hold")
            choice(page, "Attack power 3").click()
            says(page, "Drop Gin")
            click()
            expect(page.locator("#grid .gin")).to_contain_text(name)
            for x, hint in ((5, "Turn card"), (30, "Draw attack")):
                says(page, hint)
                click_pixel(page, x, 60)
        on_screen(page, "verdict")
    drops = only(next(saved_games(tmp_path)).record(), "drop")
    assert [drop["aim"] for drop in drops] == ["right_flank", "head"]


def test_tokens_and_cards_take_clicks_and_the_hand_goes_with_the_server(browser, tmp_path):
    with device(tmp_path, bus=SLOW_BUS) as rig:
        begin(rig, ("person", "greedy"))
        more(rig, "settings", "tips", "back")
        while not (rig.screen.id == "move" and rig.screen.selected[3:] in OHU.territories):
            carry_on(rig)
        territory, hand = rig.screen.selected[3:], rig.device.box.sitting.view(0).hand
    with emulator(tmp_path) as url:
        page = browser.new_page(viewport={"width": 1366, "height": 657}, forced_colors="active")
        page.goto(url)
        on_screen(page, "move")
        expect(page.locator("#riki")).to_be_in_viewport(ratio=1)
        assert min(page.evaluate(TARGET_SIZES)) >= 44
        assert page.evaluate("getComputedStyle(glass).backgroundColor") == "rgb(4, 7, 12)"
        page.locator(".token", has_text=OHU.territories[territory].ally).last.click()
        says(page, "Challenges Bot 2.. Go on")
        page.keyboard.press("Space")
        on_screen(page, "card")
        click_pixel(page, 18 + 23 * 2, 26)
        on_screen(page, "round")
        says(page, "Go on")
        click_pixel(page, 10, 60)
        on_screen(page, "card")
    assert only(next(saved_games(tmp_path)).record(), "round")[-1]["cards"][0] == hand[2]
    expect(page.locator("#offline")).to_be_visible()
    left = page.evaluate(LIT), page.text_content("#said"), page.text_content("#choices")
    assert left == ("0" * 128 * 64, "", "")


def test_a_double_click_on_next_or_on_a_swaps_card_counts_once(browser, tmp_path):
    with device(tmp_path, bus=SLOW_BUS) as rig:
        begin(rig, ("person", "greedy"))
        play_until(rig, "give")
        hand = rig.screen.scene
        place = hand.cards.index(hand.raised[-1])
        after_lowering_it_and_next = hand.picks[hand.picks.index(hand.raised[:-1]) + 1]
    with emulator(tmp_path) as url:
        page = browser.new_page()
        page.goto(url)
        on_screen(page, "give")
        click_pixel(page, 18 + 23 * place, 26, click_count=2)
        click_pixel(page, 10, 60, click_count=2)
        page.keyboard.down("Space")  # It comes after both, so the page has heard all of them.
        expect(page.locator("#said")).not_to_contain_text("You swap")
    given = only(next(saved_games(tmp_path)).record(), "swap")[-1]["gave"]
    assert tuple(given) == after_lowering_it_and_next


def test_enter_on_a_choice_keeps_the_focus_among_the_controls(browser, tmp_path):
    with emulator(tmp_path) as url:
        page = browser.new_page()
        page.goto(url)
        on_screen(page, "spinner")
        page.click("#hold")
        choice(page, "More…").press("Enter")
        expect(choice(page, "Undo")).to_be_focused()
        choice(page, "Back").press("Enter")
        expect(page.locator("#button")).to_be_focused()


def test_the_keyboard_pans_the_board_and_a_long_name_leaves_its_power_in_sight(browser, tmp_path):
    dogs = (f'{key} = {{ally = "{"Long " * 20}", powers = [2, 2]}}' for key in OHU.territories)
    (tmp_path / "e.toml").write_text("\n".join(("[territories]", *dogs)))
    with device(tmp_path, bus=SLOW_BUS, edition_file=tmp_path / "e.toml") as rig:
        begin(rig, ("person", "greedy"))
        while not any(player["allies"] for player in state.table(rig.device)["players"]):
            carry_on(rig)
        play_until(rig, "move")
    with emulator(tmp_path) as url:
        page = browser.new_page(viewport={"width": 1280, "height": 844})
        page.goto(url)
        on_screen(page, "move")
        token = page.locator("#players .ally").last
        power, whole = token.locator("b").bounding_box(), token.bounding_box()
        assert token.locator("span").evaluate("name => name.scrollWidth > name.clientWidth")
        assert power["x"] + power["width"] <= whole["x"] + whole["width"]
        page.set_viewport_size({"width": 390, "height": 844})
        page.locator("#choices button").last.press("Tab")
        expect(page.locator("#pan")).to_be_focused()
        for key, edge in (("ArrowLeft", "pan.scrollLeft == 0"), ("ArrowRight", "pan.scrollLeft")):
            for _ in range(40):
                page.keyboard.press(key)
            page.wait_for_function(f"() => {edge}")
