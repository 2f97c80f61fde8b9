"""Akakabuto, whose nine parts are the grid."""

from functools import cache
from math import radians, sin, sqrt

from companion.rules.pieces import CELLS, NEEDS, Attack, Cell
from companion.words import Words
from firmware.drawing.bitmap import OFF, Bitmap, Rect
from firmware.drawing.canvas import CENTRE, HEIGHT, WIDTH, Canvas
from firmware.drawing.fight_words import fight_words
from firmware.drawing.font import BODY, BOLD, SMALL
from firmware.drawing.sprites import art
from firmware.screens.scenes import HEARTBEAT, AttackCard, Bear

_LEFT = 7
_WIDE = 19
_TALL = 18
_PANEL = Rect(65, 0, 63, 54)
_SCARS = ((35, 26), (19, 40), (52, 11), (44, 41), (13, 11), (21, 24), (48, 25), (31, 36))
_HOP = 0.5  # the part of a leap after which a stray Gin bounces on from the aim


def shake(progress: float, times: int) -> int:
    """Return 1 and -1 in turn, changing so many `times` in an animation."""
    return -1 if int(progress * times) % 2 else 1


def cell_rect(cell: Cell) -> Rect:
    row, column = divmod(CELLS.index(cell), 3)
    return Rect(_LEFT + column * _WIDE, row * _TALL, _WIDE, _TALL)


