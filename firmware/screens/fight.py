"""The spinner's and the fight's screens, which table mode and the full game share."""

from collections.abc import Callable
from functools import partial

from companion.rules.events import Attacked, Dropped
from companion.rules.pieces import CELLS, Cell, Face, Outcome
from companion.sitting.setup import Prompt
from companion.words import Brief, _
from companion.words.names import CELL_NAMES
from firmware import tunes
from firmware.parts import Tune
from firmware.screens.scenes import HEARTBEAT, Bear, Ending, Fighter
from firmware.screens.screen import Entrance, Gesture, NextScreen, Option, Screen, Timer

SWEEPS = {"slow": 0.9, "normal": 0.55, "fast": 0.3}  # seconds on each card
STRIKES = _("Bear strikes")
_SPIN = 0.95
_ROAR = 0.7
_LEAP = 1.0
_TURN = 1.5
_SHAKE = 0.5
_RAKE = 0.75
_VICTORY = 3.0
_DEFEAT = 1.6
Cells = tuple[Cell, ...]


def spun(screen: Screen, face: Face) -> Screen:
    return screen.as_result(_SPIN, tunes.spin(face, _SPIN))


def aiming(
    prompt: Prompt,
    turned: Cells,
    fighter: Fighter,
    sweep: str,
    drop: Callable[[Cell | None], Screen],
    hold: Gesture,
) -> Screen:
    """Return the screen on which the cursor goes round the offers until a tap drops Gin."""
    aims = [offer.value for offer in prompt.offers]
    cells = tuple(
        Option(cell, CELL_NAMES[cell], partial(drop, cell)).only_on_a_page()
        for cell in filter(None, aims)
    )

    def at(index: int, tune: Tune = tunes.TICK) -> Screen:
        cell = aims[index % len(aims)]
        scene = Bear("aim", turned, fighter, cursor=cell)
        tap = Gesture(_("Drop Gin"), partial(drop, cell), seat=fighter.seat)
        if cell is None:  # Aiming is off.
            return Screen("aim", scene, tap, hold)
        timer = Timer(SWEEPS[sweep], partial(at, index + 1), "sweep")
        tap = tap._replace(place="nowhere")
        return Screen("aim", scene, tap, hold, timer, Entrance(tune=tune), cells, asks="aim")

    return at(prompt.offers.index(prompt.usual), ())


def roaring(screen: Screen) -> Screen:
    """Add the bear's entrance to a screen. The cursor waits until a press would count."""
    screen = screen.as_result(_ROAR, tunes.ROAR)
    timer, busy = screen.timer, screen.entrance.busy
    return screen._replace(timer=timer and timer._replace(seconds=timer.seconds + busy))


def landing(aim: Cell | None, cell: Cell, turned: Cells, fighter: Fighter) -> Screen:
    return Screen("landed", Bear("landed", turned, fighter, aim=aim, gin=cell))


def leapt(screen: Screen) -> Screen:
    assert isinstance(screen.scene, Bear)
    strays = screen.scene.aim not in (None, screen.scene.gin)
    return screen.as_result(_LEAP, tunes.leap(_LEAP, strays=strays))


def outcome(drop: Dropped, turned: Cells, fighter: Fighter) -> Bear:
    hits = (drop.cell,) if drop.outcome is Outcome.HIT else ()
    return Bear("outcome", turned, fighter, hits, aim=drop.aim, gin=drop.cell, outcome=drop.outcome)


def revealed(screen: Screen, drop: Dropped) -> Screen:
    """Add the turning of the card.

    A Hit and a Miss look and sound alike until it is past its edge.
    """
    result = tunes.OUTCOMES[drop.outcome]
    if drop.outcome not in (Outcome.HIT, Outcome.MISS):
        return screen.as_result(_SHAKE, tunes.after(0.7 * _SHAKE, result))
    seen = _TURN * (1 + HEARTBEAT) / 2
    return screen.as_result(_TURN, tunes.HEARTBEAT + tunes.after(seen + 0.05, result))


def verdict(attack: Attacked, cell: Cell, turned: Cells, fighter: Fighter) -> Screen:
    return Screen("verdict", Bear("attack", turned, fighter, gin=cell, claws=attack.points))


def struck_back(screen: Screen, attack: Attacked) -> Screen:
    swipes = sum((tunes.after(n * _RAKE / 3, tunes.SWIPE) for n in range(3)), ())
    result = tunes.LOST if attack.landed else tunes.SAFE
    return screen.as_result(_RAKE, swipes + tunes.after(_RAKE, result))


def ending(scene: Ending, new_game: NextScreen, to_menu: Gesture, known: Cells = CELLS) -> Screen:
    """Return a game's last screen, from which a tap shows the `known` cells of the grid."""

    def grid() -> Screen:
        all_turned = Bear("grid", known, hits=scene.hits)
        return Screen("grid", all_turned, Gesture(_("Back"), lambda: screen), to_menu)

    screen = Screen(
        "victory" if scene.winner else "defeat",
        scene,
        Gesture(Brief(_("Show the grid"), _("Grid")), grid),
        Gesture(_("New game"), new_game),
    )
    return screen


def ended(screen: Screen) -> Screen:
    assert isinstance(screen.scene, Ending)
    if not screen.scene.winner:
        return screen.as_result(_DEFEAT, tunes.DEFEAT)
    return screen.as_result(_VICTORY, tunes.VICTORY if screen.scene.is_cheered else tunes.LOST)
