"""Each fact in words: a sentence for a parent to read aloud, and beside it the box's short line.

A sentence has its subject. It names no small square, since the page's board points at it instead.
Neither holds a secret that the fact does not.
"""

from typing import assert_never

from companion.rules import events
from companion.rules.edition import Edition
from companion.rules.pieces import NEEDS, PASS, STAR
from companion.words import Brief, Words, _, in_turn
from companion.words.cards import card_name
from companion.words.facts import Aside, Fact, Remark, seat_of
from companion.words.names import (
    CELL_NAMES,
    OUTCOME_NAMES,
    ally_name,
    dog_name,
    in_a_row,
    seat_name,
    square_name,
)
from companion.words.sentences import (
    CARDS,
    OUTCOMES,
    Name,
    attack,
    landing,
    some_cards,
    spin,
    strike,
    verdict,
)

RALLY = _("Rally! Whoever enters the Pass with an ally now fights too.")


def words_of(fact: Fact, edition: Edition, name: Name = seat_name) -> Brief:
    """Return a fact's sentence and its line."""
    seat = seat_of(fact)
    player = "" if seat is None else name(seat)
    words: tuple[Words, Words]
    match fact:
        case Aside():
            words = _aside(fact, player, name)
        case events.Started():
            starts = _("{player} starts.", player=player)
            words = (
                in_turn(_("Every pawn stands in Futago Pass."), starts),
                in_turn(_("Pawns to Futago Pass."), starts),
            )
        case events.Turn(given=given):
            words = (
                _("{player} is given the turn.", player=player),
                _("Turn given to {player}", player=player) if given else player,
            )
        case events.Skipped():
            words = (_("{player} loses a turn.", player=player),) * 2
        case events.Spun(face=face):
            line = _("Spins the star.") if face == STAR else _("Spins {face}.", face=face)
            words = spin(player, face), line
        case events.Moved(to=square):
            line = _("Moves to {square}.", square=square_name(edition, square))
            words = _move(edition, player, square), line
        case events.FacedSquare(number=number, card=int(card)):
            shown = {"player": player, "card": CARDS[card], "number": number}
            words = (
                _("{player} shows {card}, which beats the {number}.", **shown),
                _("A {card} beats the {number}.", card=card, number=number),
            )
        case events.FacedSquare(number=number):
            words = (
                _("{player} has no card that beats the {number}.", player=player, number=number),
                _("No card beats the {number}.", number=number),
            )
        case events.Drew(card=key):
            words = (
                _("{player} draws a card: {card}.", player=player, card=card_name(edition, key)),
                _("Card: {card}.", card=card_name(edition, key)),
            )
        case events.Swapped():
            words = _swap(fact, player, name(fact.other))
        case events.Redrew():
            words = _new_cards(fact, player)
        case events.Rallied():
            fights, _line = _aside(Aside(Remark.FIGHTS, fact.player), player, name)
            words = in_turn(fights, RALLY), _("Rally! One ally is now enough to fight.")
        case events.Showed(opponent=opponent, cards=(card, answer)):
            cards = {"opponent": name(opponent), "card": CARDS[card], "answer": CARDS[answer]}
            words = (
                _("{player} shows {card}, and {opponent} shows {answer}.", player=player, **cards),
                _("Shows {card} against {answer}.", card=card, answer=answer),
            )
        case events.Challenged(opponent=opponent, result=result):
            both = {"player": player, "opponent": name(opponent)}
            words = {
                "won": (_("{player} beats {opponent}.", **both), _("Beats {opponent}.", **both)),
                "lost": (
                    _("{player} loses to {opponent}.", **both),
                    _("Loses to {opponent}.", **both),
                ),
                "called_off": (
                    _("{player} and {opponent} tie with every card.", **both),
                    _("All tied: called off."),
                ),
            }[result]
        case events.RikiMoved():
            words = _riki(fact, edition.danger)
        case events.AllyMoved():
            words = _ally(fact, edition, player)
        case events.Dropped(power=power, cell=cell, outcome=outcome):
            where = {"cell": CELL_NAMES[cell], "outcome": OUTCOME_NAMES[outcome]}
            line = _("Drops Gin at power {power}. {cell}: {outcome}.", power=power, **where)
            if fact.changed_from:
                line = _("{drop} The power was changed after he landed.", drop=line)
            attacks = attack(player, fact.claim, fact.changed_from or fact.claim)
            words = in_turn(attacks, landing(cell), OUTCOMES[outcome]), line
        case events.Landed(cell=cell):
            drops = _("{player} drops Gin.", player=player)
            words = (
                in_turn(drops, landing(cell)) if player else landing(cell),
                _("Drops Gin. {cell} needs {power}.", cell=CELL_NAMES[cell], power=NEEDS[cell]),
            )
        case events.Attacked(points=points, landed=landed):
            cells = tuple(CELL_NAMES[cell] for cell in points)
            lost = _("Akakabuto attacks: {cells}. Allies lost.", cells=cells)
            safe = _("Akakabuto attacks: {cells}. Allies safe.", cells=cells)
            words = in_turn(strike(points), verdict(is_lost=landed)), lost if landed else safe
        case events.Counted(any=True):
            words = _("{player} has allies left.", player=player), _("Has allies left.")
        case events.Counted():
            words = _("{player} has no allies left.", player=player), _("Has no allies left.")
        case events.Eliminated():
            known = _("{player} has failed the last chance, and is out.", player=player)
            unknown = _("The last chance has failed, and that player is out.")
            words = known if player else unknown, _("Out of the game.")
        case events.Ended(winner):
            known = _("{player} beats Akakabuto!", player=player)
            beaten = known if player else _("Akakabuto is beaten!")
            words = (_("Akakabuto wins.") if winner is None else beaten,) * 2
        case _:
            assert_never(fact)
    return Brief(*words)


