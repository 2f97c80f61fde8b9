"""The picture of each fact of the story, and whether the fact is good or bad."""

from typing import assert_never

from companion.picture.cards import drawings_of
from companion.picture.dogs import look_of
from companion.rules import events
from companion.rules.edition import Edition
from companion.sitting.passage import Beat
from companion.words.facts import Aside, Remark
from firmware.drawing import pieces
from firmware.drawing.bitmap import Bitmap, Rect
from firmware.drawing.board import map_of, way_to, what_waits
from firmware.drawing.font import BOLD
from firmware.drawing.pieces import card, crossed_out, side_by_side, sign, stacked
from firmware.drawing.sprites import art

PICTURE = Rect(26, 0, 102, 38)  # A taller one leaves its line only one row.
_MAP = PICTURE.width, 46
_EFFECTS = "wound heal ambush redraw swap warp trail signpost move lose_turn spin_again".split()
Pictured = tuple[list[Bitmap], bool | None]  # things side by side; good, bad or neither


def picture_of(beat: Beat) -> tuple[Bitmap, bool | None]:
    things, is_good = _things(beat)
    return side_by_side(things, 3), is_good


def _things(beat: Beat) -> Pictured:
    fact, (seat, view, _hands, moves), to = beat.fact, beat.moment, art("to")
    match fact:
        case Aside():
            return _of_an_aside(fact, beat)
        case events.Started():
            signs = [sign(each) for each in range(len(view.players))]
            rows = stacked([side_by_side(signs[:2]), side_by_side(signs[2:])])
            return [rows, to, art("mountain")], None
        case events.Spun(face=face):
            return [pieces.huge(face) if isinstance(face, int) else art("comet")], None
        case events.Moved():
            return [map_of(view, _MAP, seat, way_to(view.edition, *moves[-1][1:]))], None
        case events.FacedSquare(number=number, card=int(shown)):
            return [card(shown, is_lit=True), BOLD.render(">"), pieces.numbered(number)], True
        case events.FacedSquare(number=number):
            return [crossed_out(card(None)), BOLD.render("<"), pieces.numbered(number)], False
        case events.Drew(card=key):
            return [_nagareboshi_card(view.edition, key)], None
        case events.Swapped(other=other, gave=tuple(gave), got=tuple(got)):
            rows = stacked([pieces.hand(gave, is_lit=False), pieces.hand(got)], 4)
            return [rows, art("swap"), sign(other, large=True)], None
        case events.Swapped(other=other):
            return [art("swap"), sign(other, large=True)], None
        case events.Redrew(gave=(old,), got=(new,)):
            return [card(old), art("change"), card(new, is_lit=True)], None
        case events.Redrew(hand=tuple(hand)):
            return [card(each, is_lit=True) for each in hand], None
        case events.Redrew(changed=changed):
            return [card(None), art("change"), card(None)] if changed else [art("redraw")], None
        case events.Challenged(result="lost", territory=territory):
            return [crossed_out(what_waits(view, territory))], False
        case events.Challenged(opponent=opponent, result=result):
            return [art("swords"), sign(opponent, large=True)], result == "won" or None
        case events.RikiMoved(level=level):
            return _riki(level, beat.before.riki, view.edition.danger), level < beat.before.riki
        case events.AllyMoved():
            return _of_an_ally(fact, beat)
        case events.Rallied():
            return _of_an_aside(Aside(Remark.FIGHTS, seat), beat)
        case events.Skipped():
            return [art("lose_turn")], False
        case events.Eliminated():
            return [crossed_out(art("gin_medium")), _bear()], False
        case (
            events.Turn()
            | events.Showed()
            | events.Dropped()
            | events.Landed()
            | events.Attacked()
            | events.Counted()
            | events.Ended()
        ):
            raise TypeError(f"{type(fact).__name__} has a scene of its own")
    assert_never(fact)


def _of_an_ally(moved: events.AllyMoved, beat: Beat) -> Pictured:
    view = beat.moment.view
    dog = art(look_of(view.edition, moved.ally).drawing)
    match moved.change:
        case "sent":
            return [dog, art("to"), art("mountain")], False
        case "removed":
            return [dog, art("lost")], False
        case "won" | "taken":
            count = len(view.players[moved.player].allies)
            return [dog, pieces.places(count, view.edition.allies_needed, rows=2)], True
    assert_never(moved.change)


def _of_an_aside(aside: Aside, beat: Beat) -> Pictured:
    seat, view, hands, _moves = beat.moment
    player, needed, to = view.players[seat], view.edition.allies_needed, art("to")
    match aside.remark:
        case Remark.SPINS_NEXT | Remark.PLAYS_NEXT:
            places = pieces.places(len(player.allies), needed)
            return [stacked([places, pieces.small_hand(hands[seat])])], None
        case Remark.CANNOT_MOVE | Remark.IS_THERE_ALREADY:
            return [map_of(view, _MAP, seat, (player.square,))], None
        case Remark.HAS_ENOUGH_ALLIES:
            return [pieces.places(needed, needed, rows=2), art("won").doubled()], None
        case Remark.HAS_ONE_FROM_HERE:
            return [what_waits(view, player.square), art("won").doubled()], None
        case Remark.NONE_LEFT_HERE:
            return [crossed_out(what_waits(view, player.square))], None
        case Remark.DRAWS_NEXT:
            return [art("deck"), to, pieces.framed(BOLD.render("?").doubled(), 27, 36)], None
        case Remark.RIKI_IS_WELL | Remark.RIKI_IS_IN_DANGER:
            return _riki(view.riki, view.riki, view.edition.danger), None
        case Remark.DANGER_COSTS:
            return [art("riki_hurt"), art("dog"), art("mountain")], False
        case Remark.CHALLENGES:
            return [art("swords"), sign(aside.other, large=True)], None
        case Remark.FIGHTS:
            return [art("swords"), _bear()], True
        case Remark.SITS_OUT | Remark.HAS_NO_ALLIES:
            return [pieces.places(0, needed, rows=2), art("lose_turn")], False
        case Remark.HAS_LAST_CHANCE:
            return [art("gin_medium"), _bear()], None
        case Remark.STILL_ANSWERS:
            return [art("swords"), card(None)], None
        case Remark.STILL_SWAPS:
            return [art("swap")], None
    assert_never(aside.remark)


def _bear() -> Bitmap:
    return art("bear").crop(Rect(0, 0, art("bear").width, PICTURE.height))


def _nagareboshi_card(edition: Edition, key: str) -> Bitmap:
    """Return a card with its first effect. The box has no other pictures, but for a star."""
    its_card = edition.cards_in_deck[key]
    names = (*drawings_of(its_card), *drawings_of(its_card._replace(picture="")))
    name = next((name for name in names if name in _EFFECTS), "star_large")
    return pieces.framed(art(name), 35, PICTURE.height)


def _riki(level: int, before: int, danger: int) -> list[Bitmap]:
    """Return Riki, and over his meter which way it has gone, and to what level."""
    number = [BOLD.render(str(level))]
    if level != before:
        number.insert(0, art("up" if level > before else "down"))
    is_hurt = level > before or level == danger
    meter = pieces.meter(level, danger, 60)
    return [art("riki_hurt" if is_hurt else "riki"), stacked([side_by_side(number, 4), meter])]
