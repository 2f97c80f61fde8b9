"""Draws the pictures of "A first evening" in playing.md. `make pictures` runs this."""

from pathlib import Path

from firmware.mock.demo import glowing
from firmware.mock.rig import switched_on
from firmware.start.startup import Flags

FOLDER = Path(__file__).with_name("first-evening")
SEED = 2

FOLDER.mkdir(exist_ok=True)
with switched_on(Flags(seed=SEED)) as rig:

    def picture(name, screen_id):
        assert rig.screen.id == screen_id, f"{name}: {rig.screen.id}; try another SEED"
        glowing(rig.panel.image(), 2).save(FOLDER / f"{name}.png", optimize=True)

    rig.settle()
    picture("title", "spinner")
    rig.tap()
    picture("spin", "spinner")
    rig.hold()
    rig.tap()
    rig.tap()
    picture("power", "menu")
    rig.hold()
    picture("aim", "aim")
    for name, screen_id in (("landed", "landed"), ("miss", "miss"), ("attack", "verdict")):
        rig.tap()
        picture(name, screen_id)
    while rig.screen.id != "victory":
        if rig.screen.id in ("verdict", "menu"):
            rig.hold()
        else:
            rig.tap()
    picture("victory", "victory")
