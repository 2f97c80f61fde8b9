"""The scenes that are mostly words: menus, notices and the status."""

from math import ceil

from companion.words import Words, _
from companion.words.cards import card_name
from companion.words.names import in_a_row, riki_name, square_name
from firmware.drawing.bear import small_grid
from firmware.drawing.bitmap import OFF, ON, Rect
from firmware.drawing.canvas import CENTRE, LEFT, RIGHT, WIDTH, Canvas
from firmware.drawing.font import BODY, SMALL, Font
from firmware.drawing.sprites import art
from firmware.screens.scenes import (
    Choice,
    Menu,
    Notice,
    Pattern,
    Printout,
    Question,
    Roster,
    Row,
    Status,
)

_ROWS = 4
_ROW = 11
_SMALL_CARD = 7  # pixels across, with the gap before it


def title_bar(canvas: Canvas, title: Words) -> None:
    canvas.pixels.fill(Rect(0, 0, WIDTH, 11))
    canvas.write(title, Rect(2, 1, WIDTH - 4, 10), across=CENTRE, ink=OFF)


def _row(canvas: Canvas, row: Row, rect: Rect, fonts: tuple[Font, ...], ink: bool = ON) -> None:
    room = min(canvas.width(row.value) + 3, rect.width - 40) if row.value else 0
    canvas.write(row.label, rect._replace(width=rect.width - room), fonts, ink=ink)
    value = Rect(rect.x + rect.width - room, rect.y + 1, room, 8)
    canvas.write(row.value, value, (SMALL,), RIGHT, ink=ink)


def _heading(canvas: Canvas, scene: Choice) -> int:
    """Draw a menu's card, title and hand, and return where its rows begin."""
    y, hand = 0, scene.moment.hands[scene.moment.seat]
    if scene.card:
        title_bar(canvas, card_name(scene.moment.view.edition, scene.card))
        y = _ROW + 1
    left = WIDTH - _SMALL_CARD * len(hand)
    canvas.write(scene.title, Rect(0, y, left, 8), (SMALL,), LEFT if hand else CENTRE)
    for place, card in enumerate(hand):
        rect = Rect(left + _SMALL_CARD * place + 1, y, _SMALL_CARD - 1, 8)
        canvas.pixels.fill(rect)
        canvas.write(str(card), rect, (SMALL,), CENTRE, ink=OFF)
    return y + 9


def draw_choice(canvas: Canvas, scene: Choice, progress: float) -> None:
    _rows(canvas, Menu("", scene.rows, scene.selected), _heading(canvas, scene))


def draw_menu(canvas: Canvas, scene: Menu, progress: float) -> None:
    canvas.write(scene.title, Rect(0, 0, WIDTH, 8), (SMALL,), CENTRE)
    _rows(canvas, scene, 9)


