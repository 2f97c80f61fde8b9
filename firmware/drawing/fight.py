"""The fight: Gin's leap, the card, the bear's answer, and beside them how it went."""

from functools import cache
from math import radians, sin, sqrt

from companion.rules.pieces import CELLS, LAST_CHANCE, NEEDS, Attack, Cell, Outcome
from companion.words import Words, say
from companion.words.letters import legible
from companion.words.names import claim_and_change, claim_name
from firmware.drawing import bear, pieces
from firmware.drawing.bear import cell_rect, shake
from firmware.drawing.bitmap import OFF, Bitmap, Rect
from firmware.drawing.canvas import BODY_ROWS, CENTRE, HEIGHT, WIDTH, Canvas, fits_whole, height_of
from firmware.drawing.fight_words import fight_words
from firmware.drawing.font import BODY, BOLD, SMALL
from firmware.drawing.sprites import art
from firmware.screens.scenes import AttackCard, Bear

_PANEL = Rect(65, 0, 63, BODY_ROWS)
_HOP = 0.5  # the part of a leap after which a stray Gin bounces on from the aim
_SHOULDERS = {Cell.LEFT_ARM: (21, 21), Cell.RIGHT_ARM: (49, 21)}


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
    canvas.pixels.rounded_box(rect, inside=OFF)
    x = rect.x
    if scene.stage == "outcome":
        x += round(2 * (1 - progress)) * shake(progress, 12)
    # On a turned card Gin stands lower, so that its cross stays in sight.
    struck = cell in scene.turned and scene.stage != "attack"
    y = rect.y + 3 if struck else rect.y
    canvas.centre(_facing_left(), rect._replace(x=x, y=y), halo=True)
    if struck:
        bear.cross(canvas, rect.x + 8, rect.y + 2, 5)


def _stray(canvas: Canvas, aim: Cell, cell: Cell) -> None:
    """Draw the way that Gin bounced, from where he was aimed."""
    (x, y, *_size), (to_x, to_y, *_size) = cell_rect(aim), cell_rect(cell)
    trail = Bitmap(bear.GRID_WIDTH, BODY_ROWS)
    for across, down in ((9, 8), (10, 8), (9, 9), (10, 9)):
        trail.line(x + across, y + down, to_x + across, to_y + down)
    canvas.stamp(trail, 0, 0, halo=True)


@cache
def _facing_left() -> Bitmap:
    return art("gin").mirrored()


@cache
def sound_waves(radius: int) -> Bitmap:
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
    canvas.stamp(bear.bear(scene.turned), x, round(54 * (1 - rise) ** 2))
    if is_roaring:
        for ring in range(3):
            far = 34 + (ring * 10 + progress * 90) % 30
            canvas.stamp(sound_waves(round(far)), 0, 0)
    canvas.pixels.fill(Rect(0, 54, 128, 10), OFF)


def _claws(canvas: Canvas, cell: Cell, raked: float, *, is_on_gin: bool) -> None:
    """Draw the marks of his claws: dark on a lit cell, or lit across Gin."""
    rect = cell_rect(cell)
    rect = rect._replace(height=round(rect.height * raked))
    slash = art("claws").crop(Rect(0, 0, rect.width, max(0, rect.height - 1)))
    if is_on_gin:
        canvas.stamp(slash, rect.x, rect.y + 1, halo=True)
        canvas.centre(_facing_left(), cell_rect(cell), halo=True)
        return
    canvas.pixels.fill(rect.inset(-1), OFF)
    canvas.pixels.fill(rect)
    canvas.pixels.stamp(slash, rect.x, rect.y + 1, OFF)


def _striking_arm(points: Attack, progress: float) -> Cell | None:
    if not points or progress == 1:
        return None
    is_on_the_left = CELLS.index(points[int(progress * len(points))]) % 3 == 0
    return Cell.LEFT_ARM if is_on_the_left else Cell.RIGHT_ARM


def _strike(canvas: Canvas, points: Attack, gin: Cell | None, progress: float) -> None:
    """Draw his paw as it rakes down through each point in turn, and the marks that it leaves."""
    at, raked = divmod(progress * len(points), 1)
    for index, cell in enumerate(points[: int(at) + 1]):
        _claws(canvas, cell, 1 if index < at else raked, is_on_gin=cell == gin)
    if arm := _striking_arm(points, progress):
        rect, (from_x, from_y) = cell_rect(points[int(at)]), _SHOULDERS[arm]
        x, y = rect.x + round(14 - 10 * raked), rect.y + round(20 * raked)
        limb = Bitmap(bear.GRID_WIDTH + 8, BODY_ROWS)
        for step in range(9):
            along = from_x + (x - from_x) * step // 8, from_y + (y - from_y) * step // 8
            limb.stamp(art("offered").doubled(), along[0] - 5, along[1] - 5)
        canvas.stamp(limb, 0, 0, halo=True)
        canvas.stamp(art("bear_paw"), x - 9, min(y - 11, BODY_ROWS - 19), halo=True)