@cache
def _bear(wounds: int) -> Bitmap:
    """Draw Akakabuto with a scar for each turned card.

    From two he sees stars, and from three his eyes shut.
    """
    canvas = Canvas("en")
    canvas.stamp(art("bear"), _LEFT, 0)
    for x, y in _SCARS[:wounds]:
        for claw in (0, 3):
            canvas.pixels.line(x + claw, y, x + claw - 3, y + 5, OFF)
    for x, y in ((21, 0), (44, 0))[: wounds // 2]:
        canvas.stamp(art("star"), x, y, halo=True)
    if wounds >= 3:
        for x in (29, 38):
            canvas.pixels.fill(Rect(x - 1, 4, 6, 5))
            canvas.pixels.line(x, 4, x + 3, 7, OFF)
            canvas.pixels.line(x + 3, 4, x, 7, OFF)
    return canvas.pixels


@cache
def _grid(wounds: int) -> Bitmap:
    canvas = Canvas("en")
    canvas.stamp(_bear(wounds), 0, 0)
    for line, x in ((1, _LEFT + _WIDE - 1), (2, _LEFT + 2 * _WIDE)):
        canvas.dotted(Rect(x, 0, 1, 3 * _TALL))
        canvas.dotted(Rect(0, line * _TALL, _LEFT + 3 * _WIDE, 1))
    for cell in CELLS[::3]:
        canvas.centre(BODY.render(str(NEEDS[cell])), cell_rect(cell)._replace(x=0, width=5))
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


def _card(canvas: Canvas, cell: Cell, hit: bool, progress: float = 1) -> None:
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
        _frame(canvas, cell)


def _frame(canvas: Canvas, cell: Cell) -> None:
    rect = cell_rect(cell)
    canvas.pixels.outline(rect.inset(-1), OFF, width=4)
    canvas.pixels.outline(rect, width=2)


def _sight(canvas: Canvas, cell: Cell, *, turned: bool) -> None:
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


def _gin(canvas: Canvas, scene: Bear, cell: Cell, progress: float) -> None:
    rect = cell_rect(cell)
    if scene.stage == "landed" and progress < 0.9:
        # Gin leaps in from the side, so that he has a way to fall even to the top row.
        aimed = cell_rect(scene.aim or cell)
        start = Rect(110, 40, 0, 0)
        end = aimed
        way = progress / _HOP
        if progress >= _HOP:
            start = aimed
            end = rect
            way = (progress - _HOP) / (0.9 - _HOP)
        second_lift = 20 if start == end else 50
        lift = 90 if progress < _HOP else second_lift
        x = start.x + (end.x - start.x) * way
        y = start.y + (end.y - start.y) * way - lift * way * (1 - way)
        canvas.centre(_facing_left(), rect._replace(x=round(x), y=max(-3, round(y))), halo=True)
        return
    canvas.pixels.fill(rect, OFF)
    x = rect.x
    if scene.stage == "outcome":
        x += round(2 * (1 - progress)) * shake(progress, 12)
    # On a turned card Gin stands lower, so that its cross stays in sight.
    struck = cell in scene.turned
    y = rect.y + 3 if struck else rect.y
    canvas.centre(_facing_left(), rect._replace(x=x, y=y), halo=True)
    if struck:
        _cross(canvas, rect.x + 8, rect.y + 2, 5)
    canvas.pixels.outline(rect)


def _cross(canvas: Canvas, x: int, y: int, size: int) -> None:
    canvas.pixels.line(x, y, x + size - 1, y + size - 1)
    canvas.pixels.line(x + size - 1, y, x, y + size - 1)


@cache
def _facing_left() -> Bitmap:
    return art("gin").mirrored()


@cache
def _sound_waves(radius: int) -> Bitmap:
    """Return an arc on each side of the bear's head."""
    waves = Bitmap(WIDTH, HEIGHT)
    reach = round(radius * sin(radians(25)))
    for down in range(-reach, reach + 1):
        across = round(sqrt(radius**2 - down**2))
        waves.point(64 - across, 20 + down)
        waves.point(64 + across, 20 + down)
    return waves


def _roar(canvas: Canvas, scene: Bear, progress: float) -> None:
    """Draw the bear's entrance: he rears up in the middle, roars, and moves to his place."""
    rise = min(1.0, progress / 0.25)
    aside = max(0.0, progress - 0.8) / 0.2
    is_roaring = rise == 1 and not aside
    shudder = 2 * shake(progress, 24) if is_roaring else 0
    x = round(28 * (1 - aside)) + shudder
    canvas.stamp(_bear(len(scene.turned)), x, round(54 * (1 - rise) ** 2))
    if is_roaring:
        for ring in range(3):
            far = 34 + (ring * 10 + progress * 90) % 30
            canvas.stamp(_sound_waves(round(far)), 0, 0)
    canvas.pixels.fill(Rect(0, 54, 128, 10), OFF)


def small_grid(
    canvas: Canvas, turned: tuple[Cell, ...], x: int, y: int, hits: tuple[Cell, ...] = ()
) -> None:
    """Draw the grid in 20 pixels. A Miss is a cross, a Hit a star, and any other a block."""
    for index, cell in enumerate(CELLS):
        left, top = x + index % 3 * 7, y + index // 3 * 7
        if cell in turned and cell in hits:
            canvas.centre(art("star"), Rect(left, top, 5, 5))
        elif cell in turned:
            _cross(canvas, left, top, 5)
        else:
            canvas.pixels.fill(Rect(left, top, 5, 5))


def _headline_height(lines_below: int) -> int:
    if lines_below < 2:
        return 30
    return 21 if lines_below < 5 else 13


def draw_grid(
    canvas: Canvas,
    turned: tuple[Cell, ...],
    hits: tuple[Cell, ...],
    turning: Cell | None = None,
    progress: float = 1,
) -> None:
    canvas.stamp(_grid(len(turned) - bool(turning and progress < 1)), 0, 0)
    for cell in turned:
        _card(canvas, cell, cell in hits, progress if cell == turning else 1)


def _claws(canvas: Canvas, points: Attack, gin: Cell | None, progress: float) -> None:
    for index, cell in enumerate(points):
        raked = min(1.0, progress * len(points) - index)
        if raked > 0:
            rect = cell_rect(cell)
            claws = art("claws")
            if cell != gin:
                canvas.pixels.fill(rect, OFF)
            slash = claws.crop(Rect(0, 0, claws.width, round(claws.height * raked)))
            canvas.stamp(slash, rect.x, rect.y + 1, halo=True)
            if cell == gin and raked == 1:
                canvas.pixels.invert(rect)


def write_beside(canvas: Canvas, headline: Words, lines: tuple[Words, ...]) -> None:
    long = sum(1 + canvas.width(line) // _PANEL.width for line in lines if line)
    top = _headline_height(long)
    canvas.write(headline, _PANEL._replace(height=top), (BOLD, BODY, SMALL), CENTRE)
    rest = _PANEL._replace(y=top + 1, height=_PANEL.height - top - 1)
    canvas.write(lines, rest, across=CENTRE)


def draw_attack_card(canvas: Canvas, scene: AttackCard, progress: float) -> None:
    draw_grid(canvas, (), ())
    _claws(canvas, scene.points, None, 1)
    write_beside(canvas, scene.title, ())


def draw_bear(canvas: Canvas, scene: Bear, progress: float) -> None:
    if scene.stage in ("enters", "aim", "stands") and progress < 1:
        _roar(canvas, scene, progress)
        return
    draw_grid(canvas, scene.turned, scene.hits, scene.turning, progress)
    if cursor := scene.gin if scene.stage == "out" else scene.cursor:
        if cursor not in scene.turned:
            canvas.pixels.invert(cell_rect(cursor))
        _frame(canvas, cursor)
    if scene.aim and scene.aim != scene.turning:
        _sight(canvas, scene.aim, turned=scene.aim in scene.turned)
    if scene.gin and not scene.turning and scene.stage != "out":
        _gin(canvas, scene, scene.gin, progress)
    _claws(canvas, scene.claws, scene.gin, progress)
    if progress == 1:  # The words wait for the animation's end, since they give the result away.
        write_beside(canvas, *fight_words(scene))
