"""The full game: telling each step passage by passage, and then asking whoever must act.

`holder` is the person who has the box to themselves. Only a private screen passes it on.
"""

from functools import partial
from typing import Any

from companion.rules.events import Attacked, Drew, Dropped, Ended, Started, Turn
from companion.rules.steps import Step
from companion.sitting.full import FullSitting
from companion.sitting.passage import Moment, Passage
from companion.sitting.setup import Prompt
from companion.sitting.story import Story, story, turn_begins
from companion.sitting.topics import Tip
from companion.words import Brief, Words, _
from companion.words.facts import Aside, Remark
from companion.words.names import dog_name
from companion.words.narration import words_of
from companion.words.sentences import listed
from firmware.box import Box
from firmware.screens import choices, fight, status, telling
from firmware.screens.scenes import About, Ending, Fighter, Menu, Notice, Round
from firmware.screens.screen import (
    GUARD,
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

_HAND_HIDES = 30.0
_ONLY_MOVE = ("spin", "enters", "landed", "hit")  # Such passages end with their animation.


class FullScreens:
    def __init__(self, box: Box, sitting: FullSitting, exits: Exits) -> None:
        self._box = box
        self._sitting = sitting
        self._exits = exits
        self._to_menu = Gesture(MENU, self._menu, "bar", menu_over=self._menu)

    @property
    def _names(self) -> tuple[Words, ...]:
        return self._box.seated_names

    def _tips(self) -> list[Tip]:
        return self._sitting.tips() if self._box.settings["tips"] else []

    def moment(self) -> Moment:
        """Return the table as far as it has been told, and whom the screen is about."""
        events, seat = self._told_so_far()
        return self._sitting.moment(events, seat)

    def _told_so_far(self) -> tuple[int | None, int | None]:
        """Return how many of the step's events the screen has told, and whom it is about."""
        sitting, (passages, lead_in) = self._sitting, story(self._sitting)
        tips = self._tips()
        if sitting.passage < len(passages):
            passage = passages[sitting.passage]
            events = passage.start if self._tip_before(passage) else passage.events
            return events, passage.moment.seat
        for tip in tips[sitting.passage - len(passages) :][:1]:
            return None, passages[-1].moment.seat if passages and tip.seat is None else tip.seat
        staying = self._passage_that_stays(Story(passages, lead_in))
        return (staying.events, staying.moment.seat) if staying else (None, sitting.asked)

    def at_power_on(self) -> Screen:
        return self.current()

    def current(self, holder: int | None = None, *, arriving: bool = False) -> Screen:
        screen = self._where_the_game_stands(holder, arriving)
        return screen if self._sitting.at_start else screen.offering(self._exits.ask_to_undo)

    def _where_the_game_stands(self, holder: int | None, arriving: bool) -> Screen:
        """Return the step's next passage, or else a tip for the next step, or what is asked."""
        sitting, its_story = self._sitting, story(self._sitting)
        to_tell: list[Passage | Tip] = [*its_story.passages, *self._tips()]
        if sitting.passage < len(to_tell):
            return self._telling(to_tell[sitting.passage], len(to_tell), holder, arriving)
        for end in (event for event in sitting.events_for(None) if isinstance(event, Ended)):
            winner = None if end.winner is None else Fighter(end.winner, self._names[end.winner])
            scene = Ending(winner, sitting.view(None).hits, end.winner in sitting.people)
            screen = fight.ending(scene, self._exits.new_game.next_screen, self._to_menu)
            return fight.ended(screen) if arriving else screen
        asking = partial(self._asking, its_story, holder, arriving)
        return thinking(sitting.prompt, asking, self.current, self._to_menu)

    # Telling

    def _still(self, told: Passage | Tip) -> Screen:
        if isinstance(told, Tip):
            return Screen("tip", tip_notice(told, self._sitting.setup, self._box.name))
        return telling.still(told, self._sitting, self._names)

    def _guarded(self, told: Passage | Tip, arriving: bool) -> Screen:
        return self._still(told).guarded() if arriving else self._still(told)

    def _tip_before(self, passage: Passage) -> Tip | None:
        needed = (it for it in self._tips() if it.event is not None and it.event < passage.events)
        return next(needed, None)

    def _telling(
        self, told: Passage | Tip, count: int, holder: int | None, arriving: bool
    ) -> Screen:
        """Return the screen of one of the `count` things that the step has to tell."""
        sitting = self._sitting
        onward = partial(self._go_to_passage, sitting.passage + 1)
        is_last = sitting.passage == count - 1
        if isinstance(told, Tip):
            return self._with_a_way_on(self._guarded(told, arriving), onward, is_last, waits=True)
        if tip := self._tip_before(told):
            screen, read = self._guarded(tip, arriving), partial(self._mark_read, tip)
            return self._with_a_way_on(screen, read, is_last=False, waits=told.waits)
        screen = telling.arriving(self._still(told), told) if arriving else self._still(told)
        if told.kind in _ONLY_MOVE or (told.kind == "round" and sitting.setup.open_hands):
            return screen.passing(onward, is_read=told.kind == "round")
        if told.kind == "new_hand":
            seat = told.moment.seat
            tap = Gesture(_("Go on"), partial(onward, seat), seat=seat)
            return self._secret(seat, lambda: screen._replace(tap=tap, hold=self._to_menu), holder)
        if is_last and isinstance(screen.scene, Round) and self._is_a_secret_next:
            return self._round_before_a_secret(screen, screen.scene, onward)
        return self._with_a_way_on(screen, onward, is_last, waits=told.waits or sitting.at_start)

    def _with_a_way_on(
        self, screen: Screen, onward: NextScreen, is_last: bool, *, waits: bool
    ) -> Screen:
        """Add the tap, and in a bot's turn a timer. The last tap may play the next step."""
        sitting = self._sitting
        step, asked, player = sitting.view(None).step, sitting.asked, sitting.moment(0).seat
        tap = Gesture(_("Go on"), onward, seat=player if player in sitting.people else None)
        waits = waits or tap.seat is not None
        if is_last and (step is Step.SPIN or (asked is None and step is not Step.OVER)):
            tap, waits = self._next_step(), waits or asked is not None
        if waits and sitting.people:
            return screen._replace(tap=tap, hold=self._to_menu)
        hurry, timer = (
            Gesture(_("Hurry"), tap.next_screen),
            Timer(GUARD, tap.next_screen, "reading"),
        )
        return screen._replace(tap=hurry, hold=self._to_menu, timer=timer)

    @property
    def _is_a_secret_next(self) -> bool:
        sitting = self._sitting
        is_asked = sitting.asked is not None and sitting.position == len(sitting.steps)
        return is_asked and sitting.has_secrets and sitting.view(None).step.secret

    def _round_before_a_secret(
        self, screen: Screen, scene: Round, onward: "partial[Screen]"
    ) -> Screen:
        """Have a round say who alone may look next, in place of a screen that passes the box."""
        seat = self._sitting.asked
        return screen._replace(
            scene=scene._replace(next_look=scene.seats.index(seat)),
            tap=Gesture(_("I have it"), partial(onward, seat), seat=seat),
            hold=self._to_menu,
        ).entering(needs_pause=True)

    def _go_to_passage(self, passage: int, holder: int | None = None) -> Screen:
        self._box.go_to_passage(passage)
        return self.current(holder, arriving=True)

    def _mark_read(self, tip: Tip) -> Screen:
        self._box.mark_read(tip.key)
        return self.current(arriving=True)

    def _passage_that_stays(self, its_story: Story) -> Passage | None:
        """Return the passage to leave in sight until a tap sets the next step off, if any."""
        sitting, (passages, lead_in) = self._sitting, its_story
        if any(isinstance(event, Turn | Ended) for event in sitting.events_for(None)):
            is_a_tap_next = sitting.asked is None or sitting.view(None).step is Step.SPIN
            return lead_in if is_a_tap_next and not self._tips() else None
        return passages[-1] if passages and sitting.asked is None else None

    # Asking

    def _asking(
        self, its_story: Story, holder: int | None, arriving: bool, prompt: Prompt | None
    ) -> Screen:
        if staying := self._passage_that_stays(its_story):
            screen = self._guarded(staying, arriving)
            return screen._replace(tap=self._next_step(), hold=self._to_menu)
        screen = self._prompt(prompt, its_story, holder) if prompt else self._turn()
        if not arriving:
            return screen
        aims = prompt and prompt.step is Step.AIM and not prompt.stands
        screen = fight.roaring(screen) if aims else screen.guarded()
        if not its_story.lead_in:
            return screen
        offered = screen.offering(self._exits.ask_to_undo)
        return self._still(its_story.lead_in).passing(lambda: offered, is_read=True)

    def _next_step(self) -> Gesture:
        """Return the tap that takes a step for which there is nothing to choose."""
        view = self._sitting.view(None)
        hints = {
            Step.NAGAREBOSHI: _("Draw card"),
            Step.SHOW: _("Challenge"),
            Step.ATTACK: fight.STRIKES,
        }
        name = self._names[view.player]
        label, cue = (
            _("{player}'s turn", player=name),
            _("Touch to let {player} play.", player=name),
        )
        if view.step is Step.SPIN and view.player in self._sitting.people:
            label, cue = _("{player}: spin", player=name), _("{player}, spin.", player=name)
        if view.step in hints:
            return Gesture(hints[view.step], self._go_on, seat=view.player)
        return Gesture(Brief(label, name), self._go_on, seat=view.player, cue=cue)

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
        tap = self._next_step()._replace(hint=_("Spin") if spins else _("Go on"))
        return self._still(passage)._replace(tap=tap, hold=self._to_menu)

    def _prompt(self, prompt: Prompt, its_story: Story, holder: int | None) -> Screen:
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
            facts = its_story.lead_in.facts if its_story.lead_in else ()
            card = next((fact.card for fact in facts if isinstance(fact, Drew)), "")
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
            return screen().at_every_cursor(lambda it: it._replace(timer=timer, is_secret=True))

        if holder == seat:
            return hiding_in_time()
        name = self._names[seat]
        only = Brief(
            _("Only {player} may look next.", player=name), _("For {player} only.", player=name)
        )
        title = Brief(_("Pass it on."), _("Pass the box"))
        notice = Notice(title, (only,), "look_large", seat, drawing="pup")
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
        if story(sitting).passages:
            options.append(Option("again", _("Tell it again"), partial(self._go_to_passage, 0)))
        options += [back(self.current), self._exits.more]
        layout = partial(Menu, MENU, turned=view.turned, hits=view.hits)
        return menu("menu", MENU, options, self.current, layout=layout)

    def _status(self, owner: int | None) -> Screen:
        hand = () if owner is None else self._sitting.hand_after(self._told_so_far()[0], owner)
        return status.show(self.moment(), self._names, owner, hand, self.current)

    def last_step(self) -> Words:
        """Return what undo would take back."""
        edition, name = self._sitting.setup.edition, self._box.name
        for event in self._sitting.events_for(None):
            if isinstance(event, Turn | Started | Ended):
                continue
            sentence, line = words_of(event, edition, name)
            brief = _("{player}: {what}", player=name(event.player), what=line)
            if isinstance(event, Attacked):
                brief = _("Akakabuto's attack")
            if isinstance(event, Dropped):
                brief = _("{player}: the drop", player=name(event.player))
            return Brief(sentence, brief)
        return self._last_choice()

    def _last_choice(self) -> Words:
        """Return who chose what in a step that has no event yet. A picked card stays secret."""
        view, name, step = self._sitting.view(None), self._box.name, self._sitting.last_decision
        player = name(view.player)
        if view.sent:
            dogs = listed(*(dog_name(view.edition, ally) for ally in view.sent))
            return _("{player} sends in {dogs}.", player=player, dogs=dogs)
        if view.swapping_with is not None:
            return _("{player} swaps with {other}.", player=player, other=name(view.swapping_with))
        assert view.challenge
        opponent = view.challenge.seats[1]
        if step is Step.CHALLENGE:
            return words_of(
                Aside(Remark.CHALLENGES, view.player, opponent), view.edition, name
            ).whole
        return _("{player} picks a card.", player=player if step else name(opponent))
