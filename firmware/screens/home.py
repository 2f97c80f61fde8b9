"""The way to the game in play, and the More… menu around it."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.rules.pieces import PLAYERS
from companion.words import Words, _
from companion.words.names import seat_name
from firmware import VERSION
from firmware.saves.box import Box
from firmware.saves.play import PERSON, TablePlay
from firmware.screens.scenes import Page, Question, Scene
from firmware.screens.screen import (
    Gesture,
    Hardware,
    Leads,
    Option,
    Screen,
    Timer,
    back,
    menu,
    question,
)
from firmware.screens.selftest import selftest, version
from firmware.screens.settings import SettingsScreens
from firmware.screens.table import TableScreens

if TYPE_CHECKING:
    from firmware.screens.full import FullScreens

MISHAPS = {
    "damaged": Page(_("Damaged save"), (_("The old file is kept aside. Play goes on."),)),
    "newer": Page(_("Newer save"), (_("It is left as it is. Upgrade the box to save again."),)),
}
GOODBYE = Page(_("Goodbye"), (_("Unplug when the screen goes dark."),), "comet")
_SITTERS = {PERSON: _("Person"), "greedy": _("Easy bot"), "expert": _("Strong bot")}
_NOTICE_CLOSES = 20.0


def notices(pages: Sequence[Scene], then: Leads) -> Screen:
    """Each stays until a tap, but never for long: a notice must not hold up a game."""
    if not pages:
        return then()
    rest = partial(notices, pages[1:], then)
    tap, hold = Gesture(_("Go on"), rest), Gesture(_("Skip"), then)
    return Screen("notice", pages[0], tap, hold, Timer(_NOTICE_CLOSES, rest))


class Home:
    def __init__(self, box: Box, hardware: Hardware) -> None:
        self.box, self._hardware = box, hardware
        self.more = Option("more", _("More…"), self._more)

    def _game(self) -> "TableScreens | FullScreens":
        if isinstance(self.box.play, TablePlay):
            return TableScreens(self, self.box.play)
        from firmware.screens.full import FullScreens

        return FullScreens(self, self.box.play)

    def current(self) -> Screen:
        """The screen where the game stands."""
        return self._game().current()

    def _more(self) -> Screen:
        settings = SettingsScreens(self.box, self.current)
        table_mode = Option("table_mode", _("Table mode"), partial(self._confirm, ()))
        options = [
            Option("undo", _("Undo"), self._undo),
            Option("new_game", _("New game"), self.new_game),
            Option("full_game", _("Full game"), self._players),
            *([table_mode] if self.box.play.setup.seats else []),
            Option("settings", _("Settings"), settings.menu),
            Option("shut_down", _("Shut down"), self._shut_down),
            Option("selftest", _("Selftest"), self._selftest),
            Option(
                "version", _("Version"), partial(version, self._hardware, self.current), VERSION
            ),
            back(self.current),
        ]
        if self._hardware.start_afresh and self.box.store.failing:
            options.insert(-1, Option("afresh", _("Start afresh"), self._afresh))
        return menu("more", _("More…"), options, self.current)

    def _undo(self) -> Screen:
        """It stays open, so that each further step back is a tap and a hold."""
        play = self.box.play
        lines: tuple[Words, ...] = (_("Nothing to undo."),)
        options = [back(self.current)]
        if play.position > 1 or self.box.earlier_game():
            options.append(Option("undo", _("Undo"), self._take_back))
            lines = (_("The new game: the last one comes back."),)
        if play.position > 1:
            lines = (self._game().last_step(),)
            lines += () if play.can_redecide else (_("Seen: it will repeat."),)
        return menu("undo", "", options, self.current, frame=partial(Question, _("Undo"), lines))

    def _take_back(self) -> Screen:
        self.box.undo()
        return self._undo()

    def new_game(self) -> Screen:
        return self._confirm(self.box.play.setup.seats)

    def _confirm(self, seats: tuple[str, ...]) -> Screen:
        loss = _("This game ends. Undo brings it back.")
        lines = (_("Nothing has been played yet.") if self.box.untouched else loss,)
        return question(
            "new_game", _("New game?"), lines, partial(self._begin, seats), self.current
        )

    def _begin(self, seats: tuple[str, ...]) -> Screen:
        self.box.new_game(seats)
        return self.current()

    def _players(self) -> Screen:
        options = [
            Option(f"players_{n}", _("{players} players", players=n), partial(self._seat, n, ()))
            for n in PLAYERS
        ]
        return menu("players", _("Full game"), [*options, back(self.current)], self.current)

    def _seat(self, players: int, seats: tuple[str, ...]) -> Screen:
        if len(seats) == players:
            return self._begin(seats) if self.box.untouched else self._confirm(seats)
        options = [
            Option(sitter, label, partial(self._seat, players, (*seats, sitter)))
            for sitter, label in _SITTERS.items()
        ]
        options.append(back(partial(self._seat, players, seats[:-1]) if seats else self._players))
        likeliest = PERSON if not seats else seats[-1] if len(seats) > 1 else "greedy"
        return menu("seat", seat_name(len(seats)), options, self.current, at=likeliest)

    def _selftest(self) -> Screen:
        return selftest(self._hardware, not self.box.store.failing, self.current)

    def _afresh(self) -> Screen:
        page = Page(_("Start afresh"), (_("One moment…"),), "comet")
        leave = Gesture(_("Back"), self.current)
        erasing = Screen("erasing", page, leave, chore=self._hardware.start_afresh)
        loss = (_("This game, the old ones and the settings are erased."),)
        return question("afresh", _("Start afresh?"), loss, lambda: erasing, self.current)

    def _shut_down(self) -> Screen:
        saved = _("The game is not saved!") if self.box.store.failing else _("The game is saved.")
        return question("shut_down", _("Shut down?"), (saved,), self._goodbye, self.current)

    def _goodbye(self) -> Screen:
        leave = Gesture(_("Back"), self.current)
        return Screen("goodbye", GOODBYE, leave, chore=self._hardware.power_off)
