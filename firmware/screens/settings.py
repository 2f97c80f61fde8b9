"""The settings menus."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import Any

from companion.rules.pieces import CELLS, STAR, Face
from companion.words import Words, _, languages
from companion.words.names import LANGUAGE_NAME, SHOOTING_STAR
from firmware.config import CONTROLLERS
from firmware.saves.box import Box
from firmware.saves.settings import can_play
from firmware.screens.scenes import Page
from firmware.screens.screen import MENU_CLOSES, Gesture, Leads, Option, Screen, Timer, back, menu

_ON_OFF = {False: _("Off"), True: _("On")}
_CHOICES: dict[str, tuple[Words, Mapping[Any, Words]]] = {
    "sound": (_("Sound"), {"all": _("All"), "results": _("Results"), "off": _("Off")}),
    "brightness": (_("Brightness"), {"low": _("Low"), "medium": _("Medium"), "high": _("High")}),
    "sweep": (_("Sweep"), {"slow": _("Slow"), "normal": _("Normal"), "fast": _("Fast")}),
    "controller": (_("Controller"), {None: _("Auto")} | {c: c.upper() for c in CONTROLLERS}),
    "turned": (_("Turn over"), _ON_OFF),
}
_HIGHEST_FACE, _MOST_COPIES = 12, 6


class SettingsScreens:
    def __init__(self, box: Box, closes: Leads) -> None:
        self._box, self._closes = box, closes

    def menu(self, at: str = "") -> Screen:
        """A hold steps a setting to its next value, which shows at once."""
        box = self._box

        def step(key: str, values: list[Any], now: object) -> Screen:
            box.set(**{key: values[(values.index(now) + 1) % len(values)]})
            return self.menu(key)

        next_language = partial(step, "language", languages(), box.language)
        options = [Option("language", _("Language"), next_language, LANGUAGE_NAME)]
        for key, (label, names) in _CHOICES.items():
            now = getattr(box.settings, key)
            options.append(Option(key, label, partial(step, key, [*names], now), names[now]))
        options.insert(-2, Option("rules", _("Rules…"), self._rules))
        options.append(back(self._closes))
        return menu("settings", _("Settings"), options, self._closes, at)

    def _rules(self, at: str = "") -> Screen:
        settings = self._box.settings
        edition = settings.over(self._box.edition)
        aim, drop_only = edition.accuracy > 0, settings.drop_only

        def change(at: str, **changes: Any) -> Leads:
            return partial(self._change, partial(self._rules, at), **changes)

        options = [
            Option("faces", _("Spinner faces"), self._faces, str(len(edition.faces))),
            Option("hits", _("Hits"), self._hits, str(edition.hits)),
            Option("aim", _("Aiming"), change("aim", aim=not aim), _ON_OFF[aim]),
            Option(
                "drop_only",
                _("Drop only"),
                change("drop_only", drop_only=not drop_only),
                _ON_OFF[drop_only],
            ),
            Option("reset", _("As the edition"), change("reset", faces=None, hits=None, aim=None)),
            back(partial(self.menu, "rules")),
        ]
        return menu("rules", _("From the next game"), options, self._closes, at)

    def _change(self, then: Leads, **changes: Any) -> Screen:
        self._box.set(**changes)
        return then()

    def _hits(self) -> Screen:
        then, now = partial(self._rules, "hits"), self._box.settings.hits or self._box.edition.hits
        options = [
            Option(f"hits_{n}", _("Hits"), partial(self._change, then, hits=n), str(n))
            for n in range(1, len(CELLS) + 1)
        ]
        return menu("hits", _("From the next game"), options, self._closes, f"hits_{now}")

    def _faces(self, at: str = "") -> Screen:
        counts = Counter(self._box.settings.over(self._box.edition).faces)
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
        order = sorted(counts, key=lambda face: (face == STAR, face))
        faces = tuple(face for face in order for _copy in range(counts[face]))
        then = partial(self._faces, f"face_{changed}")
        if can_play(self._box.edition, faces):
            return self._change(then, faces=faces)
        page = Page(_("Not changed"), (_("That spinner cannot play this edition."),))
        timer = Timer(MENU_CLOSES, self._closes)
        return Screen("unplayable", page, Gesture(_("Back"), then), timer=timer)


def _name(face: Face) -> Words:
    return SHOOTING_STAR if face == STAR else _("Number {face}", face=face)
