"""The phrases from which the story's sentences and the page's are put together."""

from collections.abc import Callable

from companion.rules.pieces import LAST_CHANCE, POWERS, STAR, Attack, Cards, Cell, Face, Outcome
from companion.words import Text, Words, _, in_turn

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
# A card is always a sentence's object, which in some languages is another word form.
CARDS = {1: _("a 1"), 2: _("a 2"), 3: _("a 3"), 4: _("a 4"), 5: _("a 5")}
_POINTS = (_("no points"), _("one point"), _("two points"))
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
    ours, theirs = (_POINTS[each] for each in points)
    both = {"player": names[0], "opponent": names[1], "ours": ours, "theirs": theirs}
    return _("{player} has {ours}, and {opponent} has {theirs}.", **both)


def spin(player: Words, face: Face) -> Text:
    """Return what was spun. The `player` may be nobody that the game knows."""
    spun = _("an {number}", number=face) if face in (8, 11, 18) else _("a {number}", number=face)
    spun = _("the star") if face == STAR else spun
    known = _("{player} spins {face}.", player=player, face=spun)
    return known if player else _("The spinner shows {face}.", face=spun)


def listed(*things: Words) -> Words:
    *others, last = things
    return _("{others} and {last}", others=tuple(others), last=last) if others else last


def some_cards(cards: Cards) -> Words:
    return listed(*(CARDS[card] for card in cards))
