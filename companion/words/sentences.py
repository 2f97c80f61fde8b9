"""Facts in whole sentences, each with its subject, for a parent to read aloud.

A sentence names no small square, since the page's board does not. The page points at it instead.
"""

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
from companion.rules.pieces import LAST_CHANCE, PASS, POWERS, STAR, Attack, Cell, Outcome
from companion.words import Text, Words, _, in_turn
from companion.words.cards import card_name
from companion.words.facts import Aside, Fact, Remark
from companion.words.names import dog_name, square_name
from companion.words.narration import RALLY, tell

Name = Callable[[int], Words]  # gives what the player in a seat is called

# These are what Gin lands on and the bear strikes, which in some languages is another word form.
PARTS = {
    Cell.LEFT_ARM: _("the left arm"),
    Cell.HEAD: _("the head"),
    Cell.RIGHT_ARM: _("the right arm"),
    Cell.LEFT_FLANK: _("the left flank"),
    Cell.BELLY: _("the belly"),
    Cell.RIGHT_FLANK: _("the right flank"),
    Cell.LEFT_LEG: _("the left leg"),
    Cell.GROIN: _("the groin"),
    Cell.RIGHT_LEG: _("the right leg"),
}
OUTCOMES = {
    Outcome.HIT: _("It is a Hit!"),
    Outcome.MISS: _("It is a Miss."),
    Outcome.TOO_HIGH: _("That is too high for this attack."),
    Outcome.STRUCK: _("That part has been struck already."),
}


def landing(cell: Cell) -> Text:
    return _("Gin lands on {part}.", part=PARTS[cell])


def strike(points: Attack) -> Text:
    return _("Akakabuto strikes {parts}.", parts=listed(*(PARTS[cell] for cell in points)))


def verdict(*, is_lost: bool) -> Text:
    if is_lost:
        return _("Gin is there, so those that were sent in are lost.")
    return _("He misses Gin.")


def attack(player: Words, claim: str, first_claim: str) -> Text:
    """Return what a fighter attacks with. The `player` may be nobody that the game knows."""
    if claim == LAST_CHANCE:
        known = _("{player} takes the last chance.", player=player)
        said = known if player else _("This is the last chance.")
    else:
        known = _("{player} attacks with power {power}.", player=player, power=POWERS[claim])
        said = known if player else _("The attack has power {power}.", power=POWERS[claim])
    if claim == first_claim:
        return said
    if first_claim == LAST_CHANCE:
        return in_turn(said, _("It was the last chance until Gin had landed."))
    return in_turn(
        said, _("The power was {first} until Gin had landed.", first=POWERS[first_claim])
    )


def score(names: tuple[Words, Words], points: tuple[int, int]) -> Text:
    """Return a challenge's score. Each pair has the challenger first."""
    both = {"player": names[0], "opponent": names[1], "ours": points[0], "theirs": points[1]}
    return _("The score is {ours} for {player} and {theirs} for {opponent}.", **both)


def listed(*things: Words | int) -> Words:
    *others, last = things
    last_alone = str(last) if isinstance(last, int) else last
    return _("{others} and {last}", others=tuple(others), last=last) if others else last_alone


def _move(edition: Edition, player: Words, square: str) -> Text:
    mark = edition.squares.get(square)
    if square == PASS:
        return _("{player} moves to Futago Pass.", player=player)
    if square in edition.territories:
        return _("{player} moves to {place}.", player=player, place=square_name(edition, square))
    if mark is None:
        return _("{player} moves to a plain square.", player=player)
    if mark == STAR:
        return _("{player} moves to a star.", player=player)
    return _("{player} moves to a square with a {number}.", player=player, number=mark)


def _new_cards(redrew: Redrew, player: Words) -> Text:
    match redrew:
        case Redrew(gave=(old,), got=(new,)) if old == new:
            return _(
                "{player} changes a {card}, but the same card comes back.", player=player, card=old
            )
        case Redrew(gave=(old,), got=(new,)):
            return _("{player} changes a {gave} for a {got}.", player=player, gave=old, got=new)
        case Redrew(changed="highest"):
            return _("{player} changes their highest card.", player=player)
        case Redrew(changed="lowest"):
            return _("{player} changes their lowest card.", player=player)
        case Redrew(hand=tuple(hand)):
            return _("{player} draws a new hand: {cards}.", player=player, cards=listed(*hand))
    return _("{player} draws five new cards.", player=player)


def _riki(moved: RikiMoved, danger: int) -> Text:
    steps = {"level": moved.level, "danger": danger}
    if not moved.level:
        return _("Riki recovers.")
    if moved.lowered:
        return _("Riki gets better, and his meter falls to {level} of {danger}.", **steps)
    if moved.level == danger:
        return _("Riki is in Danger!")
    return _("Riki is hurt, and his meter rises to {level} of {danger}.", **steps)


