"""The guide to the rules and the button, on two pages."""

from functools import partial

from companion.printing.inks import BEAR, NIGHT, RED, SAND
from companion.printing.sheet import BOLD, Area, PdfPage, Sheet
from companion.rules.edition import Edition
from companion.words import Text, _
from companion.words.guide import BUTTON, GOAL, Paragraph, rules

_SIZE, _HEADINGS = 4.3, 34  # the text's size, and the width of the headings' column
_ON_FIRST_PAGE = 4  # sections
Sections = list[tuple[Text, list[Paragraph]]]


def guide_pages(sheet: Sheet, edition: Edition) -> list[PdfPage]:
    sections = rules(edition)
    return [
        PdfPage(_("Guide"), partial(_first_page, sheet, sections[:_ON_FIRST_PAGE])),
        PdfPage(_("Guide"), partial(_second_page, sheet, sections[_ON_FIRST_PAGE:])),
    ]


def _first_page(sheet: Sheet, sections: Sections) -> None:
    page = sheet.area
    sheet.art("young_gin", Area(page.x, page.y, 20, 20))
    sheet.art("bear", Area(page.x + page.width - 20, page.y, 20, 20), BEAR)
    middle = page.column(24, page.width - 48)
    sheet.write(_("How to play"), middle.band(0, 13), 10, BOLD, ink=NIGHT)
    sheet.write(GOAL, middle.band(13, 7), 3.8)
    sheet.line(complex(page.x, page.y + 23), complex(page.x + page.width, page.y + 23), RED, 0.6)
    _sections(sheet, sections, page.band(27, page.height - 27))


def _second_page(sheet: Sheet, sections: Sections) -> None:
    page = sheet.area
    top = _sections(sheet, sections, page.band(0, page.height - 56))
    button = page.band(top, 54)
    if (spare := page.height - top - button.height) > 30:
        sheet.art("move", page.band(top + button.height, spare).inset(spare / 6))
    sheet.box(button, SAND, None, corner=3)
    inside = button.inset(4)
    top = 9.0
    sheet.write(_("The box's button"), inside.band(0, 6), 4.6, BOLD, across=0, ink=RED)
    for what, how in BUTTON:
        line = inside.band(top, 11)
        sheet.write(what, line.column(0, _HEADINGS - 4), _SIZE, BOLD, across=0, down=0)
        room = line.column(_HEADINGS - 4, line.width - _HEADINGS + 4)
        top += sheet.write(how, room, _SIZE, across=0, down=0) + 2


def _sections(sheet: Sheet, sections: Sections, area: Area) -> float:
    """Write the sections, and return the height that they took."""
    top = 0.0
    for heading, paragraphs in sections:
        room = area.band(top, 12).column(0, _HEADINGS - 3)
        sheet.write(heading, room, 4.6, BOLD, across=0, down=0, ink=RED)
        for paragraph in paragraphs:
            rest = area.band(top + 0.3, max(area.height - top, 1))
            room = rest.column(_HEADINGS, area.width - _HEADINGS)
            top += sheet.write(paragraph.text, room, _SIZE, across=0, down=0) + 2
        top += 4
    return top
