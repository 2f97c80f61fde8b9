"""Table mode's history in short lines, a screenful at a time."""

from collections.abc import Iterator

from companion.rules import events
from companion.rules.pieces import Attack
from companion.rules.steps import Step
from companion.sitting.setup import Undone
from companion.words import Text, _
from companion.words.names import CELL_NAMES, OUTCOME_NAMES, claim_and_change, face_sign
from companion.words.sentences import Name
from firmware.screens.scenes import History, Printout, Roster, Row

_LINES = 5
_FACES = 8
_POINTS_NAMED = 3
Entry = tuple[Text, ...]


def _by(name: Name, seat: int, what: Text) -> Text:
    return what if seat == events.NOBODY else _("{player}: {what}", player=name(seat), what=what)


def _drop_lines(drop: events.Dropped, name: Name) -> Entry:
    power = claim_and_change(drop.claim, drop.changed_from or drop.claim)
    result = _("{cell}: {outcome}", cell=CELL_NAMES[drop.cell], outcome=OUTCOME_NAMES[drop.outcome])
    if drop.player == events.NOBODY:
        return _("Gin was dropped."), power, result
    return _("{player} dropped Gin.", player=name(drop.player)), power, result


def _points(points: Attack) -> Iterator[Text]:
    """Yield an attack card's points, in three lines at most."""
    if len(points) > _POINTS_NAMED:
        yield _("{count} points", count=len(points))
    else:
        yield from (CELL_NAMES[cell] for cell in points)


def _undone_lines(undone: Undone, name: Name) -> Entry:
    if undone.face:
        return (_by(name, undone.player, _("Undone spin {face}", face=face_sign(undone.face))),)
    assert undone.cell
    cell = CELL_NAMES[undone.cell]
    if undone.outcome:
        card = _("{cell}: {outcome}", cell=cell, outcome=OUTCOME_NAMES[undone.outcome])
        return _by(name, undone.player, _("Result undone")), card
    if undone.step == Step.ATTACK:
        verdict = _("Allies lost") if undone.allies_lost else _("Allies safe")
        return _by(name, undone.player, _("Attack undone")), *_points(undone.points), verdict
    return _by(name, undone.player, _("Drop undone")), _("Gin: {cell}", cell=cell)


def _lines(event: events.Event | Undone, name: Name) -> Entry:
    """Put an entry into short lines."""
    match event:
        case Undone():
            return _undone_lines(event, name)
        case events.Spun(seat, face):
            return (_by(name, seat, _("Spin {face}", face=face_sign(face))),)
        case events.Dropped():
            return _drop_lines(event, name)
        case events.Landed(seat, cell=cell):
            return (_by(name, seat, _("Gin: {cell}", cell=CELL_NAMES[cell])),)
        case events.Attacked(seat, landed=True) if seat != events.NOBODY:
            return (_("{player} lost allies.", player=name(seat)),)
        case events.Attacked(landed=landed):
            return (_("Allies lost") if landed else _("Allies safe"),)
        case events.Counted(seat):
            return (_("{player} has no allies", player=name(seat)),)
        case events.Skipped(seat):
            return (_("{player} loses a turn.", player=name(seat)),)
        case events.Turn(seat):
            return (_("Turn given to {player}", player=name(seat)),)
        case events.Eliminated(seat) if seat != events.NOBODY:
            return (_("{player} is out", player=name(seat)),)
    return (_("Out of the game."),)


def _packed(entries: list[Entry]) -> Iterator[Entry]:
    """Yield as many entries at a time as fit, and never split one."""
    lines: Entry = ()
    for entry in entries:
        if len(lines) + len(entry) > _LINES:
            yield lines
            lines = ()
        lines += entry
    yield lines or (_("Nothing has been played yet."),)


def screenfuls(history: History) -> Iterator[Printout | Roster]:
    entries = [_lines(entry, history.names.__getitem__) for entry in history.entries]
    for number, lines in enumerate(_packed(entries)):
        yield Printout(_("History: earlier") if number else _("History: newest first"), lines)
    rows = [Row(f"{face_sign(face)}: ×{count}") for face, count in history.spins]
    for first in range(0, len(rows), _FACES):
        yield Roster(_("Faces spun"), tuple(rows[first : first + _FACES]))
