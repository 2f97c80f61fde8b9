"""Akakabuto, whose nine parts are the grid. No card that stays on him hides much of him."""

from functools import cache, lru_cache

from companion.rules.pieces import CELLS, NEEDS, Cell
from firmware.drawing.bitmap import OFF, Bitmap, Rect
from firmware.drawing.canvas import BODY_ROWS, Canvas
from firmware.drawing.font import BODY, BOLD
from firmware.drawing.sprites import art
from firmware.screens.scenes import HEARTBEAT

LEFT = 7
_WIDE = 19
_TALL = 18
GRID_WIDTH = LEFT + 3 * _WIDE + 1
_MARK = 11  # pixels across the mark of a Miss
# A mark is moved from the middle of its cell where it would cover his face or a paw.
_MARK_SHIFTS = {Cell.HEAD: (4, -4), Cell.LEFT_ARM: (3, 4), Cell.RIGHT_ARM: (-2, 4)}


def shake(progress: float, times: int) -> int:
    """Return 1 and -1 in turn, changing so many `times` in an animation."""
    return -1 if int(progress * times) % 2 else 1


def cell_rect(cell: Cell) -> Rect:
    row, column = divmod(CELLS.index(cell), 3)
    return Rect(LEFT + column * _WIDE, row * _TALL, _WIDE, _TALL)


def _mark_misses(picture: Bitmap, misses: tuple[Cell, ...]) -> None:
    for cell in misses:
        rect, (across, down) = cell_rect(cell), _MARK_SHIFTS.get(cell, (0, 0))
        x, y = rect.x + (_WIDE - _MARK) // 2 + across, rect.y + 4 + down
        picture.fill(Rect(x, y + 1, _MARK, _MARK - 2), OFF)
        picture.fill(Rect(x + 1, y, _MARK - 2, _MARK), OFF)
        picture.stamp(art("miss"), x + 1, y + 1)


@lru_cache(maxsize=4)
def bear(misses: tuple[Cell, ...]) -> Bitmap:
    picture = Bitmap(GRID_WIDTH, BODY_ROWS)
    picture.stamp(art("bear"), LEFT, 0)
    _mark_misses(picture, misses)
    return picture


@lru_cache(maxsize=8)
def grid(misses: tuple[Cell, ...], without: Cell | None = None) -> Bitmap:
    """Return the bear with the grid's lines and numbers, and `without` an arm that is striking."""
    canvas = Canvas("en")
    canvas.stamp(art("bear"), LEFT, 0)
    if without:
        arm = cell_rect(without)
        canvas.pixels.fill(
            arm._replace(x=arm.x + (3 if without is Cell.RIGHT_ARM else 0), width=16), OFF
        )
    for line, x in ((1, LEFT + _WIDE - 1), (2, LEFT + 2 * _WIDE)):
        canvas.dotted(Rect(x, 0, 1, 3 * _TALL))
        canvas.dotted(Rect(0, line * _TALL, LEFT + 3 * _WIDE, 1))
    for cell in CELLS[::3]:
        canvas.centre(BODY.render(str(NEEDS[cell])), cell_rect(cell)._replace(x=0, width=5))
    _mark_misses(canvas.pixels, misses)
    return canvas.pixels


@cache
def _face(kind: str) -> Bitmap:
    card = Canvas("en")
    rect = Rect(0, 0, _WIDE, _TALL)
    if kind != "hit":
        card.pixels.rounded_box(rect.inset(1), inside=OFF)
    card.centre(BOLD.render("?") if kind == "back" else art(kind), rect)
    if kind == "hit":
        card.pixels.invert(rect.inset(1))
    return card.pixels.crop(rect)


def weakness_card(canvas: Canvas, cell: Cell, hit: bool, progress: float = 1) -> None:
    """Draw a weakness card.

    It throbs twice, then its back narrows to an edge and its face widens.
    """
    rect = cell_rect(cell)
    turned = max(0.0, progress - HEARTBEAT) / (1 - HEARTBEAT)
    front = "hit" if hit else "miss"
    face = _face("back" if turned <= 0.5 else front)
    canvas.pixels.fill(rect, OFF)
    canvas.centre(face.squeezed(max(1, round(_WIDE * abs(2 * turned - 1)))), rect)
    if not turned and progress / HEARTBEAT * 2 % 1 < 0.45:
        frame(canvas, cell)


def frame(canvas: Canvas, cell: Cell) -> None:
    """Draw a frame on a cell's edge, which leaves its part of the bear as it is."""
    edge = cell_rect(cell).inset(-1)
    canvas.pixels.outline(edge.inset(-1), OFF, width=4)
    canvas.pixels.outline(edge, width=2)


def sight(canvas: Canvas, cell: Cell, *, turned: bool) -> None:
    """Mark the cell that Gin was aimed at."""
    rect = cell_rect(cell)
    left, top, right, bottom = rect.corners
    if not turned:
        canvas.pixels.fill(rect.inset(3), OFF)
        canvas.stamp(art("sight"), left + 5, top + 5)
    canvas.pixels.outline(rect, OFF, width=3)
    for x, across in ((left + 1, 3), (right - 1, -3)):
        for y, down in ((top + 1, 3), (bottom - 1, -3)):
            canvas.pixels.line(x, y, x + across, y)
            canvas.pixels.line(x, y, x, y + down)


def cross(canvas: Canvas, x: int, y: int, size: int) -> None:
    canvas.pixels.line(x, y, x + size - 1, y + size - 1)
    canvas.pixels.line(x + size - 1, y, x, y + size - 1)


def small_grid(
    canvas: Canvas, turned: tuple[Cell, ...], x: int, y: int, hits: tuple[Cell, ...] = ()
) -> None:
    """Draw the grid in 20 pixels. A Miss is a cross, a Hit a star, and any other a block."""
    for index, cell in enumerate(CELLS):
        left, top = x + index % 3 * 7, y + index // 3 * 7
        if cell in turned and cell in hits:
            canvas.centre(art("star"), Rect(left, top, 5, 5))
        elif cell in turned:
            cross(canvas, left, top, 5)
        else:
            canvas.pixels.fill(Rect(left, top, 5, 5))
