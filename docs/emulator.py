"""Photographs the emulator in the middle of a game of Ginga. `make pictures` runs this."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from firmware.mock.demo import begin
from tests.support.device import SLOW_BUS, carry_on, device, play_until
from tests.support.emulator import emulator

with TemporaryDirectory() as saves, sync_playwright() as playwright:
    with device(Path(saves), bus=SLOW_BUS, edition_file=Path("ginga")) as rig:
        begin(rig, ("person", "greedy", "greedy", "greedy"))
        for _move in range(9):
            carry_on(rig)
            play_until(rig, "move")
    with emulator(saves, "--edition", "ginga") as url:
        flags = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        page = browser.new_page(viewport={"width": 1280, "height": 812})
        page.goto(url)
        expect(page.locator("#said")).to_contain_text("Choose")
        page.screenshot(path=Path(__file__).with_suffix(".png"))
