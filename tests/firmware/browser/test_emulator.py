"""`emulate`, as a real process, in a real browser."""

import json
import re
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from firmware.mock.demo import begin
from tests.support.browser import (
    LIT,
    PHONE,
    TOUCHES,
    answered,
    choose,
    launched,
    more,
    on_screen,
    open_more,
    press,
    ready,
    says,
    screen,
    tap,
    to_the_game,
    touch,
)
from tests.support.device import SLOW_BUS, device, pixels, play_until, saved_games, sure_aim
from tests.support.emulator import emulator
from tests.support.gallery import bare_page, gallery, show
from tests.support.games import OHU, only

WIDE = {"viewport": {"width": 1280, "height": 800}, "has_touch": True}
HEARS_TONES = """
window.tones = [];
const value = Object.getOwnPropertyDescriptor(AudioParam.prototype, "value");
Object.defineProperty(AudioParam.prototype, "value", { set(to) { tones.push(to); value.set.call(this, to); } });
"""  # noqa: E501
# As on an iPhone, speech is dropped until some has been asked for during a touch.
HEARS_SPEECH = """
window.spoken = [];
let isAllowed = false, stop = () => {};
const FAULTS = { "Not installed": "language-unavailable", Broken: "synthesis-failed" };
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.assign(speechSynthesis, { getVoices: () => VOICES, cancel: () => stop(), speak(it) {
    isAllowed ||= window.event?.type === "click" && window.event.isTrusted;
    if (FAULTS[it.voice?.name]) return it.onerror({ error: FAULTS[it.voice.name] });
    if (!isAllowed || !it.text) return;
    const entry = { text: it.text, voice: it.voice.name, end: "" };
    spoken.push(entry);
    const finish = (end, handle) => {
        clearTimeout(timer);
        stop = () => {};
        entry.end = end;
        handle?.({ error: "interrupted" });
    };
    const timer = setTimeout(finish, (1000 * it.text.length) / 15, "whole", it.onend);
    stop = () => finish("cut", it.onerror);
} });
"""
HEARS_THE_LIVE_REGION = """() => {
    window.heard = [];
    const said = document.getElementById("said");
    new MutationObserver(() => said.textContent && heard.push(said.textContent)).observe(said, { childList: true });
}"""  # noqa: E501


@pytest.fixture(scope="module")
def browser():
    with launched() as browser:
        yield browser


@pytest.fixture
def visit(browser, tmp_path):
    @contextmanager
    def visiting(*flags, kind=PHONE, script=""):
        errors = []
        with emulator(tmp_path, *flags) as url, browser.new_context(**kind) as context:
            page = context.new_page()
            page.on("pageerror", lambda error: errors.append(error))
            page.add_init_script(script)
            page.goto(url)
            ready(page)
            yield page
        assert errors == []

    return visiting


def events(state_dir, kind):
    return only([*saved_games(state_dir)][-1].record(), kind)


def dealt(folder, seats, until, **flags):
    with device(folder, bus=SLOW_BUS, **flags) as rig:
        begin(rig, seats)
        play_until(rig, until)
        return rig.screen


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
            page.wait_for_function(f"(lit) => ({LIT})() === lit", arg=lit)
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
    with visit("--edition", sure_aim(tmp_path), kind=WIDE) as page:
        page.evaluate(HEARS_THE_LIVE_REGION)
        choose(page, "fight", "power_3")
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


@pytest.mark.parametrize(("gap", "drift"), [(150, 10), (300, 30), (400, 30)])
def test_a_double_tap_counts_once(visit, gap, drift):
    with visit() as page:
        choose(page, "full_game", "players_3")
        with answered(page):
            page.evaluate(TOUCHES, ["[data-option=person]", gap, drift, 2])
        says(page, "Player 2")
        with answered(page):
            page.evaluate(TOUCHES, ["[data-option=back]", gap, drift, 2])
        says(page, "Player 1")


@pytest.mark.parametrize("gap", [200, 400])
def test_every_kind_of_control_counts_a_double_tap_once(visit, gap):
    def double_tap(selector):
        page.wait_for_timeout(550)
        page.evaluate(TOUCHES, [selector, gap, 5, 2])
        page.wait_for_timeout(550)
        ready(page)

    with visit() as page:
        double_tap("[data-option=guide]")
        assert screen(page) == "guide"
        double_tap("summary")
        assert page.locator("details[open]").count() == 1
        double_tap("#hold")
        says(page, "Touch the wheel")
        choose(page, "full_game")
        double_tap("[data-option=family]")
        expect(page.locator("[data-option=family] .value")).to_have_text("On")
        open_more(page)
        double_tap("[data-option=show_box]")
        expect(page.locator("#oled")).to_be_visible()


def test_the_page_tells_of_each_touch_and_key_that_comes_while_the_gate_is_closed(browser):
    page = bare_page(browser, (360, 640), has_touch=True)
    show(page, next(it for it in gallery("en") if it["screen"]["id"] == "pass_the_box"))
    button = page.locator("#tap").bounding_box()
    page.evaluate("hear({ gate: { number: 2, seconds: 1000 } })")
    page.touchscreen.tap(button["x"] + 20, button["y"] + 20)
    page.keyboard.press("Enter")
    assert page.evaluate("sent.map((it) => it.do).filter((it) => it !== 'box')") == ["early"] * 2
    page.close()


