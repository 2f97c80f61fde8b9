"""The full game: telling each step page by page, and then asking whoever must act.

`holder` is the person who has the box to themselves. Only a private screen passes it on.
"""

from functools import partial
from typing import Any

from companion.rules.events import Attacked, Dropped, Ended, Moved, Started, Turn
from companion.rules.fight import attack_power
from companion.rules.steps import Step
from companion.rules.view import View
from companion.sitting.full import FullSitting
from companion.sitting.setup import Prompt
from companion.words import Text, _, say
from companion.words.letters import legible
from companion.words.names import power_name, seat_name, square_name
from companion.words.narration import tell
from firmware.box import Box
from firmware.screens import choices, fight, status
from firmware.screens.scenes import Hand, Page, Scene
from firmware.screens.screen import (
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
from firmware.screens.telling import NarratedPage, Narrator
from firmware.screens.tips import tip_page

_GLANCE, _WORD = 1.2, 0.4  # seconds that a bot's page stays, and more for each word on it
_LETTERS = 6  # count as a word, since some languages have long words and some no spaces
_PICTURE = 2.3  # seconds
_HAND_HIDES = 30.0


class FullScreens:
    def __init__(self, box: Box, sitting: FullSitting, exits: Exits) -> None:
        self._box = box
        self._sitting = sitting
        self._exits = exits
        self._to_menu = Gesture(_("Menu"), self._menu)

    def _name(self, seat: int) -> Text:
        return seat_name(seat, bot=seat not in self._sitting.people)

    def pages(self) -> list[NarratedPage]:
        sitting = self._sitting
        kinds = list(map(type, sitting.told_to(None)))
        if (
            kinds == [Moved]
            and sitting.view(None).step is Step.CHALLENGE
            and sitting.asked is not None
        ):
            pages = []  # They know where they went, and the challenge is waiting.
        else:
            pages = Narrator(sitting, self._name).pages()
        events_told = pages[-1].events_told if pages else len(kinds)
        if not self._box.settings["tips"]:
            return pages
        for tip in sitting.tips():
            screen = Screen("tip", tip_page(tip, sitting.setup.edition))
            pages.append(NarratedPage(screen, Screen.guarded, events_told=events_told, waits=True))
        return pages

    def at_power_on(self) -> Screen:
        return self.current()

    def told_so_far(self) -> View:
        pages = self.pages()
        sitting = self._sitting
        if sitting.page < len(pages):
            return sitting.view_so_far(pages[sitting.page].events_told)
        waits = sitting.asked is not None or sitting.view(None).step is Step.OVER
        return sitting.view(None) if waits else sitting.view_so_far(pages[-1].events_told)

    def current(self, holder: int | None = None, *, arriving: bool = False) -> Screen:
        return self._where_the_game_stands(holder, arriving)._replace(plays=True)

    def _where_the_game_stands(self, holder: int | None, arriving: bool) -> Screen:
        sitting = self._sitting
        pages = self.pages()
        if sitting.page < len(pages):
            return self._page(pages[sitting.page], holder, arriving)
        for winner in (event.winner for event in sitting.told_to(None) if isinstance(event, Ended)):
            cheer = None if winner is None else _("{player} wins!", player=self._name(winner))
            screen = fight.ending(
                cheer,
                sitting.view(None).hits,
                self._exits.new_game,
                self._menu,
                ours=winner in sitting.people,
            )
            return fight.ended(screen) if arriving else screen

        def asking(prompt: Prompt | None) -> Screen:
            if not prompt:  # only after an undo
                return self._page(pages[-1], None, arriving=False)
            screen = self._prompt(prompt, holder)
            if arriving and screen.id == "aim":
                return fight.roaring(screen)
            return screen.guarded() if arriving else screen

        return thinking(sitting.prompt, asking, self.current, self._to_menu)

    def _page(self, page: NarratedPage, holder: int | None, arriving: bool) -> Screen:
        screen = page.arrive(page.still) if arriving else page.still
        onward = partial(self._next_page, page.secret_of)
        if page.passing:
            return screen.passing(onward)
        screen = screen._replace(tap=Gesture(_("Go on"), onward), hold=self._to_menu)
        if page.secret_of is not None:
            return self._secret(page.secret_of, lambda: screen, holder)
        people = self._sitting.people
        persons_turn = self._sitting.at_start or self._sitting.view_so_far(0).player in people
        if people and (persons_turn or page.waits):
            return screen
        timer = Timer(screen.motion + self._time_to_read(screen.scene), onward)
        return screen._replace(tap=Gesture(_("Hurry"), onward), timer=timer)

    def _time_to_read(self, scene: Scene) -> float:
        if not isinstance(scene, Page):
            return _PICTURE
        text = " ".join(say(line, self._box.language) for line in scene.lines)
        return _GLANCE + _WORD * max(len(text.split()), len(text) / _LETTERS)

    def _next_page(self, holder: int | None) -> Screen:
        sitting = self._sitting
        waits = sitting.asked is not None or sitting.view(None).step is Step.OVER
        if sitting.page + 1 >= len(self.pages()) and not waits:
            return self._go_on(None, holder)
        self._box.turn_page()
        return self.current(holder, arriving=True)

    def _go_on(self, choice: Any = None, holder: int | None = None) -> Screen:
        return thinking(
            partial(self._box.go_on, choice),
            lambda _done: self.current(holder, arriving=True),
            partial(self._go_on, choice),
            self._to_menu,
        )

    def _prompt(self, prompt: Prompt, holder: int | None) -> Screen:
        seat = prompt.seat
        name = self._name(prompt.seat)
        view = self._sitting.view(None)
        if prompt.step is Step.SPIN:
            me = view.players[seat]
            place = square_name(legible(view.edition), me.square)
            counts = {"count": len(me.allies), "needed": view.edition.allies_needed}
            where = _("{place}, allies {count}/{needed}", place=place, **counts)
            scene = Hand(
                name,
                me.known if self._sitting.setup.open_hands else self.open_hand(),
                caption=where,
            )
            return Screen("turn", scene, Gesture(_("Spin"), self._go_on), self._to_menu)
        if prompt.stands:
            page = Page(name, (_("What followed has been seen, so this choice stands."),))
            return Screen("stands", page, Gesture(_("Go on"), self._go_on), self._to_menu)
        if prompt.step is Step.AIM:
            power = attack_power(ally.power for ally in view.sent)
            lines = (name, power_name(power) if view.sent else _("Last chance"))
            sweep = self._box.settings["sweep"]
            return fight.aiming(prompt, view.turned, lines, sweep, self._go_on, self._to_menu)
        viewer = seat if prompt.step.secret else None
        leave = Option("menu", _("Menu"), self._menu)
        choose = partial(self._go_on, holder=viewer)
        ask = partial(choices.ask, prompt, self._sitting.view(viewer), self._name, choose, leave)
        return self._secret(seat, ask, holder) if prompt.step.secret else ask()

    def open_hand(self) -> tuple[int, ...]:
        """Return the hand of a person who plays alone, and so has nobody to hide it from."""
        people = self._sitting.people
        return self._sitting.view(people[0]).hand if len(people) == 1 else ()

    def _secret(self, seat: int, screen: NextScreen, holder: int | None = None) -> Screen:
        """With several people, a hand shows only once its owner has the box, and not for long."""
        if not self._sitting.has_secrets:
            return screen()
        if holder == seat:
            return self._with_hiding_timer(screen())
        page = Page(_("Pass the box"), (_("For {player} only.", player=self._name(seat)),), "eyes")
        take = Gesture(_("I have it"), lambda: self._with_hiding_timer(screen()).guarded())
        return Screen("pass_the_box", page, take, self._to_menu, needs_pause=True)

    def _with_hiding_timer(self, screen: Screen) -> Screen:
        if screen.options and screen.tap:  # The menu's other options are the same hand.
            next_option = screen.tap.next_screen
            tap = screen.tap._replace(next_screen=lambda: self._with_hiding_timer(next_option()))
            screen = screen._replace(tap=tap)
        return screen._replace(timer=Timer(_HAND_HIDES, self.current))

    def _menu(self) -> Screen:
        people = self._sitting.people
        view = self._sitting.view(people[0] if len(people) == 1 else None)
        hands = range(len(view.players)) if self._sitting.setup.open_hands else people
        show = partial(status.show, view, self._name)
        options = [Option("status", _("Status"), partial(show, self.current))]
        options += [
            Option(
                f"hand_{seat + 1}",
                _("Hand of {player}", player=self._name(seat)),
                partial(self._secret, seat, partial(self._own_status, seat)),
            )
            for seat in hands
            if len(hands) > 1
        ]
        return menu(
            "menu",
            _("Menu"),
            [*options, back(self.current), self._exits.more],
            self.current,
            turned=view.turned,
            hits=view.hits,
        )

    def _own_status(self, seat: int) -> Screen:
        return status.show(self._sitting.view(seat), self._name, self.current)

    def last_step(self) -> Text:
        """Return what undo would take back."""
        for event in self._sitting.told_to(None):
            if isinstance(event, Attacked):
                return _("Akakabuto's attack")
            if isinstance(event, Dropped):
                return _("{player}: the drop", player=self._name(event.player))
            if not isinstance(event, Turn | Started | Ended):
                what = tell(event, legible(self._sitting.setup.edition), self._name)
                return _("{player}: {what}", player=self._name(event.player), what=what)
        return _("The last choice")
