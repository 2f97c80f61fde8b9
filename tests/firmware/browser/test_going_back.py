"""The browser's Back, and Escape."""

from tests.support.browser import (
    choose,
    more,
    on_screen,
    says,
    screen,
    tap,
)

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


def test_the_browsers_back_leaves_the_aim_as_the_pages_own_does(visit):
    with visit() as page:
        choose(page, "fight", "power_3")
        tap(page)
        on_screen(page, "aim")
        page.wait_for_function("() => history.state")
        page.evaluate("history.back()")
        page.wait_for_function("() => document.body.dataset.screen !== 'aim'")
        assert screen(page) in ("spinner", "menu")
