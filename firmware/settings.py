"""What the owner can set on the device. A setting is one line of `SETTINGS`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from companion.editions import BUILT_IN, built_in
from companion.rules.edition import FAMILY, PUBLISHED, Edition
from companion.rules.pieces import CELLS, PLAYERS, STAR, Face
from companion.words import SOURCE_LANGUAGE, Text, Words, _, languages
from companion.words.names import LANGUAGE_NAME
from firmware.wiring import CONTROLLERS

Settings = Mapping[str, Any]
HOLD_LENGTHS = {"normal": 0.7, "long": 1.3, "longest": 2.0}  # seconds
EDITION_NAMES: dict[str | None, Words] = {name: name.title() for name in BUILT_IN}
ON_OFF = {False: _("Off"), True: _("On")}
FAMILY_DETAIL = _("Our house rules, for a shorter game in which nobody is left out.")
OPEN_HANDS_DETAIL = _("No cards are hidden, so nobody has to look away.")
HITS_DETAIL = _("How many of the nine weakness cards win the game.")


class EditionField(NamedTuple):
    """How a setting is read from an edition, and written over it."""

    of: Callable[[Edition], Any]
    over: Callable[[Edition, Any], Edition]


class Setting(NamedTuple):
    key: str
    label: Text
    default: Any  # None with a `rule`, for what the edition says
    values: Mapping[Any, Words]  # empty if it has a screen of its own
    next_game: bool = False  # it is under Rules…
    rule: EditionField | None = None
    of_the_oled: bool = False
    detail: Words = ""  # what it does, for a front end that has room
    at_a_board: Words = ""  # what the players must do themselves, when it is on in table mode


def has_a_number(faces: Iterable[Face]) -> bool:
    """Return whether a spinner has a number, without which no pawn moves on a real board."""
    return any(face != STAR for face in faces)


def _with_faces(edition: Edition, faces: Any) -> Edition:
    """Return the edition with these faces, or unchanged if they cannot play its board."""
    from companion.editions.playable import can_play

    changed = replace(edition, faces=tuple(faces))
    return changed if changed.faces != edition.faces and can_play(changed) else edition


_ACCURACIES = {"good": 0.6, "very_good": 0.8, "sure": 1.0}
_AIMS = {
    True: _("On"),
    False: _("Off"),
    "good": _("Good"),
    "very_good": _("Very good"),
    "sure": _("Never strays"),
}


def _with_aim(edition: Edition, aim: bool | str) -> Edition:
    """Return the edition with this aiming. On is its own accuracy, or Ohu's if it has none."""
    if isinstance(aim, str):
        return replace(edition, accuracy=_ACCURACIES[aim])
    if not aim:
        return replace(edition, accuracy=0.0)
    return replace(edition, accuracy=edition.accuracy or built_in("ohu").accuracy)


def has_family_rules(edition: Edition) -> bool:
    return edition == _with_family_game(edition, is_on=True)


def _with_family_game(edition: Edition, is_on: bool) -> Edition:
    """Return the edition with the Family game on or off.

    Off leaves an owner's own house rules alone, unless they are all of the Family game's.
    """
    if not is_on and not has_family_rules(edition):
        return edition
    rules: dict[str, Any] = dict(FAMILY if is_on else PUBLISHED)
    rules["allies_needed"] = min(rules["allies_needed"], edition.most_allies)  # on a small board
    return replace(edition, **rules)


