"""The two endings: Gin's leap brings the bear down, or the bear stands over him."""

from math import cos, sin, tau

from companion.words import _
from companion.words.names import claim_and_change
from firmware.drawing import pieces
from firmware.drawing.bear import shake
from firmware.drawing.bitmap import OFF, Rect
from firmware.drawing.canvas import BODY_ROWS, CENTRE, RIGHT, WIDTH, Canvas
from firmware.drawing.fight import sound_waves
from firmware.drawing.font import BODY, BOLD, SMALL
from firmware.drawing.sprites import art
from firmware.screens.scenes import Ending, Fighter

# By these parts of a victory Gin has landed, the bear has begun to fall, and he is down.
_LANDS, _FALLS, _IS_DOWN = 0.22, 0.4, 0.52


def draw_ending(canvas: Canvas, scene: Ending, progress: float) -> None:
    if scene.winner:
        _leap(canvas, progress)
    else:
        _defeat(canvas, progress)
    canvas.pixels.fill(Rect(0, BODY_ROWS, WIDTH, 10), OFF)
    if scene.winner and progress > _IS_DOWN:
        _cheer(canvas, scene.winner, is_cheered=scene.is_cheered)


def _burst(canvas: Canvas, x: int, y: int, spread: float) -> None:
    for ray in range(12):
        far, angle = 8 + spread * (40 + 18 * (ray % 3)), tau * ray / 12
        canvas.stamp(
            art("star"), round(x + far * cos(angle)), round(y + far * sin(angle)), halo=True
        )


def _leap(canvas: Canvas, progress: float) -> None:
    gin = art("gin_medium").mirrored()
    if progress < _LANDS:
        way = progress / _LANDS
        canvas.stamp(art("bear"), 10, 0)
        canvas.stamp(
            gin, round(128 - 92 * way), round(30 - 20 * way - 70 * way * (1 - way)), halo=True
        )
    elif progress < _FALLS:
        canvas.stamp(art("bear"), 10 + 2 * shake(progress, 60), 0)
        _burst(canvas, 36, 16, (progress - _LANDS) / (_FALLS - _LANDS))
        canvas.stamp(gin, 36, 10, halo=True)
    elif progress < _IS_DOWN:
        canvas.stamp(art("bear_falling"), 0, round(8 * (progress - _FALLS) / (_IS_DOWN - _FALLS)))
        canvas.stamp(gin, 34, 8, halo=True)
    else:
        thud = shake(progress, 60) if progress < _IS_DOWN + 0.08 else 0
        canvas.stamp(art("bear_fallen"), 0, 25 + thud)
        canvas.stamp(gin, 25, 9 + thud, halo=True)
        for x, y in ((2, 12), (14, 5), (62, 3))[: 1 + int(2 * min(1, 3 * (progress - _IS_DOWN)))]:
            canvas.stamp(art("star"), x, y)


def _cheer(canvas: Canvas, winner: Fighter, *, is_cheered: bool) -> None:
    seat, name, claim, first_claim = winner
    wins = _("{player} wins!", player=name) if name else _("Akakabuto is beaten!")
    changed = claim_and_change(claim, first_claim) if claim != first_claim else ""
    if is_cheered:
        canvas.note(_("Victory!"), wins, changed)
    else:
        canvas.note(wins, _("It beat Akakabuto first."))
    panel, top = Rect(75, 0, 53, BODY_ROWS), 0
    if not changed:
        mark = pieces.face(is_good=True) if seat is None else pieces.sign(seat, True)
        top = mark.height + 1
        canvas.centre(mark, panel._replace(height=top))
    if is_cheered:
        canvas.label(_("Victory!"), panel._replace(y=top, height=10), (BODY, SMALL), CENTRE)
        top += 10
    canvas.label((wins, changed), panel._replace(y=top, height=BODY_ROWS - top), across=CENTRE)


def _defeat(canvas: Canvas, progress: float) -> None:
    """Draw the bear as he roars, and then steps aside from Gin, who has fallen."""
    aside = min(1.0, max(0.0, progress - 0.6) / 0.2)
    canvas.stamp(
        art("bear"), round(35 * (1 - aside)) + (0 if aside else 2 * shake(progress, 36)), 0
    )
    if not aside:
        for ring in range(3):
            canvas.stamp(sound_waves(round(34 + (ring * 10 + progress * 160) % 30)), 0, 0)
    if aside == 1:
        canvas.stamp(art("lost"), 66, 22)
        canvas.write(_("Defeat"), Rect(58, 0, 70, 15), (BOLD, BODY), CENTRE)
        canvas.write(_("Akakabuto wins."), Rect(48, 14, 80, 8), (SMALL,), RIGHT)
