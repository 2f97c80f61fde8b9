"""Events in words, short enough for the device's screen."""

from collections.abc import Callable
from typing import assert_never

from companion.rules.edition import Edition
from companion.rules.events import (
    NOBODY,
    AllyMoved,
    Attacked,
    Challenged,
    Counted,
    Drew,
    Dropped,
    Eliminated,
    Ended,
    Event,
    FacedSquare,
    Landed,
    Moved,
    Rallied,
    Redrew,
    RikiMoved,
    Showed,
    Skipped,
    Spun,
    Started,
    Swapped,
    Turn,
)
from companion.rules.pieces import NEEDS, STAR
from companion.words import Words, _
from companion.words.cards import card_name
from companion.words.names import (
    CELL_NAMES,
    OUTCOME_NAMES,
    ally_name,
    in_a_row,
    seat_name,
    square_name,
)

RALLY = _("Rally! Whoever enters the Pass with an ally now fights too.")


def tell(event: Event, edition: Edition, name: Callable[[int], Words] = seat_name) -> Words:
    """Put an event into one sentence, which holds no secret that `event` does not."""
    match event:
        case Started(mode="full", players=players):
            return _("{players} players, edition {name}", players=players, name=edition.name)
        case Started():
            return _("Table mode, edition {name}", name=edition.name)
        case Turn(seat, given=True):
            return _("Turn given to {player}", player=name(seat))
        case Turn(seat):
            return name(seat)
        case Skipped(seat):
            return _("{player} loses a turn.", player=name(seat))
        case Spun(face=face):
            return _("Spins the star.") if face == STAR else _("Spins {face}.", face=face)
        case Moved(to=square):
            return _("Moves to {square}.", square=square_name(edition, square))
        case FacedSquare(number=number, card=card):
            if card is None:
                return _("No card beats the {number}.", number=number)
            return _("A {card} beats the {number}.", card=card, number=number)
        case Drew(card=drawn):
            return _("Card: {card}.", card=card_name(edition, drawn))
        case Swapped(other=other, gave=gave, got=got):
            if not (gave and got):
                return _("Swaps with {other}.", other=name(other))
            swap = {"gave": in_a_row(gave), "got": in_a_row(got)}
            return _("Swaps with {other}: gives {gave}, gets {got}.", other=name(other), **swap)
        case Redrew(gave=(old,), got=(new,)) if old == new:
            return _("The same card came back: {card}.", card=old)
        case Redrew(gave=(old,), got=(new,)):
            return _("Changes a {gave} for a {got}.", gave=old, got=new)
        case Redrew(changed="highest"):
            return _("Changes the highest card.")
        case Redrew(changed="lowest"):
            return _("Changes the lowest card.")
        case Rallied():
            return RALLY
        case Redrew(hand=hand):
            return _("Draws {cards}.", cards=in_a_row(hand)) if hand else _("Draws five cards.")
        case Showed(cards=cards):
            return _("Shows {card} against {answer}.", card=cards[0], answer=cards[1])
        case Challenged(opponent=opponent, result=result):
            return {
                "won": _("Beats {opponent}.", opponent=name(opponent)),
                "lost": _("Loses to {opponent}.", opponent=name(opponent)),
                "called_off": _("All tied: called off."),
            }[result]
        case RikiMoved(level=level, lowered=True) if level:
            return _("Riki is down to {level}/{danger}.", level=level, danger=edition.danger)
        case RikiMoved(level=level):
            if 0 < level < edition.danger:
                return _("Riki is up to {level}/{danger}.", level=level, danger=edition.danger)
            return _("Riki is in Danger!") if level else _("Riki recovers.")
        case AllyMoved(change=change):
            ally = ally_name(edition, event.ally)
            if change == "sent":
                return _("{ally} goes to the Pass.", ally=ally)
            if change == "removed":
                return _("{ally} is lost.", ally=ally)
            return _("{ally} joins.", ally=ally)
        case Dropped(power=power, cell=cell, outcome=outcome):
            where = {"cell": CELL_NAMES[cell], "outcome": OUTCOME_NAMES[outcome]}
            said = _("Drops Gin at power {power}. {cell}: {outcome}.", power=power, **where)
            return (
                _("{drop} The power was changed after he landed.", drop=said)
                if event.changed_from
                else said
            )
        case Landed(cell=cell):
            return _("Drops Gin. {cell} needs {power}.", cell=CELL_NAMES[cell], power=NEEDS[cell])
        case Attacked(points=points, landed=landed):
            cells = tuple(CELL_NAMES[cell] for cell in points)
            if landed:
                return _("Akakabuto attacks: {cells}. Allies lost.", cells=cells)
            return _("Akakabuto attacks: {cells}. Allies safe.", cells=cells)
        case Counted(any=any_left):
            return _("Has allies left.") if any_left else _("Has no allies left.")
        case Eliminated():
            return _("Out of the game.")
        case Ended(winner):
            if winner is None:
                return _("Akakabuto wins.")
            if winner == NOBODY:
                return _("Akakabuto is beaten!")
            return _("{player} beats Akakabuto!", player=name(winner))
    assert_never(event)
