"""The first page: who is who, what the game has in it, and how to print it."""

from typing import NamedTuple

from companion.editions import BUILT_IN, built_in
from companion.editions.namesake import changed_from
from companion.picture.inks import BEAR, BLACK, CREAM, DARK, GOLD, NIGHT, RED, SAND, WHITE, Ink
from companion.printing.changes import changes
from companion.printing.lettering import BOLD
from companion.printing.sheet import Area, Sheet
from companion.rules.edition import Edition
from companion.rules.pieces import CELLS, PLAYERS
from companion.words import Text, Words, _, in_turn
from companion.words.guide import goal

_CAST: tuple[tuple[str, Words, Words], ...] = (
    ("young_gin", "Gin", _("A silver pup, born to hunt bears. He leads the last attack.")),
    ("riki", _("Riki"), _("Gin's father. He holds the Pass, and is hurt when you fail.")),
    ("bear", "Akakabuto", _("The giant bear with the red crest. No dog can beat him alone.")),
)


class PageNumbers(NamedTuple):
    """The parts of the book that follow the cover."""

    on_paper: range
    on_card: range
    two_sided: range


def draw_cover(sheet: Sheet, edition: Edition, pages: PageNumbers) -> None:
    page = sheet.area
    _banner(sheet, page.band(0, 86))
    sheet.write(goal(edition), page.band(87, 8), 4.6, BOLD)
    third = page.width / 3
    for index, (art, name, who) in enumerate(_CAST):
        place = page.band(95, 42).column(index * third, third).inset(1.5)
        sheet.art(art, place.band(0, 20), BEAR)
        sheet.write(name, place.band(20.5, 6), 4.6, BOLD, ink=RED)
        sheet.write(who, place.band(26.5, 13), 3.4, down=0)
    lower = page.band(137, page.height - 159)
    size = 3.9
    if original := changed_from(edition):
        _changes(sheet, lower.band(0, 22), edition, original)
        lower, size = lower.band(24, lower.height - 24), 3.3
    _list(sheet, lower.column(0, 62), _("In the game"), _components(edition), size)
    _list(sheet, lower.column(65, page.width - 65), _("To make it"), _making(edition, pages), size)
    _ruler(sheet, page.band(page.height - 20, 9))
    credit = _(
        "This is an unofficial companion to the fan-made Ginga Nagareboshi Gin board game "
        "(gnggame.com). The board, cards and art here are not the published game's."
    )
    sheet.write(credit, page.band(page.height - 9, 8), 3, ink=DARK)


def _banner(sheet: Sheet, area: Area) -> None:
    gold = GOLD._replace(grey=0)
    hills = Ink(0x3A4F86, 0.88)
    sheet.box(area, NIGHT.unprinted(), NIGHT, 0.6, 5)
    for x, y, size in ((8, 8, 3), (24, 30, 2), (60, 27, 3), (97, 31, 2), (176, 9, 3), (178, 32, 2)):
        sheet.art("star", Area(area.x + x, area.y + y, size, size), gold)
    for x, size in ((3, 52), (40, 38), (66, 58)):
        sheet.art("mountain", Area(area.x + x, area.y + 86 - 0.69 * size, size, 0.7 * size), hills)
    sheet.disc(complex(area.x + 145, area.y + 54), 29, Ink(0xFBE3A6, 1), None)
    sheet.art("bear", Area(area.x + 116, area.y + 27, 58, 58), BEAR, CREAM)
    with sheet.moved(complex(area.x + 76, area.y + 52), degrees=-12):
        sheet.art("gin", Area.around(0, 56, 36), Ink(0xDCE8F7, 0), NIGHT.unprinted())
    sheet.art("shooting_star", Area(area.x + 10, area.y + 26, 20, 20), gold)
    sheet.write("AKAKABUTO", area.band(2, 22), 18, BOLD, ink=WHITE._replace(grey=0))


