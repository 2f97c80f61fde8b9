"""Touches that come too soon."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    TOUCHES,
    answered,
    choose,
    more,
    open_more,
    ready,
    says,
    screen,
)
from tests.support.gallery import bare_page, gallery, show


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
