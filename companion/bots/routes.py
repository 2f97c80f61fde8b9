"""How many spins it takes to get places."""

from collections import Counter
from functools import lru_cache

from companion.rules.allies import can_win, to_take
from companion.rules.edition import Edition
from companion.rules.pieces import FULL_PACK, PASS
from companion.rules.view import View

FAR = 500.0


@lru_cache(maxsize=4)
def spins_to(edition: Edition) -> dict[str, dict[str, float]]:
    """`[goal][square]`: the mean number of spins to stop at a territory or the Pass."""
    return {goal: _spins_to(edition, goal) for goal in (PASS, *edition.tokens)}


def _spins_to(edition: Edition, goal: str) -> dict[str, float]:
    board, faces = edition.board, Counter(edition.faces)
    nearest_first = list(board.steps_from(goal))
    spins = dict.fromkeys(nearest_first, FAR) | {goal: 0.0}
    for _ in range(200):
        change = 0.0
        for square in nearest_first[1:]:
            moves = [(faces[face], ends) for face, ends in board[square].items() if ends]
            if moves:  # a face that leads nowhere, like the star, costs a spin and nothing else
                onward = sum(n * min(map(spins.__getitem__, ends)) for n, ends in moves)
                mean = min(FAR, (len(edition.faces) + onward) / sum(n for n, _ in moves))
                change = max(change, spins[square] - mean)
                spins[square] = mean
        if change < 0.01:
            break
    return spins


def goals(view: View) -> list[str]:
    """Where the player whose turn it is has something to gain."""
    allies = view.players[view.player].allies
    if len(allies) == FULL_PACK:
        return [PASS]
    places = [key for key, left in view.tokens.items() if can_win(view.edition, allies, left)]
    if not places or to_take(view.edition, allies, view.in_pass, view.tokens):
        places.append(PASS)
    return places
