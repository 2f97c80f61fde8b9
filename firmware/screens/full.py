"""The full game: telling each step page by page, and then asking whoever must act."""

from functools import partial
from typing import TYPE_CHECKING

from companion.rules.events import public
from companion.rules.fight import attack_power
from companion.rules.machine import Action
from companion.words import Text, _
from companion.words.names import power_name, seat_name, square_name
from companion.words.narration import tell
from firmware.saves.full_play import SECRET_STEPS, FullPlay
from firmware.screens import choices, fight, status
from firmware.screens.scenes import Hand, Page
from firmware.screens.screen import Gesture, Leads, Option, Screen, Timer, back, menu
from firmware.screens.telling import Telling, Told

if TYPE_CHECKING:
    from firmware.screens.home import Home

_BOT_PAGE, _BOT_LINE = 1.6, 0.7  # seconds that a bot's page stays
_HAND_HIDES = 30.0


class FullScreens:
    def __init__(self, home: "Home", play: FullPlay) -> None:
        self._home, self._box, self._play = home, home.box, play
        self._to_menu = Gesture(_("Menu"), self._menu)

    def _name(self, seat: int) -> Text:
        return seat_name(seat, bot=seat not in self._play.people)

    def _pages(self) -> list[Told]:
        play = self._play
        chose_a_territory = len(play.told) == 1 and play.steps[play.position - 1][0].step == "move"
        if chose_a_territory and play.asked is not None:
            return []  # they know where they went, and the challenge is waiting
        return Telling(play.machine.view, play.people, self._name).pages(play.told)

    def current(self, *, arriving: bool = False) -> Screen:
        play, pages = self._play, self._pages()
        if play.page < len(pages):
            return self._page(pages[play.page], arriving)
        if play.machine.over:
            view, winner = play.machine.view(None), play.machine.winner
            cheer = None if winner is None else _("{player} wins!", player=self._name(winner))
            screen = fight.ending(cheer, view.hits, self._home.new_game, self._menu)
            return fight.ended(screen) if arriving else screen
        if play.asked is None:  # only after an undo
            return self._page(pages[-1], arriving=False)
        prompt = self._prompt(play.asked)
        return prompt.as_result(0, ()) if arriving else prompt  # a double press answers nothing

    @property
    def caught_up(self) -> bool:
        """Whether the screens have told all that has happened."""
        return self._play.page >= len(self._pages()) - 1

    def _page(self, told: Told, arriving: bool) -> Screen:
        play = self._play
        screen = told.arrive(told.still) if arriving else told.still
        if told.passing:
            return screen.passing(self._next_page)
        screen = screen._replace(tap=Gesture(_("Go on"), self._next_page), hold=self._to_menu)
        if told.secret_of is not None:
            return self._secret(told.secret_of, lambda: screen)
        if screen.id == "dealt":  # the bots' tables take a moment, while people place their pawns
            screen = screen._replace(chore=lambda: play.adviser)
        seat = play.told[0].get("player")
        if (seat is not None and seat not in play.people) or not play.people:
            lines = len(screen.scene.lines) if isinstance(screen.scene, Page) else 1
            timer = Timer(screen.motion + _BOT_PAGE + _BOT_LINE * lines, self._next_page)
            return screen._replace(tap=Gesture(_("Hurry"), self._next_page), timer=timer)
        return screen

    def _next_page(self) -> Screen:
        play = self._play
        play.page += 1
        if play.page >= len(self._pages()):
            if not play.machine.challenge:  # the box goes back on the table
                self._box.holder = None
            if play.asked is None and not play.machine.over:
                return self._go_on()
        self._box.save()
        return self.current(arriving=True)

    def _go_on(self, choice: Action | None = None) -> Screen:
        with self._box.stepping():
            self._play.go_on(choice)
        return self.current(arriving=True)

    def _prompt(self, seat: int) -> Screen:
        play, name = self._play, self._name(seat)
        view = play.machine.view(None)
        if view.step == "spin":
            me = view.players[seat]
            place = square_name(view.edition, me.square)
            where = _("{place}, allies {count}/6", place=place, count=len(me.allies))
            scene = Hand(name, self._open_hand(), caption=where)
            return Screen("turn", scene, Gesture(_("Spin"), self._go_on), self._to_menu)
        if play.replaying:
            page = Page(name, (_("What followed has been seen, so this choice stands."),))
            return Screen("stands", page, Gesture(_("Go on"), self._go_on), self._to_menu)
        if view.step == "aim":
            power = attack_power(ally.power for ally in view.sent)
            lines = (name, power_name(power) if view.sent else _("Last chance"))
            return fight.aiming(
                view.edition,
                view.turned,
                lines,
                self._box.settings.sweep,
                lambda aim: self._go_on(Action("aim", aim)),
                self._to_menu,
                power,
            )
        leave = Option("menu", _("Menu"), self._menu)
        ask = partial(choices.ask, play, self._name, self._go_on, leave)
        return self._secret(seat, ask) if view.step in SECRET_STEPS else ask()

    def _open_hand(self) -> tuple[int, ...]:
        """The hand of a person who plays alone, and so has nobody to hide it from."""
        people = self._play.people
        return self._play.machine.view(people[0]).hand if len(people) == 1 else ()

    def _secret(self, seat: int, screen: Leads) -> Screen:
        """With several people, a hand shows only once its owner has the box, and not for long."""
        if len(self._play.people) == 1:
            return screen()
        if self._box.holder == seat:
            return self._hiding(screen())

        def take() -> Screen:
            self._box.holder = seat
            return self._hiding(screen()).as_result(0, ())

        page = Page(_("Pass the box"), (_("For {player} only.", player=self._name(seat)),), "eyes")
        passing = Screen("pass_the_box", page, Gesture(_("I have it"), take), self._to_menu)
        return passing.as_result(0, ())

    def _put_down(self) -> Screen:
        """The box goes back on the table, so any hand is covered again."""
        self._box.holder = None
        return self.current()

    def _hiding(self, screen: Screen) -> Screen:
        if screen.options and screen.tap:  # the menu's other options are the same hand
            next_option = screen.tap.leads
            tap = screen.tap._replace(leads=lambda: self._hiding(next_option()))
            screen = screen._replace(tap=tap)
        return screen._replace(timer=Timer(_HAND_HIDES, self._put_down))

    def _menu(self) -> Screen:
        play = self._play
        self._box.holder = None
        show = partial(status.show, play.machine.view(None), self._open_hand(), self._name)
        options = [Option("status", _("Status"), partial(show, self.current))]
        if len(play.people) > 1:
            options += [
                Option(
                    f"hand_{seat + 1}",
                    _("Hand of {player}", player=self._name(seat)),
                    partial(self._secret, seat, partial(self._own_status, seat)),
                )
                for seat in play.people
            ]
        return menu(
            "menu", _("Menu"), [*options, back(self.current), self._home.more], self.current
        )

    def _own_status(self, seat: int) -> Screen:
        view = self._play.machine.view(seat)
        return status.show(view, view.hand, self._name, self._put_down)

    def last_step(self) -> Text:
        """What undo would take back."""
        for event in self._play.told:
            if event["event"] == "attack":
                return _("Akakabuto's attack")
            if event["event"] == "drop":
                return _("{player}: the drop", player=self._name(event["player"]))
            if event["event"] != "turn":
                what = tell(public(event), self._play.setup.edition, self._name)
                return _("{player}: {what}", player=self._name(event["player"]), what=what)
        return _("The last choice")
