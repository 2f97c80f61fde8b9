"""Chromium, and reading the page in it."""

from contextlib import closing, contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.tools import tool

# Each new window would load two hidden pages for its address bar, at a second of CPU time. This
# list replaces Playwright's own, so it repeats the features of that one which touch these tests.
_FEATURES = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,HttpsUpgrades,PaintHolding,OptimizationHints"
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    f"--disable-features={_FEATURES}",
]
LIT = """() => {
    const data = document.getElementById("oled").getContext("2d").getImageData(0, 0, 128, 64).data;
    return [...data].filter((_, at) => at % 4 === 3).map((alpha) => (alpha ? 1 : 0)).join("");
}"""
TAKES_A_TOUCH = """() => !document.querySelector("#splash:not([hidden])") && Boolean(
    document.querySelector("[data-gesture]:enabled, [data-option]:enabled, [data-cell]:enabled"))"""
WATCH_FOR_A_SCREEN = """() => {
    window.hasMovedOn = false;
    const watcher = new MutationObserver(() => (window.hasMovedOn = true));
    watcher.observe(document.getElementById("panel"), { childList: true, subtree: true });
    watcher.observe(document.body, { attributeFilter: ["data-screen"] });
}"""
# The page notes the time itself, since a touch may reload it before it can be told.
WAIT_OUT_A_DOUBLE_TAP = """async () => {
    await new Promise((done) => setTimeout(done, (window.touchedAt ?? 0) + 520 - performance.now()));
    const note = () => (window.touchedAt = performance.now());
    addEventListener("pointerup", note, { capture: true, once: true });
}"""  # noqa: E501
FIRST_WAY = """async () => {
    const { known } = await import(new URL("known.js", document.baseURI));
    const place = known.screen.id === "give" ? "main" : "scene";
    const option = known.screen.options.find((it) => it.place === place);
    const cell = document.querySelector("[data-cell]");
    if (option) return [`choose ${option.id}`, `[data-option="${option.id}"]`];
    return ["tap", cell ? `[data-cell=${cell.dataset.cell}]` : "[data-gesture=tap]"];
}"""
# The touches carry their own times, so a busy machine cannot stretch the gaps between them.
TOUCHES = """async ([selector, gap, drift, count]) => {
    document.querySelector(selector).scrollIntoView({ block: "center" });
    const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
    const began = performance.now();
    for (let n = 0; n < count; n++) {
        await new Promise((done) => setTimeout(done, began + n * gap - performance.now()));
        const at = { clientX: x + width / 2, clientY: y + height / 2 + n * drift, bubbles: true };
        const target = document.elementFromPoint(at.clientX, at.clientY);
        const down = new PointerEvent("pointerdown", at);
        Object.defineProperty(down, "timeStamp", { value: began + n * gap });
        target.dispatchEvent(down);
        const more = { ...at, detail: 1, cancelable: true };
        if (target.dispatchEvent(new MouseEvent("mousedown", more))) target.focus();
        target.dispatchEvent(new MouseEvent("click", more));
    }
}"""
PHONE = {
    "viewport": {"width": 360, "height": 640},
    "is_mobile": True,
    "has_touch": True,
    "locale": "en-GB",
}
expect.set_options(timeout=60_000)


def chromium_path():
    return tool("chromium", "chromium-browser", "google-chrome")


@contextmanager
def launched(*flags):
    path = chromium_path()
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=path, args=[*FLAGS, *flags])) as browser,
    ):
        yield browser


def on_screen(page, screen):
    expect(page.locator("body")).to_have_attribute("data-screen", screen)


def says(page, text):
    expect(page.locator("#said")).to_contain_text(text)


def screen(page):
    return page.get_attribute("body", "data-screen")


def ready(page):
    page.wait_for_function(TAKES_A_TOUCH, timeout=120_000, polling=20)


@contextmanager
def answered(page):
    """Waits until the page has been told of another screen, and takes a touch again."""
    ready(page)
    page.evaluate(WATCH_FOR_A_SCREEN)
    yield
    page.wait_for_function("() => window.hasMovedOn", timeout=120_000, polling=20)
    ready(page)


def press(page, selector):
    """Touches a control, late enough that it is not the second half of a double tap."""
    ready(page)
    page.evaluate(WAIT_OUT_A_DOUBLE_TAP)
    page.locator(selector).first.tap()


def touch(page, selector):
    with answered(page):
        press(page, selector)


def tap(page):
    touch(page, "[data-gesture=tap]")


def hold(page):
    touch(page, "[data-gesture=hold]")


def choose(page, *options):
    for option in options:
        touch(page, f"[data-option={option}]")


def more(page, *options):
    hold(page)
    choose(page, "more", *options)


def to_the_game(page):
    while page.locator(".in-sheet").count():
        with answered(page):
            page.keyboard.press("Escape")


def open_more(page, *options):
    """Opens More… from any screen."""
    to_the_game(page)
    if screen(page) in ("victory", "defeat"):
        tap(page)
    touch(page, "#bar #hold, [data-option=menu]")
    choose(page, "more", *options)


def first_way(page):
    """The line for `drive` of someone who takes what is offered first, and the control for it."""
    return page.evaluate(FIRST_WAY)


def glass(page):
    """The screen's pixels, as the bytes of a 1-bit image."""
    return int(page.evaluate(LIT), 2).to_bytes(1024)
