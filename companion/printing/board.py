"""The board, on as many pages as it needs."""

from itertools import product
from math import ceil

from companion.picture.layout import Layout, lay_out
from companion.printing.sheet import BLACK, BOLD, DARK, GREY, PALE, WHITE, Area, Sheet
from companion.rules.edition import Edition
from companion.rules.pieces import PASS, STAR
from companion.words import _
from companion.words.names import square_name

_STEP = 21.0  # millimetres to a step at least, so that a pawn fits a square
_MOST_PAGES = 64
_SCENERY = {"mountain": (1.25, 0.78), "pine": (0.52, 0.72)}  # size in steps, and grey


def print_board(sheet: Sheet, edition: Edition) -> None:
    layout, room, step = lay_out(edition), sheet.area, _STEP
    while True:
        columns = ceil(layout.size.real * step / room.width)
        rows = ceil(layout.size.imag * step / room.height)
        if columns * rows <= _MOST_PAGES:
            break
        step *= 0.9
    step = min(columns * room.width / layout.size.real, rows * room.height / layout.size.imag, 30)
    size = layout.size * step
    tile = Area.around(room.centre, size.real / columns, size.imag / rows)
    for row, column in product(range(rows), range(columns)):
        where = {"row": row + 1, "rows": rows, "column": column + 1, "columns": columns}
        with sheet.page(_("Board: row {row} of {rows}, column {column} of {columns}", **where)):
            sheet.trim_marks(tile)
            sheet.pdf.saveState()
            window = sheet.pdf.beginPath()
            window.rect(*tile)
            sheet.pdf.clipPath(window, stroke=0)
            corner = complex(tile.x - column * tile.width, tile.y - row * tile.height)
            _draw(sheet, edition, layout, corner, step, tile)
            sheet.pdf.restoreState()


def _draw(
    sheet: Sheet, edition: Edition, layout: Layout, corner: complex, step: float, tile: Area
) -> None:
    def on_tile(one: complex, other: complex, reach: float) -> bool:
        apart = (one + other) / 2 - tile.centre
        return (
            abs(apart.real) < (tile.width + abs((one - other).real)) / 2 + reach
            and abs(apart.imag) < (tile.height + abs((one - other).imag)) / 2 + reach
        )

    whole = Area(corner.real, corner.imag, layout.size.real * step, layout.size.imag * step)
    sheet.box(whole.inset(0.1 * step), None, BLACK, 0.05 * step, 0.25 * step)
    for kind, spot in layout.scenery:
        (size, grey), centre = _SCENERY[kind], corner + spot * step
        if on_tile(centre, centre, step):
            sheet.art(kind, Area.around(centre, size * step, size * step), grey)
    at = {square: corner + centre * step for square, centre in layout.centres.items()}
    roads = [(at[a], at[b]) for a, b in layout.roads if on_tile(at[a], at[b], step)]
    wide = step * min(0.26, 0.4 * len(at) / len(layout.roads))
    for grey, weight in ((BLACK, wide), (GREY, wide * 0.78)):
        for road in roads:
            sheet.line(*road, grey, weight)
    for square, centre in at.items():
        radius = layout.radii[square] * step
        if on_tile(centre, centre, radius):
            _square(sheet, edition, square, centre, radius)


def _square(sheet: Sheet, edition: Edition, square: str, centre: complex, radius: float) -> None:
    def area(down: float, width: float, height: float) -> Area:
        return Area.around(centre + down * radius * 1j, width * radius, height * radius)

    name, mark = square_name(edition, square), edition.squares.get(square)
    if square == PASS:
        sheet.disc(centre, radius, BLACK)
        sheet.disc(centre, radius * 0.92, None, WHITE, 0.5)
        sheet.art("mountain", area(-0.33, 1.1, 0.7), WHITE, BLACK)
        sheet.write(name, area(0.35, 1.4, 0.55), radius * 0.26, BOLD, grey=WHITE)
    elif square in edition.territories:
        sheet.disc(centre, radius, WHITE, BLACK, radius * 0.07)
        sheet.disc(centre, radius * 0.9, PALE, BLACK)
        sheet.art("paw", area(-0.48, 0.46, 0.46))
        sheet.write(name, area(0.02, 1.6, 0.48), radius * 0.33, BOLD)
        sheet.write(edition.territories[square].ally, area(0.44, 1.25, 0.34), radius * 0.21)
    elif mark is None:
        sheet.disc(centre, radius, WHITE, BLACK, radius * 0.07)
        sheet.write(name, area(0, 1.6, 1), radius * 0.5, grey=DARK)
    else:
        ink, paper = (WHITE, BLACK) if mark == STAR else (BLACK, WHITE)
        sheet.disc(centre, radius, paper, BLACK, radius * 0.14)
        if mark == STAR:
            sheet.art("star", area(-0.24, 1.1, 1.1), ink)
        else:
            sheet.write(str(mark), area(-0.22, 1.4, 1.4), radius * 1.1, BOLD)
        sheet.write(name, area(0.57, 1.2, 0.5), radius * 0.4, grey=ink)
