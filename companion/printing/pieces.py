"""Akakabuto's grid, Riki's meter, the spinner, the pawns and the tokens."""

from cmath import rect
from collections.abc import Sequence
from functools import partial
from math import ceil, radians, sqrt

from companion.picture import SIGNS
from companion.picture.inks import (
    BEAR,
    BLACK,
    GOLD,
    NIGHT,
    RED,
    ROAD,
    SAND,
    SEATS,
    SKY,
    WHITE,
    Ink,
    hue,
    of_spinner_face,
)
from companion.printing.allies import TOKEN, draw_token
from companion.printing.lettering import BOLD
from companion.printing.sheet import Area, PdfPage, Sheet
from companion.rules.edition import Edition
from companion.rules.pieces import CELLS, MAX_POWER, NEEDS, STAR
from companion.words import Words, _
from companion.words.names import CELL_NAMES, seat_name

_CELL, _LABEL = Area(0, 0, 61, 58), 9  # A weakness card covers its cell, so the label is under it.
GRID = Area(0, 0, 3 * _CELL.width, 3 * (_CELL.height + _LABEL))
PAWN = Area(-8, -25, 16, 25)  # one side, standing on the origin
_FOOT = 11


def fight_pages(sheet: Sheet, edition: Edition) -> list[PdfPage]:
    return [
        PdfPage(_("The grid"), partial(_grid_page, sheet)),
        PdfPage(_("The spinner and Riki's meter"), partial(_spinner_page, sheet, edition)),
    ]


def token_pages(sheet: Sheet, edition: Edition) -> list[PdfPage]:
    allies = [
        (key, n)
        for key, territory in edition.territories.items()
        for n in range(len(territory.powers))
    ]
    title = _("Pawns and tokens: print on card, and cut out")
    return [
        PdfPage(title, partial(_pawns_page, sheet, edition, allies[:30])),
        *(
            PdfPage(title, partial(_tokens, sheet, edition, allies[first : first + 48], 0))
            for first in range(30, len(allies), 48)
        ),
    ]


def _grid_page(sheet: Sheet) -> None:
    page = sheet.area
    grid = Area.around(page.centre + 6j, GRID.width, GRID.height)
    sheet.write("AKAKABUTO", page.band(grid.y - page.y - 29, 26), 20, BOLD, ink=RED)
    for cell, box in zip(CELLS, draw_grid(sheet, grid), strict=True):
        label = box.band(box.height, _LABEL).inset(1).column(2, box.width - 6)
        needs = str(MAX_POWER) if NEEDS[cell] == MAX_POWER else f"{NEEDS[cell]}+"
        sheet.write(CELL_NAMES[cell], label, 4.2, across=0)
        sheet.write(_("Power {power}", power=needs), label, 4.2, BOLD, across=1, ink=RED)
    note = _("Lay a card face down on each part. Under it is the attack power that it needs.")
    sheet.write(note, page.band(grid.y - page.y + grid.height + 3, 10), 4)


def draw_grid(sheet: Sheet, grid: Area) -> list[Area]:
    """Draw the bear's grid, with a blank strip for labels under each row, and return its cells."""
    pitch = _CELL.height + _LABEL
    for row, dusk in enumerate((0xF6B48C, 0xFAD5A5, 0xFDF0CB)):
        sheet.box(grid.band(row * pitch, pitch), Ink(dusk, 1), None)
    sheet.art("bear", grid.band(0, grid.height - _LABEL).inset(2), BEAR, Ink(0xFBE9CF, 1))
    cells = [
        _CELL._replace(x=grid.x + column * _CELL.width, y=grid.y + row * pitch)
        for row in range(3)
        for column in range(3)
    ]
    for cell in cells:
        sheet.box(cell, None, WHITE, 1.6)
    for cell in cells:
        sheet.box(cell.band(cell.height, _LABEL), WHITE, BLACK, 0.6)
        sheet.box(cell, None, BLACK, 0.6)
    return cells


def _spinner_page(sheet: Sheet, edition: Edition) -> None:
    page = sheet.area
    _spinner(sheet, edition, complex(page.centre.real, page.y + 66), 64)
    note = _("Hold a paper clip at the centre with the tip of a pencil, and flick it.")
    sheet.write(note, page.band(133, 6), 3.6)
    sheet.art("riki", page.band(143, 18).column(24, 18))
    sheet.write(_("Riki's meter"), page.band(148, 10).column(44, page.width - 88), 8, BOLD)
    draw_meter(sheet, edition.danger, page.band(163, page.height - 163))


