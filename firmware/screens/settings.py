"""The settings menus, made from the table of settings."""

from functools import partial
from typing import Any

from companion.words import Words, _
from companion.words.names import in_a_row
from firmware.box import Box
from firmware.screens.faces import FaceScreens
from firmware.screens.name_menus import NameScreens
from firmware.screens.scenes import About, Notice
from firmware.screens.screen import (
    Gesture,
    NextScreen,
    Option,
    Screen,
    back,
    menu,
    question,
    thinking,
)
from firmware.screens.surroundings import SiteOptions
from firmware.settings import SETTINGS, Setting

_FEW = 5


class SettingsScreens:
    def __init__(
        self, box: Box, game: NextScreen, new_game: NextScreen, site: SiteOptions | None
    ) -> None:
        self._site = site
        self._box = box
        self._game = game
        self._new_game = new_game
        # the rules when a new game was last declined, which are not asked about again
        self._rules_found = box.next_rules
        self._above_rules = game

    def _closed(self) -> Screen:
        """Return the notice for settings that closed by themselves.

        It takes a stray tap, which would spin.
        """
        news = _("Your changes are kept.")
        tap = Gesture(_("To the game"), self._game)
        if self._rules_need_a_new_game:
            news = _("Your new rules need a new game.")
            tap = Gesture(_("Go on"), partial(self._offer_new_game, self._game))
        notice = Notice(_("Settings closed"), (news,), "comet")
        return Screen("closed", notice, tap, Gesture(_("Settings"), self.menu), back=self._game)

    def _list(
        self, id: str, title: Words, options: list[Option], up: NextScreen, at: str = ""
    ) -> Screen:
        return menu(id, title, [*options, back(up)], self._closed, at)

    def menu(self, at: str = "") -> Screen:
        self._above_rules = partial(self.menu, "rules")
        shown = (each for each in SETTINGS if not (self._site and each.of_the_oled))
        options = [self._option(each) for each in shown if not each.next_game]
        if not self._box.names.listed:
            options = [option for option in options if option.id != "names"]
        before_tips = [option.id for option in options].index("tips")
        options.insert(before_tips, Option("rules", _("Rules…"), self.rules))
        return self._list(
            "settings", _("Settings"), options, partial(self._offer_new_game, self._game), at
        )

    def rules(self, at: str = "") -> Screen:
        options = [self._option(each) for each in SETTINGS if each.next_game]
        options.append(Option("reset", _("As the edition"), self._reset))
        box = self._box
        are_in_play = box.sitting.untouched and box.next_rules == box.rules_in_play
        title = _("Rules") if are_in_play else _("Rules for the next game")
        return self._list(
            "rules", title, options, lambda: self._offer_new_game(self._above_rules), at
        )

    @property
    def _rules_need_a_new_game(self) -> bool:
        changed = self._box.next_rules not in (self._rules_found, self._box.rules_in_play)
        return changed and not self._box.sitting.untouched

    def _offer_new_game(self, otherwise: NextScreen) -> Screen:
        if not self._rules_need_a_new_game:
            return otherwise()

        def decline() -> Screen:
            self._rules_found = self._box.next_rules
            return otherwise()

        lines = (_("The new rules need a new game. Undo brings this one back."),)
        return question(
            "new_game", _("New game?"), lines, self._new_game, decline, closes=self._closed
        )

    def _reset(self) -> Screen:
        then = partial(self.rules, "reset")
        unset = dict.fromkeys(s.key for s in SETTINGS if s.rule)
        lines = (_("The spinner, Hits, aiming and Family game go back to the edition's."),)
        wipe = partial(self._change, then, **unset)
        title, backup = _("Forget your rules?"), self._site.backup() if self._site else None
        return question("reset", title, lines, wipe, then, closes=self._closed, download=backup)

    def _option(self, setting: Setting) -> Option:
        """Return a setting's row.

        A hold steps to its next value, or with many values opens a list.
        """
        key = setting.key
        now = self._value_of(setting)
        if key == "names":
            names = NameScreens(self._box, partial(self.menu, key), self._closed)
            return Option(key, setting.label, names.menu)
        if not setting.values:
            return Option(key, setting.label, self._faces, str(len(now)), About(in_a_row(now)))
        values = list(setting.values)
        # "Own file" is not offered if it is a built-in edition.
        if key == "edition" and self._box.own_edition:
            values.remove(None)
        then = partial(self.rules if setting.next_game else self.menu, key)
        if len(values) > _FEW and key != "language":
            next_screen = partial(self._values, setting, now, then)
        else:
            following = values[(values.index(now) + 1) % len(values)]
            if following and setting.at_a_board and not self._box.sitting.setup.seats:
                advice = Screen("at_a_board", Notice(setting.label, (setting.at_a_board,)))
                then = partial(advice.passing, then, is_read=True)
            next_screen = partial(self._change, then, **{key: following})
        return Option(key, setting.label, next_screen, setting.values[now], About(setting.detail))

    def _value_of(self, setting: Setting) -> Any:
        """Return the value in force, which may come from the edition or from a flag."""
        box = self._box
        stored = box.settings[setting.key]
        if setting.key == "language":
            return box.language
        if setting.key == "edition":
            return stored or box.own_edition
        if setting.rule and (stored is None or not setting.values):
            return setting.rule.of(box.next_edition)
        return stored

    def _values(self, setting: Setting, now: Any, then: NextScreen) -> Screen:
        key = setting.key
        options = [
            Option(f"{key}_{value}", name, partial(self._change, then, **{key: value}))
            for value, name in setting.values.items()
        ]
        return self._list(key, setting.label, options, then, f"{key}_{now}")

    def _change(self, then: NextScreen, **changes: Any) -> Screen:
        again = partial(self._change, then, **changes)
        return thinking(partial(self._box.set, **changes), lambda _done: then(), again)

    def _faces(self) -> Screen:
        box, leave = self._box, partial(self.rules, "hits")
        if self._site:
            return self._site.faces(leave)
        return FaceScreens(box.next_edition, lambda faces: box.set(faces=faces), leave).menu()
