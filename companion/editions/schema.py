"""The keys of an edition, their limits, and the words that may be typed in them."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any

from companion.editions.deck import Origins, WrittenCards
from companion.editions.playable import (
    MAX_FACES,
    board_faults,
    card_faults,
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
    given_twice,
    keyword,
    number,
    one_of,
    several,
    shown,
    text,
    to_number,
)
from companion.forms.spelling import fault
from companion.rules.cards import ANY_TERRITORY, BUILT_IN_CARDS
from companion.rules.edition import FORMAT, MOST_ATTACKS, Edition
from companion.rules.pieces import (
    CELLS,
    FULL_PACK,
    HAND_SIZE,
    MAX_POWER,
    PASS,
    PLAYERS,
    STAR,
)
from companion.words import Text, _, languages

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
_COPIES = number(0, 100)


def _square(value: object) -> str:
    """Return a square's or a territory's key in its standard form."""
    name = re.sub(r"\s+", " ", str(value).strip().lower())
    if type(value) not in (str, int) or not name.isprintable() or not 0 < len(name) <= 60:
        raise ValueError(
            _("a square needs a name of 1 to 60 characters, not {value}", value=shown(value))
        )
    return PASS if keyword(name) in _PASSES else name


def _destination(value: object) -> str:
    """Return where a card sends a pawn. An empty text removes the base edition's destination."""
    if value == "":
        return ""
    word = keyword(str(value))
    if word in _STARS:
        return STAR
    return ANY_TERRITORY if word in (ANY_TERRITORY, "alue") else _square(value)


