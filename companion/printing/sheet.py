"""Drawing on paper, in millimetres from the top left corner, in greys alone."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from companion.picture import ART
from companion.words import Words, _, say

BLACK, DARK, GREY, PALE, WHITE = 0.0, 0.3, 0.62, 0.9, 1.0
MARGIN = 12.0
PLAIN, BOLD = "DejaVuSansCondensed", "DejaVuSansCondensed-Bold"
_JAPANESE = "HeiseiKakuGo-W5"  # one that PDF readers bring themselves
_LEADING = 1.22


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, centre: complex, width: float, height: float) -> "Area":
        return cls(centre.real - width / 2, centre.imag - height / 2, width, height)

    @property
    def centre(self) -> complex:
        return complex(self.x + self.width / 2, self.y + self.height / 2)

    def inset(self, by: float) -> "Area":
        return Area(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def band(self, top: float, height: float) -> "Area":
        return Area(self.x, self.y + top, self.width, height)


@cache
def _letters(font: str) -> Any:
    face = TTFont(font, str(Path(__file__).with_name("fonts") / f"{font}.ttf"))
    pdfmetrics.registerFont(face)
    return face.face.charToGlyph


@cache
def _japanese() -> str:
    pdfmetrics.registerFont(UnicodeCIDFont(_JAPANESE))
    return _JAPANESE


def _runs(text: str, font: str) -> list[tuple[str, str]]:
    def font_of(letter: str) -> str:
        cjk = ord(letter) not in _letters(font) and 0x2E80 <= ord(letter) <= 0xFFEF
        return _japanese() if cjk else font

    return [(name, "".join(letters)) for name, letters in groupby(text, font_of)]


def _width(text: str, font: str) -> float:
    return sum(pdfmetrics.stringWidth(run, name, 1) for name, run in _runs(text, font))


def _wrapped(text: str, font: str, room: float) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and _width(f"{lines[-1]} {word}", font) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


@cache
def _drawing(name: str) -> tuple[complex, list[tuple[bool, str]]]:
    """An art file's size and paths. They use absolute M, L, C and Z, and black or white fills."""
    svg = (ART / f"{name}.svg").read_text()
    width, height = re.findall(r'viewBox="0 0 (\S+) (\S+)"', svg)[0]
    paths = [(fill == "000", d) for fill, d in re.findall(r'fill="#(\w+)" d="([^"]+)"', svg)]
    return complex(float(width), float(height)), paths


class Sheet:
    def __init__(self, stream: BinaryIO, paper: str, language: str, edition: str) -> None:
        width, height = A4 if paper == "a4" else LETTER
        _letters(PLAIN)
        self.pdf = Canvas(stream, (width, height), invariant=True, initialFontName=PLAIN)  # type: ignore[arg-type]
        self.pdf.setTitle(f"Akakabuto: {say(edition, language)}")
        self.language, self.pages, self._edition = language, 0, edition
        self._paper = Area(0, 0, width / mm, height / mm)
        self.area = self._paper.inset(MARGIN)._replace(height=self._paper.height - 2 * MARGIN - 3)

    @contextmanager
    def page(self, title: Words) -> Iterator[Area]:
        self.pdf.transform(mm, 0, 0, -mm, 0, self._paper.height * mm)
        self.pdf.setLineJoin(1)
        self.pdf.setLineCap(1)
        yield self.area
        self.pages += 1
        foot = self.area.band(self.area.height + 4, 4)
        self.write(title, foot._replace(width=foot.width * 0.45), 2.6, across=0, grey=DARK)
        note = _("{name}: an unofficial edition. Page {page}", name=self._edition, page=self.pages)
        right = foot._replace(x=foot.x + foot.width / 2, width=foot.width / 2)
        self.write(note, right, 2.6, across=1, grey=DARK)
        self.pdf.showPage()

    def write(
        self,
        words: Words,
        area: Area,
        size: float,
        font: str = PLAIN,
        *,
        across: float = 0.5,
        down: float = 0.5,
        grey: float = BLACK,
    ) -> float:
        """Wrap text into an area, as small as it must be, and return the height used."""
        text = say(words, self.language)
        while True:
            lines = _wrapped(text, font, area.width / size)
            tall = len(lines) * size * _LEADING
            if tall <= area.height and all(_width(n, font) * size <= area.width for n in lines):
                break
            size *= 0.94
        self.pdf.setFillGray(grey)
        top = area.y + (area.height - tall) * down
        for number, line in enumerate(lines):
            x = area.x + (area.width - _width(line, font) * size) * across
            pen = self.pdf.beginText()
            pen.setTextTransform(1, 0, 0, -1, x, top + size * (number * _LEADING + 0.97))
            for name, run in _runs(line, font):
                pen.setFont(name, size)
                pen.textOut(run)
            # A letter that no font here has can still be searched for and copied.
            unusual = any(ord(letter) not in _letters(font) for letter in line)
            if unusual:
                self.pdf.addLiteral(
                    f"/Span <</ActualText <FEFF{line.encode('utf-16-be').hex()}>>> BDC"
                )
            self.pdf.drawText(pen)
            if unusual:
                self.pdf.addLiteral("EMC")
        return tall

    def _inks(self, fill: float | None, line: float | None, weight: float) -> dict[str, int]:
        self.pdf.setFillGray(fill or 0)
        self.pdf.setStrokeGray(line or 0)
        self.pdf.setLineWidth(weight)
        return {"fill": fill is not None, "stroke": line is not None}

    def box(
        self,
        area: Area,
        fill: float | None = None,
        line: float | None = BLACK,
        weight: float = 0.3,
        corner: float = 0,
    ) -> None:
        inks = self._inks(fill, line, weight)
        self.pdf.roundRect(*area, corner, inks["stroke"], inks["fill"])

    def disc(
        self,
        centre: complex,
        radius: float,
        fill: float | None = WHITE,
        line: float | None = BLACK,
        weight: float = 0.3,
    ) -> None:
        self.pdf.circle(centre.real, centre.imag, radius, **self._inks(fill, line, weight))

    def line(self, start: complex, end: complex, grey: float = BLACK, weight: float = 0.3) -> None:
        self._inks(None, grey, weight)
        self.pdf.line(start.real, start.imag, end.real, end.imag)

    def art(self, name: str, area: Area, ink: float = BLACK, paper: float = WHITE) -> None:
        size, paths = _drawing(name)
        scale = min(area.width / size.real, area.height / size.imag)
        corner = area.centre - size * scale / 2
        for inked, data in paths:
            path = self.pdf.beginPath()
            for command, text in re.findall(r"([MLC])([^MLCZ]*)", data):
                points = (corner + scale * complex(*map(float, p.split(","))) for p in text.split())
                draw: Any = {"M": path.moveTo, "L": path.lineTo, "C": path.curveTo}[command]
                draw(*(part for point in points for part in (point.real, point.imag)))
            self.pdf.setFillGray(ink if inked else paper)
            self.pdf.drawPath(path, stroke=0, fill=1)

    def trim_marks(self, area: Area) -> None:
        for x, out_x in ((area.x, -1), (area.x + area.width, 1)):
            for y, out_y in ((area.y, -1j), (area.y + area.height, 1j)):
                for way in (out_x, out_y):
                    self.line(complex(x, y) + way * 1, complex(x, y) + way * 4, weight=0.2)