def _move(edition: Edition, player: Words, square: str) -> Words:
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


def _swap(swap: events.Swapped, player: Words, other: Words) -> tuple[Words, Words]:
    swaps = _("{player} and {other} swap cards.", player=player, other=other)
    if not (swap.gave and swap.got):
        return swaps, _("Swaps with {other}.", other=other)
    cards = {"gave": some_cards(swap.gave), "got": some_cards(swap.got)}
    rows = {"gave": in_a_row(swap.gave), "got": in_a_row(swap.got)}
    return (
        in_turn(swaps, _("{player} gives {gave}, and gets {got}.", player=player, **cards)),
        _("Swaps with {other}: gives {gave}, gets {got}.", other=other, **rows),
    )


def _new_cards(redrew: events.Redrew, player: Words) -> tuple[Words, Words]:
    match redrew:
        case events.Redrew(gave=(old,), got=(new,)) if old == new:
            cards = {"player": player, "card": CARDS[old]}
            return (
                _("{player} changes {card}, but the same card comes back.", **cards),
                _("The same card came back: {card}.", card=old),
            )
        case events.Redrew(gave=(old,), got=(new,)):
            cards = {"player": player, "gave": CARDS[old], "got": CARDS[new]}
            return (
                _("{player} changes {gave} for {got}.", **cards),
                _("Changes a {gave} for a {got}.", gave=old, got=new),
            )
        case events.Redrew(changed="highest"):
            sentence = _("{player} changes their highest card.", player=player)
            return sentence, _("Changes the highest card.")
        case events.Redrew(changed="lowest"):
            sentence = _("{player} changes their lowest card.", player=player)
            return sentence, _("Changes the lowest card.")
        case events.Redrew(hand=tuple(hand)):
            sentence = _(
                "{player} draws a new hand: {cards}.", player=player, cards=some_cards(hand)
            )
            return sentence, _("Draws {cards}.", cards=in_a_row(hand))
    return _("{player} draws five new cards.", player=player), _("Draws five cards.")


