"""Table mode. The screen follows from the game's state, so a restart or an undo finds it again."""

from collections.abc import Iterator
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
from companion.rules.pieces import LAST_CHANCE, MAX_POWER, POWERS, Cell
from companion.rules.player import Standing
from companion.rules.steps import Action, Step
from companion.rules.view import TableView
from companion.sitting.setup import Doubt, Prompt
from companion.sitting.table import TableSitting
from companion.words import Text, Words, _
from companion.words.names import (
    CELL_NAMES,
    OUTCOME_NAMES,
    claim_and_change,
    claim_name,
    edition_name,
    face_sign,
)
from companion.words.narration import tell
from firmware import tunes
from firmware.box import Box
from firmware.screens import fight
from firmware.screens.scenes import About, Bear, Notice, Question, Spin, Title
from firmware.screens.screen import (
    MENU,
    Exits,
    Gesture,
    NextScreen,
    Option,
    Screen,
    Timer,
    back,
    menu,
    question,
)

_REMINDER_SECONDS = 4.0
_REMINDERS = 4


def _claim_option(claim: str, next_screen: NextScreen) -> Option:
    if claim in POWERS and claim != LAST_CHANCE:
        label = _("Attack power {power}", power=POWERS[claim])
        return Option(claim, label, next_screen, about=About(power=POWERS[claim]))
    return Option(claim, claim_name(claim), next_screen)


def _sent(view: TableView) -> Text:
    return claim_and_change(view.claim, view.first_claim)


