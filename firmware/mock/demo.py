"""`demo`: a whole game, played by pressing the mock button."""

from collections.abc import Callable
from itertools import pairwise
from typing import BinaryIO, NamedTuple

from PIL import Image

from companion.errors import AkakabutoError
from companion.sitting.setup import PERSON
from firmware.drawing.bitmap import Bitmap
from firmware.drawing.canvas import HEIGHT, WIDTH
from firmware.mock.rig import Rig

ENDINGS = ("victory", "defeat")
OLED_COLOURS = (6, 10, 18, 214, 236, 255)
_MOST_PRESSES = 20_000
_LOOK = 0.7  # seconds spent on a screen before the next press


def open_more(rig: Rig) -> None:
    """Press through to the More… menu, from any screen."""
    while rig.screen.id != "more":
        way = next((o for o in ("more", "menu", "back", "no") if o in rig.screen.options), None)
        if way:
            rig.choose(way)
        elif rig.screen.hold and rig.screen.id not in ENDINGS:
            rig.hold()
        else:
            rig.tap()


def begin(rig: Rig, seats: tuple[str, ...]) -> None:
    """Start a full game, or with no seats a game in table mode."""
    rig.settle()
    box = rig.device.box
    if seats or not box.sitting.untouched:
        open_more(rig)
        table_mode = "table_mode" if "table_mode" in rig.screen.options else "new_game"
        if seats:
            rig.choose("full_game", f"players_{len(seats)}", *seats)
        else:
            rig.choose(table_mode)
        if rig.screen.id == "open_hands":
            rig.hold()  # This takes the answer that is offered first.
        if rig.screen.id == "new_game":
            rig.choose("yes")


def play(rig: Rig, players: int | None, narrate: Callable[[str], object]) -> None:
    """One person takes the first choice offered, against bots. With no players, in table mode."""
    if not players and rig.device.box.settings["drop_only"]:
        raise AkakabutoError("--table needs Drop only to be off in this state directory")
    last: object = None

    def watch() -> None:
        nonlocal last
        screen = rig.screen
        seen = (screen.id, None if screen.id == "aim" else screen.scene)
        if seen != last and not rig.device.animating and rig.device.drawn:
            last = seen
            text = rig.text
            chosen = rig.device.canvas.chosen
            lines = text if chosen is None else [text[0], f"> {text[chosen]}"]
            narrate(f"{screen.id:<12} {' | '.join(lines)}")

    rig.watchers.append(watch)
    begin(rig, (PERSON, *["greedy"] * (players - 1)) if players else ())
    for presses in range(_MOST_PRESSES):
        rig.wait(_LOOK)
        rig.settle()
        if rig.screen.id in ENDINGS:
            rig.wait(2)
            return
        to_fight = not players and presses >= 3 and rig.screen.id in ("spinner", "verdict")
        if "power_3" in rig.screen.options:
            rig.choose("power_3")
        elif rig.screen.options or to_fight:
            rig.hold()
        else:
            rig.tap()
    raise AkakabutoError(f"the game had not ended after {_MOST_PRESSES:,} presses")


class _Shot(NamedTuple):
    at: float
    pixels: bytes


class GifRecorder:
    """Every picture that reaches the screen, with its time."""

    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._shots: list[_Shot] = []
        rig.watchers.append(self._capture)

    def _capture(self) -> None:
        pixels = self._rig.panel.image().tobytes()
        # Browsers play a frame of under 20 ms far too slowly.
        if self._shots and self._rig.now < self._shots[-1].at + 0.03:
            self._shots[-1] = _Shot(self._shots[-1].at, pixels)
        elif not self._shots or pixels != self._shots[-1].pixels:
            self._shots.append(_Shot(self._rig.now, pixels))

    def save(self, stream: BinaryIO, scale: int) -> None:
        spans = pairwise([*self._shots, (self._rig.now, b"")])
        kept = [(pixels, round(100 * end) - round(100 * at)) for (at, pixels), (end, _) in spans]
        frames = (
            glowing(Image.frombytes("1", (WIDTH, HEIGHT), pixels), scale) for pixels, _ in kept
        )
        lengths = [10 * length for _, length in kept]
        next(frames).save(
            stream, "GIF", save_all=True, append_images=frames, duration=lengths, loop=0
        )


def as_image(bitmap: Bitmap) -> Image.Image:
    return Image.frombytes("1", (bitmap.width, bitmap.height), bitmap.rows())


def glowing(image: Image.Image, scale: int) -> Image.Image:
    """Enlarge a picture, in an OLED's colours and with a little dark glass around it."""
    glass = Image.new("P", (image.width + 8, image.height + 8))
    glass.putpalette(OLED_COLOURS)
    glass.paste(1, (4, 4), image)
    return glass.resize((glass.width * scale, glass.height * scale), Image.Resampling.NEAREST)
