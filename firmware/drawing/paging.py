"""Splits a page that has more words than the OLED has room for."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.words import Words, _, say
from firmware.drawing.canvas import fits_whole, wrapped
from firmware.drawing.lists import room_on
from firmware.screens.scenes import Faults, Notice, Printout
from firmware.screens.screen import Gesture, Screen

_LETTERS, _LINES = 21, 5  # of a file's faults, on one page
_MOST_PAGES_OF_FAULTS = 4


class Part(NamedTuple):
    page: Notice | Printout
    lines_told: int  # how many of the whole page's lines have been begun, by this part's end


def _pieces(line: Words, page: Notice, language: str) -> Iterator[Words]:
    """Yield a line whole, or in pieces that each fit a page with no picture."""
    room = room_on(page._replace(art=""))
    if fits_whole((line,), language, room):
        yield line
        return
    rows = wrapped(line, language, room.width)
    count = -(-len(rows) // (room.height // 8))
    for piece in range(count):  # The pieces are of even length, so that no word is left alone.
        yield "".join(rows[len(rows) * piece // count : len(rows) * (piece + 1) // count]).strip()


def _parts_of_faults(scene: Faults, language: str) -> list[Part]:
    from textwrap import wrap

    said = (say(each, language) for each in (scene.file, *scene.faults))
    lines = [row for each in said for row in wrap(each, _LETTERS)]
    starts = range(0, len(lines), _LINES)[:_MOST_PAGES_OF_FAULTS]
    return [Part(Printout(scene.title, tuple(lines[at : at + _LINES])), 0) for at in starts]


def parts_of(page: Notice | Faults, language: str) -> list[Part]:
    """Return the parts. A picture that only decorates gives way to words, and a dog never does."""
    if isinstance(page, Faults):
        return _parts_of_faults(page, language)
    if fits_whole(page.lines, language, room_on(page)):
        return [Part(page, len(page.lines))]
    plain = page._replace(lines=(), art="")
    parts = [Part(page._replace(lines=()) if page.dog else plain, 0)]
    for told, line in enumerate(page.lines, 1):
        for piece in _pieces(line, page, language):
            last = parts[-1].page
            assert isinstance(last, Notice)
            if fits_whole((*last.lines, piece), language, room_on(last)):
                parts[-1] = Part(last._replace(lines=(*last.lines, piece)), told)
            else:
                parts.append(Part(plain._replace(lines=(piece,)), told))
    return parts


def paged(screen: Screen, language: str) -> Screen:
    """Return the screen's first part. A tap leads through the rest to its own gestures."""
    if not isinstance(screen.scene, Notice | Faults) or screen.part_of:
        return screen
    parts = parts_of(screen.scene, language)
    timer = screen.timer
    if timer and timer.purpose == "reading":
        timer = timer._replace(seconds=timer.seconds / len(parts))

    def showing(index: int) -> Screen:
        page, lines_told = parts[index]
        part = screen._replace(scene=page, timer=timer, part_of=screen)
        if index:
            part = part._replace(tune=(), motion=0, busy=0, needs_pause=False)
        if index == len(parts) - 1:
            return part

        def onward() -> Screen:
            return showing(index + 1)

        return part._replace(
            tap=Gesture(_("Hurry") if timer and timer.purpose == "reading" else _("Go on"), onward),
            hold=screen.hold_part_way(lines_told) if screen.hold_part_way else screen.hold,
            timer=timer and timer._replace(next_screen=onward),
        )

    return showing(0)