def _changes(sheet: Sheet, area: Area, edition: Edition, original: Edition) -> None:
    sheet.box(area, WHITE, RED, 0.6, 3)
    inside = area.inset(1.5).column(2.5, area.width - 8)
    heading = _("How this differs from {name}", name=original.name)
    sheet.write(heading, inside.band(0, 6), 4.4, BOLD, across=0, ink=RED)
    listed = in_turn(*changes(edition, original))
    sheet.write(listed, inside.band(6, inside.height - 6), 3.9, across=0, down=0)


def _components(edition: Edition) -> list[Text]:
    return [
        _("The board, the bear's grid, the spinner and Riki's meter"),
        _("{count} pawns, Riki and Gin", count=PLAYERS[-1]),
        _("Ally tokens: {count}", count=sum(map(len, edition.tokens.values()))),
        _("Spirit cards: {count}", count=len(edition.spirit_cards)),
        _("Nagareboshi cards: {count}", count=len(edition.nagareboshi_deck)),
        _("Attack cards: {count}", count=len(edition.attacks)),
        _("Weakness cards: {count}", count=len(CELLS)),
    ]


def _making(edition: Edition, pages: PageNumbers) -> list[Text]:
    on_the_box = _(
        "For the box, copy your edition to its SD card as akakabuto-edition.toml. "
        "Refuse if Windows offers to format it."
    )
    if any(edition == built_in(name) for name in BUILT_IN):
        on_the_box = _("On the box, choose More… → Rules… → Edition → {name}.", name=edition.name)
    tokens = _("Print page {last} one-sided on card, or glue it to some.", last=pages.on_card[0])
    if len(pages.on_card) > 1:
        tokens = _(
            "Print pages {first}-{last} one-sided on card, or glue them to some.",
            first=pages.on_card[0],
            last=pages.on_card[-1],
        )
    cards = _(
        "Print pages {first}-{last} two-sided, flipped on the long edge, "
        "on card that you cannot see through.",
        first=pages.two_sided[0],
        last=pages.two_sided[-1],
    )
    return [
        _("Print at actual size, 100%, and never “fit to page”."),
        _("Print pages 1-{last} one-sided, on ordinary paper.", last=pages.on_paper[-1]),
        *((tokens, cards) if pages.on_card[0] < pages.two_sided[0] else (cards, tokens)),
        _("Trim the board at its corner marks, and tape it together from behind."),
        _("Cut out the cards, pawns and tokens."),
        _(
            "With a box or a phone, leave out the spinner, the grid, "
            "and the attack and weakness cards."
        ),
        on_the_box,
    ]


def _ruler(sheet: Sheet, area: Area) -> None:
    start = complex(area.x + 2, area.y + 4)
    sheet.line(start, start + 100, BLACK, 0.3)
    for millimetre in range(101):
        tick = {0: 3.5, 5: 2.2}.get(millimetre % 10, 1.3)
        sheet.line(start + millimetre, start + millimetre - tick * 1j, BLACK, 0.15)
    for centimetre in range(11):
        sheet.write(str(centimetre), Area.around(start + 10 * centimetre + 2.2j, 6, 4), 2.6)
    note = _("At the right size, this ruler is 10 cm long.")
    sheet.write(note, area.column(108, area.width - 108), 3.4, across=0)


def _list(sheet: Sheet, area: Area, heading: Text, lines: list[Text], size: float) -> None:
    sheet.box(area, SAND, None, corner=3)
    inside = area.inset(4)
    y = 8.0
    sheet.write(heading, inside.band(0, 7), 4.8, BOLD, across=0, ink=RED)
    for line in lines:
        sheet.art("paw", inside.band(y + 0.4, 3.4).column(0, 3.4), BEAR)
        room = inside.band(y, max(inside.height + 3 - y, 1)).column(6, inside.width - 6)
        y += sheet.write(line, room, size, across=0, down=0) + 2
