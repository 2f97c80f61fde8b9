"""The printed game's pictures, as the page takes them."""

import re
from functools import cache, lru_cache

from companion.picture import SIGNS, drawing_names, inks
from companion.picture.cards import drawings_of
from companion.picture.dogs import Look, look_of, look_of_territory
from companion.picture.layout import lay_out
from companion.rules.edition import Edition
from companion.rules.pieces import PASS, STAR, Ally
from companion.words import say
from companion.words.cards import card_name
from companion.words.names import square_name
from firmware.page.message import BoardData, CardData, DogData, PiecesData, SquareData


def _symbol(name: str, svg: str) -> str:
    svg = re.sub(r'class="coat" fill="(#\w+)"', r'fill="var(--coat,\1)"', svg)
    svg = svg.replace('"#000"', '"currentColor"').replace('"#fff"', '"var(--paper,#fff)"')
    svg = re.sub(r'<svg xmlns="[^"]*"', f'<symbol id="art-{name}"', svg)
    return svg.replace("</svg>", "</symbol>").replace("\n", "")


@cache
def _all_drawings() -> str:
    symbols = (_symbol(name, file.read_text()) for name, file in drawing_names().items())
    return f'<svg id="drawings" aria-hidden="true">{"".join(symbols)}</svg>'


def with_drawings(page: str) -> str:
    """Put every drawing into the page's HTML, where CSS can set its ink, paper and coat."""
    return page.replace("<!-- drawings -->", _all_drawings())


def _css(ink: inks.Ink) -> str:
    return f"#{ink.colour:06x}"


def _dog(name: str, power: int, look: Look) -> DogData:
    return DogData(
        name=name,
        power=power,
        drawing=look.drawing,
        coat=_css(look.coat) if look.coat else None,
        ink=_css(look.ink),
        ground=_css(look.ground),
    )


def dog(edition: Edition, ally: Ally, language: str) -> DogData:
    return _dog(say(edition.dog_of(ally), language), ally.power, look_of(edition, ally))


def card(edition: Edition, key: str, language: str) -> CardData:
    name = say(card_name(edition, key), language)
    return CardData(name=name, drawings=drawings_of(edition.cards_in_deck[key]))


@lru_cache(maxsize=2)
def pieces(edition: Edition) -> PiecesData:
    return PiecesData(
        faces=[
            (face, _css(inks.of_spinner_face(edition.faces, index)))
            for index, face in enumerate(edition.faces)
        ],
        spirit_inks=[_css(inks.of_spirit_card(number)) for number in range(1, 6)],
        seat_inks=list(map(_css, inks.SEATS)),
        seat_signs=list(SIGNS),
    )


def _square(edition: Edition, square: str, at: complex, language: str) -> SquareData:
    name = say(square_name(edition, square), language)
    x, y = round(at.real, 3), round(at.imag, 3)
    data = SquareData(id=square, name=name, x=x, y=y, kind="plain", number=0, dog=None)
    mark = edition.squares.get(square)
    if square == PASS:
        data["kind"] = "pass"
    elif square in edition.territories:
        data["kind"] = "territory"
        data["dog"] = _dog(name, 0, look_of_territory(edition, square))
    elif mark == STAR:
        data["kind"] = "star"
    elif isinstance(mark, int):
        data["kind"] = "number"
        data["number"] = mark
    return data


@lru_cache(maxsize=4)
def board(edition: Edition, language: str) -> BoardData:
    layout = lay_out(edition)
    return BoardData(
        width=layout.size.real,
        height=layout.size.imag,
        squares=[_square(edition, square, at, language) for square, at in layout.centres.items()],
        roads=layout.roads,
        scenery=[(kind, round(at.real, 2), round(at.imag, 2)) for kind, at in layout.scenery],
    )