def _spinner(sheet: Sheet, edition: Edition, centre: complex, radius: float) -> None:
    count = len(edition.faces)
    turn = 360 / count
    size = min(27, 0.62 * radius * radians(turn))
    for index, face in enumerate(edition.faces):
        middle = turn * index - 90
        ground = of_spinner_face(edition.faces, index)
        if count > 1:
            sheet.wedge(centre, radius, middle - turn / 2, turn, ground)
        else:
            sheet.disc(centre, radius, ground)
        spot = centre + rect(radius - 4 - size * 0.65, radians(middle))
        if face == STAR:
            sheet.art("shooting_star", Area.around(spot, size, size), GOLD._replace(grey=0))
        else:
            sheet.write(str(face), Area.around(spot, size, 1.3 * size), size, BOLD)
    sheet.disc(centre, radius, None, BLACK, 1.2)
    sheet.disc(centre, 7, BLACK)
    sheet.disc(centre, 1, WHITE, None)


def draw_meter(sheet: Sheet, danger: int, area: Area) -> complex:
    """Draw Riki's meter, winding up from the bottom left, and return where it starts."""
    columns = min(danger + 1, ceil(sqrt((danger + 1) * area.width / area.height)) + 1)
    rows = ceil((danger + 1) / columns)
    side = min(area.width / columns, area.height / rows, 34)
    left = area.centre.real - side * (columns - 1) / 2

    def spot(level: int) -> complex:
        row, column = divmod(level, columns)
        column = columns - 1 - column if row % 2 else column
        return complex(left + side * column, area.y + side * (rows - row - 0.5))

    for level in range(danger):
        sheet.line(spot(level), spot(level + 1), ROAD, side * 0.16)
    for level in range(danger + 1):
        top = level == danger
        ground = RED if top else hue(danger - level, 3 * danger, 0.8).unprinted()
        sheet.disc(spot(level), side * 0.42, ground, BLACK, 0.6)
        label: Words = _("DANGER") if top else str(level)
        box = Area.around(spot(level), side * 0.72, side * 0.6)
        sheet.write(label, box, side * (0.15 if top else 0.4), BOLD, ink=WHITE if top else BLACK)
    return spot(0)


def _pawns_page(sheet: Sheet, edition: Edition, allies: Sequence[tuple[str, int]]) -> None:
    page = sheet.area
    seats = (*range(len(SEATS)), None)
    ridge = complex(page.x + 12, page.y + PAWN.height + _FOOT)
    for index, seat in enumerate(seats):
        for degrees in (0, 180):
            with sheet.moved(ridge + 21 * index, degrees=degrees), sheet.moved(PAWN.height * 1j):
                sheet.box(PAWN.band(PAWN.height, _FOOT), SAND, None)
                draw_pawn(sheet, seat)
                sheet.fold(PAWN.x, -PAWN.x)
        sheet.fold(ridge + 21 * index + PAWN.x, ridge + 21 * index - PAWN.x)
        sheet.box(Area.around(ridge + 21 * index, PAWN.width, 2 * (PAWN.height + _FOOT)))
    side = page.band(0, 72).column(114, page.width - 114)
    how = _(
        "Cut out each strip. Fold it on the dashes into a tent, and glue one foot over the other."
    )
    sheet.write(how, side.band(0, 22), 3.6, across=0, down=0)
    tent = side.centre - 18 + 30j
    for start, end in ((-6, -25j), (-25j, 6), (6, -5), (-6 + 1j, 5 + 1j), (-6, -6 + 1j)):
        sheet.line(tent + start, tent + end, BLACK, 0.6)
    gin = side.centre + 16 + 17j
    sheet.disc(gin, TOKEN - 0.5, SKY, NIGHT, 1)
    sheet.art("young_gin", Area.around(gin - 3j, 18, 18))
    sheet.write("Gin", Area.around(gin + 9j, 14, 6), 4.8, BOLD)
    _tokens(sheet, edition, allies, 82)


def draw_pawn(sheet: Sheet, seat: int | None) -> None:
    """Draw a player's pawn, or with no seat Riki's. Its sign tells it apart without colour."""
    if seat is None:
        sheet.box(PAWN, SAND, None)
        sheet.art("riki", PAWN.inset(1).band(2, 15))
    else:
        sheet.box(PAWN, SEATS[seat].paler(0.65).unprinted(), None)
        pup = PAWN.inset(1).band(0, 19)
        sheet.art("pup", pup.band(0, 16), coat=SEATS[seat])
        chest = pup.centre + 5.6j
        sheet.disc(chest, 4.3, WHITE, BLACK, 0.35)
        sheet.art(SIGNS[seat], Area.around(chest, 6, 6))
    name = _("Riki") if seat is None else seat_name(seat)
    sheet.write(name, PAWN.inset(0.7).band(19.6, 4.2), 3, BOLD)


def _tokens(sheet: Sheet, edition: Edition, allies: Sequence[tuple[str, int]], top: float) -> None:
    columns = 6
    pitch = 2 * TOKEN + 1.5
    corner = complex(sheet.area.centre.real - pitch * (columns - 1) / 2, sheet.area.y + top + TOKEN)
    for index, (key, token) in enumerate(allies):
        row, column = divmod(index, columns)
        draw_token(sheet, edition, key, token, corner + pitch * complex(column, row))
