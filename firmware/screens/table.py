"""Table mode. The screen follows from the game's state, so a restart or an undo finds it again."""

from functools import partial
from typing import Any

from companion.rules.events import (
    NOBODY,
    Attacked,
    Counted,
    Dropped,
    Eliminated,
    Ended,
    Landed,
    Skipped,
    Spun,
    Turn,
)
from companion.rules.pieces import LAST_CHANCE, MAX_POWER, NEEDS, POWERS
from companion.rules.steps import Step
from companion.rules.view import Standing, TableView
from companion.sitting.table import TableSitting
from companion.words import Text, Words, _
from companion.words.names import CELL_NAMES, OUTCOME_NAMES, face_sign, power_name, seat_name
from firmware import tunes
from firmware.box import Box
from firmware.screens import fight
from firmware.screens.scenes import Bear, Page, Question, Spin, Title
from firmware.screens.screen import Gesture, Leads, Option, Screen, Timer, Ways, back, menu

_REMINDS, _REMINDERS = 4.0, 9  # seconds; odd, so that the reminder is what stays


def claim_name(claim: str, *, short: bool = False) -> Text:
    if claim == LAST_CHANCE:
        return _("Last chance")
    if claim not in POWERS:
        return _("Drop Gin")
    return power_name(POWERS[claim]) if short else _("Attack power {power}", power=POWERS[claim])


def _sent(view: TableView) -> Text:
    now, was = POWERS[view.claim], POWERS[view.first_claim]
    if view.claim == view.first_claim:
        return claim_name(view.claim, short=True)
    if now == was:
        return _("Power changed")
    return _("Power {power}, was {first}", power=now, first=was)


