"""Akakabuto, whose nine parts are the grid."""

from functools import cache

from PIL import Image

from companion.rules.pieces import CELLS, NEEDS, Cell
from firmware.drawing.canvas import CENTRE, OFF, ON, Box, Canvas
from firmware.drawing.font import BODY, BOLD, SMALL, art
from firmware.screens.scenes import Bear

_LEFT, _WIDE, _TALL = 7, 19, 18
_PANEL = Box(65, 0, 63, 54)


def cell_box(cell: Cell) -> Box:
    row, column = divmod(CELLS.index(cell), 3)
    return Box(_LEFT + column * _WIDE, row * _TALL, _WIDE, _TALL)


@cache
def _grid() -> Image.Image:
    canvas = Canvas("en")
    canvas.stamp(art("bear"), _LEFT, 0)
    for line in (1, 2):
        canvas.dotted(Box(_LEFT + line * _WIDE - (line == 1), 0, 1, 3 * _TALL))
        canvas.dotted(Box(0, line * _TALL, _LEFT + 3 * _WIDE, 1))
    for cell in CELLS[::3]:
        canvas.centre(BODY.render(str(NEEDS[cell])), cell_box(cell)._replace(x=0, width=5))
    return canvas.image


@cache
def _face(hit: bool) -> Image.Image:
    card, box = Canvas("en"), Box(0, 0, _WIDE, _TALL)
    card.centre(art("hit" if hit else "miss"), box)
    if hit:
        card.invert(box.inset(1))
    else:
        card.pen.rounded_rectangle(box.inset(1).corners, 2, outline=ON)
    return card.image.crop(box)


def _card(canvas: Canvas, cell: Cell, hit: bool, turned: float = 1) -> None:
    """A weakness card. As it turns, its back narrows to an edge and its face widens."""
    box = cell_box(cell)
    if turned > 0.5:
        face = _face(hit)
    else:
        face = canvas.image.crop((box.x, box.y, box.x + box.width, box.y + box.height))
    canvas.fill(box, OFF)
    canvas.centre(face.resize((max(1, round(_WIDE * abs(2 * turned - 1))), _TALL)), box)


def _frame(canvas: Canvas, cell: Cell) -> None:
    box = cell_box(cell)
    canvas.pen.rectangle(box.inset(-1).corners, outline=OFF, width=4)
    canvas.pen.rectangle(box.corners, outline=ON, width=2)


def _gin(canvas: Canvas, scene: Bear, cell: Cell, progress: float) -> None:
    box = cell_box(cell)
    if scene.motion == "fall" and progress < 0.8:
        # He leaps in from the side, so that even the top row has a fall to watch.
        way = progress / 0.8
        x, y = 110 + (box.x - 110) * way, 40 + (box.y - 40) * way - 90 * way * (1 - way)
        canvas.centre(_facing_left(), box._replace(x=round(x), y=round(y)), halo=True)
        return
    canvas.fill(box, OFF)
    shaken = (
        round(2 * (1 - progress)) * (-1) ** int(progress * 12) if scene.motion == "shake" else 0
    )
    canvas.centre(_facing_left(), box._replace(x=box.x + shaken), halo=True)
    canvas.pen.rectangle(box.corners, outline=ON)


@cache
def _facing_left() -> Image.Image:
    return art("gin").transpose(Image.Transpose.FLIP_LEFT_RIGHT)


def draw_bear(canvas: Canvas, scene: Bear, progress: float) -> None:
    canvas.image.paste(_grid())
    for cell in scene.turned:
        turning = scene.motion == "turn" and cell == scene.cursor
        _card(canvas, cell, cell in scene.hits, progress if turning else 1)
    if scene.cursor and scene.motion != "turn":
        if scene.cursor not in scene.turned:
            canvas.invert(cell_box(scene.cursor))
        _frame(canvas, scene.cursor)
    if scene.gin:
        _gin(canvas, scene, scene.gin, progress)
    for index, cell in enumerate(scene.claws):
        raked = min(1.0, progress * len(scene.claws) - index)
        if raked > 0:
            box, claws = cell_box(cell), art("claws")
            if cell != scene.gin:
                canvas.fill(box, OFF)
            slash = claws.crop((0, 0, claws.width, round(claws.height * raked)))
            canvas.stamp(slash, box.x, box.y + 1, halo=True)
            if cell == scene.gin and raked == 1:
                canvas.invert(box)
    if progress == 1:  # the words would give the ending away
        top = 30 if len(scene.lines) < 2 else 21
        canvas.write(scene.headline, _PANEL._replace(height=top), (BOLD, BODY, SMALL), CENTRE)
        rest = _PANEL._replace(y=top + 1, height=_PANEL.height - top - 1)
        canvas.write(scene.lines, rest, across=CENTRE)