def _write_in(canvas: Canvas, rect: Rect, scene: Bear, headline: Words, lines: list[Words]) -> None:
    """Draw a headline over as many of the lines as leave it room. A result is the largest thing."""
    room = 16 if scene.fighter.claim else 32
    while height_of(lines, canvas.language, rect.width) > room and lines[1:]:
        lines.pop(-1 if scene.drawer is None else -2)  # Who is to tap matters most.
    below = min(room, height_of(lines, canvas.language, rect.width))
    top = rect._replace(height=rect.height - below)
    if scene.stage == "outcome" and 3 * canvas.width(headline, BOLD) <= 2 * rect.width:
        words = BOLD.render(say(legible(headline), canvas.language)).doubled()
        canvas.centre(words.squeezed(min(words.width, rect.width)), top)
    else:
        canvas.label(headline, top, (BOLD, BODY, SMALL), CENTRE)
    canvas.label(lines, rect._replace(y=top.y + top.height, height=below), (SMALL,), CENTRE)


def _signs(scene: Bear) -> Bitmap:
    """Return who fights and with what power, and a face once it is known how that went."""
    fighter = scene.fighter
    needs = NEEDS[scene.gin] if scene.gin and scene.stage != "stands" else 0
    signs = [] if fighter.seat is None else [pieces.sign(fighter.seat)]
    if fighter.claim:
        signs.append(pieces.paws(fighter.power, needs))
    if scene.outcome:
        signs.append(pieces.face(is_good=scene.outcome is Outcome.HIT))
    return pieces.side_by_side(signs, 4)


def _draw_verdict(canvas: Canvas, scene: Bear, headline: Words, lines: tuple[Words, ...]) -> None:
    """Draw a dog behind a shield on the dark, or one who has fallen on a lit ground."""
    is_lost, fighter = scene.gin in scene.claws, scene.fighter
    # A power that was changed must be seen, and else the picture has the room.
    words = (headline, lines[-1]) if fighter.claim != fighter.first_claim else (headline,)
    below = max(10, min(24, height_of(words, canvas.language, _PANEL.width - 2)))
    canvas.centre(
        art("lost" if is_lost else "safe"), _PANEL._replace(x=68, height=BODY_ROWS - below)
    )
    rect = Rect(_PANEL.x + 1, BODY_ROWS - below, _PANEL.width - 2, below)
    canvas.label(
        words if fits_whole(words, canvas.language, rect) else words[-1:], rect, across=CENTRE
    )
    if is_lost:
        canvas.pixels.invert(_PANEL._replace(x=_PANEL.x + 1))
    if fighter.seat is not None:
        canvas.pixels.fill(Rect(_PANEL.x + 1, 0, 13, 13), OFF)
        canvas.stamp(pieces.sign(fighter.seat), _PANEL.x + 1, 0)


def _draw_beside(canvas: Canvas, scene: Bear) -> None:
    headline, lines = fight_words(scene)
    canvas.note(headline, *lines)
    if scene.stage == "attack":
        _draw_verdict(canvas, scene, headline, lines)
        return
    signs = _signs(scene)
    canvas.centre(signs, _PANEL._replace(height=signs.height))
    top = signs.height and signs.height + 1
    # The sign and the paws say the name and the power, unless that was changed.
    name, claim, first_claim = scene.fighter[1:]
    changed = (claim_and_change(claim, first_claim),) if claim != first_claim else ()
    power = claim_name(claim) if claim not in ("", LAST_CHANCE) else ""
    rest = tuple(it for it in lines if it and it not in (name, power, *changed))
    room = _PANEL._replace(y=top, height=BODY_ROWS - top)
    _write_in(canvas, room, scene, headline, [*changed, *rest])


def draw_attack_card(canvas: Canvas, scene: AttackCard, progress: float) -> None:
    canvas.stamp(bear.grid(()), 0, 0)
    _strike(canvas, scene.points, None, 1)
    canvas.write(scene.title, _PANEL, across=CENTRE)


def draw_fight(canvas: Canvas, scene: Bear, progress: float) -> None:
    if scene.stage in ("enters", "aim", "stands") and progress < 1:
        _roar(canvas, scene, progress)
        return
    misses = tuple(cell for cell in scene.turned if cell not in (*scene.hits, scene.turning))
    canvas.stamp(bear.grid(misses, _striking_arm(scene.claws, progress)), 0, 0)
    for cell in (*scene.hits, *filter(None, [scene.turning])):
        bear.weakness_card(canvas, cell, cell in scene.hits, progress)
    if cursor := scene.gin if scene.stage == "out" else scene.cursor:
        bear.frame(canvas, cursor)
    if scene.aim and scene.aim != scene.turning:
        bear.sight(canvas, scene.aim, turned=scene.aim in scene.turned)
    if (
        scene.aim
        and scene.gin
        and scene.aim != scene.gin
        and scene.stage == "landed"
        and progress == 1
    ):
        _stray(canvas, scene.aim, scene.gin)
    if scene.gin and not scene.turning and scene.stage != "out":
        _gin(canvas, scene, scene.gin, progress)
    _strike(canvas, scene.claws, scene.gin, progress)
    if progress == 1:  # What stands beside him waits for the animation, since it tells the result.
        _draw_beside(canvas, scene)
