"""The keys of an edition, their limits, and the words that may be typed in them."""

import re
from collections.abc import Mapping
from typing import Any

from companion.editions.playable import (
    MAX_FACES,
    board_faults,
    move_faults,
    pack_faults,
    star_faults,
)
from companion.errors import FileError
from companion.forms.form import (
    ANY,
    Check,
    Form,
    Kind,
    flag,
    keyword,
    number,
    one_of,
    several,
    shown,
    text,
    to_number,
)
from companion.forms.spelling import fault
from companion.rules.edition import FORMAT, Edition
from companion.rules.pieces import (
    CELLS,
    HAND_SIZE,
    MAX_POWER,
    PASS,
    PLAYERS,
    STAR,
)
from companion.rules.steps import Nagareboshi
from companion.words import Text, _

_STARS = dict.fromkeys((STAR, "nagareboshi", "tähdenlento", "tähti", "shooting_star", "★"), STAR)
_PASSES = (PASS, "futago_pass", "futago_sola")
_FINNISH_CELLS = (
    "vasen_käsi pää oikea_käsi vasen_kylki vatsa oikea_kylki vasen_jalka haaroväli oikea_jalka"
)
_CELLS = {cell.value: cell.value for cell in CELLS}
_CELLS |= dict(zip(_FINNISH_CELLS.split(), list(_CELLS), strict=True))
_SCATTERS = {"anywhere": "anywhere", "near": "near", "minne_vain": "anywhere", "viereen": "near"}
_TO_DEAL = HAND_SIZE * PLAYERS[-1]
_NAME = text(300)


def _square(value: object) -> str:
    """A square's or territory's key, the same in any letter case."""
    name = re.sub(r"\s+", " ", str(value).strip().lower())
    if type(value) not in (str, int) or not name.isprintable() or not 0 < len(name) <= 60:
        raise ValueError(
            _("a square needs a name of 1 to 60 characters, not {value}", value=shown(value))
        )
    return PASS if keyword(name) in _PASSES else name


SCHEMA: dict[str, Any] = {
    "format": one_of({str(FORMAT): FORMAT}),
    "name": _NAME,
    "spinner": {
        "faces": several(number(1, 20, _STARS), 1, MAX_FACES, _("the spinner has no faces"))
    },
    "riki": {"danger": number(1, 100)},
    "spirit": {
        "cards": several(
            number(1, 5),
            _TO_DEAL,
            500,
            _("too few cards to deal: four players need {cards}", cards=_TO_DEAL),
        )
    },
    "nagareboshi": dict.fromkeys(map(str, Nagareboshi), number(0, 100)),
    "akakabuto": {
        "hits": number(1, len(CELLS), why=_("the grid has nine cards, and needs a Hit")),
        "accuracy": number(0.0, 1.0),
        "scatter": one_of(_SCATTERS),
        "attacks": several(
            several(one_of(_CELLS), 1, len(CELLS), _("an attack card needs at least one point")),
            1,
            200,
            _("Akakabuto needs at least one attack card"),
        ),
    },
    "rules": dict.fromkeys(
        ("one_ally_per_territory", "one_beats_five_in_challenges", "exact_landing"), flag
    ),
    "territories": {
        ANY: {"name": _NAME, "ally": _NAME, "powers": several(number(1, MAX_POWER), 0, 50)}
    },
    "board": {
        "roads": several(
            several(Check(Kind.TEXT, _square), 2, 2000, _("a road needs at least two squares")),
            1,
            20_000,
        ),
        "squares": {ANY: number(1, 5, _STARS)},
        "positions": {ANY: several(number(-100_000.0, 100_000.0), 2, 2, _("needs [across, down]"))},
    },
}


def check_edition(
    data: Mapping[str, Any],
    base: Edition,
    file: object,
    *,
    moves: bool = True,
    bases: Mapping[str, Edition] | None = None,
) -> Edition:
    """The edition that `data` makes over `base`. Raises `FileError` with every fault in it.

    It may name one of `bases` instead. Without `moves`, the caller must ask for `move_faults`.
    """
    for key, value in data.items():
        version = to_number(value)
        if keyword(key) == "format" and isinstance(version, int) and version > FORMAT:
            problem = _(
                "format {version} is newer than this program reads; upgrade akakabuto",
                version=shown(version),
            )
            raise FileError(file, [fault(key, problem)])

    named = {"base": one_of({name: name for name in bases})} if bases else {}
    form = Form(SCHEMA | named, _square)
    given = form.fill(data)
    whole = (bases or {}).get(given.pop("base", ""), base).to_dict()
    for key, value in given.items():
        merges = isinstance(value, dict) and key not in ("territories", "board")
        whole[key] = whole[key] | value if merges else value

    def require(table: dict[str, Any], where: str, why: Text) -> None:
        key = where.rpartition(".")[2]
        if key not in table and where not in form.unusable:
            form.unusable.add(where)
            form.fault(where, _("is missing; {why}", why=why))
        table.setdefault(key, [])

    require(whole["board"], "board.roads", _("[board] replaces the built-in board whole"))
    for key, territory in whole["territories"].items():
        require(territory, f"territories.{key}.powers", _("give one number for each ally token"))
        territory.setdefault("ally", territory.setdefault("name", key.title()))

    def usable(*keys: str) -> bool:
        return "base" not in form.unusable and not any(
            bad.startswith(key) or key.startswith(bad) for bad in form.unusable for key in keys
        )

    # A check that needs a key which is already wrong would only add noise.
    edition = Edition.from_dict(whole)
    if usable("territories", "rules.one_ally"):
        form.faults += pack_faults(edition)
    if usable("nagareboshi", "spinner"):
        form.faults += star_faults(edition)
    if usable("board.roads"):
        faults = board_faults(edition)
        can_move = moves and usable("spinner", "rules.exact")
        form.faults += faults or (move_faults(edition) if can_move else [])
    if form.faults:
        raise FileError(file, form.faults)
    return edition
