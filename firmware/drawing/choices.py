"""What a person chooses between in a full game: squares, opponents or allies."""

from companion.rules.allies import can_win
from companion.rules.fight import attack_power
from companion.rules.pieces import HAND_SIZE
from companion.rules.steps import Step
from companion.words import Words
from companion.words.cards import card_name
from firmware.drawing import pieces
from firmware.drawing.bitmap import Bitmap, Rect
from firmware.drawing.board import way_to, what_waits
from firmware.drawing.canvas import BODY_ROWS, CENTRE, WIDTH, Canvas
from firmware.drawing.facts import dog
from firmware.drawing.font import BODY, SMALL
from firmware.drawing.lists import rows_in_sight
from firmware.drawing.moves import HEADING, draw_map, draw_what_waits, heading
from firmware.drawing.sprites import art
from firmware.screens.scenes import Choice

_MOST_PIPS = 16


def draw_choice(canvas: Canvas, scene: Choice, progress: float) -> None:
    seat, view, hands, _moves = scene.moment
    hand = hands[seat] if scene.step not in (Step.LEAVE, Step.SEND) else ()
    card = card_name(view.edition, scene.card) if scene.card else ""
    _tell(canvas, scene, card, hand)
    cards = pieces.small_hand(hand)
    canvas.stamp(cards, WIDTH - cards.width, 0)
    room = WIDTH - cards.width - 2
    title = card or scene.title
    heading(canvas, seat, (title, scene.name), room)
    if scene.step in (Step.MOVE, Step.WARP):
        _squares(canvas, scene)
    elif scene.step in (Step.SWAP, Step.CHALLENGE):
        _opponents(canvas, scene)
    else:
        _allies(canvas, scene)


def _tell(canvas: Canvas, scene: Choice, card: Words, hand: tuple[int, ...]) -> None:
    canvas.tell(card, scene.title, *map(str, hand))
    for index in rows_in_sight(len(scene.rows), scene.selected, 3 if card else 4):
        if index == scene.selected:
            canvas.chosen = len(canvas.said)
        canvas.tell(*scene.rows[index][:2])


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
    edition, player, row = view.edition, view.players[seat], scene.rows[scene.selected]
    offered = [each.about.square for each in scene.rows if each.about.square]
    if not (square := row.about.square):
        draw_map(canvas, edition, scene.card, seat, (player.square,), offered)
        draw_what_waits(canvas, art("menu"), row.label)
        return
    way = way_to(edition, player.square, square, scene.distance)
    draw_map(canvas, edition, scene.card, seat, way, offered)
    picture = what_waits(view, square)
    if square in view.tokens and not can_win(edition, player.allies, view.tokens[square]):
        picture = pieces.crossed_out(picture)
    draw_what_waits(canvas, picture, row.label)


def _the_menu(canvas: Canvas, scene: Choice) -> None:
    canvas.centre(art("menu"), Rect(0, HEADING + 6, WIDTH, 14))
    canvas.label(scene.rows[scene.selected].label, Rect(0, 32, WIDTH, 14), across=CENTRE)


def _opponents(canvas: Canvas, scene: Choice) -> None:
    if scene.rows[scene.selected].about.seat is None:
        _the_menu(canvas, scene)
        return
    opponents = [row for row in scene.rows if row.about.seat is not None]
    step = (BODY_ROWS - HEADING) // len(opponents)
    for index, row in enumerate(opponents):
        assert row.about.seat is not None
        y = HEADING + index * step + (step - 15) // 2
        known = sorted(row.about.cards, reverse=True)
        cards = [*map(pieces.card, known), *[pieces.card(None)] * (HAND_SIZE - len(known))]
        canvas.stamp(pieces.sign(row.about.seat), 18, y + 2)
        canvas.label(row.label, Rect(31, y + 3, 46, 10), (BODY, SMALL))
        canvas.stamp(pieces.side_by_side(cards, 1), WIDTH - 50, y + 1)
        if index == scene.selected:
            canvas.stamp(art("swap" if scene.step is Step.SWAP else "versus"), 0, y + 1)
            canvas.pixels.invert(Rect(16, y, WIDTH - 16, 15))


def _allies(canvas: Canvas, scene: Choice) -> None:
    """Draw every ally, with a dot for each point of its power. Those who would go are on a card."""
    seat, view, _hands, _moves = scene.moment
    row, allies = scene.rows[scene.selected], view.players[seat].allies
    going = list(row.about.allies)
    if not going:
        _the_menu(canvas, scene)
        _pips(canvas, scene)
        return
    tokens = []
    for ally in sorted(allies, key=lambda ally: -ally.power):
        token = Bitmap(19, 24)
        token.stamp(dog(view.edition, ally), 3, 3)
        dots = pieces.side_by_side([art("pip")] * ally.power)
        token.stamp(dots, (token.width - dots.width) // 2, 18)
        if ally in going:
            going.remove(ally)
            token.invert(Rect(0, 0, token.width, token.height))
        tokens.append(token)
    canvas.centre(pieces.side_by_side(tokens), Rect(0, HEADING, WIDTH, 25))
    goal = [art("to"), art("mountain"), art("riki")]
    if scene.step is Step.SEND:
        power = attack_power(ally.power for ally in row.about.allies)
        goal = [pieces.paws(power), art("to"), art("bear_small")]
    picture = pieces.side_by_side(goal)
    canvas.stamp(picture, WIDTH - picture.width, 36)
    canvas.label(row[:2], Rect(0, 35, WIDTH - picture.width - 2, 16), (SMALL,))
    _pips(canvas, scene)
