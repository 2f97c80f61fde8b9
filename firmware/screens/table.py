"""Table mode. The screen follows from the game's state, so a restart or an undo finds it again."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from companion.editions.namesake import edition_name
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
from companion.rules.pieces import CELLS, DROP, HIT, LAST_CHANCE, MISS, NO_ALLIES, POWERS, Cell
from companion.rules.player import Standing
from companion.rules.steps import Action, Step
from companion.rules.view import TableView
from companion.sitting.setup import Doubt, Prompt
from companion.sitting.table import TableSitting
from companion.words import Brief, Text, Words, _
from companion.words.facts import Aside, Remark
from companion.words.names import (
    CELL_NAMES,
    OUTCOME_NAMES,
    claim_name,
    face_sign,
)
from companion.words.narration import words_of
from companion.words.sentences import attack, landing
from firmware import tunes
from firmware.box import Box
from firmware.screens import fight
from firmware.screens.scenes import (
    About,
    Bear,
    Ending,
    Fighter,
    Menu,
    Notice,
    Question,
    Spin,
    Title,
)
from firmware.screens.screen import (
    MENU,
    Gesture,
    NextScreen,
    Option,
    Screen,
    Timer,
    back,
    menu,
    question,
)
from firmware.screens.surroundings import Exits

_REMINDER_SECONDS = 4.0
_REMINDERS = 4
_GO_ON = _("Go on")
_PACKET = Notice(
    _("One bear is enough"),
    (_("Leave the weakness and attack cards in the packet. The Hit is hidden in here."),),
    "packet",
    drawing="bear",
)


def _claim_option(claim: str, next_screen: NextScreen) -> Option:
    if claim in POWERS and claim != LAST_CHANCE:
        label = _("Attack power {power}", power=POWERS[claim])
        return Option(claim, label, next_screen, about=About(power=POWERS[claim]))
    return Option(claim, claim_name(claim), next_screen, about=About(art="gin"))


def _known(seat: int) -> int | None:
    return None if seat == NOBODY else seat


class TableScreens:
    def __init__(self, box: Box, sitting: TableSitting, exits: Exits) -> None:
        self._box = box
        self._sitting = sitting
        self._exits = exits
        self._to_menu = Gesture(MENU, self._menu, "bar", menu_over=self._menu)

    @property
    def _view(self) -> TableView:
        return self._sitting.view(None)

    def _fighter(self, seat: int, claim: str = "", first_claim: str = "") -> Fighter:
        name = "" if seat == NOBODY else self._box.name(seat)
        claims = (claim, first_claim or claim) if claim in POWERS else ()
        return Fighter(_known(seat), name, *claims)

    def _attacker(self, seat: int) -> Fighter:
        """Return a fighter with the power of the drop that is under way, or was the last."""
        return self._fighter(seat, self._view.claim, self._view.first_claim)

    def current(self) -> Screen:
        return self._where_the_game_stands().offering(*self._buttons())

    def _buttons(self) -> Iterator[Option]:
        """Yield the options that a page keeps in view."""
        prompt, exits = self._sitting.prompt(), self._exits
        for result in self._results(prompt):
            yield result.only_on_a_page("dock")
        if prompt and prompt.step is Step.TURN and prompt.usual and prompt.usual.value != DROP:
            powers = partial(self._powers, prompt)
            yield Option("fight", _("Fight"), powers, "", About(drawing="bear")).only_on_a_page(
                "dock"
            )
        if self._sitting.at_start:
            whole = exits.full_game._replace(label=_("Play a whole game here"))
            yield whole._replace(about=About(drawing="pup")).only_on_a_page("banner")
            if exits.match:
                yield exits.match
        elif any(isinstance(event, Spun) for event in self._sitting.events_for(None)):
            yield exits.ask_to_undo._replace(next_screen=exits.undo)
        else:
            yield exits.ask_to_undo

    def _where_the_game_stands(self) -> Screen:
        view = self._view
        prompt = self._sitting.prompt()
        if prompt is None:
            return self._ending(view)
        seat = _known(view.seat)
        match prompt.step, view.last:
            case Step.AIM, _last:
                return self._aiming(view, prompt)
            case Step.LANDED, Landed():
                screen = self._last_result(view)
                tap = Gesture(_("Go on"), self._ask_if_hit, seat=seat)
            case Step.LANDED, _last if view.cell:
                hint = _("Hit or Miss?") if view.turns_card else _("Go on")
                screen = fight.landing(view.aim, view.cell, view.turned, self._attacker(view.seat))
                corrects = Brief(_("Correct the power"), _("Power"))
                return screen._replace(
                    tap=Gesture(hint, self._turn_card, seat=seat),
                    hold=Gesture(corrects, partial(self._correct, prompt)),
                )
            case Step.ATTACK, Dropped() as drop:
                drawer = "" if view.bear == NOBODY else self._box.name(view.bear)
                scene = fight.outcome(drop, view.turned, self._attacker(view.seat))
                screen = Screen(drop.outcome.value, scene._replace(drawer=drawer))
                tap = Gesture(fight.STRIKES, self._attack, seat=_known(view.bear))
            case Step.COUNT, _last:
                screen = self._last_result(view)
                tap = Gesture(_("Go on"), self._count, seat=seat)
            case _other:
                screen = self._last_result(view)
                tap = self._next_turn(prompt)
        hold = self._to_menu._replace(hint=Brief(MENU, _("Result")) if prompt.results else MENU)
        return screen._replace(tap=tap, hold=hold)

    def at_power_on(self) -> Screen:
        """Return the first screen, with a reminder if a fight is under way.

        Last night's Misses must not surprise a new evening. The reminder takes no press, and the
        last result is shown before it and stays after it.
        """
        view = self._view
        usual = self.current()
        if not view.turned or view.step in (Step.AIM, Step.OVER):
            return usual
        reminder = usual._replace(scene=Bear("reminder", view.turned))
        screens = [usual, reminder] * _REMINDERS + [usual]

        def showing(index: int) -> Screen:
            if index == len(screens) - 1:
                return screens[index]
            onward = Timer(_REMINDER_SECONDS, partial(showing, index + 1), "idle")
            return screens[index]._replace(timer=onward)

        return showing(0)

    def _ending(self, view: TableView) -> Screen:
        assert isinstance(view.last, Ended)
        winner = None if view.last.winner is None else self._attacker(view.last.winner)
        scene = Ending(winner, view.hits, is_cheered=bool(winner))
        known = view.hits if self._sitting.setup.drop_only else CELLS
        return fight.ending(scene, self._exits.new_game.next_screen, self._to_menu, known)

    def _about_a_player(self, id: str, seat: int, whole: Words, brief: Text, art: str) -> Screen:
        name = Brief("", self._box.name(seat))
        return Screen(id, Notice(name, (Brief(whole, brief),), art, seat, drawing="pup"))

    def _last_result(self, view: TableView) -> Screen:
        """Return what stays on the screen between turns."""
        edition, name = view.edition, self._box.name
        match view.last:
            case Attacked(seat) if view.cell:
                return fight.verdict(view.last, view.cell, view.turned, self._attacker(seat))
            case Landed(seat, aim, cell):
                return fight.landing(aim, cell, (), self._fighter(seat))
            case Eliminated(seat, outcome) if view.cell and outcome:
                fighter = self._fighter(seat)
                scene = Bear("out", view.turned, fighter, gin=view.cell, outcome=outcome)
                return Screen("out", scene)
            case Spun(seat, face):
                who = self._fighter(seat)
                spin = Spin(edition.faces, face, view.spins[1:], who.name, view.turned, who.seat)
                return Screen("spinner", spin)
            case Counted(seat, True):
                fights = _("{player} fights on next turn.", player=name(seat))
                return self._about_a_player(
                    "counted", seat, fights, _("Fights on next turn."), "glad_large"
                )
            case Counted(seat):
                whole = words_of(Aside(Remark.HAS_NO_ALLIES, seat), edition, name)
                fate = _("Sits out a turn, and then has one last chance.")
                return self._about_a_player("counted", seat, whole, fate, "sad_large")
            case Turn(seat) if view.standings[seat] is Standing.LAST_CHANCE:
                whole = words_of(Aside(Remark.HAS_LAST_CHANCE, seat), edition, name)
                return self._about_a_player(
                    "given", seat, whole, _("It is your last chance."), "gin_medium"
                )
            case Turn(seat):
                whole = words_of(Aside(Remark.PLAYS_NEXT, seat), edition, name)
                return self._about_a_player("given", seat, whole, _("It is your turn."), "to")
        call: Words = Brief(_("Touch the wheel to spin."), _("Tap to spin"))
        if view.seat != NOBODY:
            call = _("{player} starts.", player=self._box.name(view.seat))
        title = Title(edition_name(edition), call, self._offers_finnish, _known(view.seat))
        return Screen("spinner", title)

    @property
    def _offers_finnish(self) -> bool:
        return self._sitting.at_start and self._box.language != "fi"

    # Choosing what to do with a turn

    def _next_turn(self, prompt: Prompt) -> Gesture:
        if prompt.seat == NOBODY:
            return Gesture(_("Spin"), self._spin, cue=_("Whoever is next, spin."))
        begin = self._carry_out(prompt.usual) if prompt.usual else self._menu
        name = self._box.name(prompt.seat)
        label, cue = _("{player}: spin", player=name), _("{player}, spin.", player=name)
        if prompt.usual != prompt.offers[0]:
            label, cue = _("{player}: attack", player=name), _("{player}, attack.", player=name)
        turn = Gesture(Brief(label, name), begin, seat=prompt.seat, cue=cue)
        lost_turns = tuple(
            event.player for event in self._sitting.events_for(None) if isinstance(event, Skipped)
        )
        if not lost_turns:
            return turn
        lines = tuple(_("{player} loses a turn.", player=self._box.name(it)) for it in lost_turns)
        notice = Notice(_("No allies"), lines, "sad_large", lost_turns[0], "lose_turn")
        screen = Screen("lost_turn", notice, turn, self._to_menu)
        return Gesture(_GO_ON, lambda: screen.offering(*self._buttons()))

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
            seat = prompt.seat
            title = _("{player} has no allies", player=self._box.name(seat))
            asks = _("Only the last chance is left. Do this all the same?")
        elif self._view.standings[seat := offer.value] is Standing.OUT:
            title = _("{player} is out", player=self._box.name(offer.value))
            asks = _("Bring them back, for another last chance?")
        else:
            title = _("{player} sits out", player=self._box.name(offer.value))
            asks = _("They have lost a turn. Let them play now?")
        return partial(self._question, "irregular", seat, title, asks, carry_out, self.current)

    def _question(
        self, id: str, seat: int, title: Words, line: Words, yes: NextScreen, no: NextScreen
    ) -> Screen:
        return question(
            id, title, (line,), yes, no, closes=self.current, back=self.current, seat=seat
        )

    def _ask_if_extra(self, doubt: Doubt) -> Screen:
        title = _("{player}: extra turn?", player=self._box.name(doubt.extra_turn.value))
        resting = tuple(map(self._box.name, doubt.resting))
        line = _("If it is, a lost turn is still to come for {players}.", players=resting)
        yes, no = map(self._carry_out, (doubt.extra_turn, doubt.otherwise))
        return self._question("extra_turn", doubt.extra_turn.value, title, line, yes, no)

    def _choose(self, value: Any) -> Screen:
        self._box.go_on(value)
        return self.current()

    def _spin(self) -> Screen:
        return fight.spun(self._choose("spin"), self._view.spins[0])

    def _claim(self, claim: str) -> Screen:
        screen = fight.roaring(self._choose(claim))
        if self._view.cell or self._sitting.setup.drop_only:
            return screen
        packet = Screen("packet", _PACKET).passing(lambda: screen, is_read=True)
        return packet._replace(hold=screen.hold)

    def _claims(self, prompt: Prompt) -> list[Option]:
        return [
            _claim_option(offer.value, self._offered(prompt, offer))
            for offer in prompt.offers[1:]
            if isinstance(offer.value, str)
        ]

    def _powers(self, prompt: Prompt) -> Screen:
        options = [*self._claims(prompt), back(self.current)]
        seat, title = _known(prompt.seat), _("Face Akakabuto")
        return menu("menu", title, options, self.current, "", partial(Menu, title, seat=seat))

    def _menu(self, tap: Gesture | None = None) -> Screen:
        """Return the menu. It opens on what a tap does, or for a fighter on their power."""
        prompt = self._sitting.prompt()
        if prompt is None or prompt.step is not Step.TURN:
            new_game = self._exits.new_game.only_on_a_page()
            return self._list("menu", MENU, [*([tap.as_row] if tap else []), new_game])
        seat, claims, results = _known(prompt.seat), self._claims(prompt), self._results(prompt)
        spin = Option("spin", _("Spin"), self._offered(prompt, prompt.offers[0]), place="nowhere")
        is_fighting = bool(self._view.cell) if seat is None else prompt.usual != prompt.offers[0]
        title: Words = MENU if seat is None else _("{player}'s turn", player=self._box.name(seat))
        # The shortcuts come early, so that Undo spin is five gestures away at most.
        options = [spin, *results, *self._shortcuts(), *claims]
        if is_fighting:
            powers = [claim for claim in claims if claim.id != LAST_CHANCE]
            options = [*powers, *results, *self._shortcuts(), *claims[len(powers) :]]
            options.append(spin._replace(label=_("Spin instead"), place="scene"))
        if seat is not None:
            options.append(
                Option("give_turn", _("Give the turn…"), partial(self._give_turn, prompt))
            )
        if seat is not None and not prompt.usual:
            asks = _("{player}, with what power do you attack?", player=self._box.name(seat))
            title = Brief(asks, _("{player}: attack", player=self._box.name(seat)))
        if tap and tap.hint == _GO_ON:  # Someone's lost turn is still to be shown.
            return self._list("menu", title, [tap.as_row, *options], seat=seat)
        at = prompt.usual.value if is_fighting and prompt.usual and seat is not None else ""
        return self._list("menu", title, options, at, seat)

    def _shortcuts(self) -> list[Option]:
        """Return Undo spin, or else the ways to choose the evening."""
        exits = self._exits
        finnish = [Option("finnish", "Suomeksi", self._to_finnish)] if self._offers_finnish else []
        if self._sitting.untouched:
            return [exits.family_game, exits.players, *finnish, exits.full_game, exits.rules]
        return finnish + [
            Option("undo", _("Undo spin {face}", face=face_sign(event.face)), exits.undo)
            for event in self._sitting.events_for(None)
            if isinstance(event, Spun)
        ]

    def _list(
        self, id: str, title: Words, options: list[Option], at: str = "", seat: int | None = None
    ) -> Screen:
        layout = partial(Menu, title, turned=self._view.turned, hits=self._view.hits, seat=seat)
        options = [*options, back(self.current), self._exits.more]
        return menu(id, title, options, self.current, at, layout, seat=seat)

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
        leave = Gesture(_("Back"), self._leave_aim, goes_back=True)
        if seen := prompt.seen_drop:
            fighter = self._fighter(view.seat, view.claim, seen.claim or "")
            scene = Bear("stands", view.turned, fighter, aim=seen.aim, gin=seen.cell)
            tap = Gesture(_("Drop Gin"), partial(self._drop, None), seat=fighter.seat)
            return Screen("aim", scene, tap, leave)
        fighter, sweep = self._fighter(view.seat, view.claim), self._box.settings["sweep"]
        return fight.aiming(prompt, view.turned, fighter, sweep, self._drop, leave)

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

    def _results(self, prompt: Prompt | None) -> list[Option]:
        """Return what the table may say that its own cards did, with Drop only."""
        ways: dict[str, tuple[Words, NextScreen]] = {
            HIT: (_("It was the Hit"), self._real_hit),
            NO_ALLIES: (_("No allies are left"), partial(self._choose, NO_ALLIES)),
        }
        about = About(seat=_known(getattr(self._view.last, "player", NOBODY)))
        results = (result.value for result in prompt.results) if prompt else ()
        return [Option(result, *ways[result], about=about) for result in results]

    def _real_hit(self) -> Screen:
        return fight.ended(self._choose(HIT))

    def _ask_if_hit(self) -> Screen:
        def missed() -> Screen:
            screen = self._choose(MISS)
            return screen.as_result(0, tunes.LOST) if screen.id == "out" else fight.ended(screen)

        seat, asks = self._view.seat, _("Was it the Hit?")
        return self._question(
            "was_it_hit", seat, self._box.name(seat), asks, self._real_hit, missed
        )

    def _turn_card(self) -> Screen:
        after = self._choose("turn_card")
        view = self._view
        drop = self._sitting.events_for(None)[0]
        assert isinstance(drop, Dropped)
        if view.step is Step.ATTACK:
            return fight.revealed(after, drop)
        finale = after.as_result(0, tunes.LOST) if after.id == "out" else fight.ended(after)
        scene = fight.outcome(drop, view.turned, self._attacker(drop.player))
        shown = Screen(drop.outcome.value, scene)
        return fight.revealed(shown, drop).passing(lambda: finale)

    def _attack(self) -> Screen:
        screen = self._choose(None)
        attacked = self._view.last
        assert isinstance(attacked, Attacked)
        return fight.struck_back(screen, attacked)

    def _count(self) -> Screen:
        options = [
            Option("yes", _("Yes"), partial(self._choose, True), about=About(art="dog")),
            Option("no", _("No"), partial(self._choose, False), about=About(art="miss")),
        ]
        seat, asks = self._view.seat, (_("Do you have any allies left?"),)
        layout = partial(Question, self._box.name(seat), asks, seat=seat)
        return menu(
            "allies_left", "", options, self.current, layout=layout, back=self.current, seat=seat
        )

    def last_step(self) -> Words:
        """Return what undo would take back."""
        view, name = self._view, self._box.name
        events = self._sitting.events_for(None)
        match events[:1]:
            case [Spun(face=face)]:
                brief = _("The spin: {face}", face=face_sign(face))
            case [Dropped(outcome=outcome)]:
                brief = _("The result: {outcome}", outcome=OUTCOME_NAMES[outcome])
            case [Attacked()]:
                brief = _("Akakabuto's attack")
            case [Turn(seat)]:
                brief = _("Turn given to {player}", player=name(seat))
            case [Counted(seat) as count]:
                brief = _(
                    "{player}: {what}", player=name(seat), what=words_of(count, view.edition).brief
                )
            case [Ended() | Eliminated()]:
                brief = _("What your card said")
            case _ if view.cell and self._sitting.last_decision is Step.AIM:
                return Brief(landing(view.cell), _("The drop: {cell}", cell=CELL_NAMES[view.cell]))
            case _:
                fighter = self._attacker(view.seat)
                claimed = fighter.claim and attack(fighter.name, fighter.claim, fighter.first_claim)
                brief = _("The choice: {choice}", choice=claim_name(view.claim))
                return Brief(claimed or _("Gin was made ready."), brief)
        return Brief(words_of(events[0], view.edition, name), brief)
