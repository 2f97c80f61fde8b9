"""The latest steps of table mode, newest first, and how often each face has been spun."""

from collections import Counter

from companion.rules.events import NOBODY, Attacked, Dropped, Eliminated, Event, Landed, Spun
from companion.sitting.table import TableSitting
from companion.words import Text, _
from companion.words.names import CELL_NAMES, OUTCOME_NAMES, face_sign
from firmware.screens.scenes import Printout, Roll, Row, Scene
from firmware.screens.screen import Leads, Screen, leaves

_LATEST, _LINES, _FACES = 15, 5, 8


def _line(event: Event) -> Text | None:
    match event:
        case Spun(face=face):
            said = _("Spin {face}", face=face_sign(face))
        case Dropped(power=power, cell=cell, outcome=outcome, changed_from=changed):
            sent = f"{power}{'*' if changed else ''}"
            said = _(
                "{cell} ({power}): {outcome}",
                cell=CELL_NAMES[cell],
                power=sent,
                outcome=OUTCOME_NAMES[outcome],
            )
        case Landed(cell=cell):
            said = _("The drop: {cell}", cell=CELL_NAMES[cell])
        case Attacked(landed=landed):
            said = _("Allies lost") if landed else _("Allies safe")
        case Eliminated():
            said = _("Out of the game.")
        case _:
            return None
    return (
        said
        if event.player == NOBODY
        else _("{player}: {what}", player=event.player + 1, what=said)
    )


def history(sitting: TableSitting, leave: Leads) -> Screen:
    events = sitting.history()
    lines = [*filter(None, map(_line, reversed(events[-3 * _LATEST :])))][:_LATEST]
    lines = lines or [_("Nothing has been played yet.")]
    spun = Counter(event.face for event in events if isinstance(event, Spun))
    faces = dict.fromkeys(sitting.setup.edition.faces)
    rows = [Row(f"{face_sign(face)}: ×{spun[face]}") for face in faces]
    scenes: list[Scene] = [
        Printout(
            _("History: newest first") if not at else _("History: earlier"),
            tuple(lines[at : at + _LINES]),
        )
        for at in range(0, len(lines), _LINES)
    ]
    scenes += (
        Roll(_("Faces spun"), tuple(rows[at : at + _FACES])) for at in range(0, len(rows), _FACES)
    )
    return leaves([Screen("history", scene) for scene in scenes], leave)
