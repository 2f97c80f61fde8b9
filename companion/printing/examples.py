"""The page of pictures: the table when it is set up, and a challenge from start to end."""

from cmath import rect
from math import tau

from companion.picture.inks import BLACK, DARK, RED, SAND, SEATS, WHITE
from companion.picture.layout import Layout
from companion.printing.allies import TOKEN, draw_token
from companion.printing.board import STEP, draw_board
from companion.printing.decks import (
    ATTACK,
    NAGAREBOSHI,
    SPIRIT,
    WEAKNESS,
    draw_back,
    draw_spirit_card,
)
from companion.printing.lettering import BOLD
from companion.printing.pieces import GRID, PAWN, draw_grid, draw_meter, draw_pawn
from companion.printing.sheet import Area, Sheet
from companion.rules.edition import Edition
from companion.rules.pieces import PASS
from companion.words import Text, _
from companion.words.names import seat_name

ROUNDS = ((4, 2), (3, 3), (2, 5), (5, 4))  # the challenger's card, and the opponent's
_SET_UP = (
    _("All pawns in Futago Pass"),
    _("Each ally's tokens in its territory"),
    _("With no box or phone: weakness cards"),
    _("Riki on 0"),
    _("The decks, shuffled"),
    _("Five spirit cards each, kept secret"),
)


def draw_examples(sheet: Sheet, edition: Edition, layout: Layout) -> None:
    page = sheet.area
    sheet.write(_("Set up"), page.band(0, 9), 6.5, BOLD, across=0, ink=RED)
    table = page.band(11, 112)
    sheet.box(table, SAND, None, corner=4)
    spots = (
        *_board(sheet, edition, layout, table.inset(4).band(0, 82).column(0, 116)),
        *_beside(sheet, edition, table),
    )
    for index, (spot, words) in enumerate(zip(spots, _SET_UP, strict=True)):
        line = page.band(126 + 7 * (index % 3), 6).column(index // 3 * page.width / 2, 90)
        for at in (spot, complex(line.x + 3, line.centre.imag)):
            sheet.disc(at, 2.9, RED, WHITE, 0.4)
            sheet.write("ABCDEF"[index], Area.around(at, 4, 5), 3.6, BOLD, ink=WHITE)
        sheet.write(words, line.column(8, 82), 3.7, across=0)
    _challenge(sheet, edition, page.band(153, page.height - 153))


def _pawn(sheet: Sheet, seat: int | None, foot: complex, scale: float) -> None:
    with sheet.moved(foot, scale):
        draw_pawn(sheet, seat)
        sheet.box(PAWN, None, BLACK, 0.5)


def _board(sheet: Sheet, edition: Edition, layout: Layout, area: Area) -> list[complex]:
    size = layout.size * STEP
    scale = min(area.width / size.real, area.height / size.imag)
    corner = area.centre - size * scale / 2
    at = {square: centre * STEP for square, centre in layout.centres.items()}
    with sheet.moved(corner, scale):
        draw_board(sheet, edition, layout, STEP, Area(0, 0, size.real, size.imag))
        for key, territory in edition.territories.items():
            for token in reversed(range(min(4, len(territory.powers)))):
                draw_token(sheet, edition, key, token, at[key] + (token - 1.5) * (0.6 + 1.5j))
        for seat in range(len(SEATS)):
            _pawn(sheet, seat, at[PASS] + 10j + rect(13, tau * (1.5 - seat) / 4 - 0.01), 0.8)
    return [
        corner + (at[key] - 20j) * scale - 2j for key in (PASS, next(iter(edition.territories)))
    ]


def _beside(sheet: Sheet, edition: Edition, table: Area) -> list[complex]:
    corner = complex(table.x, table.y)
    grid = corner + table.width - 57 + 5j
    meter = corner + table.width - 60 + 62j
    decks = corner + 16 + 99j
    hand = corner + 92 + 99j
    with sheet.moved(grid, 52 / GRID.height):
        for cell in draw_grid(sheet, GRID):
            draw_back(sheet, WEAKNESS, cell.inset(9))
    with sheet.moved(meter, 0.31):
        _pawn(sheet, None, draw_meter(sheet, edition.danger, Area(0, 20, 186, 110)) + 8j, 1.4)
    for index, deck in enumerate((SPIRIT, NAGAREBOSHI, ATTACK)):
        for height in range(3):
            with sheet.moved(decks + 17 * index - height * (0.4 + 0.5j), 0.34):
                draw_back(sheet, deck, Area.around(0, 36, 54))
    for index in range(5):
        with sheet.moved(hand + 22j, 0.32, 13 * (index - 2)):
            draw_back(sheet, SPIRIT, Area.around(-72j, 36, 54))
    return [grid, meter + 4 + 3j, decks - 10 - 5j, hand - 21 - 5j]


def _verdict(mine: int, theirs: int) -> Text:
    if mine == theirs:
        return _("A tie scores nothing.")
    return _("{high} beats {low}.", high=max(mine, theirs), low=min(mine, theirs))


def _challenge(sheet: Sheet, edition: Edition, area: Area) -> None:
    key, territory = next((key, t) for key, t in edition.territories.items() if t.powers)
    sheet.write(_("A challenge"), area.band(0, 9), 6.5, BOLD, across=0, ink=RED)
    names = {
        "one": seat_name(0),
        "two": seat_name(1),
        "place": territory.name,
        "ally": edition.dog_of(edition.tokens[key][0]),
    }
    opening = _(
        "{one} enters {place} and challenges {two}. Each round, both pick a card unseen.", **names
    )
    sheet.write(opening, area.band(8, 9.5), 3.7, across=0)
    pitch = (area.width - 56) / len(ROUNDS)
    score = [0, 0]
    for seat in (0, 1):
        _pawn(sheet, seat, complex(area.x + 9, area.y + 41 + 27 * seat), 0.9)
    for index, shown in enumerate(ROUNDS):
        column = area.column(20 + pitch * index, pitch)
        for seat, card in enumerate(shown):
            if card > shown[1 - seat]:
                score[seat] += 1
            with sheet.moved(complex(column.centre.real, area.y + 30 + 27 * seat), 0.44):
                draw_spirit_card(sheet, card)
        sheet.write(_verdict(*shown), column.band(71, 5), 3.2, ink=DARK)
        sheet.write("{}-{}".format(*score), column.band(76, 7), 5.4, BOLD)
    prize = complex(area.x + area.width - TOKEN - 2, area.y + 31)
    draw_token(sheet, edition, key, territory.powers.index(max(territory.powers)), prize)
    ending = _(
        "{one} has won twice, and takes {ally}. Both take their cards back. Had {two} won, "
        "Riki would have gone up two steps. {two} gains and loses nothing either way.",
        **names,
    )
    sheet.write(ending, area.band(85, area.height - 85), 3.7, across=0, down=0)