def _riki(moved: events.RikiMoved, danger: int) -> tuple[Words, Words]:
    steps = {"level": moved.level, "danger": danger}
    if not moved.level:
        return (_("Riki recovers."),) * 2
    if moved.level == danger:
        return (_("Riki is in Danger!"),) * 2
    if moved.lowered:
        sentence = _("Riki gets better, and his meter falls to {level} of {danger}.", **steps)
        return sentence, _("Riki is down to {level}/{danger}.", **steps)
    sentence = _("Riki is hurt, and his meter rises to {level} of {danger}.", **steps)
    return sentence, _("Riki is up to {level}/{danger}.", **steps)


def _ally(moved: events.AllyMoved, edition: Edition, player: Words) -> tuple[Words, Words]:
    both = {"player": player, "dog": dog_name(edition, moved.ally)}
    ally = ally_name(edition, moved.ally)
    match moved.change:
        case "sent":
            sentence = _("{player} sends {dog} to the Pass.", **both)
            return sentence, _("{ally} goes to the Pass.", ally=ally)
        case "removed":
            return _("{player} loses {dog}.", **both), _("{ally} is lost.", ally=ally)
        case "won" | "taken":
            sentence = _(
                "{player} gains an ally: {dog}, with power {power}.", power=moved.power, **both
            )
            return sentence, _("{ally} joins.", ally=ally)
    assert_never(moved.change)


def _aside(aside: Aside, player: Words, name: Name) -> tuple[Words, Words]:
    who = {"player": player}
    match aside.remark:
        case Remark.SPINS_NEXT:
            return _("{player} spins next.", **who), _("Your turn")
        case Remark.PLAYS_NEXT:
            return _("{player} plays next.", **who), _("Plays next.")
        case Remark.CANNOT_MOVE:
            sentence = _("{player} cannot move that far, and stays.", **who)
            return sentence, _("Cannot move.")
        case Remark.HAS_ENOUGH_ALLIES:
            sentence = _("{player} has enough allies, so there is no challenge.", **who)
            return sentence, _("Has enough allies.")
        case Remark.HAS_ONE_FROM_HERE:
            sentence = _("{player} has an ally from here, so there is no challenge.", **who)
            return sentence, _("Has an ally from here.")
        case Remark.NONE_LEFT_HERE:
            sentence = _("{player} finds no ally left here, so there is no challenge.", **who)
            return sentence, _("No ally is left here.")
        case Remark.DRAWS_NEXT:
            return _("{player} must draw a Nagareboshi card.", **who), _("Draw a Nagareboshi card")
        case Remark.RIKI_IS_WELL:
            return (_("Riki is well already."),) * 2
        case Remark.RIKI_IS_IN_DANGER:
            return (_("Riki is in Danger already."),) * 2
        case Remark.IS_THERE_ALREADY:
            return _("{player} is there already.", **who), _("Is there already.")
        case Remark.DANGER_COSTS:
            return _("{player} must leave an ally to help Riki.", **who), _("Danger costs an ally.")
        case Remark.CHALLENGES:
            who["opponent"] = name(aside.other)
            return _("{player} challenges {opponent}.", **who), _("Challenges {opponent}.", **who)
        case Remark.FIGHTS:
            sentence = _("{player} faces Akakabuto from the next turn on.", **who)
            return sentence, _("Faces Akakabuto from the next turn on.")
        case Remark.SITS_OUT:
            sentence = _("{player} has no allies, and loses this turn.", **who)
            return sentence, _("Has no allies, and loses this turn.")
        case Remark.HAS_NO_ALLIES:
            sentence = _(
                "{player} has no allies left, sits out a turn, and then has one last chance.", **who
            )
            return sentence, _("No allies. Sits out, and has a last chance.")
        case Remark.HAS_LAST_CHANCE:
            sentence = _(
                "{player} has the last chance, at power 3, and is out unless it is a Hit.", **who
            )
            return sentence, _("The last chance. Only a Hit will do.")
        case Remark.STILL_ANSWERS:
            sentence = _("{player} is out, but still answers a challenge.", **who)
            return sentence, _("Is out, but still answers a challenge.")
        case Remark.STILL_SWAPS:
            sentence = _("{player} is out, but others may still swap with their cards.", **who)
            return sentence, _("Is out, but still swaps cards.")
    assert_never(aside.remark)
