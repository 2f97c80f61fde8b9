"""The letters that the box can show, and what it says in place of words that have others."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from companion.rules.edition import Edition
from companion.words import SOURCE_LANGUAGE, Brief, OrElse, Text, Translated, say

# These are the letters in the screen's fonts. A test keeps the two in step.
BOX_LETTERS = re.compile(
    "[ -~\xa0-\u017f\u0218-\u021b–—‘’“”•…€→★"
    "\u0384-\u038a\u038c\u038e-\u03a1\u03a3-\u03ce\u03d1-\u03d6\u03de\u03df\u03f0-\u03f5"
    "\u0401-\u040c\u040e-\u044f\u0451-\u045c\u045e\u045f\u0490\u0491]"
)


def missing_on_the_box(text: str) -> str:
    """Return the letters that the box cannot show, even without their accents."""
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
    """Return a text without the signs that the box lacks, or nothing if it lacks a letter."""
    missing = missing_on_the_box(text)
    if any(map(str.isalnum, missing)):
        return ""
    kept = unicodedata.normalize("NFC", text).translate(dict.fromkeys(map(ord, missing)))
    return re.sub(" +", " ", kept).strip() if missing else text


def legible(words: Any) -> Any:
    """Return words as the box shows them, with each `OrElse` and `Brief` settled."""
    match words:
        case Text(message, values):
            return Text(message, tuple((name, legible(value)) for name, value in values))
        case Brief(_whole, brief):
            return legible(brief)
        case OrElse(str(text), instead):
            return _shown(text) or legible(instead)
        case OrElse(Translated(texts), instead):
            shown = tuple((code, _shown(text)) for code, text in texts if _shown(text))
            return Translated(shown) if shown else legible(instead)
        case tuple() if not isinstance(words, Translated):
            return tuple(map(legible, words))
    return words


def word_count(text: str) -> float:
    """Count at least a word to six letters, since some languages have long words or no spaces."""
    return max(len(text.split()), len(text) / 6)
