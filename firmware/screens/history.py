"""The latest steps of table mode, newest first, and how often each face has been spun."""

from collections import Counter

from companion.rules.events import Counted, Dropped, Ended, Event, Spun, Started, Turn
from companion.sitting.setup import Undone
from companion.sitting.table import TableSitting
from companion.words import Words
from firmware.screens.scenes import History
from firmware.screens.screen import NextScreen, Screen, browse

_LATEST = 15


def _is_listed(entry: Event | Undone) -> bool:
    match entry:
        case Started() | Ended() | Counted(any=True):
            return False
        case Turn(given=given):
            return bool(given)
    return True


def _could_be_cheating(entry: Event | Undone) -> bool:
    return isinstance(entry, Undone) or (isinstance(entry, Dropped) and bool(entry.changed_from))


def history(sitting: TableSitting, names: tuple[Words, ...], leave: NextScreen) -> Screen:
    listed = list(filter(_is_listed, reversed(sitting.history())))
    # Spinning on must not hide an undo or a changed power, so those are listed however old.
    entries = (*listed[:_LATEST], *filter(_could_be_cheating, listed[_LATEST:]))
    spun = Counter(entry.face for entry in listed if isinstance(entry, Spun))
    edition = sitting.setup.edition
    spins = tuple((face, spun[face]) for face in dict.fromkeys(edition.faces))
    return browse([("history", History(entries, spins, edition, names))], leave)
