"""Chromium, and reading the page in it."""

from contextlib import closing, contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.tools import tool

FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
LIT = """() => {
    const data = document.getElementById("oled").getContext("2d").getImageData(0, 0, 128, 64).data;
    return [...data].filter((_, at) => at % 4 === 3).map((alpha) => (alpha ? 1 : 0)).join("");
}"""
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


def choice(page, label):
    return page.locator("#choices").get_by_text(label, exact=True)


def glass(page):
    """The screen's pixels, as the bytes of a 1-bit image."""
    return int(page.evaluate(LIT), 2).to_bytes(1024)
