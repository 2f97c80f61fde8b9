"""Pixel fonts, set proportionally, and the art."""

import unicodedata
from functools import cache, cached_property, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

_HERE = Path(__file__).parent


@cache
def art(name: str) -> Image.Image:
    with Image.open(_HERE / "art" / f"{name}.png") as picture:
        return picture.convert("1", dither=Image.Dither.NONE)


class Font:
    def __init__(self, name: str, height: int, space: int) -> None:
        self.height = height
        self._file = str(_HERE / "fonts" / f"{name}.pcf")
        self._space = space
        self.glyph = lru_cache(maxsize=512)(self._glyph)
        self._nearest_glyph = lru_cache(maxsize=512)(self._find_nearest_glyph)
        self.render = lru_cache(maxsize=128)(self._render)

    def _drawn(self, letter: str) -> Image.Image:
        image = Image.new("1", (12, self.height))
        ImageDraw.Draw(image).text((0, 0), letter, 1, _face(self._file, self.height))
        return image

    @cached_property
    def _missing(self) -> Image.Image:
        return self._drawn("\uffff")

    def _glyph(self, letter: str) -> Image.Image | None:
        """Return the letter without its side bearings; None if the font lacks it."""
        if letter == "★":
            image = Image.new("1", (art("star").width, self.height))
            image.paste(art("star"), (0, (self.height - art("star").height) // 2))
            return image
        image = self._drawn(letter)
        if image == self._missing:
            return None
        if not (ink := image.getbbox()):
            return image.crop((0, 0, self._space, 1))
        left, _top, right, _bottom = ink
        return image.crop((left, 0, right, self.height))

    def _find_nearest_glyph(self, letter: str) -> Image.Image:
        """An owner's name may hold anything: try the letter without its accent, and then a "?"."""
        tries = letter, unicodedata.normalize("NFKD", letter)[0], "?"
        return next(filter(None, map(self.glyph, tries)))

    def width(self, text: str) -> int:
        return max(0, sum(glyph.width + 1 for glyph in map(self._nearest_glyph, text)) - 1)

    def _render(self, text: str) -> Image.Image:
        image = Image.new("1", (self.width(text), self.height))
        x = 0
        for glyph in map(self._nearest_glyph, text):
            image.paste(glyph, (x, 0))
            x += glyph.width + 1
        return image


@cache
def _face(file: str, height: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, height, layout_engine=ImageFont.Layout.BASIC)


SMALL = Font("5x8", 8, 2)
BODY = Font("6x10", 10, 2)
BOLD = Font("9x15B", 15, 3)
