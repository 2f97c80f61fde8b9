"""One beat of the story, in the frame that all have: whose, good or bad, a picture and a line."""

from itertools import pairwise

from companion.rules.events import AllyMoved, Challenged, Drew, Redrew, RikiMoved
from companion.sitting.passage import Passage
from companion.words import Words, _
from companion.words.cards import card_name
from companion.words.facts import Aside, Remark
from companion.words.names import riki_name, square_name
from firmware.drawing import pieces
from firmware.drawing.bitmap import Rect
from firmware.drawing.canvas import BODY_ROWS, CENTRE, WIDTH, Canvas, fits_whole
from firmware.drawing.facts import PICTURE, picture_of
from firmware.drawing.font import BODY, BOLD, SMALL
from firmware.screens.scenes import Told

_LINE = Rect(PICTURE.x, PICTURE.height, PICTURE.width, BODY_ROWS - PICTURE.height)
_ABOUT_RIKI = (Remark.RIKI_IS_WELL, Remark.RIKI_IS_IN_DANGER)


def beats_to_draw(passage: Passage) -> list[int]:
    """Return the beats that get a picture, in their order on the box.

    A card that changes comes straight after its challenge, so that the picture which waits is the
    dog that was won, or Riki's level.
    """
    facts = passage.facts
    order = list(range(len(facts)))
    for at, fact in enumerate(facts):
        if isinstance(fact, Redrew) and fact.changed:
            order.remove(at)
            ended = [n for n in order if isinstance(facts[n], Challenged) and n < at]
            order.insert(order.index(ended[-1]) + 1 if ended else 0, at)
    # The dog that comes next says these by itself.
    for at, (fact, following) in enumerate(pairwise(facts)):
        is_a_cause = isinstance(fact, Aside) or (
            isinstance(fact, Challenged) and fact.result == "won"
        )
        if is_a_cause and isinstance(following, AllyMoved):
            order.remove(at)
    return order


def text_left_over(told: Told, language: str) -> tuple[Words, ...]:
    """Return what is read from a beat's card, if that has no room under its picture."""
    _line, *read = told.words_of(told.passage.facts[told.shown])
    return () if fits_whole(read, language, _LINE) else tuple(read)


def _all_that_it_says(told: Told) -> list[Words]:
    """Return a passage's heading, and then all its lines."""
    (seat, view, hands, _moves), kind = told.passage.moment, told.passage.kind
    name, facts = told.names[seat], list(told.passage.facts)
    counts = {"count": len(view.players[seat].allies), "needed": view.edition.allies_needed}
    lines = [line for fact in facts for line in told.words_of(fact)]
    if kind == "dealt":
        return [_("Open hands") if all(hands) else _("Full game"), *lines]
    if kind == "turn":
        place = square_name(view.edition, view.players[seat].square)
        where = _("{place}, allies {count}/{needed}", place=place, **counts)
        return [name, *(map(str, hands[seat]) if hands[seat] else lines), where]
    if isinstance(facts[0], Drew):
        return [card_name(view.edition, facts[0].card), *lines[1:]]
    if kind == "joined":
        joins = lines.pop(next(n for n, fact in enumerate(facts) if isinstance(fact, AllyMoved)))
        return [joins, _("{player}: allies {count}/{needed}", player=name, **counts), *lines]
    return [_("{player} fights!", player=name) if kind in ("rally", "fights") else name, *lines]


def draw_told(canvas: Canvas, told: Told, progress: float) -> None:
    canvas.note(*_all_that_it_says(told))
    beat = told.passage.beats[told.shown]
    fact, (seat, view, _hands, _moves) = beat.fact, beat.moment
    if told.reading:
        canvas.stamp(pieces.sign(seat), 0, 0)
        canvas.label(told.reading, Rect(1, 14, WIDTH - 1, 40))
        return
    picture, is_good = picture_of(beat)
    if isinstance(fact, RikiMoved) or (isinstance(fact, Aside) and fact.remark in _ABOUT_RIKI):
        for each in range(len(view.players)):  # Riki is everyone's.
            canvas.stamp(pieces.sign(each), 12 * (each % 2), 12 * (each // 2))
    else:
        canvas.stamp(pieces.sign(seat, large=True), 0, 0)
    if is_good is not None:
        canvas.stamp(pieces.face(is_good=is_good, large=True), 0, 28)
    room = PICTURE._replace(height=max(PICTURE.height, picture.height))
    line, *read = told.words_of(fact)
    lines = [line]
    if isinstance(fact, Drew):
        lines = [] if text_left_over(told, canvas.language) else read
        room = room._replace(width=picture.width + 2, height=room.height + 8 * (not lines))
        name = Rect(room.x + room.width + 1, 0, PICTURE.width - room.width - 1, room.height)
        canvas.label(card_name(view.edition, fact.card), name, across=CENTRE)
    elif told.passage.kind == "turn":
        canvas.label(told.names[seat], PICTURE._replace(height=15), (BOLD, BODY, SMALL), CENTRE)
        place = square_name(view.edition, view.players[seat].square)
        room, lines = (
            room._replace(y=14, height=24),
            [place, riki_name(view.riki, view.edition.danger)],
        )
    canvas.centre(picture, room)
    top = room.y + room.height
    canvas.label(lines, _LINE._replace(y=top, height=BODY_ROWS - top), across=CENTRE)
