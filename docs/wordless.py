"""Draws a Family game and a table evening with every word left out. `make pictures` runs this.

Printed at its own resolution, each screen has the size of a 2.42 inch module's.
"""

from math import ceil
from pathlib import Path
from unittest.mock import patch

from PIL import Image

from firmware.drawing import fight
from firmware.drawing.canvas import WIDTH, Canvas
from firmware.mock.demo import ENDINGS, glowing
from tests.support.device import carry_on, device, more

COLUMNS, SCALE, GAP = 7, 2, 6
DOTS_PER_INCH = SCALE * WIDTH / 55 * 25.4  # The picture is 55 mm wide.
with_words = Canvas.label


def only_numbers(canvas, words, *place, **how):
    if isinstance(words, str) and not any(map(str.isalpha, words)):
        with_words(canvas, words, *place, **how)


def film(rig, play):
    """Returns each screen as it stands still, but only the first place of a sweeping cursor."""
    shots, seen = [], []

    def watch():
        screen = rig.screen
        is_still = (
            rig.device.drawn and not rig.device.animating and not rig.device.gestures.down_since
        )
        what = screen.id if screen.id == "aim" else screen.scene
        if is_still and (rig.device.ready or not screen.tap) and [what] != seen[-1:]:
            seen.append(what)
            shots.append(glowing(rig.panel.image(), SCALE))

    rig.watchers.append(watch)
    rig.wait(0)
    for press in range(1000):
        if rig.screen.id in ENDINGS:
            return shots
        play(rig, press)
    raise AssertionError("the game did not end")


def save(shots, name):
    wide, high = (length + GAP for length in shots[0].size)
    sheet = Image.new(
        "RGB", (COLUMNS * wide + GAP, ceil(len(shots) / COLUMNS) * high + GAP), "white"
    )
    for index, shot in enumerate(shots):
        sheet.paste(shot, (GAP + index % COLUMNS * wide, GAP + index // COLUMNS * high))
    sheet.quantize(4).save(Path(__file__).with_name(name), dpi=(DOTS_PER_INCH,) * 2, optimize=True)


def an_evening(rig, press):
    if press > 5 and rig.screen.id in ("spinner", "verdict") and "Go on" not in rig.text:
        rig.hold()
    else:
        carry_on(rig)


no_result = patch.object(fight, "legible", lambda _words: " ")
with patch.object(Canvas, "label", only_numbers), no_result:
    with device(edition_file=None, seed=3) as rig:
        more(rig, "full_game", "family", "players_2", "person", "person", "yes")
        save(film(rig, lambda rig, _press: carry_on(rig)), "wordless-family.png")
    with device(edition_file=None, seed=19) as rig:
        rig.hold()
        rig.choose("players", "players_3")
        save(film(rig, an_evening), "wordless-table.png")
