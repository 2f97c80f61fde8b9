"""Events in words, short enough for the device's screen."""

from collections.abc import Callable

from companion.rules.edition import Edition
from companion.rules.events import Event
from companion.rules.pieces import NEEDS, STAR, Ally
from companion.words import Text, _
from companion.words.names import (
    CARD_NAMES,
    CELL_NAMES,
    OUTCOME_NAMES,
    ally_name,
    in_a_row,
    seat_name,
    square_name,
)


def tell(event: Event, edition: Edition, name: Callable[[int], Text] = seat_name) -> Text:
    """One sentence. It holds no secret that `event` does not."""
    match event:
        case {"event": "start", "mode": "full", "players": players}:
            return _("{players} players, edition {name}", players=players, name=edition.name)
        case {"event": "start"}:
            return _("Table mode, edition {name}", name=edition.name)
        case {"event": "turn", "player": seat}:
            return name(seat)
        case {"event": "skip", "player": seat}:
            return _("{player} loses a turn.", player=name(seat))
        case {"event": "spin", "face": face}:
            return _("Spins the star.") if face == STAR else _("Spins {face}.", face=face)
        case {"event": "move", "to": square}:
            return _("Moves to {square}.", square=square_name(edition, square))
        case {"event": "square", "number": number, "card": None}:
            return _("No card beats the {number}.", number=number)
        case {"event": "square", "number": number, "card": card}:
            return _("A {card} beats the {number}.", card=card, number=number)
        case {"event": "nagareboshi", "card": card}:
            return _("Card: {card}.", card=CARD_NAMES[card])
        case {"event": "swap", "other": other, "gave": gave, "got": got}:
            cards = {"gave": in_a_row(gave), "got": in_a_row(got)}
            return _("Swaps with {other}: gives {gave}, gets {got}.", other=name(other), **cards)
        case {"event": "swap", "other": other}:
            return _("Swaps with {other}.", other=name(other))
        case {"event": "redraw", "hand": hand}:
            return _("Draws {cards}.", cards=in_a_row(hand))
        case {"event": "redraw"}:
            return _("Draws five cards.")
        case {"event": "round", "cards": [card, answer]}:
            return _("Shows {card} against {answer}.", card=card, answer=answer)
        case {"event": "challenge", "opponent": opponent, "result": "won"}:
            return _("Beats {opponent}.", opponent=name(opponent))
        case {"event": "challenge", "opponent": opponent, "result": "lost"}:
            return _("Loses to {opponent}.", opponent=name(opponent))
        case {"event": "challenge"}:
            return _("Five ties: called off.")
        case {"event": "riki", "level": 0}:
            return _("Riki recovers.")
        case {"event": "riki", "level": edition.danger}:
            return _("Riki is in Danger!")
        case {"event": "riki", "level": level}:
            return _("Riki is up to {level}/{danger}.", level=level, danger=edition.danger)
        case {"event": "ally", "territory": territory, "power": power, "change": change}:
            ally = ally_name(edition, Ally(territory, power))
            if change == "sent":
                return _("{ally} goes to the Pass.", ally=ally)
            if change == "removed":
                return _("{ally} is lost.", ally=ally)
            return _("{ally} joins.", ally=ally)
        case {"event": "drop", "cell": cell, "power": power, "outcome": outcome}:
            result = {"cell": CELL_NAMES[cell], "outcome": OUTCOME_NAMES[outcome]}
            return _("Drops Gin at power {power}. {cell}: {outcome}.", power=power, **result)
        case {"event": "drop", "cell": cell}:
            return _("Drops Gin. {cell} needs {power}.", cell=CELL_NAMES[cell], power=NEEDS[cell])
        case {"event": "attack", "points": points, "landed": landed}:
            cells = tuple(CELL_NAMES[cell] for cell in points)
            if landed:
                return _("Akakabuto attacks: {cells}. Allies lost.", cells=cells)
            return _("Akakabuto attacks: {cells}. Allies safe.", cells=cells)
        case {"event": "eliminated"}:
            return _("Out of the game.")
        case {"event": "end", "winner": None}:
            return _("Akakabuto wins.")
        case {"event": "end", "winner": winner}:
            return _("{player} beats Akakabuto!", player=name(winner))
    return _("Akakabuto is beaten!")
