"""The full game: telling each step page by page, and then asking whoever must act.

`holder` is the person who has the box to themselves. Only a private screen passes it on.
"""

from functools import partial
from typing import Any

from companion.rules.events import Attacked, Dropped, Ended, Started, Turn
from companion.rules.fight import attack_power
from companion.rules.pieces import Cards
from companion.rules.steps import Step
from companion.rules.view import View
from companion.sitting.full import FullSitting
from companion.sitting.setup import Prompt
from companion.words import Text, _, say
from companion.words.names import power_name, square_name
from companion.words.narration import tell
from firmware.box import Box
from firmware.screens import choices, fight, status
from firmware.screens.scenes import About, Hand, Notice, Scene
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
    thinking,
)
from firmware.screens.telling import NarratedPage, Story, story
from firmware.screens.tips import tip_notice

_GLANCE, _WORD = 1.2, 0.4  # seconds that a bot's page stays, and more for each word on it
# So many letters count as a word, since some languages have long words and some no spaces.
_LETTERS = 6
_PICTURE = 2.3  # seconds
_HAND_HIDES = 30.0
_HAND_MATTERS = (Step.MOVE, Step.WARP, Step.SWAP, Step.CHALLENGE)


class FullScreens:
    def __init__(self, box: Box, sitting: FullSitting, exits: Exits) -> None:
        self._box = box
        self._sitting = sitting
        self._exits = exits
        self._name = box.name
        self._to_menu = Gesture(MENU, self._menu)

    def _story(self) -> Story:
        """Return the last step's pages, and after them any tips."""
        sitting = self._sitting
        told = story(sitting, self._name)
        if self._box.settings["tips"]:
            events = (len(sitting.told_to(None)),)
            for tip in sitting.tips():
                screen = Screen("tip", tip_notice(tip, sitting.setup.edition, self._name))
                told.pages.append(NarratedPage(screen, Screen.guarded, events, waits=True))
        return told

    def at_power_on(self) -> Screen:
        return self.current()

    def events_told(self, lines: int = 0) -> int | None:
        """Return how many of the last step's events the screen has told, or None for all.

        With `lines`, only so many of the page's lines are on the screen.
        """
        sitting = self._sitting
        pages = self._story().pages
        if sitting.passage >= len(pages):
            return None
        if not lines and self._leads_on(pages) and sitting.asked is not None:
            return None  # The page's tap is the next player's spin.
        return pages[sitting.passage].events_told[lines - 1]

    def _told_so_far(self, seat: int | None, lines: int) -> View:
        """Return a seat's view of the game as far as the screen has told it."""
        return self._sitting.view_so_far(self.events_told(lines), seat)

    @property
    def _is_last_of_a_turn(self) -> bool:
        return any(isinstance(event, Turn) for event in self._sitting.told_to(None))

    def _leads_on(self, pages: list[NarratedPage]) -> bool:
        """Return whether the page on the screen is the last, and its tap takes the next step."""
        sitting = self._sitting
        if (
            sitting.passage != len(pages) - 1
            or pages[-1].passing
            or pages[-1].secret_of is not None
        ):
            return False
        step = sitting.view(None).step
        return step is Step.SPIN or (sitting.asked is None and step is not Step.OVER)

    def current(self, holder: int | None = None, *, arriving: bool = False) -> Screen:
        screen = self._where_the_game_stands(holder, arriving)
        undo = (
            () if self._sitting.at_start else (Option("undo", _("Undo"), self._exits.ask_to_undo),)
        )
        return screen._replace(plays=True, shortcuts=undo)

    def _where_the_game_stands(self, holder: int | None, arriving: bool) -> Screen:
        sitting = self._sitting
        pages, card = self._story()
        if sitting.passage < len(pages):
            return self._page(pages, holder, arriving)
        for winner in (event.winner for event in sitting.told_to(None) if isinstance(event, Ended)):
            cheer = None if winner is None else _("{player} wins!", player=self._name(winner))
            screen = fight.ending(
                cheer,
                sitting.view(None).hits,
                self._exits.new_game,
                self._menu,
                ours=winner in sitting.people,
                seat=winner,
            )
            return fight.ended(screen) if arriving else screen

        def asking(prompt: Prompt | None) -> Screen:
            screen = self._prompt(prompt, holder, card) if prompt else self._unasked(pages)
            if arriving and screen.id == "aim":
                return fight.roaring(screen)
            return screen.guarded() if arriving else screen

        return thinking(sitting.prompt, asking, self.current, self._to_menu)

    def _next_step(self) -> Gesture:
        """Return the tap that takes a step for which there is nothing to choose."""
        view = self._sitting.view(None)
        hints = {
            Step.NAGAREBOSHI: _("Draw card"),
            Step.SHOW: _("Challenge"),
            Step.ATTACK: _("Draw attack"),
        }
        if view.step in hints:
            return Gesture(hints[view.step], self._go_on)
        name = self._name(view.player)
        label = _("{player}'s turn", player=name)
        if view.step is Step.SPIN and view.player in self._sitting.people:
            label = _("{player}: spin", player=name)
        return Gesture(name, self._go_on, label)

    def _unasked(self, pages: list[NarratedPage]) -> Screen:
        """Return what waits for the next step, when no page is left and nobody is to choose."""
        if pages and not self._is_last_of_a_turn:
            return pages[-1].still._replace(tap=self._next_step(), hold=self._to_menu)
        return self._turn(self._sitting.view(None).player)

    def _page(self, pages: list[NarratedPage], holder: int | None, arriving: bool) -> Screen:
        sitting = self._sitting
        page = pages[sitting.passage]
        screen = page.arrive(page.still) if arriving else page.still
        tap = Gesture(_("Go on"), partial(self._next_page, page.secret_of))
        if page.passing:
            return screen.passing(tap.next_screen, page.stays)
        waits = page.waits or sitting.at_start or sitting.view_so_far(0).player in sitting.people
        if self._leads_on(pages):  # A turn's last result stays, and the next tap is played.
            tap = self._next_step()
            waits = waits or sitting.asked is not None
        screen = screen._replace(
            tap=tap,
            hold=self._to_menu,
            hold_part_way=lambda lines: Gesture(MENU, partial(self._menu, lines)),
        )
        if page.secret_of is not None:
            return self._secret(page.secret_of, lambda: screen, holder)
        if sitting.people and waits:
            return screen
        seconds = screen.motion + self._time_to_read(screen.scene)
        timer = Timer(seconds, tap.next_screen, purpose="reading")
        return screen._replace(tap=tap._replace(hint=_("Hurry"), label=""), timer=timer)

    def _time_to_read(self, scene: Scene) -> float:
        if not isinstance(scene, Notice):
            return _PICTURE
        text = " ".join(say(line, self._box.language) for line in scene.lines)
        return _GLANCE + _WORD * max(len(text.split()), len(text) / _LETTERS)

    def _next_page(self, holder: int | None) -> Screen:
        self._box.next_passage()
        return self.current(holder, arriving=True)

    def _go_on(self, choice: Any = None, holder: int | None = None) -> Screen:
        return thinking(
            partial(self._box.go_on, choice),
            lambda _done: self.current(holder, arriving=True),
            partial(self._go_on, choice),
            self._to_menu,
        )

    def _turn(self, seat: int) -> Screen:
        """Return the screen that begins a turn, when the turn before has left nothing to show."""
        view = self._sitting.view(None)
        player = view.players[seat]
        counts = {"count": len(player.allies), "needed": view.edition.allies_needed}
        place = square_name(view.edition, player.square)
        where = _("{place}, allies {count}/{needed}", place=place, **counts)
        scene: Scene = Notice(self._name(seat), (_("Plays next."), where), "comet", seat=seat)
        tap = Gesture(_("Go on"), self._go_on)
        if view.step is Step.SPIN and seat in self._sitting.people:
            scene = Hand(self._name(seat), self._open_hand(seat), caption=where, seat=seat)
            tap = tap._replace(hint=_("Spin"))
        return Screen("turn", scene, tap, self._to_menu)

    def _prompt(self, prompt: Prompt, holder: int | None, card: str | None) -> Screen:
        seat = prompt.seat
        name = self._name(prompt.seat)
        view = self._sitting.view(None)
        if prompt.step is Step.SPIN:
            return self._turn(seat)
        if prompt.stands:
            page = Notice(
                name, (_("What followed has been seen, so this choice stands."),), seat=seat
            )
            return Screen("stands", page, Gesture(_("Go on"), self._go_on), self._to_menu)
        if prompt.step is Step.AIM:
            power = attack_power(ally.power for ally in view.sent)
            lines = (name, power_name(power) if view.sent else _("Last chance"))
            sweep = self._box.settings["sweep"]
            hold = self._to_menu
            return fight.aiming(prompt, view.turned, lines, sweep, self._go_on, hold, power)
        viewer = seat if prompt.step.secret else None
        leave = Option("menu", MENU, self._menu)
        choose = partial(self._go_on, holder=viewer)
        ask = partial(
            choices.ask,
            prompt,
            self._sitting.view(viewer),
            self._name,
            choose,
            leave,
            card=card or "",
            hand=self._open_hand(seat) if prompt.step in _HAND_MATTERS else (),
        )
        return self._secret(seat, ask, holder) if prompt.step.secret else ask()

    def _open_hand(self, seat: int) -> Cards:
        """Return a hand if there is nobody to hide it from."""
        is_open = self._sitting.setup.open_hands or self._sitting.people == [seat]
        return self._sitting.view(seat).hand if is_open else ()

    def _secret(self, seat: int, screen: NextScreen, holder: int | None = None) -> Screen:
        """Return a secret screen. With several people, it asks for the box to be passed first."""
        if not self._sitting.has_secrets:
            return screen()
        if holder == seat:
            return self._with_hiding_timer(screen())
        only = _("For {player} only.", player=self._name(seat))
        page = Notice(_("Pass the box"), (only,), "eyes", seat=seat, drawing="pup")
        take = Gesture(_("I have it"), lambda: self._with_hiding_timer(screen()).guarded())
        return Screen("pass_the_box", page, take, self._to_menu, needs_pause=True)

    def _with_hiding_timer(self, screen: Screen) -> Screen:
        # Stepping through the menu shows the same hand, so each step gets the timer too.
        if screen.options and screen.tap:
            next_option = screen.tap.next_screen
            tap = screen.tap._replace(next_screen=lambda: self._with_hiding_timer(next_option()))
            screen = screen._replace(tap=tap)
        return screen._replace(timer=Timer(_HAND_HIDES, self.current), is_secret=True)

    def _menu(self, lines: int = 0) -> Screen:
        people = self._sitting.people
        view = self._told_so_far(people[0] if len(people) == 1 else None, lines)
        hands = range(len(view.players)) if self._sitting.setup.open_hands else people
        show = partial(status.show, view, self._name)
        options = [Option("status", _("Status"), partial(show, self.current))]
        options += [
            Option(
                f"hand_{seat + 1}",
                _("Hand of {player}", player=self._name(seat)),
                partial(self._secret, seat, partial(self._own_status, seat, lines)),
                about=About(seat=seat),
            )
            for seat in hands
            if len(hands) > 1
        ]
        return menu(
            "menu",
            MENU,
            [*options, back(self.current), self._exits.more],
            self.current,
            turned=view.turned,
            hits=view.hits,
        )

    def _own_status(self, seat: int, lines: int) -> Screen:
        return status.show(self._told_so_far(seat, lines), self._name, self.current)

    def last_step(self) -> Text:
        """Return what undo would take back."""
        for event in self._sitting.told_to(None):
            if isinstance(event, Attacked):
                return _("Akakabuto's attack")
            if isinstance(event, Dropped):
                return _("{player}: the drop", player=self._name(event.player))
            if not isinstance(event, Turn | Started | Ended):
                what = tell(event, self._sitting.setup.edition, self._name)
                return _("{player}: {what}", player=self._name(event.player), what=what)
        return _("The last choice")
