"""Splits a screen into what the OLED shows at once, and says for how long each screenful stays."""

from collections.abc import Iterator
from functools import partial

from companion.rules.events import Moved
from companion.words import Words, _, say
from companion.words.letters import legible, word_count
from firmware.drawing.canvas import fits_whole, wrapped
from firmware.drawing.lists import room_on
from firmware.screens.scenes import Faults, History, Notice, Printout, Report, Round, Scene, Told
from firmware.screens.screen import DOUBLE_TAP, Entrance, Gesture, Screen, Timer

_LETTERS, _LINES = 21, 5  # of a file's faults, on one screenful
_MOST_SCREENFULS_OF_FAULTS = 4
_PICTURE, _MAP, _BEAR = 1.2, 2.2, 2.3  # seconds; after a map, a pawn on paper must be moved
_WORD = 0.3  # seconds


def _pieces(line: Words, notice: Notice, language: str) -> Iterator[Words]:
    """Yield a line whole, or in pieces that each fit a notice with no picture."""
    room = room_on(notice)
    if fits_whole((line,), language, room):
        yield line
        return
    rows = wrapped(line, language, room.width)
    count = -(-len(rows) // (room.height // 8))
    for piece in range(count):  # The pieces are of even length, so that no word is left alone.
        yield "".join(rows[len(rows) * piece // count : len(rows) * (piece + 1) // count]).strip()


def _of_faults(scene: Faults, language: str) -> list[Scene]:
    from textwrap import wrap

    said = (say(each, language) for each in (scene.file, *scene.faults))
    lines = [row for each in said for row in wrap(each, _LETTERS)]
    starts = range(0, len(lines), _LINES)[:_MOST_SCREENFULS_OF_FAULTS]
    return [Printout(scene.title, tuple(lines[at : at + _LINES])) for at in starts]


def _of_a_notice(notice: Notice, language: str) -> list[Notice]:
    """Return the screenfuls. A large picture only decorates, so it gives way to words."""
    if fits_whole(notice.lines, language, room_on(notice)):
        return [notice]
    plain = notice._replace(lines=(), art="")
    notices = [plain]
    for line in filter(legible, notice.lines):
        for piece in _pieces(line, plain, language):
            if fits_whole((*notices[-1].lines, piece), language, room_on(plain)):
                notices[-1] = plain._replace(lines=(*notices[-1].lines, piece))
            else:
                notices.append(plain._replace(lines=(piece,)))
    return notices


def _of_a_passage(told: Told, language: str) -> Iterator[Told]:
    """Yield a picture for each beat, and after a card whatever of its text needs more room."""
    from firmware.drawing import story  # Table mode starts without it.

    for shown in story.beats_to_draw(told.passage):
        picture = told._replace(shown=shown)
        yield picture
        if text := story.text_left_over(picture, language):
            pieces = _of_a_notice(Notice("", text), language)
            yield from (picture._replace(reading=piece.lines) for piece in pieces)


def screenfuls(scene: Scene, language: str) -> list[Scene]:
    match scene:
        case Report(sections, shown):
            return screenfuls(sections[shown], language)
        case Told():
            return [*_of_a_passage(scene, language)]
        case Notice():
            return [*_of_a_notice(scene, language)]
        case Faults():
            return _of_faults(scene, language)
        case History():
            from firmware.drawing import history

            return [*history.screenfuls(scene)]
    return [scene]


def _seconds_for(scene: Scene, language: str) -> float:
    """Return how long it takes to take a screenful in."""
    if isinstance(scene, Told) and not scene.reading:
        return _MAP if isinstance(scene.passage.facts[scene.shown], Moved) else _PICTURE
    if not isinstance(scene, Told | Notice):
        return _PICTURE if isinstance(scene, Round) else _BEAR
    lines = scene.reading if isinstance(scene, Told) else scene.lines
    text = " ".join(say(legible(line), language) for line in lines)
    return _PICTURE + _WORD * word_count(text)


def first_screenful(screen: Screen, language: str) -> Screen:
    """Return the screen's first screenful. The last one has the screen's own tap and timer.

    Those of a passage follow by themselves, and others at a tap.
    """
    if screen.whole:
        return screen
    scenes, timer = screenfuls(screen.scene, language), screen.timer
    is_timed = timer is not None and timer.purpose == "reading"

    def showing(index: int) -> Screen:
        scene, onward = scenes[index], partial(showing, index + 1)
        entrance = Entrance() if index else screen.entrance
        if isinstance(scene, Told) and screen.entrance.tune:
            from firmware.screens.telling import tune_of

            tune = () if scene.reading else tune_of(scene.passage.facts[scene.shown])
            entrance = entrance._replace(tune=tune, busy=min(entrance.busy, DOUBLE_TAP))
        shown = screen._replace(scene=scene, entrance=entrance, whole=screen)
        seconds = entrance.motion + _seconds_for(scene, language)
        if index == len(scenes) - 1:
            return (
                shown._replace(timer=timer._replace(seconds=seconds))
                if timer and is_timed
                else shown
            )
        if is_timed or isinstance(scene, Told):
            hurry = screen.tap and Gesture(_("Hurry"), onward)
            return shown._replace(tap=hurry, timer=Timer(seconds, onward, "screenful"))
        if isinstance(screen.scene, Report):
            return shown._replace(tap=Gesture(_("Next"), onward, is_quick=True))
        tap = Gesture(_("Go on"), onward, seat=screen.tap and screen.tap.seat)
        return shown._replace(tap=tap, timer=timer and timer._replace(next_screen=onward))

    return showing(0)
