"""The spinner's and the fight's screens, which table mode and the full game share."""

from collections.abc import Callable
from functools import partial

from companion.rules.edition import Edition
from companion.rules.events import Attacked, Dropped
from companion.rules.pieces import CELLS, NEEDS, Cell, Face, Outcome
from companion.words import Text, Words, _
from companion.words.names import CELL_NAMES, OUTCOME_NAMES
from firmware import tunes
from firmware.screens.scenes import Bear, Victory
from firmware.screens.screen import Gesture, Leads, Screen, Timer

SWEEPS = {"slow": 0.9, "normal": 0.55, "fast": 0.3}  # seconds on each card
_SPIN, _FALL, _TURN, _RAKE, _VICTORY = 0.95, 0.55, 0.5, 0.75, 3.0
Cells = tuple[Cell, ...]


def spun(screen: Screen, face: Face) -> Screen:
    return screen.as_result(_SPIN, tunes.spin(face, _SPIN))


def aiming(
    edition: Edition,
    turned: Cells,
    lines: tuple[Words, ...],
    sweep: str,
    drop: Callable[[Cell | None], Screen],
    hold: Gesture,
    power: int,
) -> Screen:
    """The cursor starts on the first card that this power can turn."""
    cells = [cell for cell in CELLS if cell not in turned]

    def at(index: int) -> Screen:
        cell = cells[index % len(cells)] if edition.accuracy else None
        scene = Bear(_("Aim") if cell else _("Ready"), lines, turned, cursor=cell)
        if cell:
            scene = scene._replace(lines=(*lines, CELL_NAMES[cell]))
        timer = Timer(SWEEPS[sweep], partial(at, index + 1)) if cell else None
        return Screen("aim", scene, Gesture(_("Drop Gin"), partial(drop, cell)), hold, timer)

    return at(next((index for index, cell in enumerate(cells) if NEEDS[cell] <= power), 0))


def landing(cell: Cell, turned: Cells, claim: Words = "") -> Screen:
    needs = _("Needs {power}", power=NEEDS[cell])
    lines = (needs, claim) if claim else (needs,)
    return Screen("landed", Bear(CELL_NAMES[cell], lines, turned, gin=cell, motion="fall"))


def fallen(screen: Screen) -> Screen:
    return screen.as_result(_FALL, tunes.FALL + tunes.after(_FALL - 0.1, tunes.LANDED))


def outcome(drop: Dropped, turned: Cells) -> Screen:
    cell, result = drop.cell, drop.outcome
    lines: tuple[Words, ...] = (CELL_NAMES[cell],)
    if result is Outcome.TOO_HIGH:
        lines += (_("Needs {power}", power=NEEDS[cell]),)
    hits = (cell,) if result is Outcome.HIT else ()
    if result in (Outcome.HIT, Outcome.MISS):
        scene = Bear(OUTCOME_NAMES[result], lines, turned, hits, cursor=cell, motion="turn")
    else:
        scene = Bear(OUTCOME_NAMES[result], lines, turned, gin=cell, motion="shake")
    return Screen(result.value, scene)


def revealed(screen: Screen, drop: Dropped) -> Screen:
    return screen.as_result(_TURN, tunes.after(_TURN * 0.7, tunes.OUTCOMES[drop.outcome]))


def verdict(attack: Attacked, cell: Cell, turned: Cells) -> Screen:
    headline = _("Allies lost") if attack.landed else _("Allies safe")
    scene = Bear(
        headline, (CELL_NAMES[cell],), turned, gin=cell, claws=attack.points, motion="rake"
    )
    return Screen("verdict", scene)


def raked(screen: Screen, attack: Attacked) -> Screen:
    swipes = sum((tunes.after(n * _RAKE / 3, tunes.SWIPE) for n in range(3)), ())
    result = tunes.LOST if attack.landed else tunes.SAFE
    return screen.as_result(_RAKE, swipes + tunes.after(_RAKE, result))


def ending(winner: Text | None, hits: Cells, new_game: Leads, menu: Leads) -> Screen:
    """Victory; or with no winner, Akakabuto's."""
    again = Gesture(_("New game"), new_game)

    def grid() -> Screen:
        scene = Bear(_("The grid"), tuple(CELL_NAMES[hit] for hit in hits[:2]), CELLS, hits)
        return Screen("grid", scene, Gesture(_("Back"), lambda: screen), Gesture(_("Menu"), menu))

    if winner:
        screen = Screen("victory", Victory(winner), Gesture(_("Grid"), grid), again)
    else:
        scene = Bear(_("Defeat"), (_("Akakabuto wins."),))
        screen = Screen("defeat", scene, Gesture(_("Grid"), grid), again)
    return screen


def ended(screen: Screen) -> Screen:
    if screen.id == "victory":
        return screen.as_result(_VICTORY, tunes.VICTORY)
    return screen.as_result(0, tunes.DEFEAT)
