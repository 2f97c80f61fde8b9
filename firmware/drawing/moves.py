"""The screen of a move, which one that is chosen and one that is told both have."""

from collections.abc import Iterable, Sequence

from companion.rules.edition import Edition
from companion.words import Words
from firmware.drawing import pieces
from firmware.drawing.bitmap import Bitmap, Rect
from firmware.drawing.board import map_of
from firmware.drawing.canvas import BODY_ROWS, CENTRE, WIDTH, Canvas
from firmware.drawing.facts import nagareboshi_card
from firmware.drawing.font import SMALL

HEADING = 9
MAP = Rect(0, HEADING, 84, BODY_ROWS - HEADING)
BESIDE_THE_MAP = Rect(85, HEADING, 43, BODY_ROWS - HEADING)


def heading(canvas: Canvas, seat: int, choices: tuple[Words, ...], width: int = WIDTH) -> None:
    """Draw whose screen it is, and the first of some titles that fits."""
    canvas.stamp(pieces.small_sign(seat), 0, 0)
    rect = Rect(10, 0, width - 10, 8)
    title = next((it for it in choices if canvas.width(it) <= rect.width), choices[-1])
    canvas.label(title, rect, (SMALL,))


def draw_map(
    canvas: Canvas,
    edition: Edition,
    card: str,
    seat: int,
    way: Sequence[str],
    offered: Iterable[str] = (),
) -> None:
    """Draw the map, after the `card` that moves the pawn if one does."""
    left = 0
    if card:
        picture = nagareboshi_card(edition, card, large=False)
        canvas.centre(picture, MAP._replace(width=picture.width))
        left = picture.width
    canvas.stamp(map_of(edition, (MAP.width - left, MAP.height), seat, way, offered), left, MAP.y)


def draw_what_waits(canvas: Canvas, picture: Bitmap, name: Words) -> None:
    x, y, width, height = BESIDE_THE_MAP
    rows = 2 if canvas.width(name) > width and picture.height <= 30 else 1
    canvas.centre(picture, Rect(x, y - 1, width, height - 8 * rows + 1))
    canvas.label(name, Rect(x - 2, y + height - 8 * rows, width + 2, 8 * rows), (SMALL,), CENTRE)
