"""Photographs the emulator and the site in a game of Ginga. `make pictures` runs this."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from firmware.mock.demo import begin
from tests.support.browser import launched, says
from tests.support.device import SLOW_BUS, carry_on, device, play_until
from tests.support.emulator import emulator
from tests.support.site import PHONE, SAVE, hosted, stored, tap, visit

DOCS = Path(__file__).parent

with TemporaryDirectory() as saves, launched() as browser, hosted() as host:
    with device(Path(saves), bus=SLOW_BUS, edition_file=Path("ginga")) as rig:
        rig.tap()
    a_spin = Path(saves, SAVE).read_bytes()
    with device(Path(saves), bus=SLOW_BUS, edition_file=Path("ginga")) as rig:
        begin(rig, ("person", "greedy", "greedy", "greedy"))
        for _move in range(9):
            carry_on(rig)
            play_until(rig, "move")
    phones = Image.new("RGB", (1480, 1280), "white")
    for place, save in enumerate((a_spin, Path(saves, SAVE).read_bytes())):
        phone = browser.new_context(**PHONE)
        stored(phone, host.url, {SAVE: save})
        page = visit(phone, host.url)
        if save is a_spin:
            tap(page)
        phones.paste(Image.open(BytesIO(page.screenshot())), (760 * place, 0))
    phones.save(DOCS / "phone.png", optimize=True)
    with emulator(saves, "--edition", "ginga") as url:
        page = browser.new_page(viewport={"width": 1280, "height": 812})
        page.goto(url)
        says(page, "Choose")
        page.screenshot(path=DOCS / "emulator.png")
