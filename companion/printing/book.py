"""The whole print-and-play game."""

from functools import partial
from itertools import accumulate, chain, pairwise
from typing import BinaryIO

from companion.editions.namesake import edition_name
from companion.picture.layout import lay_out
from companion.printing.board import board_pages
from companion.printing.cover import PageNumbers, draw_cover
from companion.printing.decks import card_pages
from companion.printing.examples import draw_examples
from companion.printing.guide import guide_pages
from companion.printing.pieces import fight_pages, token_pages
from companion.printing.sheet import PdfPage, Sheet
from companion.rules.edition import Edition
from companion.words import _


def print_and_play(
    edition: Edition, language: str, paper: str, stream: BinaryIO, *, colour: bool = True
) -> Sheet:
    """Write the PDF. The returned sheet has the page count, and any text that is too small."""
    sheet = Sheet(stream, paper, language, edition_name(edition), colour=colour)
    draw_book(sheet, edition)
    sheet.pdf.save()
    return sheet


def draw_book(sheet: Sheet, edition: Edition) -> None:
    layout = lay_out(edition)
    on_paper = [
        *guide_pages(sheet, edition),
        PdfPage(_("Guide"), partial(draw_examples, sheet, edition, layout)),
        *board_pages(sheet, edition, layout),
        *fight_pages(sheet, edition),
    ]
    on_card = token_pages(sheet, edition)
    two_sided = card_pages(sheet, edition)
    parts = {"on_paper": on_paper, "on_card": on_card, "two_sided": two_sided}
    # The two-sided pages must begin on an odd page, where printers put a front.
    if (len(on_paper) + len(on_card)) % 2 == 0:
        parts["on_card"] = parts.pop("on_card")
    bounds = pairwise(accumulate(map(len, parts.values()), initial=2))
    numbers = PageNumbers(**{part: range(*each) for part, each in zip(parts, bounds, strict=True)})
    sheet.add(PdfPage(_("Guide"), partial(draw_cover, sheet, edition, numbers)))
    for page in chain(*parts.values()):
        sheet.add(page)
