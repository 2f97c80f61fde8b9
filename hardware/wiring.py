"""Draws the wiring as the eye sees it, from the firmware's default pins. It prints an SVG."""

from typing import NamedTuple

from firmware.wiring import HEADER_PINS, Config

Point = tuple[float, float]
_PITCH = 26
_PIN_1 = (178.0, 456.0)
_BLACK = "#23262b"
_GOLD = "#e7bd52"
_INK = "#23262b"
_WARNING = "#ffd23f"
_RED = "#dd3b2f"
FIVE_VOLTS = (2, 4)


class Lead(NamedTuple):
    part: str
    end: str  # as it is marked on the part
    pin: int  # on the header
    colour: str
    to: Point
    turn: float  # the height at which it runs sideways
    beside: float | None = None  # where it rises beside the screen, whose pins point sideways


def wires(config: Config) -> list[Lead]:
    return [
        Lead("Screen", "GND", 6, _BLACK, (92, 178), 256, 62),
        Lead("Screen", "VCC", 1, _RED, (92, 154), 316, 46),
        Lead("Screen", "SCL", 5, "#e9b400", (92, 130), 276, 30),
        Lead("Screen", "SDA", 3, "#2374d8", (92, 106), 296, 14),
        Lead("Button", "", 9, _BLACK, (468, 232), 290),
        Lead("Button", "", HEADER_PINS[config.button], "#2fa84f", (508, 232), 312),
        Lead("Piezo", "+", HEADER_PINS[config.buzzer], "#f07d18", (690, 182), 334),
        Lead("Piezo", "–", 14, _BLACK, (746, 182), 356),
    ]


def place_of(pin: int) -> Point:
    """Return a pin's place, seen from above with the card at the left."""
    column, row = divmod(pin - 1, 2)
    return _PIN_1[0] + column * _PITCH, _PIN_1[1] - row * _PITCH


def _box(x: float, y: float, width: float, height: float, fill: str, corner: float = 3) -> str:
    size = f'width="{width}" height="{height}" rx="{corner}"'
    return f'<rect x="{x}" y="{y}" {size} fill="{fill}"/>'


def _disc(at: Point, radius: float, fill: str) -> str:
    return f'<circle cx="{at[0]}" cy="{at[1]}" r="{radius}" fill="{fill}"/>'


def _text(at: Point, words: object, size: int = 15, fill: str = _INK, more: str = "") -> str:
    return f'<text x="{at[0]}" y="{at[1]}" font-size="{size}" fill="{fill}" {more}>{words}</text>'


def _board() -> list[str]:
    shapes = [_box(90, 406, 670, 250, "#237a45", 26), _box(163, 415, 524, 56, "#15171a")]
    for corner in ((124, 442), (726, 442), (124, 622), (726, 622)):
        shapes += [_disc(corner, 21, _GOLD), _disc(corner, 12, "white")]
    shapes += [_disc(place_of(pin), 5, _GOLD) for pin in range(1, 41)]
    shapes += [_box(62, 490, 60, 84, _BLACK), _box(104, 482, 100, 100, "#c3c8cd")]
    shapes += [_box(300, 500, 110, 100, _BLACK), _box(170, 612, 110, 52, "#c3c8cd")]
    shapes += [_box(x, 622, 76, 42, "#c3c8cd") for x in (480, 610)]
    shapes += [_text((154, 538), "SD card"), _text((648, 684), "Power")]
    shapes += [_text((570, 540), "Raspberry Pi Zero 2 W", 20, "white")]
    shapes += [_text((570, 564), "Every Pi has the same 40 pins.", 14, "white")]
    return [*shapes, _text((672, 488), "39", 13, "white"), _text((672, 399), "40", 13)]


def _parts() -> list[str]:
    screen = [_box(84, 52, 312, 180, "#1f4f9c", 8), _box(146, 62, 224, 160, "#9aa0a6")]
    screen += [_box(151, 67, 214, 150, "#07090d"), _text((258, 138), "AKAKABUTO", 26, "#dff3ff")]
    screen += [_disc((x, y), 6, "white") for x in (96, 384) for y in (64, 220)]
    screen += [_text((240, 36), "2.42 inch screen, from the front", 19)]
    button = [_box(x - 6, 190, 12, 42, "#c3c8cd") for x in (468, 508)]
    button += [_box(448, 130, 80, 70, _BLACK, 6), _disc((488, 116), 62, "#a82219")]
    button += [_disc((488, 112), 50, _RED), _text((488, 36), "Button", 19)]
    button += [_text((582, 212), "either way round", 13)]
    piezo = [_box(x - 2, 140, 4, 42, "#9aa0a6", 0) for x in (690, 746)]
    piezo += [_disc((718, 112), 46, _BLACK), _disc((718, 112), 7, "#777")]
    return [*screen, *button, *piezo, _text((718, 36), "Passive piezo", 19)]