class TableScreens:
    def __init__(self, box: Box, sitting: TableSitting, ways: Ways) -> None:
        self._box, self._sitting, self._ways = box, sitting, ways
        self._to_menu = Gesture(_("Menu"), self._menu)

    @property
    def _view(self) -> TableView:
        return self._sitting.view()

    def current(self) -> Screen:
        view = self._view
        match view.step, view.last:
            case Step.AIM, _last:
                return self._aiming(view)
            case Step.LANDED, _last if view.cell:
                turns = view.cell not in view.turned and NEEDS[view.cell] <= POWERS[view.claim]
                tap = Gesture(_("Turn card") if turns else _("Go on"), self._turn_card)
                screen = fight.landing(view.aim, view.cell, view.turned, (_sent(view),))
                return screen._replace(tap=tap, hold=Gesture(_("Power"), self._correct))
            case Step.ATTACK, Dropped() as drop:
                draws = _("Player on the right draws")
                if view.standings:
                    draws = _(
                        "{player} draws", player=seat_name((view.seat - 1) % len(view.standings))
                    )
                screen = fight.outcome(drop, view.turned, (_sent(view), draws))
                return screen._replace(
                    tap=Gesture(_("Draw attack"), self._attack), hold=self._to_menu
                )
            case Step.OVER, Ended(winner):
                cheer = None if winner is None else _("{player} wins!", player=seat_name(winner))
                cheer = _("Akakabuto is beaten!") if winner == NOBODY else cheer
                return fight.ending(cheer, view.hits, self._ways.new_game, self._menu)
        tap = Gesture(_("Go on"), self._count) if view.step is Step.COUNT else self._next_turn(view)
        return self._resting(view)._replace(tap=tap, hold=self._to_menu)

    def at_power_on(self) -> Screen:
        """Last night's Misses must not surprise a new evening. It eats no press."""
        view, usual = self._view, self.current()
        if not view.turned or view.step in (Step.AIM, Step.OVER):
            return usual
        scene = Bear(
            _("A fight is under way"), (_("To start afresh: hold, More…, New game"),), view.turned
        )

        def showing(left: int) -> Screen:
            screen = usual._replace(scene=scene) if left % 2 else usual
            return screen._replace(
                timer=Timer(_REMINDS, partial(showing, left - 1)) if left > 1 else None
            )

        return showing(_REMINDERS + (view.step is not Step.TURN))

    def _resting(self, view: TableView) -> Screen:
        match view.last:
            case Attacked() if view.cell:
                named = () if view.last.player == NOBODY else (seat_name(view.last.player),)
                return fight.verdict(view.last, view.cell, view.turned, (*named, _sent(view)))
            case Landed(aim=aim, cell=cell):
                return fight.landing(aim, cell, ())
            case Eliminated(seat, outcome) if view.cell and outcome:
                who = (
                    _("You are out")
                    if seat == NOBODY
                    else _("{player} is out", player=seat_name(seat))
                )
                lines = (CELL_NAMES[view.cell], OUTCOME_NAMES[outcome])
                return Screen("out", Bear(who, lines, view.turned, cursor=view.cell))
            case Spun(seat, face):
                name: Words = "" if seat == NOBODY else seat_name(seat)
                return Screen(
                    "spinner", Spin(view.edition.faces, face, view.spins[1:], name, view.turned)
                )
            case Counted(seat, any_left):
                fate = (
                    _("Fights on next turn.")
                    if any_left
                    else _("Sits out a turn, and then has one last chance.")
                )
                return Screen("counted", Page(seat_name(seat), (fate,), "comet"))
            case Turn(seat):
                return Screen("given", Page(seat_name(seat), (_("It is your turn."),), "comet"))
        starts = (
            _("{player} starts.", player=seat_name(view.seat))
            if view.standings
            else _("Tap to spin")
        )
        return Screen("spinner", Title(view.edition.name, starts, self._offers_finnish))

    @property
    def _offers_finnish(self) -> bool:
        return self._sitting.position == 1 and self._box.language != "fi"

    def _next_turn(self, view: TableView) -> Gesture:
        if not view.standings:
            return Gesture(_("Spin"), self._spin)
        ways: dict[Standing, Leads] = {
            Standing.TRAVELLING: self._spin,
            Standing.FIGHTING: self._menu,
        }
        way = ways.get(view.standings[view.seat], partial(self._claim, view.claims[-1]))
        turn = Gesture(seat_name(view.seat), way)
        skips = (event for event in self._sitting.told_to(None) if isinstance(event, Skipped))
        if lines := tuple(
            _("{player} loses a turn.", player=seat_name(each.player)) for each in skips
        ):
            page = Screen("lost_turn", Page(_("No allies"), lines), turn, self._to_menu)
            return Gesture(_("Go on"), page.guarded)
        return turn

    def _choose(self, value: Any) -> Screen:
        self._box.go_on(value)
        return self.current()

    def _spin(self) -> Screen:
        return fight.spun(self._choose("spin"), self._view.spins[0])

    def _claim(self, claim: str) -> Screen:
        return fight.roaring(self._choose(claim))

    def _menu(self) -> Screen:
        view, options, extras = self._view, [], []
        if view.step is Step.TURN:
            options = [Option(c, claim_name(c), partial(self._claim, c)) for c in view.claims]
        for spin in (event for event in self._sitting.told_to(None) if isinstance(event, Spun)):
            extras.append(
                Option("undo", _("Undo spin {face}", face=face_sign(spin.face)), self._ways.undo)
            )
        if self._offers_finnish:
            extras.append(Option("finnish", "Suomeksi", self._to_finnish))
        if self._sitting.untouched:
            extras.append(self._ways.rules)
        options[3:3] = extras  # near enough for five gestures, and after the three powers
        title = _("Face Akakabuto") if options else _("Menu")
        if options and view.standings:
            title = _("{player}: attack", player=seat_name(view.seat))
            if view.standings[view.seat] is not Standing.TRAVELLING:
                options.append(Option("spin", _("Spin instead"), self._spin))
            options.append(Option("give_turn", _("Give the turn…"), self._give_turn))
        return self._list("menu", title, options)

    def _list(self, id: str, title: Text, options: list[Option], at: str = "") -> Screen:
        options = [*options, back(self.current), self._ways.more]
        return menu(id, title, options, self.current, at, turned=self._view.turned)

    def _to_finnish(self) -> Screen:
        self._box.set(language="fi")
        return self.current()

    def _give_turn(self) -> Screen:
        view, last = self._view, self._view.last
        options = [
            Option(f"seat_{seat + 1}", seat_name(seat), partial(self._choose, seat))
            for seat in range(len(view.standings))
        ]
        again = f"seat_{last.player + 1}" if isinstance(last, Spun) else ""
        return menu(
            "give_turn", _("Whose turn is it?"), [*options, back(self.current)], self.current, again
        )

    def _aiming(self, view: TableView) -> Screen:
        leave, sweep = Gesture(_("Back"), self._leave_aim), self._box.settings["sweep"]
        if seen := self._sitting.standing_drop:
            lines = (_("It was seen, so Gin lands there again."),)
            scene = Bear(
                _("The drop stands"), lines, view.turned, gin=seen[1], aim=seen[0], motion="roar"
            )
            return Screen("aim", scene, Gesture(_("Drop Gin"), partial(self._drop, None)), leave)
        named = (seat_name(view.seat),) if view.standings else ()
        said = (*named, claim_name(view.claim, short=True)) if view.claim in POWERS else named
        power = POWERS.get(view.claim, MAX_POWER)
        return fight.aiming(view.edition, view.turned, said, sweep, self._drop, leave, power)

    def _leave_aim(self) -> Screen:
        self._box.undo()
        return self.current()

    def _drop(self, aim: object) -> Screen:
        return fight.leapt(self._choose(aim))

    def _correct(self) -> Screen:
        claimed = self._view.claim
        options = [
            Option(
                claim,
                claim_name(claim),
                self.current if claim == claimed else partial(self._choose, claim),
            )
            for claim in POWERS
        ]
        return self._list("power", _("Correct the power"), options, claimed)

    def _turn_card(self) -> Screen:
        after, view = self._choose("turn_card"), self._view
        drop = self._sitting.told_to(None)[0]
        assert isinstance(drop, Dropped)
        if view.step is Step.ATTACK:
            return fight.revealed(after, drop)
        finale = after.as_result(0, tunes.LOST) if after.id == "out" else fight.ended(after)
        shown = fight.outcome(drop, view.turned, (_sent(view),))
        return fight.revealed(shown, drop).passing(lambda: finale)

    def _attack(self) -> Screen:
        screen, attack = self._choose(None), self._view.last
        assert isinstance(attack, Attacked)
        return fight.raked(screen, attack)

    def _count(self) -> Screen:
        options = [
            Option("yes", _("Yes"), partial(self._choose, True)),
            Option("no", _("No"), partial(self._choose, False)),
        ]
        frame = partial(Question, seat_name(self._view.seat), (_("Do you have any allies left?"),))
        return menu("allies_left", "", options, self.current, frame=frame)

    def last_step(self) -> Text:
        """What undo would take back."""
        view = self._view
        match self._sitting.told_to(None)[:1]:
            case [Spun(face=face)]:
                return _("The spin: {face}", face=face_sign(face))
            case [Dropped(outcome=outcome)]:
                return _("The card: {outcome}", outcome=OUTCOME_NAMES[outcome])
            case [Attacked()]:
                return _("Akakabuto's attack")
            case [Counted() | Turn()]:
                return _("The last choice")
        if view.cell and self._sitting.steps[-1][0].step == Step.AIM:
            return _("The drop: {cell}", cell=CELL_NAMES[view.cell])
        return _("The choice: {choice}", choice=claim_name(view.claim, short=True))
