"""Working the device through its pin, and reading its pixels."""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from PIL import ImageChops

from companion.rules.pieces import CELLS
from firmware.box import resumed
from firmware.drawing.bear import cell_rect
from firmware.drawing.bitmap import Rect
from firmware.drawing.font import BODY, BOLD, SMALL
from firmware.drawing.sprites import art
from firmware.mock.demo import as_image, open_more
from firmware.mock.rig import switched_on
from firmware.saves import copy
from firmware.start.startup import Flags

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "fixtures"
COMMAND = (sys.executable, "-m", "firmware")
SLOW_BUS = 4000  # hertz: few frames, for tests of many presses


@contextmanager
def device(state_dir=None, *, bus=None, seed=1, **flags):
    """With no edition and no boot folder it plays Ohu, whose board is the plainest."""
    if "boot_dir" not in flags:
        flags.setdefault("edition_file", Path("ohu"))
    with switched_on(Flags(state_dir, seed=seed, **flags), bus) as rig:
        rig.settle()
        yield rig


def config(tmp_path, text):
    (tmp_path / "config.toml").write_text(text)
    return tmp_path / "config.toml"


def akakabuto(*arguments, stdin="", **more):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(
        command, input=stdin, capture_output=True, encoding="utf-8", cwd=ROOT, timeout=300, **more
    )


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def finds(image, bitmap, reverse=True):
    """Whether the picture is anywhere in the image, lit or in reverse."""
    picture = as_image(bitmap)
    picture = picture.crop(picture.getbbox()).convert("L")
    haystack = image.convert("L").tobytes()
    for wanted in (picture.tobytes(), ImageChops.invert(picture).tobytes())[: 1 + reverse]:
        rows = [wanted[at : at + picture.width] for at in range(0, len(wanted), picture.width)]
        at = -1
        while (at := haystack.find(rows[0], at + 1)) >= 0:
            if all(haystack.startswith(row, at + n * image.width) for n, row in enumerate(rows)):
                return True
    return False


def shows(rig, text):
    """Whether the bytes that reached the panel spell this."""
    return any(finds(rig.panel.image(), font.render(text)) for font in (BOLD, BODY, SMALL))


def shows_face(rig, face):
    if face == "star":
        return finds(rig.panel.image(), art("shooting_star"))
    return finds(rig.panel.image(), art("digits").crop(Rect(28 * face, 0, 28, 43)))


def cells_with(rig, name):
    """The grid's cells in which a piece of art is on the glass."""
    image, picture = rig.panel.image(), art(name)
    picture = picture.mirrored() if name == "gin" else picture
    boxes = {cell: cell_rect(cell).corners for cell in CELLS}
    return {
        c for c, (x, y, r, b) in boxes.items() if finds(image.crop((x, y, r + 1, b + 1)), picture)
    }


def pixels(rig):
    return rig.panel.image().tobytes()


def drawn(rig):
    """The frame that the device means the panel to show."""
    return as_image(rig.device.canvas.pixels)


def hertz(tune):
    return [note.hertz for note in tune]


def record(rig):
    return rig.device.box.sitting.record()


def saved_games(folder):
    return map(resumed, copy.saved_games(folder))


def more(rig, *path):
    open_more(rig)
    rig.choose(*path)


def undo(rig, steps=1):
    more(rig, "undo", *["undo"] * steps, "back")


def sure_aim(tmp_path):
    """An edition in which Gin lands where he is aimed."""
    (tmp_path / "sure.toml").write_text("akakabuto.accuracy = 1")
    return tmp_path / "sure.toml"


def aim_at(rig, name):
    for _ in range(100):
        if name in rig.text:
            return
        rig.wait(0.1)
    raise AssertionError(f"the cursor never reached {name}")


def drop(rig, power="power_3"):
    rig.hold()
    rig.choose(power)
    rig.tap()


def win(rig):
    """Drop at power 3 until the Hit is turned."""
    while True:
        drop(rig)
        rig.tap()
        if rig.screen.id == "victory":
            return
        rig.tap()


def carry_on(rig):
    """A gesture of someone who takes whatever is offered first, and opens the menu to fight."""
    if "power_3" in rig.screen.options:
        rig.choose("power_3")
    elif rig.screen.options:
        rig.hold()
    else:
        rig.tap()


def play_until(rig, *screens):
    for _ in range(3000):
        if rig.screen.id in screens:
            return
        carry_on(rig)
    raise AssertionError(f"never reached {screens}")
