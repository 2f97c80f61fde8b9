"""A whole frame: the scene, and under it what the two gestures do."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from companion.words import Text, Words, _
from firmware.drawing import ending, fight, lists, pictures, pieces
from firmware.drawing.bitmap import OFF, Rect
from firmware.drawing.canvas import CENTRE, WIDTH, Canvas
from firmware.drawing.font import SMALL
from firmware.drawing.sprites import art
from firmware.screens import scenes
from firmware.screens.screen import Screen


# A full game's drawing is imported when it is first needed, so that table mode starts without it.
def _draw_choice(canvas: Canvas, scene: scenes.Choice, progress: float) -> None:
    from firmware.drawing.choices import draw_choice

    draw_choice(canvas, scene, progress)


def _draw_told(canvas: Canvas, scene: scenes.Told, progress: float) -> None:
    from firmware.drawing.story import draw_told

    draw_told(canvas, scene, progress)


_VIEWS: dict[type, Callable[[Canvas, Any, float], None]] = {
    scenes.Title: pictures.draw_title,
    scenes.Spin: pictures.draw_spin,
    scenes.Hand: pictures.draw_hand,
    scenes.Round: pictures.draw_round,
    scenes.Ending: ending.draw_ending,
    scenes.Bear: fight.draw_fight,
    scenes.AttackCard: fight.draw_attack_card,
    scenes.Choice: _draw_choice,
    scenes.Told: _draw_told,
    scenes.Menu: lists.draw_menu,
    scenes.Question: lists.draw_question,
    scenes.Notice: lists.draw_notice,
    scenes.Printout: lists.draw_printout,
    scenes.Pattern: lists.draw_pattern,
    scenes.Status: lists.draw_status,
    scenes.Roster: lists.draw_roster,
}
_LINE = 56


class Frame(NamedTuple):
    scene: scenes.Scene
    tap: Words | None
    hold: Words | None
    language: str
    progress: float = 1  # of the scene's animation
    held: float | None = None  # how much of a hold a press has become
    warning: Text | None = None
    seat: int | None = None  # who is to press
    is_paused: bool = False

    @classmethod
    def of(cls, screen: Screen, language: str, **more: Any) -> "Frame":
        tap, hold = (gesture.hint if gesture else None for gesture in (screen.tap, screen.hold))
        return cls(screen.scene, tap, hold, language, seat=screen.tap and screen.tap.seat, **more)


def draw(frame: Frame) -> Canvas:
    """Return a frame's pixels. Do not draw on the result, which may be shared."""
    still = _without_bar(type(frame.scene).__name__, frame._replace(held=None))
    if frame.held is None:
        return still
    canvas = still.copy()
    canvas.pixels.invert(Rect(0, _LINE - 1, 12 + round((WIDTH - 12) * frame.held), 9))
    return canvas


def _draw_a_pause(canvas: Canvas) -> None:
    """Cover the right half, and say that it waits. Many screens are barely dimmer when dimmed."""
    canvas.pixels.fill(Rect(66, 0, 62, _LINE - 1), OFF)
    for x in (84, 100):
        canvas.pixels.fill(Rect(x, 7, 9, 28))
    canvas.write(_("Paused"), Rect(66, 39, 62, 10), across=CENTRE)


@lru_cache(maxsize=32)
def _without_bar(kind: str, frame: Frame) -> Canvas:
    """Draw a frame without its hold bar. It is cached, since a hold changes only the bar.

    `kind` is part of the cache's key, since scenes of two kinds can be equal tuples.
    """
    canvas = Canvas(frame.language)
    _VIEWS[type(frame.scene)](canvas, frame.scene, frame.progress)
    if frame.is_paused:
        _draw_a_pause(canvas)
    edge = WIDTH
    if frame.warning:
        edge -= canvas.width(frame.warning) + 4
    elif frame.hold and frame.progress == 1:
        edge -= canvas.width(frame.hold) + 12
    if frame.tap and frame.progress == 1:
        canvas.stamp(art("dot"), 0, _LINE + 2)
        left = 6
        if frame.seat is not None and not frame.warning:
            canvas.stamp(pieces.small_sign(frame.seat), left, _LINE)
            left += 9
        canvas.write(frame.tap, Rect(left, _LINE, edge - left - 2, 8), (SMALL,))
    if frame.warning:
        canvas.pixels.fill(Rect(edge, _LINE - 1, WIDTH - edge, 9))
        canvas.write(frame.warning, Rect(edge + 2, _LINE, WIDTH - edge - 2, 8), (SMALL,), ink=OFF)
    elif frame.hold and frame.progress == 1:
        canvas.pixels.fill(Rect(edge, _LINE + 3, 10, 2))
        canvas.write(frame.hold, Rect(edge + 12, _LINE, WIDTH - edge - 12, 8), (SMALL,))
    return canvas
