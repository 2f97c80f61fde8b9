"""The whole print-and-play game."""

from functools import partial
from itertools import accumulate
from typing import BinaryIO

from companion.picture.layout import lay_out
from companion.printing.board import board_pages
from companion.printing.cover import LastPages, draw_cover
from companion.printing.decks import card_pages
from companion.printing.examples import draw_examples
from companion.printing.guide import guide_pages
from companion.printing.inks import SAND
from companion.printing.pieces import fight_pages, token_pages
from companion.printing.sheet import PdfPage, Sheet
from companion.rules.edition import Edition
from companion.words import _


def print_and_play(
    edition: Edition, language: str, paper: str, stream: BinaryIO, *, colour: bool = True
) -> int:
    """Write the PDF, and return its number of pages."""
    sheet = Sheet(stream, paper, language, edition.name, colour=colour)
    draw_book(sheet, edition)
    sheet.pdf.save()
    return sheet.pages


def draw_book(sheet: Sheet, edition: Edition) -> None:
    layout = lay_out(edition)
    on_paper = [
        *guide_pages(sheet, edition),
        PdfPage(_("Guide"), partial(draw_examples, sheet, edition, layout)),
        *board_pages(sheet, edition, layout),
        *fight_pages(sheet, edition),
    ]
    on_card = token_pages(sheet, edition)
    if (len(on_paper) + len(on_card)) % 2 == 0:
        blank = partial(sheet.art, "gin", sheet.area.inset(70), SAND)
        on_paper.append(PdfPage(_("Blank, so that backs fall behind their cards"), blank))
    two_sided = card_pages(sheet, edition)
    last_pages = accumulate(map(len, (on_paper, on_card, two_sided)), initial=1)
    cover = PdfPage(_("Guide"), partial(draw_cover, sheet, edition, LastPages(*last_pages)))
    for page in (cover, *on_paper, *on_card, *two_sided):
        sheet.add(page)
