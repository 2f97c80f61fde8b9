"""Which ally tokens a player may have (R8, R11, J9, J11)."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from companion.rules.edition import Edition
from companion.rules.pieces import Allies, Ally


def can_win(edition: Edition, allies: Allies, tokens: Allies) -> bool:
    """Return whether a player with `allies` could win any of a territory's `tokens` (J9)."""
    if not tokens or len(allies) == edition.allies_needed:
        return False
    if edition.one_ally_per_territory:
        territory = tokens[0].territory
        for ally in allies:
            if ally.territory == territory:
                return False
    return True


def to_take(
    edition: Edition, allies: Allies, in_pass: Allies, tokens: Mapping[str, Allies]
) -> list[Ally]:
    """Return the tokens that a player takes at the Pass, strongest first (R11, J9, J11)."""
    any_will_do = not edition.one_ally_per_territory and not any(tokens.values())
    territories = {ally.territory for ally in allies}
    taken = []
    for token in sorted(in_pass, key=lambda token: (-token.power, token.territory)):
        if any_will_do or token.territory not in territories:
            territories.add(token.territory)
            taken.append(token)
    return taken[: edition.allies_needed - len(allies)]


class _Fighter(Protocol):
    @property
    def fighting(self) -> bool: ...


def is_rallying(edition: Edition, players: Iterable[_Fighter]) -> bool:
    """Return whether one ally is now enough to fight (H3)."""
    return edition.rally and any(player.fighting for player in players)


def needed_to_fight(edition: Edition, players: Iterable[_Fighter]) -> int:
    """Return how many allies it now takes to face Akakabuto (R12, H1, H3)."""
    return 1 if is_rallying(edition, players) else edition.allies_needed


def may_fight(edition: Edition, allies: Allies, players: Iterable[_Fighter]) -> bool:
    """Return whether a player who enters the Pass with `allies` faces Akakabuto (R12, H1, H3)."""
    return len(allies) >= needed_to_fight(edition, players)
