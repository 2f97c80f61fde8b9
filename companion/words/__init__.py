"""What the device and the commands say, in each language.

`_()` makes a `Text`, which is plain data until `say` puts it into a language. A plain string is an
owner's own text, and is never translated. Start with this file, and then `narration.py`.
"""

import unicodedata
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

LOCALE = Path(__file__).with_name("locale")
SOURCE_LANGUAGE = "en"


class Text(NamedTuple):
    message: str
    values: tuple[tuple[str, Any], ...] = ()


class Translated(NamedTuple):
    """An owner's own text, which they have given in one language or several."""

    texts: tuple[tuple[str, str], ...]  # each after its language's code

    def in_language(self, language: str) -> str:
        texts = dict(self.texts)
        _code, first = self.texts[0]
        return texts.get(language) or texts.get(SOURCE_LANGUAGE) or first


class OrElse(NamedTuple):
    """An owner's own text, and what a screen that lacks its letters shows in its place."""

    own: Translated | str
    instead: "Words"


class Brief(NamedTuple):
    """Whole words, and the few that the box's screen shows in their place."""

    whole: "Words"
    brief: "Words"


Words = Text | Translated | OrElse | Brief | str  # A str is the owner's own, and is not translated.


def _(message: str, /, **values: Any) -> Text:
    """Mark a message for translation. A tuple of values is said as a list, in lower case."""
    return Text(message, tuple(values.items()))


def in_turn(*parts: Words) -> Text:
    """Join words with spaces. Each part is translated, and the whole needs no translation."""
    message = " ".join(f"{{p{number}}}" for number in range(len(parts)))
    return Text(message, tuple((f"p{number}", part) for number, part in enumerate(parts)))


def languages() -> list[str]:
    return [SOURCE_LANGUAGE, *sorted(file.stem for file in LOCALE.glob("*.po"))]


@cache
def _catalogue(language: str) -> dict[str, str]:
    if language == SOURCE_LANGUAGE:
        return {}
    import polib

    # Read uncompiled, so that a language is one file and there is no build step to forget.
    entries = polib.pofile(str(LOCALE / f"{language}.po"), encoding="utf-8").translated_entries()
    return {entry.msgid: entry.msgstr for entry in entries}


def say(words: object, language: str) -> str:
    if isinstance(words, Text):
        values = {name: say(value, language) for name, value in words.values}
        return _catalogue(language).get(words.message, words.message).format(**values)
    if isinstance(words, Translated):
        return say(words.in_language(language), language)
    if isinstance(words, OrElse | Brief):
        return say(words[0], language)
    if isinstance(words, tuple):
        first, *rest = words or [""]
        return ", ".join((say(first, language), *(_mid_sentence(each, language) for each in rest)))
    text = unicodedata.normalize("NFC", str(words))
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def _mid_sentence(words: object, language: str) -> str:
    """Say words inside a sentence: our own with no capital, and an owner's as they are."""
    said = say(words, language)
    return said[:1].lower() + said[1:] if isinstance(words, Text) else said


def lines_of(words: Words, language: str) -> list[str]:
    """Say it with an owner's own line breaks, which `say` turns into spaces."""
    if isinstance(words, Text):
        return [say(words, language)]
    if isinstance(words, OrElse | Brief):
        return lines_of(words[0], language)
    text = words if isinstance(words, str) else words.in_language(language)
    return [say(line, language).strip() for line in text.split("\n")]