SETTINGS = (
    Setting("language", _("Language"), SOURCE_LANGUAGE, dict.fromkeys(languages(), LANGUAGE_NAME)),
    Setting(
        "sound", _("Sound"), "all", {"all": _("All"), "results": _("Results"), "off": _("Off")}
    ),
    Setting(
        "brightness",
        _("Brightness"),
        "medium",
        {"low": _("Low"), "medium": _("Medium"), "high": _("High")},
        of_the_oled=True,
    ),
    Setting(
        "sweep",
        _("Sweep"),
        "normal",
        {"slow": _("Slow"), "normal": _("Normal"), "fast": _("Fast")},
        detail=_("How fast the box's cursor goes round the bear."),
    ),
    Setting(
        "hold_length",
        _("Hold length"),
        "normal",
        {"normal": _("Normal"), "long": _("Long"), "longest": _("Longest")},
        detail=_("How long the box's button is held. Small fingers press slowly."),
    ),
    Setting("names", _("Names…"), None, {}),
    Setting("tips", _("Tips"), True, ON_OFF, detail=_("A full game explains each thing once.")),
    Setting(
        "controller",
        _("Controller"),
        None,
        {None: _("Auto")} | {c: c.upper() for c in CONTROLLERS},
        of_the_oled=True,
    ),
    Setting("turned", _("Turn over"), False, ON_OFF, of_the_oled=True),
    Setting(
        "shift",
        _("Shift"),
        None,
        {None: _("Auto")} | {n: str(n) for n in (0, 2, 4)},
        of_the_oled=True,
    ),
    Setting(
        "faces",
        _("Spinner faces"),
        None,
        {},
        next_game=True,
        rule=EditionField(lambda e: e.faces, _with_faces),
    ),
    Setting(
        "hits",
        _("Hits"),
        None,
        {n + 1: str(n + 1) for n in range(len(CELLS))},
        next_game=True,
        rule=EditionField(lambda e: e.hits, lambda e, hits: replace(e, hits=hits)),
        detail=HITS_DETAIL,
    ),
    Setting(
        "drop_only",
        _("Drop only"),
        False,
        ON_OFF,
        next_game=True,
        detail=_("Use your own weakness and attack cards."),
    ),
    Setting(
        "players",
        _("Players"),
        0,
        {0: _("Off")} | {n: str(n) for n in PLAYERS},
        next_game=True,
        detail=_("Table mode then says whose turn it is."),
    ),
    Setting("edition", _("Edition"), None, {None: _("Own file")} | EDITION_NAMES, next_game=True),
    Setting(
        "aim",
        _("Aiming"),
        None,
        _AIMS,
        next_game=True,
        rule=EditionField(lambda e: e.accuracy > 0, _with_aim),
        detail=_("How often Gin lands where you aim."),
    ),
    Setting(
        "scatter",
        _("Gin strays"),
        None,
        {"anywhere": _("Anywhere"), "near": _("Near")},
        next_game=True,
        rule=EditionField(lambda e: e.scatter, lambda e, scatter: replace(e, scatter=scatter)),
    ),
    Setting(
        "family",
        _("Family game"),
        None,
        ON_OFF,
        next_game=True,
        rule=EditionField(has_family_rules, _with_family_game),
        detail=FAMILY_DETAIL,
        at_a_board=_("At your board, four allies are now enough. Help has the rest."),
    ),
    Setting(
        "open_hands",
        _("Open hands"),
        False,
        ON_OFF,
        next_game=True,
        detail=OPEN_HANDS_DETAIL,
        at_a_board=_("At your board, lay every hand face up."),
    ),
)


def settings_from(stored: Settings) -> dict[str, Any]:
    """Return the settings from a save. A value that is no longer offered becomes the default."""
    settings = {}
    for setting in SETTINGS:
        value = stored.get(setting.key)
        is_offered = not setting.values or value in setting.values
        settings[setting.key] = value if is_offered else setting.default
    if not has_a_number(settings["faces"] or ()):  # Version 1.2 could store only stars.
        settings["faces"] = None
    return settings


def with_rules(edition: Edition, settings: Settings) -> Edition:
    edition = built_in(settings["edition"]) if settings["edition"] else edition
    for setting in SETTINGS:
        if setting.rule and settings[setting.key] is not None:
            edition = setting.rule.over(edition, settings[setting.key])
    return edition