def _rows(canvas: Canvas, scene: Menu, top: int) -> None:
    shown = (54 - top) // _ROW
    count = len(scene.rows)
    wide = WIDTH if scene.turned is None else 98
    # The next option is always in sight.
    first = max(0, min(scene.selected + 2 - shown, count - shown))
    for index, row in enumerate(scene.rows[first : first + shown], first):
        rect = Rect(0, top + (index - first) * _ROW, wide - 4, _ROW)
        lit = index == scene.selected
        if lit:
            canvas.pixels.rounded_box(rect, inside=ON)
            canvas.chosen = len(canvas.said)
        _row(canvas, row, Rect(2, rect.y + 1, wide - 8, 10), (BODY, SMALL), OFF if lit else ON)
    if count > shown:
        tall = shown * _ROW
        canvas.dotted(Rect(wide - 1, top, 1, tall))
        bar = Rect(wide - 2, top + tall * first // count, 2, ceil(tall * shown / count))
        canvas.pixels.fill(bar)
    if scene.turned:
        small_grid(canvas, scene.turned, 104, 12, scene.hits)
    if scene.turned is not None and first + _ROWS < count:
        canvas.write(scene.rows[-1].label, Rect(100, 38, 28, 8), (SMALL,), CENTRE)
        canvas.stamp(art("arrow"), 110, 48)


def draw_question(canvas: Canvas, scene: Question, progress: float) -> None:
    title_bar(canvas, scene.title)
    canvas.write(scene.lines, Rect(0, 12, WIDTH, 29), across=CENTRE)
    left = (WIDTH - 60 * len(scene.rows) + 4) // 2
    for index, row in enumerate(scene.rows):
        rect = Rect(left + 60 * index, 41, 56, 13)
        lit = index == scene.selected
        canvas.pixels.rounded_box(rect, inside=lit)
        if lit:
            canvas.chosen = len(canvas.said)
        canvas.write(row.label, Rect(rect.x + 1, 43, 54, 10), across=CENTRE, ink=OFF if lit else ON)


def room_on(notice: Notice) -> Rect:
    """Return where a notice's lines go."""
    left = max(32, art(notice.art).width) + 3 if notice.art else 1
    return Rect(left, 13, WIDTH - left, 41)


def draw_notice(canvas: Canvas, scene: Notice, progress: float) -> None:
    title_bar(canvas, scene.title)
    rect = room_on(scene)
    if scene.art:
        canvas.centre(art(scene.art), Rect(0, 12, rect.x - 3, 42))
    canvas.write(scene.lines, rect, across=LEFT if len(scene.lines) > 1 or scene.art else CENTRE)


def draw_printout(canvas: Canvas, scene: Printout, progress: float) -> None:
    title_bar(canvas, scene.title)
    canvas.write(scene.lines, Rect(1, 13, WIDTH - 1, 41), (SMALL,), down=0)


def draw_pattern(canvas: Canvas, scene: Pattern, progress: float) -> None:
    """Draw the test pattern. With the wrong controller, its outer frame goes off an edge."""
    rect = Rect(0, 0, WIDTH, 54)
    for inset in (0, 3):
        canvas.pixels.outline(rect.inset(inset))
    canvas.write(scene.lines, rect.inset(6), across=CENTRE)


def draw_status(canvas: Canvas, scene: Status, progress: float) -> None:
    view = scene.moment.view
    for seat, player in enumerate(view.players):
        y = seat * 9
        canvas.write(scene.names[seat], Rect(1, y + 1, 42, 8), (SMALL,))
        if seat == scene.moment.seat:
            canvas.pixels.invert(Rect(0, y, 43, 9))
        place = _("fighting") if player.fighting else square_name(view.edition, player.square)
        canvas.write(_("out") if player.out else place, Rect(45, y + 1, 53, 8), (SMALL,))
        powers = sorted((str(ally.power) for ally in player.allies), reverse=True)
        canvas.write("".join(powers) or "-", Rect(99, y + 1, 29, 8), (SMALL,), RIGHT)
    y, danger = 38 if scene.hand else 42, view.edition.danger
    canvas.write(riki_name(view.riki, danger), Rect(1, y, 56, 8), (SMALL,))
    canvas.pixels.outline(Rect(58, y, 70, 7))
    canvas.pixels.fill(Rect(60, y + 2, 66 * view.riki // danger, 3))
    if scene.owner is not None:
        cards = {"player": scene.names[scene.owner], "cards": in_a_row(scene.hand)}
        canvas.write(_("{player}'s hand {cards}", **cards), Rect(1, 46, 126, 8), (SMALL,))


def draw_roster(canvas: Canvas, scene: Roster, progress: float) -> None:
    title_bar(canvas, scene.title)
    for index, row in enumerate(scene.rows):
        _row(canvas, row, Rect(68 * (index % 2), 13 + 10 * (index // 2), 60, 10), (BODY, SMALL))
    canvas.write(scene.lines, Rect(0, 13, WIDTH, 41), across=CENTRE)
