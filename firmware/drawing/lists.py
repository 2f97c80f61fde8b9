"""The scenes that are mostly words: menus, notices and the status."""

from math import ceil

from companion.words import Words, _
from companion.words.names import in_a_row, riki_name, square_name
from firmware.drawing import pieces
from firmware.drawing.bear import small_grid
from firmware.drawing.bitmap import OFF, ON, Bitmap, Rect
from firmware.drawing.canvas import CENTRE, LEFT, RIGHT, WIDTH, Canvas
from firmware.drawing.font import BODY, SMALL, Font
from firmware.drawing.sprites import art
from firmware.screens.scenes import Menu, Notice, Pattern, Printout, Question, Roster, Row, Status

_ROWS = 4
_ROW = 11


def title_bar(canvas: Canvas, title: Words, seat: int | None = None, right: int = WIDTH) -> None:
    """Draw a title. A seat's sign stays lit on dark, as it is everywhere else."""
    left = 0 if seat is None else 13
    canvas.pixels.fill(Rect(left, 0, right - left, 11))
    canvas.write(title, Rect(left + 1, 1, right - left - 2, 10), across=CENTRE, ink=OFF)
    if seat is not None:
        canvas.stamp(pieces.sign(seat), 0, 0)


def _picture_in(row: Row) -> Bitmap:
    if row.about.seat is not None:
        return pieces.small_sign(row.about.seat)
    return art(row.about.art) if row.about.art else pieces.paws(row.about.power)


