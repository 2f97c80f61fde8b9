"""The picture of each fact of the story. A glad or a sad face says whether it was good."""

from collections.abc import Iterator
from typing import Literal

from companion.picture.cards import drawings_of
from companion.picture.dogs import look_of
from companion.rules.edition import Edition
from companion.rules.events import (
    AllyMoved,
    Challenged,
    Drew,
    Eliminated,
    FacedSquare,
    Moved,
    Rallied,
    Redrew,
    RikiMoved,
    Skipped,
    Spun,
    Started,
    Swapped,
)
from companion.rules.pieces import Ally
from companion.sitting.so_far import Passage
from companion.words.facts import Aside, Fact, Remark
from firmware.drawing import pieces
from firmware.drawing.bitmap import Bitmap
from firmware.drawing.board import what_waits
from firmware.drawing.font import BODY
from firmware.drawing.pieces import card, face, icon, sign
from firmware.drawing.sprites import art

Size = Literal["narrow", "small", "large"]  # A narrow one fits beside the map.
_METERS = {"narrow": (43, 13), "small": (58, 13), "large": (112, 29)}
_EFFECTS = "wound heal ambush redraw swap warp trail signpost move lose_turn spin_again".split()


def effect_names(edition: Edition, key: str) -> list[str]:
    """Return a card's pictures. The box has only those of effects, so they stand for any other."""
    its_card = edition.cards_in_deck[key]
    named = [name for name in drawings_of(its_card) if name in _EFFECTS]
    return named or [
        name for name in drawings_of(its_card._replace(picture="")) if name in _EFFECTS
    ]


def nagareboshi_card(edition: Edition, key: str, large: bool) -> Bitmap:
    """Return a card with the picture of its effects, or with a star if it has none."""
    names = effect_names(edition, key)
    if not large:
        return pieces.framed(art(names[0] if names else "hit"), 17, 23)
    if len(names) < 2:
        return pieces.framed(icon(names[0] if names else "star", large=True), 35, 44)
    both = Bitmap(pieces.ROW, 2 * pieces.ROW + 5)
    both.stamp(art(names[0]), 0, 0)
    both.stamp(art(names[1]), 0, pieces.ROW + 5)
    return pieces.framed(both, 27, 44)


def dog(edition: Edition, ally: Ally, large: bool = False) -> Bitmap:
    head = art(f"{look_of(edition, ally).drawing}_small")
    return head.doubled() if large else head


def picture_of(fact: Fact, passage: Passage, size: Size, progress: float = 1) -> Bitmap:
    """Return a fact's picture. Only Riki's meter moves with the `progress`."""
    return pieces.side_by_side(_parts(fact, passage, size, progress), 3 if size == "large" else 2)


def _riki(passage: Passage, size: Size, progress: float) -> Bitmap:
    view, before = passage.moment.view, passage.before.riki
    level = before + (view.riki - before) * max(progress, 0.01)
    return pieces.meter(level, before, view.edition.danger, *_METERS[size])


def _parts(fact: Fact, passage: Passage, size: Size, progress: float) -> Iterator[Bitmap]:
    view, large = passage.moment.view, size == "large"
    to = icon("to", large)

    def sized(name: str) -> Bitmap:
        return art(name).doubled() if large else art(name)

    match fact:
        case Started():
            yield from (sign(seat) for seat in range(len(view.players)))
            yield from (art("to"), icon("mountain", large))
        case Spun(face=int(spun)):
            yield pieces.framed(BODY.render(str(spun)), 15, pieces.ROW)
        case Spun():
            yield art("star_large" if large else "hit")
        case Moved(seat, square):
            yield from (sign(seat), art("to"), what_waits(view, square, large=False))
        case FacedSquare(number=number, card=shown):
            beaten = card(shown, large, is_lit=True)
            yield beaten if shown else pieces.crossed_out(card(None, large))
            yield pieces.numbered(number, 25 if large else pieces.ROW)
            yield face(is_good=bool(shown), large=large)
        case Drew(card=key):
            yield from map(art, effect_names(view.edition, key) or ["hit"])
        case Swapped(other=other, gave=tuple(gave), got=tuple(got)) if size != "narrow":
            yield pieces.side_by_side(map(card, gave), 1)
            yield from (art("swap"), pieces.side_by_side((card(it, is_lit=True) for it in got), 1))
            yield sign(other)
        case Swapped(seat, other):
            yield from (sign(seat, large), icon("swap", large), sign(other, large))
        case Redrew(gave=(old,), got=(new,)):
            yield from (card(old, large), to, card(new, large, is_lit=True))
        case Redrew(hand=tuple(hand)) if size != "narrow":
            yield pieces.side_by_side((card(it, large, is_lit=True) for it in hand), 1)
        case Redrew(changed=changed):
            yield from (
                (card(None, large), to, card(None, large)) if changed else [icon("redraw", large)]
            )
        case Challenged(seat, opponent, result="called_off"):
            yield from (sign(seat, large), sized("versus"), sign(opponent, large))
        case Challenged(seat, opponent, result=result):
            yield from (
                sign(seat, large),
                face(is_good=result == "won", large=large),
                art("versus"),
            )
            if size != "narrow":
                yield sign(opponent)
        case RikiMoved() | Aside(Remark.RIKI_IS_WELL | Remark.RIKI_IS_IN_DANGER):
            yield _riki(passage, size, progress)
        case AllyMoved(change="sent"):
            yield from (dog(view.edition, fact.ally, large), to, sized("mountain"))
        case AllyMoved(change="removed"):
            yield pieces.crossed_out(dog(view.edition, fact.ally, large))
            yield face(is_good=False, large=large)
        case AllyMoved(seat):
            yield pieces.places(len(view.players[seat].allies), view.edition.allies_needed)
        case Rallied() | Aside(Remark.FIGHTS):
            yield from (sign(fact.player, large), sized("versus"), sized("bear_small"))
        case Skipped() | Aside(Remark.SITS_OUT):
            yield from (icon("lose_turn", large), face(is_good=False, large=large))
        case Eliminated(seat):
            yield from (pieces.crossed_out(sign(seat, large)), face(is_good=False, large=large))
        case Aside(Remark.CHALLENGES, seat, other):
            yield from (sign(seat, large), sized("versus"), sign(other, large))
        case Aside(Remark.DRAWS_NEXT):
            yield pieces.framed(art("hit"), 19, 26) if large else art("hit")
        case Aside(Remark.CANNOT_MOVE | Remark.IS_THERE_ALREADY, seat):
            yield from (sign(seat), what_waits(view, view.players[seat].square, large=False))
        case Aside(Remark.DANGER_COSTS):
            yield from (sized("danger"), sized("place_filled"), to, sized("mountain"))
        case Aside(Remark.HAS_NO_ALLIES):
            yield from (pieces.places(0, min(3, view.edition.allies_needed)), face(is_good=False))
        case Aside(Remark.HAS_LAST_CHANCE):
            yield from (art("gin"), art("to"), art("bear_small"), art("danger"))
        case Aside(Remark.STILL_ANSWERS):
            yield from (art("versus"), card(None))
        case Aside(Remark.STILL_SWAPS):
            yield from (art("swap"), card(None))
