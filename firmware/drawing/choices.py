"""What a person chooses between in a full game: squares, opponents or allies."""

from companion.rules.fight import attack_power
from companion.rules.pieces import HAND_SIZE
from companion.rules.steps import Step
from companion.words import Words
from companion.words.cards import card_name
from firmware.drawing import pieces
from firmware.drawing.bitmap import Rect
from firmware.drawing.board import map_of, way_to, what_waits
from firmware.drawing.canvas import BODY_ROWS, CENTRE, WIDTH, Canvas
from firmware.drawing.font import BODY, SMALL
from firmware.drawing.lists import rows_in_sight
from firmware.drawing.sprites import art
from firmware.screens.scenes import Choice

_MOST_PIPS = 16
_HEADING = 9
_MAP = (86, BODY_ROWS - _HEADING)


def draw_choice(canvas: Canvas, scene: Choice, progress: float) -> None:
    seat, view, hands, _moves = scene.moment
    hand = hands[seat] if scene.step not in (Step.LEAVE, Step.SEND) else ()
    card = card_name(view.edition, scene.card) if scene.card else ""
    _note(canvas, scene, card, hand)
    cards = pieces.small_hand(hand)
    canvas.stamp(cards, WIDTH - cards.width, 0)
    canvas.stamp(pieces.small_sign(seat), 0, 0)
    room = Rect(10, 0, WIDTH - cards.width - 12, 8)
    canvas.label(
        scene.title if canvas.width(scene.title) <= room.width else scene.name, room, (SMALL,)
    )
    if scene.step in (Step.MOVE, Step.WARP):
        _squares(canvas, scene)
    elif scene.step in (Step.SWAP, Step.CHALLENGE):
        _opponents(canvas, scene)
    else:
        _allies(canvas, scene)


def _note(canvas: Canvas, scene: Choice, card: Words, hand: tuple[int, ...]) -> None:
    canvas.note(card, scene.title, *map(str, hand))
    for index in rows_in_sight(len(scene.rows), scene.selected, 3 if card else 4):
        if index == scene.selected:
            canvas.chosen = len(canvas.said)
        canvas.note(*scene.rows[index][:2])


def _pips(canvas: Canvas, scene: Choice) -> None:
    """Draw a pip for each option, and a larger one for that which is selected."""
    count, step, y = len(scene.rows), 6, BODY_ROWS - 3
    if count <= _MOST_PIPS:
        for index in range(count):
            x = (WIDTH - step * (count - 1)) // 2 + step * index
            if index == scene.selected:
                canvas.pixels.fill(Rect(x - 1, y, 3, 3))
            canvas.pixels.point(x, y + 1)


def _squares(canvas: Canvas, scene: Choice) -> None:
    seat, view, _hands, _moves = scene.moment
    here, row = view.players[seat].square, scene.rows[scene.selected]
    offered = [each.about.square for each in scene.rows if each.about.square]
    way: tuple[str, ...] = (here,)
    picture = art("menu")
    if square := row.about.square:
        way, picture = way_to(view.edition, here, square, scene.distance), what_waits(view, square)
    canvas.stamp(map_of(view, _MAP, seat, way, offered), 0, _HEADING)
    beside = Rect(_MAP[0], _HEADING - 1, WIDTH - _MAP[0], 38)
    canvas.centre(pieces.crossed_out(picture) if row.about.detail else picture, beside)
    rows = 2 if canvas.width(row.label) > beside.width and picture.height <= 30 else 1
    canvas.label(
        row.label, beside._replace(y=BODY_ROWS - 8 * rows, height=8 * rows), (SMALL,), CENTRE
    )


def _the_menu(canvas: Canvas, scene: Choice) -> None:
    canvas.centre(art("menu"), Rect(0, _HEADING + 6, WIDTH, 14))
    canvas.label(scene.rows[scene.selected].label, Rect(0, 32, WIDTH, 14), across=CENTRE)


def _opponents(canvas: Canvas, scene: Choice) -> None:
    if scene.rows[scene.selected].about.seat is None:
        _the_menu(canvas, scene)
        return
    opponents = [row for row in scene.rows if row.about.seat is not None]
    step = (BODY_ROWS - _HEADING) // len(opponents)
    for index, row in enumerate(opponents):
        assert row.about.seat is not None
        y = _HEADING + index * step + (step - 15) // 2
        known = sorted(row.about.cards, reverse=True)
        cards = pieces.hand([*known, *[None] * (HAND_SIZE - len(known))], is_lit=False)
        canvas.stamp(pieces.sign(row.about.seat), 18, y + 2)
        canvas.label(row.label, Rect(31, y + 3, 46, 10), (BODY, SMALL))
        canvas.stamp(cards, WIDTH - 50, y + 1)
        if index == scene.selected:
            canvas.stamp(art("swap_small" if scene.step is Step.SWAP else "versus"), 0, y + 1)
            canvas.pixels.invert(Rect(16, y, WIDTH - 16, 15))


def _allies(canvas: Canvas, scene: Choice) -> None:
    """Draw every ally, with a dot for each point of its power. Those who would go are lit."""
    seat, view, _hands, _moves = scene.moment
    row, allies = scene.rows[scene.selected], view.players[seat].allies
    going = list(row.about.allies)
    if not going:
        _the_menu(canvas, scene)
        _pips(canvas, scene)
        return
    tokens = []
    for ally in sorted(allies, key=lambda ally: -ally.power):
        dots = pieces.side_by_side([art("pip")] * ally.power)
        token = pieces.framed(pieces.stacked([art("dog"), dots]), 20, 24, is_lit=ally in going)
        if ally in going:
            going.remove(ally)
        tokens.append(token)
    canvas.centre(pieces.side_by_side(tokens, 1), Rect(0, _HEADING, WIDTH, 25))
    goal = [art("to"), art("pass").doubled()]
    if scene.step is Step.SEND:
        power = attack_power(ally.power for ally in row.about.allies)
        goal = [pieces.paws(power), art("to"), art("versus")]
    picture = pieces.side_by_side(goal)
    canvas.stamp(picture, WIDTH - picture.width, 36)
    canvas.label(row[:2], Rect(0, 35, WIDTH - picture.width - 2, 16), (SMALL,))
    _pips(canvas, scene)
