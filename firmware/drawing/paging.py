"""Splits a scene that has more than the OLED has room for."""

from collections.abc import Iterator

from companion.words import Words, _, say
from companion.words.letters import legible
from firmware.drawing.canvas import fits_whole, wrapped
from firmware.drawing.lists import is_in_the_heading, room_on
from firmware.screens.scenes import Faults, History, Notice, Printout, Report, Scene, Told
from firmware.screens.screen import Entrance, Gesture, Screen

_LETTERS, _LINES = 21, 5  # of a file's faults, on one screenful
_MOST_SCREENFULS_OF_FAULTS = 4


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


def _of_a_notice(notice: Notice, language: str) -> list[Scene]:
    """Return the screenfuls. A large picture only decorates, so it gives way to words."""
    if fits_whole(notice.lines, language, room_on(notice)):
        return [notice]
    plain = notice._replace(lines=(), art=notice.art if is_in_the_heading(notice) else "")
    parts = [plain]
    for line in filter(legible, notice.lines):
        for piece in _pieces(line, plain, language):
            if fits_whole((*parts[-1].lines, piece), language, room_on(plain)):
                parts[-1] = plain._replace(lines=(*parts[-1].lines, piece))
            else:
                parts.append(plain._replace(lines=(piece,)))
    return [*parts]


def screenfuls(scene: Scene, language: str) -> list[Scene]:
    match scene:
        case Report(parts, shown):
            return screenfuls(parts[shown], language)
        case Told():
            from firmware.drawing import story, story_words  # Table mode starts without them.

            is_whole = story.has_room(scene, language)
            return [scene] if is_whole else _of_a_notice(story_words.as_notice(scene), language)
        case Notice():
            return _of_a_notice(scene, language)
        case Faults():
            return _of_faults(scene, language)
        case History():
            from firmware.drawing import history

            return [*history.screenfuls(scene)]
    return [scene]


def paged(screen: Screen, language: str) -> Screen:
    """Return the screen's first part. A tap leads through the rest to its own gestures."""
    if screen.whole:
        return screen
    scenes = screenfuls(screen.scene, language)
    timer = screen.timer
    is_read_in_time = timer and timer.purpose == "reading"
    if timer and is_read_in_time:
        timer = timer._replace(seconds=timer.seconds / len(scenes))

    def showing(index: int) -> Screen:
        part = screen._replace(scene=scenes[index], timer=timer, whole=screen)
        if index:
            part = part._replace(entrance=Entrance())
        if index == len(scenes) - 1:
            return part

        def onward() -> Screen:
            return showing(index + 1)

        tap = Gesture(
            _("Hurry") if is_read_in_time else _("Go on"),
            onward,
            seat=screen.tap and screen.tap.seat,
        )
        if isinstance(screen.scene, Report):
            return part._replace(tap=Gesture(_("Next"), onward, is_quick=True))
        return part._replace(tap=tap, timer=timer and timer._replace(next_screen=onward))

    return showing(0)
