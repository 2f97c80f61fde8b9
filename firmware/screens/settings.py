"""The settings menus, made from the table of settings."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from companion.rules.pieces import STAR, Face
from companion.words import Words, _
from companion.words.names import SHOOTING_STAR
from firmware.box import Box
from firmware.screens.scenes import Page
from firmware.screens.screen import (
    MENU_CLOSES,
    Gesture,
    Leads,
    Option,
    Screen,
    Timer,
    back,
    menu,
    thinking,
)
from firmware.settings import SETTINGS, Setting

_HIGHEST_FACE, _MOST_COPIES, _FEW = 12, 6, 4


class SettingsScreens:
    def __init__(self, box: Box, closes: Leads) -> None:
        self._box, self._closes = box, closes

    def menu(self, at: str = "") -> Screen:
        options = [self._option(each) for each in SETTINGS if not each.next_game]
        options.insert(4, Option("rules", _("Rules…"), self._rules))
        return menu("settings", _("Settings"), [*options, back(self._closes)], self._closes, at)

    def _rules(self, at: str = "") -> Screen:
        options = [self._option(each) for each in SETTINGS if each.next_game]
        unset = dict.fromkeys(each.key for each in SETTINGS if each.rule)
        reset = partial(self._change, partial(self._rules, "reset"), **unset)
        options += [Option("reset", _("As the edition"), reset), back(partial(self.menu, "rules"))]
        return menu("rules", _("From the next game"), options, self._closes, at)

    def _option(self, setting: Setting) -> Option:
        """A hold steps a setting to its next value; one with many values opens a list."""
        key, values, box = setting.key, [*setting.values], self._box
        now = box.language if key == "language" else box.settings[key]
        now = setting.rule.of(box.next_edition) if setting.rule else now
        then = partial(self._rules if setting.next_game else self.menu, key)
        if not values:
            return Option(key, setting.label, self._faces, str(len(now)))
        step = partial(self._change, then, **{key: values[(values.index(now) + 1) % len(values)]})
        leads = (
            step
            if len(values) <= _FEW or key == "language"
            else partial(self._list, setting, now, then)
        )
        return Option(key, setting.label, leads, setting.values[now])

    def _list(self, setting: Setting, now: Any, then: Leads) -> Screen:
        key = setting.key
        options = [
            Option(
                f"{key}_{value}", setting.label, partial(self._change, then, **{key: value}), name
            )
            for value, name in setting.values.items()
        ]
        return menu(key, _("From the next game"), options, self._closes, f"{key}_{now}")

    def _change(self, then: Leads, **changes: Any) -> Screen:
        again = partial(self._change, then, **changes)
        return thinking(partial(self._box.set, **changes), lambda _done: then(), again)

    def _faces(self, at: str = "") -> Screen:
        counts = Counter(self._box.next_edition.faces)
        numbers = {*range(1, _HIGHEST_FACE + 1), *(face for face in counts if face != STAR)}
        faces: list[Face] = [STAR, *sorted(numbers)]
        options = [
            Option(f"face_{f}", _name(f), partial(self._copies, f, counts), f"×{counts[f]}")
            for f in faces
        ]
        options.insert(0, back(partial(self._rules, "faces")))
        return menu("faces", _("From the next game"), options, self._closes, at)

    def _copies(self, face: Face, counts: Counter[Face]) -> Screen:
        options = [
            Option(f"copies_{n}", f"×{n}", partial(self._set_faces, face, {**counts, face: n}))
            for n in sorted({*range(_MOST_COPIES + 1), counts[face]})
        ]
        return menu("copies", _name(face), options, self._closes, f"copies_{counts[face]}")

    def _set_faces(self, changed: Face, counts: Mapping[Face, int]) -> Screen:
        from companion.editions.playable import can_play

        order = sorted(counts, key=lambda face: (face == STAR, face))
        faces = tuple(face for face in order for _copy in range(counts[face]))
        then = partial(self._faces, f"face_{changed}")

        def checked(playable: bool) -> Screen:
            if playable:
                return self._change(then, faces=faces)
            page = Page(_("Not changed"), (_("That spinner cannot play this edition."),))
            timer = Timer(MENU_CLOSES, self._closes)
            return Screen("unplayable", page, Gesture(_("Back"), then), timer=timer)

        check = partial(can_play, replace(self._box.next_edition, faces=faces))
        return thinking(check, checked, partial(self._set_faces, changed, counts))


def _name(face: Face) -> Words:
    return SHOOTING_STAR if face == STAR else _("Number {face}", face=face)
