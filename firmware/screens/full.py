"""The full game: telling each step passage by passage, and then asking whoever must act.

`holder` is the person who has the box to themselves. Only a private screen passes it on.
"""

from functools import partial
from typing import Any

from companion.rules.events import Attacked, Dropped, Ended, Started, Turn
from companion.rules.steps import Step
from companion.sitting.full import FullSitting
from companion.sitting.setup import Prompt
from companion.sitting.so_far import Moment, Passage
from companion.sitting.story import story, turn_begins
from companion.sitting.topics import Tip
from companion.words import Brief, Words, _, say
from companion.words.letters import legible
from companion.words.narration import tell
from companion.words.passages import lines_of_facts
from companion.words.sentences import sentence
from firmware.box import Box
from firmware.screens import choices, fight, status, telling
from firmware.screens.scenes import About, Ending, Fighter, Menu, Notice, Round, Told
from firmware.screens.screen import (
    MENU,
    Gesture,
    NextScreen,
    Option,
    Screen,
    Timer,
    back,
    menu,
    thinking,
)
from firmware.screens.surroundings import Exits
from firmware.screens.tips import tip_notice

_GLANCE, _WORD = 1.2, 0.4  # seconds that a bot's passage stays, and more for each word in it
# So many letters count as a word, since some languages have long words and some no spaces.
_LETTERS = 6
_PICTURE = 2.3  # seconds
_HAND_HIDES = 30.0


