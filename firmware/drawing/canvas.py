"""A frame being drawn. Text is translated here, and never leaves the box that it is given."""

import re
from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from typing import Any, NamedTuple

from companion.words import Text, Translated, Words, lines_of, say
from companion.words.letters import legible
from firmware.drawing.bitmap import OFF, ON, Bitmap, Rect
from firmware.drawing.font import BODY, SMALL, Font

WIDTH, HEIGHT = 128, 64
BODY_ROWS = 54  # those above the line of hints
# A line may break at a space, or after the hyphen in a long word. A number that ends the text
# stays with its word, since alone on a line it would look like a result.
_WORD = re.compile(r"\s*\S+?(?:(?<=[^\W\d]{4})-(?=\w)|(?!\S)(?: \d\.?$)?)")
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_LONGEST_NAME = 18  # letters of an owner's name inside a sentence
_BODY_HEIGHT = 32  # pixels; a lower box is for a title, a row or a hint


def _cut(text: str, letters: int) -> str:
    """Shorten a text in the middle, since the end is often what tells two names apart."""
    tail = min(4, letters // 3)
    return (
        text if len(text) <= letters else f"{text[: letters - tail - 1]}…{text[len(text) - tail :]}"
    )


def _brief(value: Any, letters: int) -> Any:
    if isinstance(value, Text):
        return Text(value.message, tuple((k, _brief(v, letters)) for k, v in value.values))
    if isinstance(value, Translated):
        return Translated(tuple((code, _cut(text, letters)) for code, text in value.texts))
    if isinstance(value, tuple):
        return tuple(_brief(each, letters) for each in value)
    return _cut(value, letters) if isinstance(value, str) else value


def _wrap(text: str, font: Font, width: int) -> list[str]:
    lines = [""]
    for word in _WORD.findall(text):
        longer = f"{lines[-1]}{word}".lstrip()
        if font.width(longer) <= width or not lines[-1]:
            lines[-1] = longer
        else:
            lines.append(word.lstrip())
    return lines


class _WrappedText(NamedTuple):
    font: Font
    lines: tuple[str, ...]
    fits: bool


@lru_cache(maxsize=128)
def _fit_text(
    paragraphs: tuple[Words, ...], language: str, width: int, height: int, fonts: tuple[Font, ...]
) -> _WrappedText:
    """Wrap text in the largest font that fits.

    If none does, owners' names are shortened first, and our own words only after them.
    """
    for letters in (300, *range(_LONGEST_NAME, 3, -1)):
        said = [line for each in paragraphs for line in lines_of(_brief(each, letters), language)]
        if height < _BODY_HEIGHT and len(paragraphs) == 1:  # A name has no room for line breaks.
            said = [" ".join(said)]
        for font in fonts if letters > _LONGEST_NAME else fonts[-1:]:
            lines = tuple(line for each in said for line in _wrap(each, font, width))
            if len(lines) * font.height <= height and max(map(font.width, lines)) <= width:
                return _WrappedText(font, lines, True)
    return _WrappedText(font, lines[: height // font.height], False)


def _paragraphs(words: Words, language: str) -> list[str]:
    """Say words with only the owner's names inside our sentences cut short."""
    shown = legible(words)
    return lines_of(_brief(shown, _LONGEST_NAME) if isinstance(shown, Text) else shown, language)


def height_of(lines: Sequence[Words], language: str, width: int) -> int:
    """Return the height that some lines take in the smallest font. It is vast if a word is cut."""
    said = (each for line in filter(legible, lines) for each in _paragraphs(line, language))
    rows = [row for each in said for row in _wrap(each, SMALL, width)]
    return len(rows) * SMALL.height if all(SMALL.width(row) <= width for row in rows) else 999


def fits_whole(lines: Sequence[Words], language: str, rect: Rect) -> bool:
    """Return whether the smallest font has room for all of some lines."""
    return height_of(lines, language, rect.width) <= rect.height


def wrapped(words: Words, language: str, width: int) -> list[str]:
    """Return rows of the smallest font. Each ends in a space, or in the owner's own line break."""
    longest = width // 6  # letters that fit a row, whatever they are
    rows = []
    for each in filter(None, _paragraphs(words, language)):
        *first, last = _wrap(re.sub(rf"(\S{{{longest}}})(?=\S)", r"\1 ", each), SMALL, width)
        rows += [*(f"{row} " for row in first), f"{last}\n"]
    return rows


class Canvas:
    def __init__(self, language: str) -> None:
        self.language = language
        self.pixels = Bitmap(WIDTH, HEIGHT)
        self.said: list[str] = []
        self.chosen: int | None = None  # where in `said` the selected option is
        self.misfits: list[str] = []  # text that had to be clipped

    def copy(self) -> "Canvas":
        """Return a canvas with pixels of its own."""
        twin = copy(self)
        twin.pixels = self.pixels.copy()
        return twin

    def width(self, words: Words, font: Font = SMALL) -> int:
        return font.width(say(_brief(legible(words), _LONGEST_NAME), self.language))

    def note(self, *words: Words) -> None:
        """Note what the frame says, in letters or in pictures."""
        self.said += (say(each, self.language) for each in map(legible, words) if each)

    def write(
        self,
        words: Words | Sequence[Words],
        rect: Rect,
        fonts: tuple[Font, ...] = (BODY, SMALL),
        across: float = LEFT,
        down: float = CENTRE,
        ink: bool = ON,
    ) -> None:
        """Draw words, and note that the frame says them."""
        self.note(*((words,) if isinstance(words, Words) else words))
        self.label(words, rect, fonts, across, down, ink)

    def label(
        self,
        words: Words | Sequence[Words],
        rect: Rect,
        fonts: tuple[Font, ...] = (BODY, SMALL),
        across: float = LEFT,
        down: float = CENTRE,
        ink: bool = ON,
    ) -> None:
        """Wrap one text, or a paragraph for each of several, into a box."""
        given = (words,) if isinstance(words, Words) else words
        paragraphs = tuple(filter(None, map(legible, given)))
        if not paragraphs:
            return
        font, lines, fits = _fit_text(paragraphs, self.language, rect.width, rect.height, fonts)
        if not fits:
            self.misfits += (say(each, self.language) for each in paragraphs)
        y = rect.y + int((rect.height - len(lines) * font.height) * down)
        for line in lines:
            mask = font.render(line)
            if mask.width > rect.width:
                mask = mask.crop(Rect(0, 0, rect.width, mask.height))
            self.pixels.stamp(mask, rect.x + int((rect.width - mask.width) * across), y, ink)
            y += font.height

    def stamp(self, picture: Bitmap, x: int, y: int, *, halo: bool = False) -> None:
        (self.pixels.stamp_with_halo if halo else self.pixels.stamp)(picture, x, y)

    def centre(self, picture: Bitmap, rect: Rect, *, halo: bool = False) -> None:
        x, y = (
            rect.x + (rect.width - picture.width) // 2,
            rect.y + (rect.height - picture.height) // 2,
        )
        self.stamp(picture, x, y, halo=halo)

    def dotted(self, rect: Rect) -> None:
        """Draw a dotted line, across or down, which shows on lit and dark alike."""
        for step in range(max(rect.width, rect.height)):
            at = (rect.x + step, rect.y) if rect.height == 1 else (rect.x, rect.y + step)
            self.pixels.point(*at, OFF if step % 2 else ON)
