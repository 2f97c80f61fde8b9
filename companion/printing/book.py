"""The whole print-and-play game."""

from functools import partial
from typing import BinaryIO

from companion.picture.layout import lay_out
from companion.printing.board import board_pages
from companion.printing.cards import card_pages
from companion.printing.cover import draw_cover
from companion.printing.examples import draw_examples
from companion.printing.guide import draw_guide
from companion.printing.inks import SAND
from companion.printing.pieces import piece_pages
from companion.printing.sheet import Page, Sheet
from companion.rules.edition import Edition
from companion.words import _


def print_and_play(
    edition: Edition, language: str, paper: str, stream: BinaryIO, *, colour: bool = True
) -> int:
    """Write the PDF, and return its number of pages."""
    sheet = Sheet(stream, paper, language, edition.name, colour=colour)
    layout = lay_out(edition)
    inside = [
        Page(_("Guide"), partial(draw_guide, sheet, edition)),
        Page(_("Guide"), partial(draw_examples, sheet, edition, layout)),
        *board_pages(sheet, edition, layout),
        *piece_pages(sheet, edition),
    ]
    if len(inside) % 2 == 0:
        blank = partial(sheet.art, "gin", sheet.area.inset(70), SAND)
        inside.append(Page(_("Blank, so that backs fall behind their cards"), blank))
    cards, one_sided = card_pages(sheet, edition), 1 + len(inside)
    cover = Page(_("Guide"), partial(draw_cover, sheet, edition, one_sided, one_sided + len(cards)))
    for page in (cover, *inside, *cards):
        sheet.add(page)
    sheet.pdf.save()
    return sheet.pages
