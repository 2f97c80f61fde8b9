"""Akakabuto's grid, Riki's meter, the spinner, and the tokens."""

from cmath import rect
from collections.abc import Callable
from functools import partial
from math import ceil, sqrt, tau

from companion.printing.sheet import BLACK, BOLD, DARK, GREY, PALE, WHITE, Area, Sheet
from companion.rules.edition import Edition, Territory
from companion.rules.pieces import CELLS, MAX_POWER, NEEDS, PLAYERS, STAR
from companion.words import Words, _
from companion.words.names import CELL_NAMES, seat_name

_TOKEN, _PAWN = 13.5, 8.0  # radii


def print_grid(sheet: Sheet) -> None:
    with sheet.page(_("The grid")) as page:
        side = 61
        grid = Area.around(page.centre + 6j, 3 * side, 3 * side)
        sheet.write("AKAKABUTO", page.band(grid.y - page.y - 32, 26), 20, BOLD)
        sheet.art("bear", grid.inset(3), DARK)
        for index, cell in enumerate(CELLS):
            box = Area(grid.x + index % 3 * side, grid.y + index // 3 * side, side, side)
            sheet.box(box, None, WHITE, 1.6)
            sheet.box(box, None, BLACK, 0.6)
            label = Area(box.x + 10, box.y + side - 8.5, side - 20, 6.5)
            sheet.box(label, WHITE, BLACK, 0.3, 3)
            needs = f"{NEEDS[cell]}{'+' * (NEEDS[cell] < MAX_POWER)}"
            sheet.write(CELL_NAMES[cell], label._replace(x=label.x + 3, width=27), 3.8, across=0)
            sheet.write(needs, label._replace(width=label.width - 3), 4.6, BOLD, across=1)
        note = _("Lay a card face down on each part. Its number is the attack power that it needs.")
        sheet.write(note, page.band(grid.y - page.y + 3 * side + 4, 10), 4)


def print_spinner_and_meter(sheet: Sheet, edition: Edition) -> None:
    with sheet.page(_("The spinner and Riki's meter")) as page:
        _spinner(sheet, edition, complex(page.centre.real, page.y + 66), 64)
        note = _("Hold a paper clip at the centre with a pencil, and flick it.")
        sheet.write(note, page.band(133, 6), 3.6)
        sheet.write(_("Riki's meter"), page.band(148, 10), 8, BOLD)
        _meter(sheet, edition.danger, page.band(161, page.height - 161))


def _spinner(sheet: Sheet, edition: Edition, centre: complex, radius: float) -> None:
    turn = tau / len(edition.faces)
    size = min(27, 0.62 * radius * turn)
    sheet.disc(centre, radius, WHITE, BLACK, 1.2)
    for index, face in enumerate(edition.faces):
        if len(edition.faces) > 1:
            sheet.line(centre, centre + rect(radius, turn * (index - 0.5) - tau / 4), BLACK, 0.6)
        spot = centre + rect(radius - 4 - size * 0.65, turn * index - tau / 4)
        if face == STAR:
            sheet.art("shooting_star", Area.around(spot, size, size))
        else:
            sheet.write(str(face), Area.around(spot, size, 1.3 * size), size, BOLD)
    sheet.disc(centre, 7, BLACK)
    sheet.disc(centre, 1, WHITE, None)


def _meter(sheet: Sheet, danger: int, area: Area) -> None:
    """It climbs from the bottom left, winding as it goes."""
    columns = min(danger + 1, ceil(sqrt((danger + 1) * area.width / area.height)) + 1)
    rows = ceil((danger + 1) / columns)
    side = min(area.width / columns, area.height / rows, 34)
    left = area.centre.real - side * (columns - 1) / 2

    def spot(level: int) -> complex:
        row, column = divmod(level, columns)
        column = columns - 1 - column if row % 2 else column
        return complex(left + side * column, area.y + side * (rows - row - 0.5))

    for level in range(danger):
        sheet.line(spot(level), spot(level + 1), GREY, side * 0.16)
    for level in range(danger + 1):
        top = level == danger
        sheet.disc(spot(level), side * 0.42, BLACK if top else WHITE, BLACK, 0.6)
        label: Words = _("DANGER") if top else str(level)
        box = Area.around(spot(level), side * 0.72, side * 0.6)
        sheet.write(label, box, side * 0.4, BOLD, grey=WHITE if top else BLACK)


def print_tokens(sheet: Sheet, edition: Edition) -> None:
    tokens: list[Callable[[Sheet, complex], None]] = [
        *(partial(_pawn, seat) for seat in range(PLAYERS[-1])),
        _riki,
        _gin,
        *(
            partial(_ally, territory, power)
            for territory in edition.territories.values()
            for power in territory.powers
        ),
    ]
    columns, rows, pitch = 6, 8, 30.5
    for first in range(0, len(tokens), columns * rows):
        with sheet.page(_("Pawns and tokens: glue to card, and cut out")) as page:
            corner = complex(page.centre.real - pitch * (columns - 1) / 2, page.y + pitch / 2)
            for index, token in enumerate(tokens[first : first + columns * rows]):
                token(sheet, corner + pitch * complex(index % columns, index // columns))


def _ally(territory: Territory, power: int, sheet: Sheet, centre: complex) -> None:
    sheet.disc(centre, _TOKEN, WHITE, BLACK, 0.5)
    sheet.write(territory.ally, Area.around(centre - 7.2j, 19, 5), 3.5, BOLD)
    sheet.art("paw", Area.around(centre - 4.2, 7.5, 7.5))
    sheet.write(str(power), Area.around(centre + 4.2, 8, 12), 9.5, BOLD)
    sheet.write(territory.name, Area.around(centre + 7.4j, 18, 5), 3.3)


def _pawn(seat: int, sheet: Sheet, centre: complex) -> None:
    """Four greys and four numbers, so that they differ in black and white."""
    paper = (WHITE, BLACK, PALE - 0.1, DARK + 0.1)[seat]
    ink = WHITE if paper < 0.5 else BLACK
    sheet.disc(centre, _PAWN, paper, BLACK, 0.5)
    sheet.write(str(seat + 1), Area.around(centre - 1.6j, 9, 10), 8, BOLD, grey=ink)
    sheet.write(seat_name(seat), Area.around(centre + 4.2j, 10.5, 3), 2.3, grey=ink)


def _riki(sheet: Sheet, centre: complex) -> None:
    sheet.disc(centre, _PAWN + 2, BLACK)
    sheet.art("gin", Area.around(centre - 2j, 14, 9), WHITE, BLACK)
    sheet.write(_("Riki"), Area.around(centre + 5.5j, 12, 5), 3.8, BOLD, grey=WHITE)


def _gin(sheet: Sheet, centre: complex) -> None:
    sheet.disc(centre, _TOKEN, WHITE, BLACK, 1)
    sheet.art("gin", Area.around(centre - 2.5j, 20, 13))
    sheet.write("Gin", Area.around(centre + 7.5j, 14, 6), 4.8, BOLD)