class FullScreens:
    def __init__(self, box: Box, sitting: FullSitting, exits: Exits) -> None:
        self._box = box
        self._sitting = sitting
        self._exits = exits
        self._to_menu = Gesture(MENU, self._menu, "bar", menu_over=self._menu)

    @property
    def _names(self) -> tuple[Words, ...]:
        return self._box.seated_names

    def _to_tell(self) -> list[Passage | Tip]:
        """Return the last step's passages, and after them any tips."""
        tips = self._sitting.tips() if self._box.settings["tips"] else []
        return [*story(self._sitting).passages, *tips]

    def _on_show(self, to_tell: list[Passage | Tip]) -> Passage | Tip | None:
        """Return what is being told. The last of it stays while a step waits to be set off."""
        sitting = self._sitting
        if sitting.passage < len(to_tell):
            return to_tell[sitting.passage]
        turn_is_over = any(isinstance(event, Turn | Ended) for event in sitting.told_to(None))
        return to_tell[-1] if to_tell and sitting.asked is None and not turn_is_over else None

    def moment(self) -> Moment:
        """Return the table as far as it has been told, and whom the screen is about."""
        match self._on_show(self._to_tell()):
            case Passage(moment=moment):
                return moment
            case Tip(seat=int(seat)):
                return self._sitting.moment(seat=seat)
            case Tip() if passages := story(self._sitting).passages:
                return passages[-1].moment
        return self._sitting.moment(seat=self._sitting.asked)

    def at_power_on(self) -> Screen:
        return self.current()

    def current(self, holder: int | None = None, *, arriving: bool = False) -> Screen:
        screen = self._where_the_game_stands(holder, arriving)
        return screen if self._sitting.at_start else screen.offering(self._exits.ask_to_undo)

    def _where_the_game_stands(self, holder: int | None, arriving: bool) -> Screen:
        sitting, to_tell = self._sitting, self._to_tell()
        if sitting.passage < len(to_tell):
            is_last = sitting.passage == len(to_tell) - 1
            return self._telling(to_tell[sitting.passage], is_last, holder, arriving)
        for winner in (event.winner for event in sitting.told_to(None) if isinstance(event, Ended)):
            fighter = None if winner is None else Fighter(winner, self._names[winner])
            scene = Ending(fighter, sitting.view(None).hits, winner in sitting.people)
            screen = fight.ending(scene, self._exits.new_game.next_screen, self._to_menu)
            return fight.ended(screen) if arriving else screen

        def asking(prompt: Prompt | None) -> Screen:
            if prompt:
                screen = self._prompt(prompt, holder)
            elif last := self._on_show(to_tell):
                screen = self._still(last)._replace(tap=self._next_step(), hold=self._to_menu)
            else:
                screen = self._turn()
            if arriving and prompt and prompt.step is Step.AIM and not prompt.stands:
                return fight.roaring(screen)
            return screen.guarded() if arriving else screen

        return thinking(sitting.prompt, asking, self.current, self._to_menu)

    # Telling

    def _still(self, told: Passage | Tip) -> Screen:
        if isinstance(told, Tip):
            return Screen("tip", tip_notice(told, self._sitting.setup.edition, self._box.name))
        return telling.still(told, self._sitting, self._names)

    def _telling(
        self, told: Passage | Tip, is_last: bool, holder: int | None, arriving: bool
    ) -> Screen:
        sitting = self._sitting
        screen = self._still(told)
        tap = Gesture(_("Go on"), self._next_passage, seat=self._person_in_play())
        waits = True
        if isinstance(told, Tip):
            screen = screen.guarded() if arriving else screen
        else:
            screen = telling.arriving(screen, told) if arriving else screen
            if (stays := telling.stays_for(told, sitting)) is not None:
                return screen.passing(self._next_passage, stays)
            if told.is_secret:
                seat = told.moment.seat
                tap = Gesture(_("Go on"), partial(self._next_passage, seat), seat=seat)
                secret = screen._replace(tap=tap, hold=self._to_menu)
                return self._secret(seat, lambda: secret, holder)
            waits = told.waits or sitting.at_start or tap.seat is not None
        screen = screen._replace(hold=self._to_menu)
        step, asked = sitting.view(None).step, sitting.asked
        is_private = step.secret and sitting.has_secrets and sitting.position == len(sitting.steps)
        if is_last and (step is Step.SPIN or (asked is None and step is not Step.OVER)):
            tap = self._next_step()  # A turn's last result stays, and the next tap is played.
            waits = waits or asked is not None
        elif is_last and isinstance(screen.scene, Round) and asked is not None and is_private:
            return self._round_before_a_secret(screen, screen.scene, asked)
        if sitting.people and waits:
            return screen._replace(tap=tap)
        seconds = self._time_to_read(screen)
        hurry = Gesture(_("Hurry"), tap.next_screen)
        return screen._replace(tap=hurry, timer=Timer(seconds, tap.next_screen, "reading"))

    def _person_in_play(self) -> int | None:
        """Return whose step is being told, unless it is a bot's."""
        seat = self._sitting.view_so_far(0).player
        return seat if seat in self._sitting.people else None

    def _round_before_a_secret(self, screen: Screen, scene: Round, seat: int) -> Screen:
        """Have a round say who alone may look next, in place of a screen that passes the box."""
        return screen._replace(
            scene=scene._replace(next_look=scene.seats.index(seat)),
            tap=Gesture(_("I have it"), partial(self._next_passage, seat), seat=seat),
        ).entering(needs_pause=True)

    def _time_to_read(self, screen: Screen) -> float:
        if not isinstance(scene := screen.scene, Told | Notice):
            return screen.entrance.motion + _PICTURE
        if isinstance(scene, Notice):
            lines = scene.lines
        else:
            edition = self._sitting.setup.edition
            lines = lines_of_facts(scene.passage.facts, edition, scene.names)
        text = " ".join(say(legible(line), self._box.language) for line in lines)
        return _GLANCE + _WORD * max(len(text.split()), len(text) / _LETTERS)

    def _next_passage(self, holder: int | None = None) -> Screen:
        self._box.next_passage()
        return self.current(holder, arriving=True)

    # Asking

    def _next_step(self) -> Gesture:
        """Return the tap that takes a step for which there is nothing to choose."""
        view = self._sitting.view(None)
        hints = {
            Step.NAGAREBOSHI: _("Draw card"),
            Step.SHOW: _("Challenge"),
            Step.ATTACK: fight.STRIKES,
        }
        name = self._names[view.player]
        label = _("{player}'s turn", player=name)
        if view.step is Step.SPIN and view.player in self._sitting.people:
            label = _("{player}: spin", player=name)
        return Gesture(hints.get(view.step) or Brief(label, name), self._go_on, seat=view.player)

    def _go_on(self, choice: Any = None, holder: int | None = None) -> Screen:
        return thinking(
            partial(self._box.go_on, choice),
            lambda _done: self.current(holder, arriving=True),
            partial(self._go_on, choice),
            self._to_menu,
        )

    def _turn(self) -> Screen:
        passage = turn_begins(self._sitting)
        view = passage.moment.view
        spins = view.step is Step.SPIN and view.player in self._sitting.people
        tap = Gesture(_("Spin") if spins else _("Go on"), self._go_on, seat=view.player)
        return Screen(passage.kind, Told(passage, self._names), tap, self._to_menu)

    def _prompt(self, prompt: Prompt, holder: int | None) -> Screen:
        sitting, seat = self._sitting, prompt.seat
        if prompt.step is Step.SPIN:
            return self._turn()
        if prompt.stands:
            stands = _("What followed has been seen, so this choice stands.")
            tap = Gesture(_("Go on"), self._go_on, seat=seat)
            notice = Notice(self._names[seat], (stands,), seat=seat)
            return Screen("stands", notice, tap, self._to_menu)
        if prompt.step is Step.AIM:
            view, sweep = sitting.view(None), self._box.settings["sweep"]
            fighter = telling.fighter_in(view, self._names)
            return fight.aiming(prompt, view.turned, fighter, sweep, self._go_on, self._to_menu)
        leave = Option("menu", MENU, self._menu, place="bar")
        if not prompt.step.secret:
            card = story(sitting).card
            return choices.in_the_open(
                prompt, sitting.moment(), self._names, self._go_on, leave, card
            )
        choose = partial(self._go_on, holder=seat)
        ask = partial(choices.for_a_round, prompt, sitting.view(seat), self._names, choose, leave)
        if prompt.step is Step.GIVE:
            ask = partial(choices.for_a_swap, self._box, prompt, sitting.view(seat), choose, leave)
        return self._secret(seat, ask, holder)

    def _secret(self, seat: int, screen: NextScreen, holder: int | None = None) -> Screen:
        """Return a secret screen. With several people, it asks for the box to be passed first."""
        if not self._sitting.has_secrets:
            return screen()

        def hiding_in_time() -> Screen:
            timer = Timer(_HAND_HIDES, self.current)
            return screen().throughout(lambda it: it._replace(timer=timer, is_secret=True))

        if holder == seat:
            return hiding_in_time()
        name = self._names[seat]
        only = Brief(
            _("Only {player} may look next.", player=name), _("For {player} only.", player=name)
        )
        title = Brief(_("Pass it on."), _("Pass the box"))
        notice = Notice(title, (only,), "look", seat, drawing="pup")
        take = Gesture(_("I have it"), lambda: hiding_in_time().guarded(), seat=seat)
        return Screen("pass_the_box", notice, take, self._to_menu).entering(needs_pause=True)

    # The menu

    def _menu(self, tap: Gesture | None = None) -> Screen:
        sitting, view = self._sitting, self.moment().view
        alone = sitting.people[0] if len(sitting.people) == 1 else None
        hands = range(len(view.players)) if sitting.setup.open_hands else sitting.people
        options = [tap.as_row] if tap else []
        options += [Option("status", _("Status"), partial(self._status, alone))]
        options += [
            Option(
                f"hand_{seat + 1}",
                _("Hand of {player}", player=self._names[seat]),
                partial(self._secret, seat, partial(self._status, seat)),
                about=About(seat=seat),
            )
            for seat in hands
            if len(hands) > 1
        ]
        options += [back(self.current), self._exits.more]
        layout = partial(Menu, MENU, turned=view.turned, hits=view.hits)
        return menu("menu", MENU, options, self.current, layout=layout)

    def _status(self, owner: int | None) -> Screen:
        told = self._on_show(self._to_tell())
        events = told.events if isinstance(told, Passage) else None
        hand = self._sitting.view_so_far(events, owner).hand
        return status.show(self.moment(), self._names, owner, hand, self.current)

    def last_step(self) -> Words:
        """Return what undo would take back."""
        edition, name = self._sitting.setup.edition, self._box.name
        for event in self._sitting.told_to(None):
            if isinstance(event, Turn | Started | Ended):
                continue
            brief = _(
                "{player}: {what}", player=name(event.player), what=tell(event, edition, name)
            )
            if isinstance(event, Attacked):
                brief = _("Akakabuto's attack")
            if isinstance(event, Dropped):
                brief = _("{player}: the drop", player=name(event.player))
            return Brief(sentence(event, edition, name), brief)
        return Brief(_("A choice was made."), _("The last choice"))