class TableScreens:
    def __init__(self, box: Box, sitting: TableSitting, exits: Exits) -> None:
        self._box = box
        self._sitting = sitting
        self._exits = exits
        self._to_menu = Gesture(MENU, self._menu)

    @property
    def _view(self) -> TableView:
        return self._sitting.view(None)

    def _named(self, seat: int) -> tuple[Words, ...]:
        """Return the player's name as a line, or no line if the box does not know the players."""
        return () if seat == NOBODY else (self._box.name(seat),)

    def current(self) -> Screen:
        screen = self._where_the_game_stands()
        return screen._replace(plays=True, shortcuts=tuple(self._buttons()))

    def _buttons(self) -> Iterator[Option]:
        """Yield the shortcuts that a page keeps in view."""
        prompt = self._sitting.prompt()
        if prompt and prompt.step is Step.TURN and prompt.usual:
            yield Option("fight", _("Fight"), partial(self._powers, prompt))
        if self._sitting.at_start:
            yield self._exits.full_game
            if self._exits.match:
                yield self._exits.match
        else:
            has_spun = any(isinstance(event, Spun) for event in self._sitting.told_to(None))
            yield Option(
                "undo", _("Undo"), self._exits.undo if has_spun else self._exits.ask_to_undo
            )

    def _where_the_game_stands(self) -> Screen:
        view = self._view
        prompt = self._sitting.prompt()
        if prompt is None:
            return self._ending(view)
        match prompt.step, view.last:
            case Step.AIM, _last:
                return self._aiming(view, prompt)
            case Step.LANDED, _last if view.cell:
                hint = _("Turn card") if view.turns_card else _("Go on")
                lines = (*self._named(view.seat), _sent(view))
                screen = fight.landing(view.aim, view.cell, view.turned, lines)
                correct = Gesture(
                    _("Power"), partial(self._correct, prompt), _("Correct the power")
                )
                return screen._replace(tap=Gesture(hint, self._turn_card), hold=correct)
            case Step.ATTACK, Dropped() as drop:
                draws = _("Player on the right draws")
                if view.bear != NOBODY:
                    draws = _("{player} draws", player=self._box.name(view.bear))
                screen = fight.outcome(drop, view.turned, (_sent(view), draws))
                tap = Gesture(_("Draw attack"), self._attack)
            case Step.COUNT, _last:
                screen = self._last_result(view)
                tap = Gesture(_("Go on"), self._count)
            case _other:
                screen = self._last_result(view)
                tap = self._next_turn(prompt)
        return screen._replace(tap=tap, hold=self._to_menu)

    def at_power_on(self) -> Screen:
        """Return the first screen, with a reminder if a fight is under way.

        Last night's Misses must not surprise a new evening. The reminder takes no press, and the
        last result is shown before it and stays after it.
        """
        view = self._view
        usual = self.current()
        if not view.turned or view.step in (Step.AIM, Step.OVER):
            return usual
        advice = _("To start afresh: hold, More…, New game")
        scene = Bear(_("A fight is under way"), turned=view.turned, button_advice=(advice,))
        reminder = usual._replace(scene=scene)
        screens = [usual, reminder] * _REMINDERS + [usual]

        def showing(index: int) -> Screen:
            if index == len(screens) - 1:
                return screens[index]
            onward = Timer(_REMINDER_SECONDS, partial(showing, index + 1), "idle")
            return screens[index]._replace(timer=onward)

        return showing(0)

    def _ending(self, view: TableView) -> Screen:
        assert isinstance(view.last, Ended)
        cheer = None
        if view.last.winner == NOBODY:
            cheer = _("Akakabuto is beaten!")
        elif view.last.winner is not None:
            cheer = _("{player} wins!", player=self._box.name(view.last.winner))
        seat = None if view.last.winner == NOBODY else view.last.winner
        note = _sent(view) if view.claim != view.first_claim else ""
        return fight.ending(
            cheer, view.hits, self._exits.new_game, self._menu, note=note, seat=seat
        )

    def _last_result(self, view: TableView) -> Screen:
        """Return what stays on the screen between turns."""
        match view.last:
            case Attacked(seat) if view.cell:
                lines = (*self._named(seat), _sent(view))
                return fight.verdict(view.last, view.cell, view.turned, lines)
            case Landed(seat, aim, cell):
                return fight.landing(aim, cell, (), self._named(seat))
            case Eliminated(seat, outcome) if view.cell and outcome:
                who = _("You are out")
                if seat != NOBODY:
                    who = _("{player} is out", player=self._box.name(seat))
                lines = (CELL_NAMES[view.cell], OUTCOME_NAMES[outcome])
                return Screen("out", Bear(who, lines, view.turned, cursor=view.cell))
            case Spun(seat, face):
                name: Words = "" if seat == NOBODY else self._box.name(seat)
                scene = Spin(view.edition.faces, face, view.spins[1:], name, view.turned)
                scene = scene._replace(seat=None if seat == NOBODY else seat)
                return Screen("spinner", scene)
            case Counted(seat, any_left):
                fate = _("Sits out a turn, and then has one last chance.")
                if any_left:
                    fate = _("Fights on next turn.")
                return Screen("counted", Notice(self._box.name(seat), (fate,), "comet", seat=seat))
            case Turn(seat):
                news = _("It is your turn.")
                if view.standings[seat] is Standing.LAST_CHANCE:
                    news = _("It is your last chance.")
                return Screen("given", Notice(self._box.name(seat), (news,), "comet", seat=seat))
        call = _("Tap to spin")
        if view.seat != NOBODY:
            call = _("{player} starts.", player=self._box.name(view.seat))
        name = edition_name(view.edition)
        return Screen("spinner", Title(name, call, self._offers_finnish, self._box.has_stand_ins))

    @property
    def _offers_finnish(self) -> bool:
        return self._sitting.at_start and self._box.language != "fi"

    # Choosing what to do with a turn

    def _next_turn(self, prompt: Prompt) -> Gesture:
        if prompt.seat == NOBODY:
            return Gesture(_("Spin"), self._spin)
        begin = self._carry_out(prompt.usual) if prompt.usual else self._menu
        name = self._box.name(prompt.seat)
        label = _("{player}: spin", player=name)
        if prompt.usual != prompt.offers[0]:
            label = _("{player}: attack", player=name)
        turn = Gesture(name, begin, label)
        lost_turns = tuple(
            _("{player} loses a turn.", player=self._box.name(event.player))
            for event in self._sitting.told_to(None)
            if isinstance(event, Skipped)
        )
        if not lost_turns:
            return turn
        notice = Screen("lost_turn", Notice(_("No allies"), lost_turns), turn, self._to_menu)
        return Gesture(_("Go on"), lambda: notice)

    def _carry_out(self, offer: Action) -> NextScreen:
        if offer.value == "spin":
            return self._spin
        if offer.step is Step.TURN and isinstance(offer.value, str):
            return partial(self._claim, offer.value)
        return partial(self._choose, offer.value)

    def _offered(self, prompt: Prompt, offer: Action) -> NextScreen:
        """Carry an offer out, but ask first if it lets a player off what the rules say."""
        carry_out = self._carry_out(offer)
        if prompt.doubt and offer == prompt.doubt.extra_turn:
            carry_out = partial(self._ask_if_extra, prompt.doubt)
        if offer not in prompt.irregular:
            return carry_out
        if not isinstance(offer.value, int):
            title = _("{player} has no allies", player=self._box.name(prompt.seat))
            asks = _("Only the last chance is left. Do this all the same?")
        elif self._view.standings[offer.value] is Standing.OUT:
            title = _("{player} is out", player=self._box.name(offer.value))
            asks = _("Bring them back, for another last chance?")
        else:
            title = _("{player} sits out", player=self._box.name(offer.value))
            asks = _("They have lost a turn. Let them play now?")
        return partial(
            question, "irregular", title, (asks,), carry_out, self.current, closes=self.current
        )

    def _ask_if_extra(self, doubt: Doubt) -> Screen:
        title = _("{player}: extra turn?", player=self._box.name(doubt.extra_turn.value))
        resting = tuple(map(self._box.name, doubt.resting))
        lines = (_("If it is, a lost turn is still to come for {players}.", players=resting),)
        yes, no = map(self._carry_out, (doubt.extra_turn, doubt.otherwise))
        return question("extra_turn", title, lines, yes, no, closes=self.current)

    def _choose(self, value: Any) -> Screen:
        self._box.go_on(value)
        return self.current()

    def _spin(self) -> Screen:
        return fight.spun(self._choose("spin"), self._view.spins[0])

    def _claim(self, claim: str) -> Screen:
        return fight.roaring(self._choose(claim))

    def _claims(self, prompt: Prompt) -> list[Option]:
        return [
            _claim_option(offer.value, self._offered(prompt, offer))
            for offer in prompt.offers[1:]
            if isinstance(offer.value, str)
        ]

    def _powers(self, prompt: Prompt) -> Screen:
        options = [*self._claims(prompt), back(self.current)]
        return menu("menu", _("Face Akakabuto"), options, self.current)

    def _menu(self) -> Screen:
        prompt = self._sitting.prompt()
        if prompt is None or prompt.step is not Step.TURN:
            return self._list("menu", MENU, self._shortcuts())
        spin = prompt.offers[0]
        options = self._claims(prompt)
        # The shortcuts follow the three powers, so that they are only five gestures away.
        options = [*options[:3], *self._shortcuts(), *options[3:]]
        if prompt.seat == NOBODY:
            return self._list("menu", _("Face Akakabuto"), options)
        title = _("{player}'s turn", player=self._box.name(prompt.seat))
        if prompt.usual != spin:
            title = _("{player}: attack", player=self._box.name(prompt.seat))
            options.append(Option("spin", _("Spin instead"), self._offered(prompt, spin)))
        options.append(Option("give_turn", _("Give the turn…"), partial(self._give_turn, prompt)))
        return self._list("menu", title, options)

    def _shortcuts(self) -> list[Option]:
        options = [
            Option("undo", _("Undo spin {face}", face=face_sign(event.face)), self._exits.undo)
            for event in self._sitting.told_to(None)
            if isinstance(event, Spun)
        ]
        if self._offers_finnish:
            options.append(Option("finnish", "Suomeksi", self._to_finnish))
        if self._sitting.untouched:
            options += [self._exits.rules, self._exits.players]
        return options

    def _list(self, id: str, title: Text, options: list[Option], at: str = "") -> Screen:
        view = self._view
        options = [*options, back(self.current), self._exits.more]
        return menu(id, title, options, self.current, at, turned=view.turned, hits=view.hits)

    def _to_finnish(self) -> Screen:
        self._box.set(language="fi")
        return self.current()

    def _give_turn(self, prompt: Prompt) -> Screen:
        view = self._view
        options = []
        for offer in prompt.offers:
            if not isinstance(seat := offer.value, int):
                continue
            mark: Words = ""
            if offer in prompt.irregular:
                mark = _("out") if view.standings[seat] is Standing.OUT else _("sits out")
            choose = self._offered(prompt, offer)
            options.append(
                Option(f"seat_{seat + 1}", self._box.name(seat), choose, mark, About(seat=seat))
            )
        options.append(back(self.current))
        # The cursor starts on whoever has just spun, since a card may have told them to spin again.
        again = f"seat_{view.last.player + 1}" if isinstance(view.last, Spun) else ""
        return menu("give_turn", _("Whose turn is it?"), options, self.current, again)

    # The fight

    def _aiming(self, view: TableView, prompt: Prompt) -> Screen:
        leave = Gesture(_("Back"), self._leave_aim)
        if seen := prompt.seen_drop:
            lines = self._named(view.seat)
            if view.claim in POWERS:
                lines += (claim_and_change(view.claim, seen.claim or view.claim),)
            if len(lines) < 2:
                lines += (_("Gin lands there again."),)
            scene = Bear(
                _("The drop stands"), lines, view.turned, gin=seen.cell, aim=seen.aim, motion="roar"
            )
            return Screen("aim", scene, Gesture(_("Drop Gin"), partial(self._drop, None)), leave)
        lines = self._named(view.seat)
        if view.claim in POWERS:
            lines += (claim_name(view.claim),)
        sweep = self._box.settings["sweep"]
        power = POWERS.get(view.claim, MAX_POWER)
        return fight.aiming(prompt, view.turned, lines, sweep, self._drop, leave, power)

    def _leave_aim(self) -> Screen:
        self._box.undo()
        return self.current()

    def _drop(self, aim: Cell | None) -> Screen:
        return fight.leapt(self._choose(aim))

    def _correct(self, prompt: Prompt) -> Screen:
        claimed = self._view.claim
        options = [
            _claim_option(
                offer.value,
                self.current if offer.value == claimed else self._offered(prompt, offer),
            )
            for offer in prompt.offers
        ]
        return self._list("power", _("Correct the power"), options, claimed)

    def _turn_card(self) -> Screen:
        after = self._choose("turn_card")
        view = self._view
        drop = self._sitting.told_to(None)[0]
        assert isinstance(drop, Dropped)
        if view.step is Step.ATTACK:
            return fight.revealed(after, drop)
        finale = after.as_result(0, tunes.LOST) if after.id == "out" else fight.ended(after)
        shown = fight.outcome(drop, view.turned, (_sent(view),))
        return fight.revealed(shown, drop).passing(lambda: finale)

    def _attack(self) -> Screen:
        screen = self._choose(None)
        attack = self._view.last
        assert isinstance(attack, Attacked)
        return fight.raked(screen, attack)

    def _count(self) -> Screen:
        options = [
            Option("yes", _("Yes"), partial(self._choose, True)),
            Option("no", _("No"), partial(self._choose, False)),
        ]
        layout = partial(
            Question, self._box.name(self._view.seat), (_("Do you have any allies left?"),)
        )
        return menu("allies_left", "", options, self.current, layout=layout)

    def last_step(self) -> Words:
        """Return what undo would take back."""
        view = self._view
        match self._sitting.told_to(None)[:1]:
            case [Spun(face=face)]:
                return _("The spin: {face}", face=face_sign(face))
            case [Dropped(outcome=outcome)]:
                return _("The card: {outcome}", outcome=OUTCOME_NAMES[outcome])
            case [Attacked()]:
                return _("Akakabuto's attack")
            case [Turn(seat)]:
                return _("Turn given to {player}", player=self._box.name(seat))
            case [Counted(seat) as count]:
                answer = tell(count, view.edition)
                return _("{player}: {what}", player=self._box.name(seat), what=answer)
        if view.cell and self._sitting.last_decision is Step.AIM:
            return _("The drop: {cell}", cell=CELL_NAMES[view.cell])
        return _("The choice: {choice}", choice=claim_name(view.claim))
