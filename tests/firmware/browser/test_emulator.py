"""`emulate`, as a real process, in a real browser."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.support.browser import (
    LIT,
    PHONE,
    answered,
    choose,
    on_screen,
    press,
    ready,
    says,
    screen,
    tap,
    touch,
)
from tests.support.device import device, pixels, saved_games, sure_aim
from tests.support.emulator import dealt, emulator
from tests.support.games import OHU, only

WIDE = {"viewport": {"width": 1280, "height": 800}, "has_touch": True}


HEARS_TONES = """
window.tones = [];
const value = Object.getOwnPropertyDescriptor(AudioParam.prototype, "value");
Object.defineProperty(AudioParam.prototype, "value", { set(to) { tones.push(to); value.set.call(this, to); } });
"""  # noqa: E501


HEARS_THE_LIVE_REGION = """() => {
    window.heard = [];
    const said = document.getElementById("said");
    new MutationObserver(() => said.textContent && heard.push(said.textContent)).observe(said, { childList: true });
}"""  # noqa: E501


def events(state_dir, kind):
    return only([*saved_games(state_dir)][-1].record(), kind)


def test_on_a_wide_screen_the_box_stands_beside_the_game_and_its_pixels_take_no_clicks(
    visit, tmp_path
):
    with visit(kind=WIDE, script=HEARS_TONES) as page, device(edition_file=None) as twin:
        presses = (
            lambda: page.click("#button"),
            lambda: page.keyboard.press("Space"),
            lambda: page.tap("#button"),
            lambda: page.click("#tap"),
        )
        for count, push in enumerate(presses, 1):
            with answered(page):
                push()
            twin.tap()
            lit = "".join(f"{byte:08b}" for byte in pixels(twin))
            page.wait_for_function(f"(lit) => ({LIT})() === lit", arg=lit, polling=200)
            assert len(events(tmp_path, "spin")) == count
        assert twin.tones[-1] in page.evaluate("tones")
        glass = page.locator("#oled").bounding_box()
        page.mouse.click(glass["x"] + 20, glass["y"] + glass["height"] - 10)  # on the word Spin
        page.focus("#button")
        page.keyboard.down("Space")
        on_screen(page, "menu")
        page.keyboard.up("Space")
        assert len(events(tmp_path, "spin")) == 4


def test_a_power_and_a_part_of_the_bear_are_touched_and_each_result_is_said_once(visit, tmp_path):
    with visit("--edition", sure_aim(tmp_path), kind=WIDE, moves=True) as page:
        page.evaluate(HEARS_THE_LIVE_REGION)
        choose(page, "fight", "power_3")
        tap(page)
        on_screen(page, "aim")
        page.wait_for_timeout(1500)  # The box's cursor sweeps meanwhile.
        touch(page, "[data-cell=right_flank]")
        tap(page)
        tap(page)
        says(page, "The allies are")
        *heard, verdict = page.evaluate("heard")
    assert heard == [
        "Face Akakabuto.",
        "One bear is enough. Leave the weakness and attack cards in the packet. "
        "The Hit is hidden in here.",
        "Touch a part of the bear. The attack has power 3.",
        "Gin lands on the right flank. It needs power 2. The attack has power 3.",
        "It is a Miss. The attack has power 3. The player on the right strikes for him.",
    ]
    *others, last = (
        f"the {it.replace('_', ' ')}" for it in events(tmp_path, "attack")[0]["points"]
    )
    assert f"Akakabuto strikes {', '.join(others)} and {last}." in verdict


def test_an_owners_names_and_a_typed_one_stay_text(visit, tmp_path):
    name = "<img src=x onerror=alert(1)>"
    lines = (f'{key} = {{name = "{name}", powers = [2, 2]}}' for key in OHU.territories)
    (tmp_path / "e.toml").write_text("\n".join(("[territories]", *lines)))
    with visit("--edition", tmp_path / "e.toml") as page:
        choose(page, "full_game", "players_2")
        page.get_by_label("Name").press_sequentially("<i>Moss</i>")
        choose(page, "person", "greedy")
        page.reload()
        expect(page.locator("#players b").first).to_have_text("<i>Moss</i>")
        expect(page.locator("#board .territory").first).to_contain_text("<img")
        assert [page.locator(each).count() for each in (".pawn", "img", "#players b i")] == [
            2,
            0,
            0,
        ]


def test_cards_are_picked_by_touch_and_a_hand_goes_with_the_server(browser, tmp_path):
    hand = dealt(tmp_path, ("person", "greedy"), "give").scene
    with emulator(tmp_path) as url:
        page = browser.new_page(**PHONE)
        page.goto(url)
        ready(page)
        cards = page.locator(".hand button")
        for at in (1, 2, 3, 0, 4):
            wanted = "true" if at in (0, 4) else "false"
            if cards.nth(at).get_attribute("aria-pressed") != wanted:
                press(page, f".hand button:nth-child({at + 1})")
            expect(cards.nth(at)).to_have_attribute("aria-pressed", wanted)
        touch(page, "#dock [data-option]:visible")
        assert events(tmp_path, "swap")[-1]["gave"] == [hand.cards[0], hand.cards[4]]
        assert page.locator(".open-hand span").count() == 5
    expect(page.locator("#offline")).to_be_visible()
    assert (page.locator(".hand, .small-hand").count(), page.text_content("#said")) == (0, "")
    page.close()


def test_nothing_tells_what_a_card_is_while_it_is_still_face_down(visit, tmp_path):
    with visit("--edition", sure_aim(tmp_path), moves=True) as page:
        choose(page, "fight", "power_3")
        tap(page)
        on_screen(page, "aim")
        touch(page, "[data-cell=head]")
        page.evaluate("""() => new MutationObserver(() => {
            window.meanwhile ??= document.getElementById("side").innerText;
        }).observe(document.body, { attributeFilter: ["data-screen"] })""")
        tap(page)
        assert "Hit or Miss?" in page.evaluate("meanwhile")
        assert not re.search("a Miss|a Hit|Bear strikes", page.evaluate("meanwhile"))
        expect(page.locator("#tap")).to_have_text("Bear strikes")


def test_the_keyboard_alone_plays_a_turn_and_a_challenge(visit, tmp_path):
    dealt(tmp_path, ("person", "greedy"), "move", edition_file=Path("ginga"))
    with visit(kind={"viewport": {"width": 700, "height": 900}}) as page:
        seen = []
        while "round" not in seen:
            seen.append(screen(page))
            with answered(page):
                page.keyboard.press("Enter" if len(seen) % 2 else "Space")
    assert {"move", "card"} <= set(seen)
