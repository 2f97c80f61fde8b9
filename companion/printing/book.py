"""The whole print-and-play game."""

from typing import BinaryIO

from companion.printing.board import print_board
from companion.printing.cards import print_cards
from companion.printing.guide import print_guide
from companion.printing.pieces import print_grid, print_spinner_and_meter, print_tokens
from companion.printing.sheet import PALE, Sheet
from companion.rules.edition import Edition
from companion.words import _


def print_and_play(edition: Edition, language: str, paper: str, stream: BinaryIO) -> int:
    """Write the PDF, and return its number of pages."""
    sheet = Sheet(stream, paper, language, edition.name)
    print_guide(sheet, edition)
    print_board(sheet, edition)
    print_grid(sheet)
    print_spinner_and_meter(sheet, edition)
    print_tokens(sheet, edition)
    if sheet.pages % 2:
        with sheet.page(_("Blank, so that backs fall behind their cards")) as page:
            sheet.art("gin", page.inset(70), PALE)
    print_cards(sheet, edition)
    sheet.pdf.save()
    return sheet.pages
