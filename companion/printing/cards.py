"""The four decks. Each page of faces is followed by its backs, mirrored for two-sided printing."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from companion.printing.sheet import BLACK, BOLD, DARK, GREY, PALE, WHITE, Area, Sheet
from companion.rules.edition import Edition
from companion.rules.pieces import CELLS, Attack, Outcome
from companion.rules.spirit import beats_square
from companion.rules.steps import Nagareboshi
from companion.words import Words, _, say
from companion.words.names import CELL_NAMES, OUTCOME_NAMES, card_words

Face = Callable[[Sheet, Area], None]


class Deck(NamedTuple):
    card: Words  # on each face
    back: Words
    art: str


_SPIRIT = Deck(_("Spirit card"), _("SPIRIT"), "gin")
_NAGAREBOSHI = Deck(_("Nagareboshi card"), _("NAGAREBOSHI"), "shooting_star")
_ATTACK = Deck(_("Attack card"), _("ATTACK"), "claws")
_WEAKNESS = Deck(_("Weakness card"), _("WEAKNESS"), "paw")


def print_cards(sheet: Sheet, edition: Edition) -> None:
    cards: list[tuple[Deck, Face]] = [
        *((_SPIRIT, partial(_spirit, card)) for card in sorted(edition.spirit_cards)),
        *((_NAGAREBOSHI, partial(_nagareboshi, card)) for card in edition.nagareboshi_deck),
        *((_ATTACK, partial(_attack, points)) for points in edition.attacks),
    ]
    _pages(sheet, cards, 44, 62, 4)
    grid = [(_WEAKNESS, partial(_weakness, n < edition.hits)) for n in range(len(CELLS))]
    _pages(sheet, grid, 52, 52, 3)


def _pages(
    sheet: Sheet, cards: Sequence[tuple[Deck, Face]], width: float, height: float, side: int
) -> None:
    block = Area.around(sheet.area.centre, side * width, side * height)
    for first in range(0, len(cards), side**2):
        for backs in (False, True):
            with sheet.page(_("Backs: print behind the page before") if backs else _("Cards")):
                for index, (deck, face) in enumerate(cards[first : first + side**2]):
                    row, column = divmod(index, side)
                    column = side - 1 - column if backs else column
                    area = Area(block.x + column * width, block.y + row * height, width, height)
                    if backs:
                        _back(sheet, deck, area.inset(4))
                        continue
                    sheet.box(area, None, GREY, 0.15)
                    sheet.box(area.inset(2.5), None, BLACK, 0.5, 3)
                    sheet.write(deck.card, area.inset(4).band(height - 12, 4), 2.5, grey=DARK)
                    face(sheet, area.inset(5))


def _back(sheet: Sheet, deck: Deck, area: Area) -> None:
    sheet.box(area, PALE, BLACK, 0.8, 3)
    sheet.box(area.inset(1.6), None, BLACK, 0.2, 2)
    sheet.art(deck.art, Area.around(area.centre - 4j, 26, 24), BLACK, PALE)
    sheet.write(deck.back, Area.around(area.centre + 14j, area.width - 6, 6), 4, BOLD)


def _spirit(card: int, sheet: Sheet, area: Area) -> None:
    sheet.write(str(card), Area(area.x, area.y - 1, 5, 8), 6, BOLD)
    sheet.write(str(card), area.band(3, 28), 23, BOLD)
    for paw in range(card):
        sheet.art("paw", Area.around(area.centre + 8j + 6.4 * (paw - (card - 1) / 2), 5.4, 5.4))
    beaten = tuple(number for number in range(1, 6) if beats_square(card, number))
    said = (
        _("Beats squares {numbers}", numbers=beaten)
        if beaten[1:]
        else _("Beats square {number}", number=beaten[0])
    )
    sheet.write(said, area.band(39.5, 8), 3)


def _nagareboshi(card: Nagareboshi, sheet: Sheet, area: Area) -> None:
    sheet.art("shooting_star", area.band(1, 17))
    sheet.write(card_words(card).name, area.band(20, 9), 4.8, BOLD)
    sheet.write(card_words(card).effect, area.band(30, 18), 3.3, down=0)


def _attack(points: Attack, sheet: Sheet, area: Area) -> None:
    side = area.width / 3
    sheet.art("bear", area.band(0, area.width), 0.78)
    for index, cell in enumerate(CELLS):
        box = Area(area.x + index % 3 * side, area.y + index // 3 * side, side, side)
        sheet.box(box, BLACK if cell in points else None, DARK, 0.2)
        if cell in points:
            sheet.art("claws", box.inset(1.2), WHITE)
    names = say(tuple(CELL_NAMES[cell] for cell in points), sheet.language)
    sheet.write(names, area.band(area.width + 2, 11), 3.2, BOLD)


def _weakness(hit: bool, sheet: Sheet, area: Area) -> None:
    sheet.art("star" if hit else "paw", area.band(3, 22), BLACK if hit else 0.78)
    sheet.write(OUTCOME_NAMES[Outcome.HIT if hit else Outcome.MISS], area.band(26, 11), 8, BOLD)
