"""The way to the game in play, and the More… menu around it."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.sitting.table import TableSitting
from companion.words import Words, _
from firmware import VERSION
from firmware.box import Box
from firmware.screens.help import help_menu
from firmware.screens.history import history
from firmware.screens.name_menus import NameScreens
from firmware.screens.new_game import NewGameScreens
from firmware.screens.scenes import About, Notice, Question, Scene
from firmware.screens.screen import (
    Exits,
    Gesture,
    Hardware,
    NextScreen,
    Option,
    Screen,
    Timer,
    back,
    menu,
    question,
    thinking,
)
from firmware.screens.selftest import selftest, version
from firmware.screens.settings import SettingsScreens
from firmware.screens.table import TableScreens

if TYPE_CHECKING:
    from firmware.screens.full import FullScreens

SAVE_FAULTS = {
    "damaged": Notice(
        _("Damaged save"), (_("All that was whole is kept. The old file is put aside."),)
    ),
    "set_aside": Notice(
        _("Game set aside"), (_("It could not be resumed. It is still in the save."),)
    ),
    "older_tab": Notice(
        _("Another tab"), (_("What was played in an older tab is kept as an earlier game."),)
    ),
    "overlay": Notice(
        _("Not saving"), (_("Games are lost at power-off. Turn the overlay file system off."),)
    ),
    "newer": Notice(_("Newer save"), (_("It is left as it is. Upgrade the box to save again."),)),
}
CRASHED = Notice(_("Something went wrong"), (_("The box will start again by itself."),))
GOODBYE = Notice(_("Goodbye"), (_("Unplug when the screen goes dark."),), "comet")
_NO_POWER_HERE = Notice(
    _("Goodbye"),
    (_("This is the emulator. Close the tab, and press Ctrl-C where you started it."),),
)
_DETAILS = {
    "rules": _("The spinner, the Hits, the players and the Family game."),
    "match": _("Enter the spinner, the Hits and the attack cards of your own copy."),
    "full_game": _("The cards are dealt and the board is played here, with bots if you like."),
    "table_mode": _("Only the spinner and the bear, beside your own board."),
    "help": _("A tie, a 1 against a 5, Danger and the other rules."),
}
_NOTICE_CLOSES = 20.0
_UNDONE = 0.9


def notices(shown: Sequence[Scene], then: NextScreen) -> Screen:
    """Show each notice until a tap, but never for long, since a notice must not hold up a game."""
    if not shown:
        return then()
    rest = partial(notices, shown[1:], then)
    tap = Gesture(_("Go on"), rest)
    hold = Gesture(_("Skip"), then)
    return Screen("notice", shown[0], tap, hold, Timer(_NOTICE_CLOSES, rest, "idle"))


class Home:
    def __init__(self, box: Box, hardware: Hardware) -> None:
        self.box = box
        self._hardware = hardware
        self._setting_up = NewGameScreens(box, self.current)
        self.more = Option("more", _("More…"), self._more)

    def start(self, news: Sequence[Scene]) -> Screen:
        """Open the box, and return the first screen. Opening it may add to `news`."""
        opening = partial(self.box.open, self.current)
        again = partial(self.start, news)
        return thinking(
            opening, lambda _done: notices(news, lambda: self.game().at_power_on()), again, slices=2
        )

    def _exits(self) -> Exits:
        rules = Option("rules", _("Rules…"), lambda: self._settings().rules())
        players = Option("players", _("Players…"), self._setting_up.table_players)
        undo = partial(self._take_back, self.current)
        full_game = Option("full_game", _("Play a whole game here"), self._setting_up.full_game)
        to_match = self._hardware.match_my_game
        match = Option("match", _("Match my game"), to_match) if to_match else None
        return Exits(self.new_game, undo, self._undo, rules, players, full_game, self.more, match)

    def _settings(self) -> SettingsScreens:
        return SettingsScreens(
            self.box,
            self.current,
            partial(self._setting_up.begin, self.box.sitting.setup.seats),
            has_oled=self._hardware.is_a_box,
        )

    def game(self) -> "TableScreens | FullScreens":
        sitting = self.box.sitting
        exits = self._exits()
        if isinstance(sitting, TableSitting):
            return TableScreens(self.box, sitting, exits)
        from firmware.screens.full import FullScreens

        return FullScreens(self.box, sitting, exits)

    def current(self) -> Screen:
        """Return the screen where the game stands."""
        return self.game().current()

    def _more(self) -> Screen:
        sitting, exits = self.box.sitting, self._exits()
        table_mode = Option("table_mode", _("Table mode"), partial(self._setting_up.confirm, ()))
        of_a_box = (
            Option("shut_down", _("Shut down"), self._shut_down),
            Option("selftest", _("Selftest"), self._selftest),
        )
        options = [
            Option("undo", _("Undo"), self._undo),
            Option("new_game", _("New game"), self.new_game),
            exits.rules,
            *([exits.match] if exits.match else []),
            Option("full_game", _("Full game"), self._setting_up.full_game),
            Option("history", _("History"), partial(history, sitting, self.box.name, self.current))
            if isinstance(sitting, TableSitting)
            else table_mode,
            Option("help", _("Help"), partial(help_menu, sitting.setup.edition, self.current)),
            Option("settings", _("Settings"), self._settings().menu),
            *(of_a_box if self._hardware.is_a_box else ()),
            Option(
                "version", _("Version"), partial(version, self._hardware, self.current), VERSION
            ),
            back(self.current),
        ]
        options = [each._replace(about=About(_DETAILS.get(each.id, ""))) for each in options]
        if self._hardware.start_afresh and not self.box.saving:
            options.insert(-1, Option("afresh", _("Start afresh"), self._afresh))
        names = NameScreens(self.box, self._more, self.current)
        more = menu("more", _("More…"), options, self.current)
        return more._replace(shortcuts=(Option("names", _("Names…"), names.menu),))

    def _undo(self, done: int = 0) -> Screen:
        """Return the Undo menu.

        It stays open, so that each further step back is a tap and a hold.
        """
        sitting = self.box.sitting
        lines: tuple[Words, ...] = (_("Nothing to undo."),)
        options = [back(self.current)]
        if sitting.position > 1 or self.box.earlier_game:
            options.append(
                Option("undo", _("Undo"), partial(self._take_back, partial(self._undo, done + 1)))
            )
            lines = (_("The new game: the last one comes back."),)
        if sitting.position > 1:
            lines = (self.game().last_step(),)
            if not sitting.can_redecide:
                lines += (_("Seen: it will repeat."),)
        title = _("{count} undone. One more?", count=done) if done and options[1:] else _("Undo")
        return menu("undo", "", options, self.current, layout=partial(Question, title, lines))

    def _take_back(self, then: NextScreen) -> Screen:
        what = self.game().last_step() if self.box.sitting.position > 1 else _("New game")
        done = Screen("undone", Notice(_("Undone"), (what,)), busy=_UNDONE).passing(then)
        return thinking(self.box.undo, lambda _done: done, partial(self._take_back, then))

    def new_game(self) -> Screen:
        return self._setting_up.confirm(self.box.sitting.setup.seats)

    def _selftest(self) -> Screen:
        return selftest(self._hardware, self.box.saving, self.current)

    def _afresh(self) -> Screen:
        notice = Notice(_("Start afresh"), (_("One moment…"),), "comet")
        leave = Gesture(_("Back"), self.current)
        erasing = Screen("erasing", notice, leave, after_drawn=self._hardware.start_afresh)
        loss = (_("This game, the old ones and the settings are erased."),)
        return question(
            "afresh", _("Start afresh?"), loss, lambda: erasing, self.current, closes=self.current
        )

    def _shut_down(self) -> Screen:
        saved = _("The game is saved.") if self.box.saving else _("The game is not saved!")
        return question(
            "shut_down", _("Shut down?"), (saved,), self._goodbye, self.current, closes=self.current
        )

    def _goodbye(self) -> Screen:
        leave = Gesture(_("Back"), self.current)
        notice = GOODBYE if self._hardware.power_off else _NO_POWER_HERE
        return Screen("goodbye", notice, leave, after_drawn=self._hardware.power_off)
