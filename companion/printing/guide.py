"""The one-page guide to the rules and the button."""

from companion.printing.sheet import BLACK, BOLD, DARK, PALE, Area, Sheet
from companion.rules.edition import Edition
from companion.words import _
from companion.words.guide import BUTTON, GOAL, rules

_SIZE = 3.7


def print_guide(sheet: Sheet, edition: Edition) -> None:
    with sheet.page(_("Guide")) as page:
        sheet.art("gin", Area(page.x, page.y + 2, 38, 24))
        sheet.art("bear", Area(page.x + page.width - 32, page.y, 28, 28))
        middle = Area(page.x + 42, page.y, page.width - 80, 28)
        sheet.write("AKAKABUTO", middle.band(0, 17), 14, BOLD)
        sheet.write(GOAL, middle.band(17, 10), 3.8)
        sheet.line(
            complex(page.x, page.y + 31), complex(page.x + page.width, page.y + 31), BLACK, 0.6
        )

        y, button = page.y + 35, page.band(page.height - 52, 39)
        for heading, paragraphs in rules(edition):
            sheet.write(heading, Area(page.x, y, 29, 12), 4.2, BOLD, across=0, down=0)
            for paragraph in paragraphs:
                room = Area(page.x + 32, y + 0.6, page.width - 32, 4 * _SIZE * 1.23)
                y += sheet.write(paragraph, room, _SIZE, across=0, down=0) + 1.6
            y += 3.2

        sheet.box(button, PALE, None, corner=3)
        inside = button.inset(4)
        sheet.write(_("The box's button"), inside.band(-1, 6), 4.2, BOLD, across=0)
        for row, (what, how) in enumerate(BUTTON):
            line = inside.band(6 + 6.4 * row, 6.4)
            sheet.write(what, line._replace(width=26), _SIZE, BOLD, across=0)
            sheet.write(how, line._replace(x=line.x + 28, width=line.width - 28), _SIZE, across=0)
        credit = _(
            "This is an unofficial companion to the fan-made Ginga Nagareboshi Gin board game "
            "(gnggame.com). The board, cards and art here are not the published game's."
        )
        sheet.write(credit, page.band(page.height - 11, 10), 3, grey=DARK)