def _row(canvas: Canvas, row: Row, rect: Rect, fonts: tuple[Font, ...], ink: bool = ON) -> None:
    if (picture := _picture_in(row)).width:
        canvas.pixels.stamp(picture, rect.x, rect.y + (9 - picture.height) // 2, ink)
        rect = rect._replace(x=rect.x + picture.width + 2, width=rect.width - picture.width - 2)
    room = min(canvas.width(row.value) + 3, rect.width - 40) if row.value else 0
    canvas.write(row.label, rect._replace(width=rect.width - room), fonts, ink=ink)
    value = Rect(rect.x + rect.width - room, rect.y + 1, room, 8)
    canvas.write(row.value, value, (SMALL,), RIGHT, ink=ink)


def rows_in_sight(count: int, selected: int, room: int) -> range:
    """Return the rows that a list shows. The next option is always among them."""
    first = max(0, min(selected + 2 - room, count - room))
    return range(first, min(count, first + room))


def draw_menu(canvas: Canvas, scene: Menu, progress: float) -> None:
    left = 0
    if scene.seat is not None:
        canvas.stamp(pieces.small_sign(scene.seat), 0, 0)
        left = 9
    canvas.write(scene.title, Rect(left, 0, WIDTH - left, 8), (SMALL,), CENTRE)
    top, count = 9, len(scene.rows)
    wide = WIDTH if scene.turned is None else 106
    shown = rows_in_sight(count, scene.selected, _ROWS)
    for index in shown:
        rect = Rect(0, top + (index - shown.start) * _ROW, wide - 4, _ROW)
        lit = index == scene.selected
        if lit:
            canvas.pixels.rounded_box(rect, inside=ON)
            canvas.chosen = len(canvas.said)
        words = Rect(2, rect.y + 1, wide - 8, 10)
        _row(canvas, scene.rows[index], words, (BODY, SMALL), OFF if lit else ON)
    if count > _ROWS:
        tall = _ROWS * _ROW
        canvas.dotted(Rect(wide - 1, top, 1, tall))
        bar = Rect(wide - 2, top + tall * shown.start // count, 2, ceil(tall * _ROWS / count))
        canvas.pixels.fill(bar)
    if scene.turned:
        small_grid(canvas, scene.turned, 108, 12, scene.hits)
    if scene.turned is not None and shown.stop < count:
        canvas.note(scene.rows[-1].label)
        canvas.stamp(art("menu"), 111, 36)
        canvas.stamp(art("arrow"), 114, 48)


def draw_question(canvas: Canvas, scene: Question, progress: float) -> None:
    title_bar(canvas, scene.title, scene.seat)
    canvas.write(scene.lines, Rect(0, 12, WIDTH, 29), across=CENTRE)
    left = (WIDTH - 60 * len(scene.rows) + 4) // 2
    for index, row in enumerate(scene.rows):
        rect = Rect(left + 60 * index, 41, 56, 13)
        lit = index == scene.selected
        canvas.pixels.rounded_box(rect, inside=lit)
        if lit:
            canvas.chosen = len(canvas.said)
        picture = _picture_in(row)
        canvas.pixels.stamp(picture, rect.x + 4, 42, OFF if lit else ON)
        words = Rect(rect.x + 1 + picture.width, 43, 54 - picture.width, 10)
        canvas.write(row.label, words, across=CENTRE, ink=OFF if lit else ON)


def room_on(notice: Notice) -> Rect:
    """Return where a notice's lines go: under a wide picture, or else beside any other."""
    wide = _picture_of(notice).width
    if wide > WIDTH // 2:
        return Rect(0, 38, WIDTH, 16)
    return Rect(wide + 3, 14, WIDTH - wide - 3, 40) if wide else Rect(1, 14, WIDTH - 1, 40)


def _picture_of(notice: Notice) -> Bitmap:
    """Return a notice's picture, after the sign of whomever it is about."""
    signs = [pieces.sign(notice.seat, large=True)] if notice.art and notice.seat is not None else []
    return pieces.side_by_side([*signs, *([art(notice.art)] if notice.art else [])])


def draw_notice(canvas: Canvas, scene: Notice, progress: float) -> None:
    picture, rect = _picture_of(scene), room_on(scene)
    if rect.x:
        title_bar(canvas, scene.title, None if scene.art else scene.seat)
        canvas.centre(picture, Rect(0, 12, picture.width, 42))
    else:
        canvas.note(scene.title)
        canvas.centre(picture, Rect(0, 0, WIDTH, rect.y))
    is_beside = rect.x and (len(scene.lines) > 1 or scene.art)
    canvas.write(scene.lines, rect, across=LEFT if is_beside else CENTRE)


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
        canvas.stamp(pieces.small_sign(seat), 1, y + 1)
        canvas.write(scene.names[seat], Rect(9, y + 1, 42, 8), (SMALL,))
        if seat == scene.moment.seat:
            canvas.pixels.invert(Rect(0, y, 51, 9))
        place = _("fighting") if player.fighting else square_name(view.edition, player.square)
        canvas.write(_("out") if player.out else place, Rect(53, y + 1, 53, 8), (SMALL,))
        powers = sorted((str(ally.power) for ally in player.allies), reverse=True)
        canvas.note("".join(powers) or "-")
        for place_of_an_ally in range(view.edition.allies_needed):
            height = 7 if place_of_an_ally < len(powers) else 1
            canvas.pixels.fill(Rect(110 + 3 * place_of_an_ally, y + 8 - height, 2, height))
    danger = view.edition.danger
    canvas.stamp(pieces.meter(view.riki, danger, 70), 0, 39)
    canvas.write(
        riki_name(view.riki, danger), Rect(72, 37 if scene.hand else 42, 56, 8), (SMALL,), RIGHT
    )
    if scene.owner is not None:
        cards = {"player": scene.names[scene.owner], "cards": in_a_row(scene.hand)}
        canvas.note(_("{player}'s hand {cards}", **cards))
        hand = pieces.side_by_side([pieces.small_sign(scene.owner), pieces.small_hand(scene.hand)])
        canvas.stamp(hand, WIDTH - hand.width, 46)


def draw_roster(canvas: Canvas, scene: Roster, progress: float) -> None:
    title_bar(canvas, scene.title, scene.seat)
    for index, row in enumerate(scene.rows):
        _row(canvas, row, Rect(68 * (index % 2), 13 + 10 * (index // 2), 60, 10), (BODY, SMALL))
    canvas.write(scene.lines, Rect(0, 13, WIDTH, 41), across=CENTRE)
