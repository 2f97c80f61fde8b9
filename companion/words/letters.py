"""The letters that the box can show, and what it says in place of words that have others."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from companion.rules.cards import Card, Label
from companion.rules.edition import Edition, Territory
from companion.words import SOURCE_LANGUAGE, Text, _, languages, say

# A test holds this to the screen's fonts.
BOX_LETTERS = re.compile(
    "[ -~\xa0-\u017f\u0218-\u021b–—‘’“”•…€→★"
    "\u0384-\u038a\u038c\u038e-\u03a1\u03a3-\u03ce\u03d1-\u03d6\u03de\u03df\u03f0-\u03f5"
    "\u0401-\u040c\u040e-\u044f\u0451-\u045c\u045e\u045f\u0490\u0491]"
)
_NAMELESS = _("Nagareboshi card")
_UNREADABLE = _("The screen lacks this card's letters. Read the printed card.")


def missing_on_the_box(text: str) -> str:
    """A letter with a rare accent is not among these, since it is shown without."""
    letters = dict.fromkeys(BOX_LETTERS.sub("", say(text, SOURCE_LANGUAGE)))
    return "".join(c for c in letters if not BOX_LETTERS.match(unicodedata.normalize("NFKD", c)))


def owners_words(edition: Edition) -> Iterator[tuple[str, str]]:
    """Yield each name and text that may be shown or printed, after its key."""
    yield "name", edition.name
    for key, card in edition.cards_in_deck.items():
        for field, label in (("name", card.name or key), ("text", card.text)):
            texts = [label] if isinstance(label, str) else dict(label).values()
            yield from ((f"cards.{key}.{field}", text) for text in texts)
    for key, territory in edition.territories.items():
        yield f"territories.{key}.name", territory.name
        field = "allies" if territory.allies else "ally"
        for dog in territory.allies or [territory.ally]:
            yield f"territories.{key}.{field}", dog
    squares = dict.fromkeys(square for road in edition.roads for square in road)
    yield from (("board.roads", square) for square in squares if square not in edition.territories)


def _shown(text: str) -> str:
    """Return a text without the signs that the box lacks; nothing if it lacks any letter."""
    missing = missing_on_the_box(text)
    if any(map(str.isalnum, missing)):
        return ""
    kept = unicodedata.normalize("NFC", text).translate(dict.fromkeys(map(ord, missing)))
    return re.sub(" +", " ", kept).strip() if missing else text


def _label(label: Label) -> Label:
    if isinstance(label, str):
        return _shown(label)
    return tuple((code, _shown(text)) for code, text in label if _shown(text))


def _ours(words: Text) -> Label:
    return tuple((code, say(words, code)) for code in languages())


def _card(key: str, card: Card) -> Card:
    name = _label(card.name) or ("" if _shown(key) == key else _ours(_NAMELESS))
    text = _label(card.text) or (_ours(_UNREADABLE) if card.text and not card.effects else "")
    return card._replace(name=name, text=text)


def _territory(key: str, territory: Territory) -> Territory:
    name = _shown(territory.name) or key.title()
    return territory._replace(
        name=name,
        ally=_shown(territory.ally) or name,
        allies=tuple(_shown(dog) or name for dog in territory.allies),
    )


def legible_name(edition: Edition) -> str:
    return edition.name if edition.name.isascii() else _shown(edition.name) or "Akakabuto"


@lru_cache(maxsize=2)
def legible(edition: Edition) -> Edition:
    """Return the edition as the screens tell it. Its rules are the same."""
    return replace(
        edition,
        name=legible_name(edition),
        cards={key: _card(key, card) for key, card in edition.cards.items()},
        territories={key: _territory(key, each) for key, each in edition.territories.items()},
    )
