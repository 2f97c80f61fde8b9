"""The names of things, the same on the screen, on paper and in a replay."""

from collections.abc import Iterable

from companion.rules.edition import Edition
from companion.rules.pieces import LAST_CHANCE, PASS, POWERS, STAR, Ally, Cell, Face, Outcome
from companion.words import OrElse, Text, Words, _, in_turn

LANGUAGE_NAME = _("English")  # Each catalogue gives its own name here.
CELL_NAMES = {
    Cell.LEFT_ARM: _("Left arm"),
    Cell.HEAD: _("Head"),
    Cell.RIGHT_ARM: _("Right arm"),
    Cell.LEFT_FLANK: _("Left flank"),
    Cell.BELLY: _("Belly"),
    Cell.RIGHT_FLANK: _("Right flank"),
    Cell.LEFT_LEG: _("Left leg"),
    Cell.GROIN: _("Groin"),
    Cell.RIGHT_LEG: _("Right leg"),
}
OUTCOME_NAMES = {
    Outcome.HIT: _("Hit"),
    Outcome.MISS: _("Miss"),
    Outcome.TOO_HIGH: _("Too high"),
    Outcome.STRUCK: _("Already struck"),
}
ALLY_COUNTS = {
    1: _("one ally"),
    2: _("two allies"),
    3: _("three allies"),
    4: _("four allies"),
    5: _("five allies"),
    6: _("six allies"),
}
SHOOTING_STAR = _("Shooting star")


def seat_name(seat: int, *, bot: bool = False) -> Text:
    """Return a player's name. Seats count from 0, but people count from 1."""
    return _("Bot {number}", number=seat + 1) if bot else _("Player {number}", number=seat + 1)


def square_name(edition: Edition, square: str) -> Words:
    if square == PASS:
        return _("Futago Pass")
    if square in edition.territories:
        return OrElse(edition.territories[square].name, square.title())
    return square


def dog_name(edition: Edition, ally: Ally) -> Words:
    return OrElse(edition.dog_of(ally), square_name(edition, ally.territory))


def ally_name(edition: Edition, ally: Ally) -> Words:
    return in_turn(dog_name(edition, ally), f"({ally.power})")


def riki_name(level: int, danger: int) -> Text:
    return _("Riki {level}/{danger}", level=level, danger=danger)


def power_name(power: int) -> Text:
    return _("Power {power}", power=power)


def face_sign(face: Face) -> str:
    return "★" if face == STAR else str(face)


def in_a_row(faces: Iterable[Face]) -> str:
    """Return cards or spinner faces, side by side."""
    return " ".join(map(face_sign, faces))


def claim_name(claim: str) -> Text:
    """Return what a fighter in table mode says that they attack with."""
    if claim == LAST_CHANCE:
        return _("Last chance")
    return power_name(POWERS[claim]) if claim in POWERS else _("Drop Gin")


def claim_and_change(claim: str, first_claim: str) -> Text:
    """Return the claim, and the one that was made before Gin landed if that was another."""
    if claim == first_claim:
        return claim_name(claim)
    if claim == LAST_CHANCE:
        return _("Last chance, was power {first}", first=POWERS[first_claim])
    if first_claim == LAST_CHANCE:
        return _("Power {power}, was last chance", power=POWERS[claim])
    return _("Power {power}, was {first}", power=POWERS[claim], first=POWERS[first_claim])
