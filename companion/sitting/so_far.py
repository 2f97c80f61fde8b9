"""The game as far as it has been told, which may be less far than it has gone."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from companion.rules.events import (
    AllyMoved,
    Challenged,
    Drew,
    Dropped,
    Eliminated,
    Event,
    Moved,
    Redrew,
    RikiMoved,
    Showed,
    Spun,
    Started,
    Swapped,
    Turn,
)
from companion.rules.pieces import HAND_SIZE, Cards, Outcome, without, without_all
from companion.rules.spirit import beats_card
from companion.rules.view import ChallengeView, View
from companion.words.facts import Fact


class PawnMove(NamedTuple):
    seat: int
    start: str
    end: str
    distance: int  # 0 if a card put the pawn there


class Moment(NamedTuple):
    """How the table looks at one point of the story. It holds no secret."""

    seat: int  # whom the story is about
    view: View  # an onlooker's
    hands: tuple[Cards, ...]  # by seat, and empty where not everyone may see it
    moves: tuple[PawnMove, ...]  # of this step, so far


class Passage(NamedTuple):
    kind: str  # the id of its screen
    facts: tuple[Fact, ...]  # in the order in which they happened
    before: View
    moment: Moment  # whom it is about, and the table just after it
    events: int  # how many of the step's events have been told by its end
    waits: bool = False  # It is meant for a person, so it waits for a press even in a bot's turn.
    is_secret: bool = False  # Only the player whom it is about may see it.


def moves_so_far(view: View, distance: int, told: Iterable[Event]) -> Iterator[PawnMove]:
    """Yield the moves among a step's events. `view` and `distance` are from before the step."""
    squares = [player.square for player in view.players]
    for event in told:
        match event:
            case Spun(face=int(face)):
                distance = face
            case Drew(card=key):
                card = view.edition.cards_in_deck[key]
                distance = 0 if card.go_to else card.move
            case Moved(seat, square):
                yield PawnMove(seat, squares[seat], square, distance)
                squares[seat] = square
                distance = 0


def hands_so_far(hands: Iterable[Cards], told: Iterable[Event]) -> list[Cards]:
    """Return the hands from before a step, brought on by some of its events with their secrets."""
    now = list(hands)
    for event in told:
        match event:
            case Started(hands=tuple(dealt)):
                now = list(dealt)
            case Redrew(seat, tuple(hand)):
                now[seat] = hand
            case Swapped(seat, other, tuple(gave), tuple(got)):
                now[seat] = tuple(sorted(without_all(now[seat], gave) + got))
                now[other] = tuple(sorted(without_all(now[other], got) + gave))
    return now


def _after_round(view: View, shown: Showed) -> ChallengeView:
    begun = ChallengeView((shown.player, shown.opponent), (0, 0), ((), ()))
    seats, (wins, losses), (mine, theirs) = view.challenge or begun
    (card, answer), rule = shown.cards, view.edition.one_beats_five_in_challenges
    score = wins + beats_card(card, answer, rule), losses + beats_card(answer, card, rule)
    if len(mine) + 1 == HAND_SIZE:
        return ChallengeView(seats, score, ((), ()))
    return ChallengeView(
        seats, score, (tuple(sorted((*mine, card))), tuple(sorted((*theirs, answer))))
    )


def so_far(view: View, told: Iterable[Event]) -> View:
    """Return an onlooker's `view` from before a step, brought on by some of the step's events."""
    players = list(view.players)
    tokens = dict(view.tokens)
    for event in told:
        match event:
            case Started(first=int(seat)) | Turn(seat):
                view = view._replace(player=seat, sent=())
            case Moved(seat, square):
                players[seat] = players[seat]._replace(square=square)
            case RikiMoved(level=level):
                view = view._replace(riki=level)
            case Showed():
                view = view._replace(challenge=_after_round(view, event))
            case Challenged():
                view = view._replace(challenge=None)
            case Dropped(allies=sent, cell=cell, outcome=outcome):
                turns = (cell,) if outcome in (Outcome.HIT, Outcome.MISS) else ()
                view = view._replace(sent=sent or (), landed=cell, turned=view.turned + turns)
            case Eliminated(seat):
                players[seat] = players[seat]._replace(out=True)
            case AllyMoved(seat, territory, change=change):
                ally = event.ally
                allies = players[seat].allies
                gained = change in ("won", "taken")
                allies = tuple(sorted((*allies, ally))) if gained else without(allies, ally)
                players[seat] = players[seat]._replace(allies=allies)
                if change == "won":
                    tokens[territory] = without(tokens[territory], ally)
                elif change == "taken":
                    view = view._replace(in_pass=without(view.in_pass, ally))
                elif change == "sent":
                    view = view._replace(in_pass=(*view.in_pass, ally))
    return view._replace(players=tuple(players), tokens=tokens)