def test_taps_that_are_slower_than_a_double_tap_each_count(visit):
    with visit() as page:
        more(page, "rules")
        page.evaluate(TOUCHES, ["[data-option=players]", 550, 0, 3])
        expect(page.locator("[data-option=players] .value")).to_have_text("4")


def test_a_double_tap_on_a_names_field_wipes_nothing_and_typing_ends_with_done(visit):
    with visit() as page:
        more(page, "names", "seat_1")
        field = page.get_by_label("Name")
        field.fill("Aino")
        page.evaluate(TOUCHES, [".field input", 200, 35, 2])
        expect(field).to_be_focused()
        for key in ("Escape", "Enter"):  # An input method is composing.
            field.dispatch_event("keydown", {"key": key, "isComposing": True, "bubbles": True})
        page.wait_for_timeout(600)
        assert (screen(page), field.input_value()) == ("name", "Aino")
        with answered(page):
            field.press("Enter")
        expect(page.locator("[data-option=seat_1]")).to_contain_text("Aino")


# Chromium's Back skips a page's entries once it has pushed one with no touch since the last Back.
SKIPS_HISTORY = """
let hasTouch = false;
for (const type of ["pointerup", "keydown"]) {
    addEventListener(type, (it) => (hasTouch ||= it.isTrusted && it.key !== "Escape"), true);
}
addEventListener("popstate", () => (hasTouch = false));
const { pushState } = History.prototype;
History.prototype.pushState = function (...given) {
    window.isSkipped ||= !hasTouch;
    pushState.apply(this, given);
};"""


def test_back_and_escape_close_one_thing_each_and_stay_on_the_page(visit):
    with visit(script=SKIPS_HISTORY) as page:
        for close in (
            lambda: page.evaluate("history.back()"),
            lambda: page.keyboard.press("Escape"),
        ) * 2:
            more(page, "help", "tie", "guide")
            for closed_to in ("help_topic", "help", "spinner"):
                page.wait_for_function("() => history.state")
                close()
                on_screen(page, closed_to)
            page.wait_for_function("() => !history.state")
        assert not page.evaluate("window.isSkipped")
        tap(page)
        says(page, "Move")


def test_nothing_tells_what_a_card_is_while_it_is_still_face_down(visit, tmp_path):
    with visit("--edition", sure_aim(tmp_path)) as page:
        choose(page, "fight", "power_3")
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


def with_voices(*voices):
    fields = ("name", "lang", "default")
    listed = [
        dict(zip(fields, it, strict=True), localService=True, voiceURI=it[0]) for it in voices
    ]
    return HEARS_SPEECH.replace("VOICES", json.dumps(listed))


def switch_reading_on(page):
    open_more(page)
    press(page, "[role=switch][data-option=read_aloud]")
    to_the_game(page)


def test_the_story_is_read_aloud_once_asked_and_never_a_secret(visit, tmp_path):
    dealt(tmp_path, ("person", "person"), "pass_the_box")
    with visit(script=with_voices(("Daniel", "en-GB", True))) as page:
        assert page.evaluate("spoken") == []
        switch_reading_on(page)
        while screen(page) != "round":
            touch(page, ".hand button" if screen(page) in ("card", "give") else "#tap")
        says(page, "shows a")
        spoken = [each["text"].split()[0] for each in page.evaluate("spoken")]
    assert spoken == ["The", "Pass", "Pass", "Only"]


@pytest.mark.parametrize(
    "voices",
    [
        [("Someone", "en-US", False), ("Right", "en-AU", True)],
        [("Bubbles", "en-US", True), ("Zarvox", "en-US", True), ("Right", "en-US", True)],
        [("Satu", "fi-FI", True), ("Right", "en_US", False)],
        [("Not installed", "en-GB", True), ("Right", "en-US", False)],
        [("Broken", "eng-GB-f000", True), ("Right", "eng-US-f000", False)],
    ],
    ids=["the default", "Safari's jokes", "another language", "Android", "Firefox on Android"],
)
def test_it_reads_in_a_real_voice_of_the_games_language_also_after_a_reload(visit, voices):
    with visit(script=with_voices(*voices)) as page:
        switch_reading_on(page)
        for _visit in range(2):
            tap(page)
            page.wait_for_function("() => spoken.some((it) => /Move|Draw/.test(it.text))")
            assert {each["voice"] for each in page.evaluate("spoken")} == {"Right"}
            page.reload()


def test_it_says_when_there_is_no_voice_for_the_games_language(visit):
    with visit("--lang", "fi", script=with_voices(("Filipino", "fil-PH", True))) as page:
        expect(page.locator("#no-voice")).to_be_hidden()
        switch_reading_on(page)
        expect(page.locator("#no-voice")).to_be_visible()


def test_untouched_a_slow_voice_finishes_each_sentence_of_a_bots_turn(visit, tmp_path):
    dealt(tmp_path, ("greedy", "greedy"), "told")
    with visit(script=with_voices(("Daniel", "en-GB", True))) as page:
        switch_reading_on(page)
        page.wait_for_function("() => spoken.length > 3", timeout=90_000)
        assert [it["end"] for it in page.evaluate("spoken")[1:3]] == ["whole"] * 2
