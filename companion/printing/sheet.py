"""Drawing on paper, in millimetres from the top left corner."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO, NamedTuple

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from companion.picture.inks import BLACK, DARK, WHITE, Ink
from companion.printing.drawings import drawing
from companion.printing.lettering import PLAIN, letters, runs, width, wrapped
from companion.printing.own_pictures import Picture
from companion.words import Words, _, lines_of, say

MARGIN = 12.0
SMALLEST = 6  # points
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

    def column(self, left: float, width: float) -> "Area":
        return Area(self.x + left, self.y, width, self.height)


class PdfPage(NamedTuple):
    title: Words
    draw: Callable[[], None]


class Sheet:
    def __init__(
        self, stream: BinaryIO, paper: str, language: str, edition: Words, *, colour: bool
    ) -> None:
        across, down = A4 if paper == "a4" else LETTER
        letters(PLAIN)
        rl_config.useA85 = False  # Streams in binary are a fifth smaller, and quicker to write.
        self.pdf = Canvas(stream, (across, down), invariant=True, initialFontName=PLAIN)  # type: ignore[arg-type]
        self.pdf.setTitle(f"Akakabuto: {say(edition, language)}")
        self.language = language
        self.pages = 0
        self._edition = edition
        self.pdf.setViewerPreference("PrintScaling", "None")
        self.shrunk: list[str] = []  # the texts that had to be set smaller than was asked
        self.too_small: dict[str, float] = {}  # each text under `SMALLEST`, and its points
        self._is_a_miniature = False
        self._colour = colour
        self._forms: dict[object, str] = {}
        self._paper = Area(0, 0, across / mm, down / mm)
        self.area = self._paper.inset(MARGIN)._replace(height=self._paper.height - 2 * MARGIN - 3)

    def add(self, page: PdfPage) -> None:
        self.pdf.transform(mm, 0, 0, -mm, 0, self._paper.height * mm)
        self.pdf.setLineJoin(1)
        self.pdf.setLineCap(1)
        page.draw()
        self.pages += 1
        foot = self.area.band(self.area.height + 4, 4)
        self.write(page.title, foot._replace(width=foot.width * 0.45), 2.6, across=0, ink=DARK)
        note = _("{name}: an unofficial edition. Page {page}", name=self._edition, page=self.pages)
        right = foot._replace(x=foot.x + foot.width / 2, width=foot.width / 2)
        self.write(note, right, 2.6, across=1, ink=DARK)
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
        ink: Ink = BLACK,
    ) -> float:
        """Wrap text into an area, as small as it must be, and return the height used."""
        text = say(words, self.language)
        paragraphs = lines_of(words, self.language)
        while True:
            lines = [line for each in paragraphs for line in wrapped(each, font, area.width / size)]
            tall = len(lines) * size * _LEADING
            if tall <= area.height and all(width(n, font) * size <= area.width for n in lines):
                break
            size *= 0.94
            if text not in self.shrunk:
                self.shrunk.append(text)
        if size * mm < SMALLEST and not self._is_a_miniature:
            self.too_small[text] = min(size * mm, self.too_small.get(text, SMALLEST))
        self._inks(ink, None, 0)
        top = area.y + (area.height - tall) * down
        for number, line in enumerate(lines):
            x = area.x + (area.width - width(line, font) * size) * across
            pen = self.pdf.beginText()
            pen.setTextTransform(1, 0, 0, -1, x, top + size * (number * _LEADING + 0.97))
            for name, run in runs(line, font):
                pen.setFont(name, size)
                pen.textOut(run)
            # A letter that no font here has can still be searched for and copied.
            unusual = any(ord(letter) not in letters(font) for letter in line)
            if unusual:
                self.pdf.addLiteral(
                    f"/Span <</ActualText <FEFF{line.encode('utf-16-be').hex()}>>> BDC"
                )
            self.pdf.drawText(pen)
            if unusual:
                self.pdf.addLiteral("EMC")
        return tall

    def _inks(self, fill: Ink | None, line: Ink | None, weight: float) -> dict[str, Any]:
        pdf = self.pdf
        for ink, colour, grey in (
            (fill, pdf.setFillColorRGB, pdf.setFillGray),
            (line, pdf.setStrokeColorRGB, pdf.setStrokeGray),
        ):
            if ink and self._colour:
                colour(*ink.parts)
            elif ink:
                grey(ink.grey)
        if line:
            pdf.setLineWidth(weight)
        return {"fill": fill is not None, "stroke": line is not None}

    @contextmanager
    def moved(self, to: complex, scale: float = 1, degrees: float = 0) -> Iterator[None]:
        """Draw around another origin, at another size, or turned."""
        self.pdf.saveState()
        self.pdf.translate(to.real, to.imag)
        self.pdf.rotate(degrees)
        self.pdf.scale(scale, scale)
        was_a_miniature = self._is_a_miniature
        self._is_a_miniature |= scale != 1
        yield
        self._is_a_miniature = was_a_miniature
        self.pdf.restoreState()

    def box(
        self,
        area: Area,
        fill: Ink | None = None,
        line: Ink | None = BLACK,
        weight: float = 0.3,
        corner: float = 0,
    ) -> None:
        self.pdf.roundRect(*area, corner, **self._inks(fill, line, weight))

    def disc(
        self,
        centre: complex,
        radius: float,
        fill: Ink | None = WHITE,
        line: Ink | None = BLACK,
        weight: float = 0.3,
    ) -> None:
        self.pdf.circle(centre.real, centre.imag, radius, **self._inks(fill, line, weight))

    def wedge(self, centre: complex, radius: float, start: float, sweep: float, fill: Ink) -> None:
        low = centre - radius * (1 + 1j)
        high = centre + radius * (1 + 1j)
        inks = self._inks(fill, BLACK, 0.6)
        self.pdf.wedge(low.real, low.imag, high.real, high.imag, start, sweep, **inks)

    def line(self, start: complex, end: complex, ink: Ink = BLACK, weight: float = 0.3) -> None:
        self._inks(None, ink, weight)
        self.pdf.line(start.real, start.imag, end.real, end.imag)

    def fold(self, start: complex, end: complex) -> None:
        self.pdf.setDash(1, 1)
        self.line(start, end, BLACK, 0.2)
        self.pdf.setDash()

    def art(
        self,
        name: str,
        area: Area,
        ink: Ink = BLACK,
        paper: Ink = WHITE,
        *,
        coat: Ink | None = None,
        paler: float = 0,
    ) -> None:
        def inked(own: Ink | None) -> Ink | None:
            return own and {0x000000: ink, 0xFFFFFF: paper}.get(own.colour, own).paler(paler)

        size, shapes = drawing(name)
        scale = min(area.width / size.real, area.height / size.imag)
        form = self._forms.setdefault((name, ink, paper, coat, paler), f"art{len(self._forms)}")
        if not self.pdf.hasForm(form):  # A picture is stored once, however many cards have it.
            reach = int(abs(size)) + 1
            self.pdf.beginForm(form, -reach, -reach, 2 * reach, 2 * reach)
            self.pdf.setLineJoin(1)
            self.pdf.setLineCap(1)
            for shape in shapes:
                path = self.pdf.beginPath()
                for method, points in shape.outline:
                    getattr(path, method)(*(n for at in points for n in (at.real, at.imag)))
                fill = coat if shape.coat and coat else inked(shape.fill)
                inks = self._inks(fill, inked(shape.line), shape.weight)
                self.pdf.drawPath(path, fillMode=0 if shape.even_odd else 1, **inks)
            self.pdf.endForm()
        with self.moved(area.centre - size * scale / 2, scale):
            self.pdf.doForm(form)

    def picture(self, picture: Picture, area: Area) -> None:
        """Draw an owner's picture as large as it fits. It is stored once, however often it is."""
        image = picture.image
        form = self._forms.setdefault(picture.file, f"art{len(self._forms)}")
        if not self.pdf.hasForm(form):
            self.pdf.beginForm(form, 0, 0, *image.size)
            self.pdf.transform(1, 0, 0, -1, 0, image.height)
            inked = image if self._colour else image.convert("LA")
            self.pdf.drawImage(ImageReader(inked), 0, 0, mask="auto")
            self.pdf.endForm()
        scale = min(area.width / image.width, area.height / image.height)
        with self.moved(area.centre - complex(*image.size) * scale / 2, scale):
            self.pdf.doForm(form)

    def trim_marks(self, area: Area) -> None:
        for x, out_x in ((area.x, -1), (area.x + area.width, 1)):
            for y, out_y in ((area.y, -1j), (area.y + area.height, 1j)):
                for way in (out_x, out_y):
                    self.line(complex(x, y) + way * 1, complex(x, y) + way * 4, weight=0.2)
