"""The way to the game in play, and the More… menu around it."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.rules.effort import OutOfEffortError
from companion.sitting.table import TableSitting
from companion.words import Brief, Words, _
from firmware import VERSION
from firmware.box import Box
from firmware.screens.help import help_menu
from firmware.screens.history import history
from firmware.screens.name_menus import NameScreens
from firmware.screens.new_game import NewGameScreens
from firmware.screens.notices import GOODBYE, notices
from firmware.screens.scenes import About, Notice, Question, Scene
from firmware.screens.screen import (
    Errand,
    Gesture,
    NextScreen,
    Option,
    Screen,
    back,
    menu,
    question,
    sheet,
    thinking,
)
from firmware.screens.selftest import selftest, version
from firmware.screens.settings import SettingsScreens
from firmware.screens.surroundings import Exits, Hardware
from firmware.screens.table import TableScreens
from firmware.settings import FAMILY_DETAIL

if TYPE_CHECKING:
    from firmware.screens.full import FullScreens

_NO_POWER_HERE = Notice(
    _("Goodbye"),
    (_("This is the emulator. Close the tab, and press Ctrl-C where you started it."),),
)
_DETAILS = {
    "rules": _("The spinner, the Hits, the players and the Family game."),
    "full_game": _("The cards are dealt and the board is played here, with bots if you like."),
    "table_mode": _("Only the spinner and the bear, beside your own board."),
    "help": _("A tie, a 1 against a 5, Danger and the other rules."),
}
_UNDONE = 0.9


class Home:
    def __init__(self, box: Box, hardware: Hardware) -> None:
        self.box = box
        self._hardware = hardware
        self._setting_up = NewGameScreens(box, self.current)
        self._names = NameScreens(box, self._more, self.current)
        self.more = Option("more", _("More…"), self._more)

    def start(self, news: Sequence[Scene]) -> Screen:
        """Open the box, and return the first screen. Opening it may add to `news`."""
        opening = partial(self.box.open, self._try_to_show)
        again = partial(self.start, news)
        return thinking(
            opening, lambda _done: notices(news, lambda: self.game().at_power_on()), again, slices=2
        )

    def _try_to_show(self) -> None:
        screen = self.current()
        if screen.id == "thinking":  # The game's own screen needs another slice.
            raise OutOfEffortError
        for render in self._hardware.renderers:
            render(screen, self)

    def _exits(self) -> Exits:
        site, setting_up = self._hardware.site, self._setting_up
        family_game = partial(setting_up.full_game, is_a_family_game=True)
        return Exits(
            new_game=Option("new_game", _("New game"), self.new_game),
            undo=partial(self._take_back, self.current),
            ask_to_undo=Option("undo", _("Undo"), self._undo).only_on_a_page("bar"),
            rules=Option("rules", _("Rules…"), lambda: self._settings().rules()),
            players=Option("players", _("Players…"), setting_up.table_players),
            full_game=Option("full_game", _("Full game"), setting_up.full_game),
            family_game=Option(
                "family_game", _("Family game"), family_game, "", About(FAMILY_DETAIL)
            ),
            more=self.more,
            match=site.match(self.current).only_on_a_page("bar") if site else None,
        )

    def _settings(self) -> SettingsScreens:
        new_game = partial(self._setting_up.begin, self.box.sitting.setup.seats)
        return SettingsScreens(self.box, self.current, new_game, self._hardware.site)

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

    def new_version(self) -> list[Option]:
        """Return the site's offer of a new version, if one waits."""
        return self._hardware.site.new_version(self.current) if self._hardware.site else []

    def _more(self) -> Screen:
        sitting, exits, site = self.box.sitting, self._exits(), self._hardware.site
        if isinstance(sitting, TableSitting):
            latest = partial(history, sitting, self.box.seated_names, self.current)
            of_the_mode = Option("history", _("History"), latest)
        else:
            to_table_mode = partial(self._setting_up.confirm, ())
            of_the_mode = Option("table_mode", _("Table mode"), to_table_mode)
        of_a_box = (
            Option("shut_down", _("Shut down"), self._shut_down),
            Option("selftest", _("Selftest"), self._selftest),
        )
        about = partial(version, self._hardware, self.current)
        options: list[Option | Errand] = [
            Option("undo", _("Undo"), self._undo),
            exits.new_game,
            exits.rules,
            exits.full_game,
            of_the_mode,
            Errand("read_aloud", _("Read the story aloud"), "read_aloud"),
            Option("names", _("Names…"), self._names.menu).only_on_a_page(),
            *(site.for_more(self._more) if site else ()),
            Option("help", _("Help"), partial(help_menu, sitting.setup.edition, self.current)),
            Option("settings", _("Settings"), self._settings().menu),
            Errand("show_box", _("Show the box"), "show_box"),
            *(() if site else of_a_box),
            Option("version", _("Version"), about, VERSION),
            back(self.current),
        ]
        options = [
            each._replace(about=About(_DETAILS[each.id])) if each.id in _DETAILS else each
            for each in options
        ]
        if self._hardware.start_afresh and not self.box.saving:
            options.insert(-1, Option("afresh", _("Start afresh"), self._afresh))
        return menu("more", _("More…"), options, self.current)

    def _undo(self, done: int = 0) -> Screen:
        """Return the Undo menu.

        It stays open, so that each further step back is a tap and a hold.
        """
        sitting = self.box.sitting
        lines: tuple[Words, ...] = (Brief(_("There is nothing to undo."), _("Nothing to undo.")),)
        options = [back(self.current)]
        if sitting.position > 1 or self.box.earlier_game:
            options.append(
                Option("undo", _("Undo"), partial(self._take_back, partial(self._undo, done + 1)))
            )
            whole = _("The new game is taken back, and the last one comes back.")
            lines = (Brief(whole, _("The new game: the last one comes back.")),)
        if sitting.position > 1:
            lines = (Brief(_("Undo takes this back:"), ""), self.game().last_step())
            if not sitting.can_redecide:
                lines += (
                    Brief(
                        _("It has been seen, so it will happen again."), _("Seen: it will repeat.")
                    ),
                )
        title = _("{count} undone. One more?", count=done) if done and options[1:] else _("Undo")
        return menu("undo", "", options, self.current, layout=partial(Question, title, lines))

    def _take_back(self, then: NextScreen) -> Screen:
        what: Words = Brief(_("The last game has come back."), _("New game"))
        if self.box.sitting.position > 1:
            what = self.game().last_step()
        done = Screen("undone", Notice(_("Undone"), (what,))).guarded(_UNDONE).passing(then)
        return thinking(self.box.undo, lambda _done: done, partial(self._take_back, then))

    def new_game(self) -> Screen:
        return self._setting_up.confirm(self.box.sitting.setup.seats)

    def _selftest(self) -> Screen:
        return selftest(self._hardware, self.box.saving, self.current)

    def _afresh(self) -> Screen:
        notice = Notice(_("Start afresh"), (_("One moment…"),), "comet")
        leave = Gesture(_("Back"), self.current)
        erasing = sheet("erasing", notice, leave)._replace(after_drawn=self._hardware.start_afresh)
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
        return sheet("goodbye", notice, leave)._replace(after_drawn=self._hardware.power_off)