def _lead(wire: Lead) -> list[str]:
    (x, y), (to_x, to_y) = place_of(wire.pin), wire.to
    # A wire from the inner row passes between two pins of the outer row.
    rise = x - _PITCH / 2 if wire.pin % 2 else x
    path = f"M{x} {y}L{rise} {y - 13}V{wire.turn}H{wire.beside or to_x}V{to_y}H{to_x}"
    shapes = [
        f'<path d="{path}" fill="none" stroke="white" stroke-width="9"/>',
        f'<path d="{path}" fill="none" stroke="{wire.colour}" stroke-width="5.5"/>',
    ]
    if wire.beside:
        label = _text((to_x + 28, to_y + 5), wire.end, 14, "white")
        return [*shapes, _box(to_x - 20, to_y - 7, 28, 14, "#444"), label]
    label = _text((to_x, to_y - 44), wire.end, 20, "white")
    return [*shapes, _box(to_x - 7, to_y - 8, 14, 28, "#444"), label]


def _five_volts() -> list[str]:
    """Return a cross on each 5 V pin, and words that point at them."""
    shapes = []
    for x, y in map(place_of, FIVE_VOLTS):
        cross = f'd="M{x - 5} {y - 5}l10 10m0 -10l-10 10" stroke="{_RED}" stroke-width="3.5"'
        shapes += [_disc((x, y), 10, _WARNING), f"<path {cross}/>"]
    x, y = place_of(FIVE_VOLTS[0])
    shapes += [f'<path d="M140 384L{x - 7} {y - 7}" stroke="{_WARNING}" stroke-width="4"/>']
    shapes += [_box(6, 334, 146, 62, _WARNING, 8), _text((79, 385), "Use neither.", 16)]
    return [*shapes, _text((79, 360), "2 and 4 are 5 V", 15, more='font-weight="bold"')]


def _plug(wire: Lead) -> list[str]:
    x, y = place_of(wire.pin)
    number = _text((x, y + 4.5), wire.pin, 13, "white", 'font-weight="bold"')
    return [_disc((x, y), 12, "white"), _disc((x, y), 10.5, wire.colour), number]


def _resistor(x: float) -> list[str]:
    bands = zip((236, 246, 256, 272), ("#f07d18", "#f07d18", "#6b3d17", _GOLD), strict=True)
    shapes = [_box(x - 10, 228, 20, 56, "#e3cfa3", 9), _text((x - 42, 262), "330 Ω")]
    return shapes + [_box(x - 10, y, 20, 5, colour, 0) for y, colour in bands]


def _warning() -> list[str]:
    """Return a banner above the parts, and a ring of its colour around the screen's power pins."""
    heading = "⚠ Go by the labels on your own screen, never by position."
    reason = "Many have VCC first and GND second. Swapping those two can destroy a screen."
    ring = f'x="101" y="142" width="40" height="48" rx="6" fill="none" stroke="{_WARNING}"'
    return [
        f'<rect {ring} stroke-width="3"/>',
        _box(10, -70, 800, 70, _WARNING, 10),
        _text((410, -40), heading, 20, more='font-weight="bold"'),
        _text((410, -15), reason, 17),
    ]


def drawing() -> str:
    leads = wires(Config())
    shapes = [_box(0, -80, 820, 780, "white", 0), *_board(), *_parts()]
    shapes += [shape for wire in leads for shape in _lead(wire)]
    shapes += [shape for wire in leads for shape in _plug(wire)]
    shapes += _resistor(next(wire.to[0] for wire in leads if wire.end == "+"))
    shapes += _five_volts() + _warning()
    style = 'font-family="DejaVu Sans, Verdana, sans-serif" text-anchor="middle"'
    start = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 -80 820 780" {style}'
    return "\n".join([f'{start} stroke-linejoin="round">', *shapes, "</svg>"])


if __name__ == "__main__":
    print(drawing())
