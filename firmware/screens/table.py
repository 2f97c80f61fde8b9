"""Table mode. The screen follows from the game's state, so a restart or an undo finds it again."""

from functools import partial
from typing import Any

from companion.rules.events import Attacked, Dropped, Eliminated, Landed, Spun
from companion.rules.pieces import LAST_CHANCE, MAX_POWER, POWERS
from companion.rules.steps import Step
from companion.rules.view import TableView
from companion.sitting.table import TableSitting
from companion.words import Text, _
from companion.words.names import CELL_NAMES, OUTCOME_NAMES, face_sign, power_name
from firmware import tunes
from firmware.box import Box
from firmware.screens import fight
from firmware.screens.scenes import Bear, Spin, Title
from firmware.screens.screen import Gesture, Option, Screen, Ways, back, menu


def claim_name(claim: str, *, short: bool = False) -> Text:
    if claim == LAST_CHANCE:
        return _("Last chance")
    if claim not in POWERS:
        return _("Drop Gin")
    return power_name(POWERS[claim]) if short else _("Attack power {power}", power=POWERS[claim])


class TableScreens:
    def __init__(self, box: Box, sitting: TableSitting, ways: Ways) -> None:
        self._box, self._sitting, self._ways = box, sitting, ways

    @property
    def _view(self) -> TableView:
        return self._sitting.view()

    def current(self) -> Screen:
        view = self._view
        match view.step:
            case Step.AIM:
                lines = (claim_name(view.claim, short=True),) if view.claim in POWERS else ()
                leave = Gesture(_("Back"), self._leave_aim)
                power, sweep = POWERS.get(view.claim, MAX_POWER), self._box.settings["sweep"]
                return fight.aiming(
                    view.edition, view.turned, lines, sweep, self._drop, leave, power
                )
            case Step.LANDED if view.cell:
                screen = fight.landing(view.cell, view.turned, claim_name(view.claim, short=True))
                turn = Gesture(_("Turn card"), self._turn_card)
                return screen._replace(tap=turn, hold=Gesture(_("Power"), self._correct))
            case Step.ATTACK if isinstance(view.last, Dropped):
                attack = Gesture(_("Draw attack"), self._attack)
                return fight.outcome(view.last, view.turned)._replace(tap=attack)
            case Step.OVER:
                winner = _("Akakabuto is beaten!")
                return fight.ending(winner, view.hits, self._ways.new_game, self._menu)
        spin = Gesture(_("Spin"), self._spin)
        return self._resting(view)._replace(tap=spin, hold=Gesture(_("Menu"), self._menu))

    def _resting(self, view: TableView) -> Screen:
        match view.last:
            case Attacked() if view.cell:
                return fight.verdict(view.last, view.cell, view.turned)
            case Landed(cell=cell):
                return fight.landing(cell, ())
            case Eliminated(outcome=outcome) if view.cell and outcome:
                lines = (CELL_NAMES[view.cell], OUTCOME_NAMES[outcome])
                return Screen("out", Bear(_("You are out"), lines, view.turned, cursor=view.cell))
            case Spun():
                return Screen("spinner", Spin(view.edition.faces, view.spins[0], view.spins[1:]))
        return Screen("spinner", Title(view.edition.name))

    def _choose(self, value: Any) -> Screen:
        self._box.go_on(value)
        return self.current()

    def _spin(self) -> Screen:
        return fight.spun(self._choose("spin"), self._view.spins[0])

    def _menu(self) -> Screen:
        view = self._view
        options = [
            Option(claim, claim_name(claim), partial(self._choose, claim))
            for claim in (view.claims if view.step == "turn" else ())
        ]
        title = _("Face Akakabuto") if options else _("Menu")
        return menu("menu", title, [*options, back(self.current), self._ways.more], self.current)

    def _leave_aim(self) -> Screen:
        self._box.undo()
        return self.current()

    def _drop(self, aim: object) -> Screen:
        return fight.fallen(self._choose(aim))

    def _correct(self) -> Screen:
        claimed = self._view.claim
        options = [
            Option(claim, claim_name(claim), partial(self._choose, claim))
            if claim != claimed
            else Option(claim, claim_name(claim), self.current)
            for claim in POWERS
        ]
        options += [back(self.current), self._ways.more]
        return menu("power", _("Correct the power"), options, self.current, at=claimed)

    def _turn_card(self) -> Screen:
        after = self._choose("turn_card")
        drop = self._sitting.told_to(None)[0]
        assert isinstance(drop, Dropped)
        if after.id not in ("victory", "out"):
            return fight.revealed(after, drop)
        finale = fight.ended(after) if after.id == "victory" else after.as_result(0, tunes.LOST)
        return fight.revealed(fight.outcome(drop, self._view.turned), drop).passing(lambda: finale)

    def _attack(self) -> Screen:
        screen, attack = self._choose(None), self._view.last
        assert isinstance(attack, Attacked)
        return fight.raked(screen, attack)

    def last_step(self) -> Text:
        """What undo would take back."""
        view = self._view
        match self._sitting.told_to(None):
            case [Spun(face=face)]:
                return _("The spin: {face}", face=face_sign(face))
            case [Dropped(outcome=outcome), *_rest]:
                return _("The card: {outcome}", outcome=OUTCOME_NAMES[outcome])
            case [Attacked()]:
                return _("Akakabuto's attack")
        if view.cell and self._sitting.steps[-1][0].step == Step.AIM:
            return _("The drop: {cell}", cell=CELL_NAMES[view.cell])
        return _("The choice: {choice}", choice=claim_name(view.claim, short=True))