def _aside(aside: Aside, name: Name) -> Text:
    player = name(aside.player)
    match aside.remark:
        case Remark.SPINS_NEXT:
            return _("{player} spins next.", player=player)
        case Remark.PLAYS_NEXT:
            return _("{player} plays next.", player=player)
        case Remark.CANNOT_MOVE:
            return _("{player} cannot move that far, and stays.", player=player)
        case Remark.DRAWS_NEXT:
            return _("{player} must draw a Nagareboshi card.", player=player)
        case Remark.RIKI_IS_WELL:
            return _("Riki is well already.")
        case Remark.RIKI_IS_IN_DANGER:
            return _("Riki is in Danger already.")
        case Remark.IS_THERE_ALREADY:
            return _("{player} is there already.", player=player)
        case Remark.DANGER_COSTS:
            return _("{player} must leave an ally to help Riki.", player=player)
        case Remark.CHALLENGES:
            return _("{player} challenges {opponent}.", player=player, opponent=name(aside.other))
        case Remark.FIGHTS:
            return _("{player} faces Akakabuto from the next turn on.", player=player)
        case Remark.SITS_OUT:
            return _("{player} has no allies, and loses this turn.", player=player)
        case Remark.HAS_NO_ALLIES:
            return _(
                "{player} has no allies left, sits out a turn, and then has one last chance.",
                player=player,
            )
        case Remark.HAS_LAST_CHANCE:
            return _(
                "{player} has the last chance, at power 3, and is out unless it is a Hit.",
                player=player,
            )
        case Remark.STILL_ANSWERS:
            return _("{player} is out, but still answers a challenge.", player=player)
        case Remark.STILL_SWAPS:
            return _("{player} is out, but others may still swap with their cards.", player=player)
    assert_never(aside.remark)


def sentence(fact: Fact, edition: Edition, name: Name) -> Words:
    """Put a fact into a sentence or two, which hold no secret that `fact` does not."""
    if isinstance(fact, Started):
        starts = _("{player} starts.", player=name(fact.first or 0))
        return in_turn(_("Every pawn stands in Futago Pass."), starts)
    if isinstance(fact, Ended):
        return tell(fact, edition, name)
    player = "" if fact.player == NOBODY else name(fact.player)
    match fact:
        case Aside():
            return _aside(fact, name)
        case Turn():
            return _("{player} is given the turn.", player=player)
        case Skipped():
            return _("{player} loses a turn.", player=player)
        case Spun(face=int(face)):
            known = _("{player} spins a {face}.", player=player, face=face)
            return known if player else _("The spinner shows a {face}.", face=face)
        case Spun():
            known = _("{player} spins the star.", player=player)
            return known if player else _("The spinner shows the star.")
        case Moved(to=square):
            return _move(edition, player, square)
        case FacedSquare(number=number, card=None):
            return _("{player} has no card that beats the {number}.", player=player, number=number)
        case FacedSquare(number=number, card=card):
            shown = {"player": player, "card": card, "number": number}
            return _("{player} shows a {card}, which beats the {number}.", **shown)
        case Drew(card=key):
            return _("{player} draws a card: {card}.", player=player, card=card_name(edition, key))
        case Swapped(other=other, gave=tuple(gave), got=tuple(got)):
            swap = {"other": name(other), "gave": listed(*gave), "got": listed(*got)}
            return _("{player} gives {other} {gave}, and gets {got}.", player=player, **swap)
        case Swapped(other=other):
            return _("{player} and {other} swap cards.", player=player, other=name(other))
        case Redrew():
            return _new_cards(fact, player)
        case Rallied():
            return in_turn(_aside(Aside(Remark.FIGHTS, fact.player), name), RALLY)
        case Showed(opponent=opponent, cards=(card, answer)):
            both = {"player": player, "opponent": name(opponent), "card": card, "answer": answer}
            return _("{player} shows a {card}, and {opponent} a {answer}.", **both)
        case Challenged(opponent=opponent, result=result):
            both = {"player": player, "opponent": name(opponent)}
            return {
                "won": _("{player} beats {opponent}.", **both),
                "lost": _("{player} loses to {opponent}.", **both),
                "called_off": _("{player} and {opponent} tie with every card.", **both),
            }[result]
        case RikiMoved():
            return _riki(fact, edition.danger)
        case AllyMoved(change=change):
            both = {"player": player, "dog": dog_name(edition, fact.ally)}
            if change == "sent":
                return _("{player} sends {dog} to the Pass.", **both)
            if change == "removed":
                return _("{player} loses {dog}.", **both)
            return _("{player} gains an ally: {dog}, with power {power}.", power=fact.power, **both)
        case Dropped(cell=cell, outcome=outcome):
            claim = fact.claim
            attacks = attack(player, claim, fact.changed_from or claim)
            return in_turn(attacks, landing(cell), OUTCOMES[outcome])
        case Landed(cell=cell):
            return (
                in_turn(_("{player} drops Gin.", player=player), landing(cell))
                if player
                else landing(cell)
            )
        case Attacked(points=points, landed=landed):
            return in_turn(strike(points), verdict(is_lost=landed))
        case Counted(any=True):
            return _("{player} has allies left.", player=player)
        case Counted():
            return _("{player} has no allies left.", player=player)
        case Eliminated():
            known = _("{player} has failed the last chance, and is out.", player=player)
            return known if player else _("The last chance has failed, and that player is out.")
    assert_never(fact)
