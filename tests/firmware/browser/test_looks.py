"""Every kind of screen on the page: anyone can use it."""

from copy import deepcopy
from io import BytesIO

import pytest
from PIL import Image

from companion import load_edition
from firmware.page.pictures import board
from firmware.site.npm import package
from tests.support.device import FIXTURES
from tests.support.gallery import SIZES, bare_page, faults_in, first, gallery, show
from tests.support.tools import not_on_windows, tool

SCROLLS = """() => [...document.querySelectorAll("main, #side, #pan, .choice")]
    .filter((it) => it.scrollHeight > it.clientHeight + 1).map((it) => it.outerHTML.slice(0, 60))"""


AXE = """async () => {
    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const { violations } = await axe.run({ runOnly: tags, resultTypes: ["violations"] });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 80)}`);
}"""


@pytest.mark.parametrize(("size", "language"), [("phone", "en"), ("phone", "fi"), ("tablet", "fi")])
def test_nothing_scrolls_in_play(browser, size, language):
    in_play = [news for news in gallery(language) if not news["screen"]["is_sheet"]]
    page = bare_page(browser, SIZES[size])
    assert faults_in(page, in_play, lambda _news: page.evaluate(SCROLLS)) == {}


@pytest.mark.parametrize("size", [(360, 640), (180, 320)])
def test_every_card_can_be_read_in_a_browser_that_forces_dark_colours(browser, size):
    page = bare_page(browser, size, color_scheme="light", device_scale_factor=3)
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    light = [{"name": "prefers-color-scheme", "value": "light"}]
    session.send("Emulation.setEmulatedMedia", {"features": light})
    news = deepcopy(first("challenge", gallery("en")))
    next(it for it in news["screen"]["options"] if it["seat"] is not None)["cards"] = [
        1,
        2,
        3,
        4,
        5,
    ]
    show(page, news)
    for number in range(1, 6):
        card = page.get_by_role("img", name=str(number), exact=True).first
        picture = Image.open(BytesIO(card.screenshot())).convert("L")
        wide, high = picture.size
        darkest, lightest = picture.crop(
            (0.3 * wide, 0.3 * high, 0.7 * wide, 0.5 * high)
        ).getextrema()
        assert lightest - darkest > 110


@not_on_windows
def test_axe_finds_nothing_on_any_kind_of_screen(browser):
    tool("npm")
    page = bare_page(browser, SIZES["phone"])
    # The drawings are hidden from a screen reader, and axe would go through them at each screen.
    page.evaluate("document.querySelector('#drawings[aria-hidden=true]').remove()")
    page.add_script_tag(content=(package("axe-core") / "axe.min.js").read_text("utf-8"))
    assert faults_in(page, gallery("en"), lambda _news: page.evaluate(AXE)) == {}


@pytest.mark.parametrize("size", [SIZES["phone"], SIZES["side"], (1024, 730)])
def test_the_cards_to_give_stay_on_one_line_of_their_button(browser, size):
    page, news = bare_page(browser, size), deepcopy(first("give", gallery("fi")))
    next(it for it in news["screen"]["options"] if it["place"] == "main")["label"] = "Anna 1 1 1"
    show(page, news)
    assert page.get_by_text("Anna 1 1 1").bounding_box()["height"] < 30


def test_a_touch_beside_the_rings_picks_the_nearest_square_that_is_offered(browser):
    page, news = bare_page(browser, SIZES["phone"], has_touch=True), first("move", gallery("en"))
    show(page, news)
    middle = page.locator("#pan").bounding_box()
    for option in [each["id"] for each in news["screen"]["options"] if each["square"]]:
        ring = page.locator(f"[data-option={option}]").bounding_box()
        x, y = ring["x"] + ring["width"] / 2, ring["y"] + ring["height"] / 2
        towards_the_middle = 1 if y < middle["y"] + middle["height"] / 2 else -1
        page.touchscreen.tap(x, y + towards_the_middle * (ring["height"] / 2 + 10))
        page.wait_for_function("(id) => sent.at(-1).value === id", arg=option)
        page.wait_for_timeout(550)


def test_a_board_too_large_to_fit_pans_to_what_is_offered(browser):
    large = board(load_edition(FIXTURES / "slow/largest.toml"), "en")
    news, far = deepcopy(first("move", gallery("en"))), large["squares"][-1]["id"]
    news["board"] = large
    news["screen"]["options"] = [
        next(it for it in news["screen"]["options"] if it["square"]) | {"square": far}
    ]
    for player in news["standing"]["players"]:
        player["road"] = ["pass"]
    page = bare_page(browser, SIZES["phone"])
    show(page, news)
    ring, pan = (page.locator(each).bounding_box() for each in ("#reach button", "#pan"))
    assert page.locator("#land").bounding_box()["width"] > pan["width"]
    assert pan["x"] <= ring["x"] <= pan["x"] + pan["width"] - ring["width"]
    assert pan["y"] <= ring["y"] <= pan["y"] + pan["height"] - ring["height"]


@pytest.mark.parametrize("count", [2, 7, 100])
def test_the_wheel_stops_with_its_result_under_the_pointer_and_large_in_its_hub(browser, count):
    news = deepcopy(first("spin", gallery("en")))
    news["pieces"]["faces"] = [(1 + n % 20, f"#0000{1 + n % 20:02}") for n in range(count)]
    news["screen"]["scene"]["face"] = 2
    page = bare_page(browser, SIZES["phone"])
    show(page, news)
    under_the_pointer = """() => {
        const { x, y, width, height } = document.querySelector(".wheel").getBoundingClientRect();
        const there = document.elementsFromPoint(x + width / 2, y + height / 4);
        return there.find((it) => it.tagName === "path").getAttribute("fill");
    }"""
    assert page.evaluate(under_the_pointer) == "#000002"
    assert page.text_content(".result") == "2"
    assert (
        page.evaluate("parseFloat(getComputedStyle(document.querySelector('.result')).fontSize)")
        > 80
    )


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_things_move_unless_the_player_has_asked_that_they_should_not(browser, motion, moves):
    page = bare_page(browser, SIZES["phone"], reduced_motion=motion)
    for screen_id in ("spin", "landed", "miss", "verdict", "round"):
        news = deepcopy(first(screen_id, gallery("en")))
        news["screen"]["motion"] = 100
        show(page, news)
        assert bool(page.evaluate("document.getAnimations().length")) == moves
        assert page.text_content("#said") == ("" if moves else news["screen"]["said"])
