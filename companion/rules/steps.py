"""What can be decided. Each step declares what it hides and shows."""

from enum import StrEnum
from typing import Any, NamedTuple, Self

SECRET = 1
REVEALS = 2


class Step(StrEnum):
    """A point at which the game waits, for a player's choice or for chance."""

    secret: bool  # The rest of the table must not see it.
    reveals: bool  # It shows something new, so choosing again before it would be cheating.

    def __new__(cls, word: str, traits: int = 0) -> Self:
        member = str.__new__(cls, word)
        member._value_ = word
        member.secret = bool(traits & SECRET)
        member.reveals = bool(traits & REVEALS)
        return member

    def __repr__(self) -> str:
        return repr(str(self))  # Programs know these as plain strings.

    FIRST = "first"  # R2: who starts; a seat
    DEAL = "deal", SECRET | REVEALS  # R1, J6: a spirit card
    DRAW = "draw", SECRET | REVEALS  # H2: the top card of the spirit deck
    HIDE = "hide", SECRET  # R1: the cell of a Hit
    SPIN = "spin", REVEALS  # R3: a face
    MOVE = "move"  # R3: a square
    NAGAREBOSHI = "nagareboshi", REVEALS  # R4: a card's key
    WARP = "warp"  # J6: a star square or a territory, as the card says
    SWAP = "swap"  # R6: the other seat
    GIVE = "give", SECRET  # R6: one to three cards, sorted
    TAKE = "take", SECRET | REVEALS  # J5: a card of the other hand
    CHALLENGE = "challenge"  # R7: the other seat
    SHOW = "show", SECRET  # R7: the challenger lays a card face down
    ANSWER = "answer", SECRET | REVEALS  # R7: the opponent's card, and both are turned
    LEAVE = "leave"  # R9: the ally to put in the Pass
    SEND = "send"  # R13: the allies to attack with, sorted
    AIM = "aim"  # J14: a cell, or None with aiming off
    LAND = "land", REVEALS  # R14: a cell
    ATTACK = "attack", REVEALS  # R16: an attack card's points
    TURN = "turn"  # table mode: "spin", a claim, a real card's result, or a seat to give it to
    LANDED = "landed"  # table mode: "turn_card", a corrected claim, or a real card's result
    COUNT = "count"  # table mode with players: whether the fighter has any allies left
    OVER = "over"


class Action(NamedTuple):
    """A choice or a chance outcome, such as `Action("move", "a3")` or `Action("spin", 4)`."""

    step: Step | str
    value: Any