def _in_each_language(check: Check) -> Check:
    """Return a check that takes one text, or a table such as { en = "…", fi = "…" }."""
    language = one_of({code: code for code in languages()})

    def read(value: object) -> Any:
        if isinstance(value, dict) and value:
            return {language.read(code): check.read(each) for code, each in value.items()}
        return check.read(value)

    return check._replace(read=read)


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
    "nagareboshi": dict.fromkeys(BUILT_IN_CARDS, _COPIES),
    "cards": {
        ANY: {
            "name": _in_each_language(_NAME),
            "text": _in_each_language(_NAME),
            "picture": _NAME,
            "copies": _COPIES,
            "riki": number(-100, 100),
            "number": number(0, 5),
            "go_to": Check(Kind.TEXT, _destination),
            "move": number(0, 20),
            **dict.fromkeys(("redraw", "swap", "lose_turn", "spin_again"), flag),
        }
    },
    "akakabuto": {
        "hits": number(1, len(CELLS), why=_("the grid has nine cards, and needs a Hit")),
        "accuracy": number(0.0, 1.0),
        "scatter": one_of(_SCATTERS),
        "attacks": several(
            several(one_of(_CELLS), 1, len(CELLS), _("an attack card needs at least one point")),
            1,
            MOST_ATTACKS,
            _("Akakabuto needs at least one attack card"),
        ),
    },
    "rules": {
        "one_ally_per_territory": flag,
        "one_beats_five_in_challenges": flag,
        "exact_landing": flag,
        "allies_needed": number(1, FULL_PACK),
        "hands_change": flag,
        "rally": flag,
    },
    "territories": {
        ANY: {
            "name": _NAME,
            "ally": _NAME,
            "allies": several(_NAME, 0, 50),
            "powers": several(number(1, MAX_POWER), 0, 50),
        }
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


def known_card(typed: str, known: Collection[str]) -> str:
    """Return the key of the card that is meant. A new card keeps the key that it was typed with."""
    alike = (key for key in (*BUILT_IN_CARDS, *known) if keyword(key) == keyword(typed))
    return typed if typed in known else next(alike, typed)


def _merge_cards(whole: dict[str, Any], given: dict[str, Any], form: Form) -> WrittenCards:
    """Take the cards out of `given`, and put each one's keys over those that the base has."""
    if not (inherits := given.pop("base_cards", True)):
        whole["cards"] = {}
        whole["nagareboshi"] = dict.fromkeys(BUILT_IN_CARDS, 0)
    cards = whole.setdefault("cards", {})
    counts = given.setdefault("nagareboshi", {})
    of_the_base = set(cards)
    written = {key: {"copies"} for key in counts}
    typed_as: dict[str, str] = {}
    for typed, keys in given.pop("cards", {}).items():
        key = known_card(typed, of_the_base)
        written.setdefault(key, set()).update(keys)
        if typed_as.setdefault(key, typed) != typed:
            form.fault(f"cards.{typed}", given_twice(shown(typed_as[key])))
        if key in BUILT_IN_CARDS and "copies" in keys:
            copies = keys.pop("copies")
            if counts.setdefault(key, copies) != copies:
                form.fault(f"cards.{typed}.copies", given_twice(f"nagareboshi.{key}"))
        elif key in BUILT_IN_CARDS and not inherits:
            counts.setdefault(key, 1)
        cards[key] = cards.get(key, {}) | keys
    return written


def _drop_the_bases_positions(board: dict[str, Any], base: Edition) -> None:
    """Leave out positions that a copy of the base still has, after its squares were replaced."""
    squares = {square for road in board["roads"] for square in road}
    given = {key: tuple(at) for key, at in board.get("positions", {}).items()}
    if given == base.positions and base.positions.keys() - squares:
        kept = squares if squares <= base.positions.keys() else ()
        board["positions"] = {key: at for key, at in board["positions"].items() if key in kept}


def check_edition(
    data: Mapping[str, Any],
    base: Edition,
    file: object,
    *,
    moves: bool = True,
    bases: Mapping[str, Edition] | None = None,
    on_origins: Callable[[Origins], object] | None = None,
) -> Edition:
    """Return the edition that `data` makes over `base`. Raises `FileError` with every fault in it.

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

    named = {"base": one_of({name: name for name in bases}), "base_cards": flag} if bases else {}
    form = Form(SCHEMA | named, _square)
    given = form.fill(data)
    base = (bases or {}).get(given.pop("base", ""), base)
    whole = base.to_dict()
    base_cards = base.cards if given.get("base_cards", True) else {}
    origins = Origins(base.name, base_cards, _merge_cards(whole, given, form))
    for key, value in given.items():
        merges = isinstance(value, dict) and key not in ("territories", "board")
        whole[key] = whole[key] | value if merges else value

    def require(table: dict[str, Any], where: str, why: Text) -> None:
        key = where.split(".")[-1]
        if key not in table and where not in form.unusable:
            form.unusable.add(where)
            form.fault(where, _("is missing; {why}", why=why))
        table.setdefault(key, [])

    require(whole["board"], "board.roads", _("[board] replaces the built-in board whole"))
    _drop_the_bases_positions(whole["board"], base)
    for key, territory in whole["territories"].items():
        require(territory, f"territories.{key}.powers", _("give one number for each ally token"))
        territory.setdefault("ally", territory.setdefault("name", key.title()))
        names = len(territory.get("allies", ()))
        tokens = len(territory["powers"])
        if names and names != tokens:
            del territory["allies"]
            if f"territories.{key}.powers" not in form.unusable:
                problem = _("has {names} names for {tokens} powers", names=names, tokens=tokens)
                form.fault(f"territories.{key}.allies", problem)

    def usable(*keys: str) -> bool:
        return "base" not in form.unusable and not any(
            bad.startswith(key) or key.startswith(bad) for bad in form.unusable for key in keys
        )

    # A check that needs a key which is already wrong would only add noise.
    edition = Edition.from_dict(whole)
    if usable("territories", "rules.one_ally", "rules.allies_needed"):
        form.faults += pack_faults(edition)
    if usable("nagareboshi", "cards", "spinner"):
        form.faults += star_faults(edition)
    if usable("board.roads"):
        faults = [*board_faults(edition), *card_faults(edition)]
        can_move = moves and usable("spinner", "rules.exact")
        form.faults += faults or (move_faults(edition) if can_move else [])
    if form.faults:
        raise FileError(file, form.faults)
    if on_origins:
        on_origins(origins)
    return edition
