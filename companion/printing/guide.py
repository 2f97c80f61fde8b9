"""The one-page guide to the rules and the button."""

from companion.printing.inks import BEAR, NIGHT, RED, SAND
from companion.printing.sheet import BOLD, Area, Sheet
from companion.rules.edition import Edition
from companion.words import _
from companion.words.guide import BUTTON, GOAL, rules

_SIZE = 3.9


def draw_guide(sheet: Sheet, edition: Edition) -> None:
    page = sheet.area
    sheet.art("young_gin", Area(page.x, page.y, 20, 20))
    sheet.art("bear", Area(page.x + page.width - 20, page.y, 20, 20), BEAR)
    middle = page.column(24, page.width - 48)
    sheet.write(_("How to play"), middle.band(0, 13), 10, BOLD, ink=NIGHT)
    sheet.write(GOAL, middle.band(13, 7), 3.8)
    sheet.line(complex(page.x, page.y + 23), complex(page.x + page.width, page.y + 23), RED, 0.6)

    y, button = page.y + 27, page.band(page.height - 39, 39)
    for heading, paragraphs in rules(edition):
        sheet.write(heading, Area(page.x, y, 29, 12), 4.2, BOLD, across=0, down=0, ink=RED)
        for paragraph in paragraphs:
            room = Area(page.x + 32, y + 0.6, page.width - 32, 4 * _SIZE * 1.23)
            y += sheet.write(paragraph, room, _SIZE, across=0, down=0) + 1.6
        y += 3.2

    sheet.box(button, SAND, None, corner=3)
    inside = button.inset(4)
    sheet.write(_("The box's button"), inside.band(-1, 6), 4.2, BOLD, across=0, ink=RED)
    for row, (what, how) in enumerate(BUTTON):
        line = inside.band(6 + 6.4 * row, 6.4)
        sheet.write(what, line.column(0, 26), _SIZE, BOLD, across=0)
        sheet.write(how, line.column(28, line.width - 28), _SIZE, across=0)
