"""How many spins it takes to get places."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from companion.rules import effort
from companion.rules.allies import can_win, to_take
from companion.rules.edition import Edition
from companion.rules.pieces import FULL_PACK, PASS
from companion.rules.view import View

FAR = 500.0


class Routes(dict[str, dict[str, float]]):
    """`[goal][square]`: the mean number of spins to stop there, worked out when asked."""

    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        self._begun: dict[str, tuple[dict[str, float], Iterator[int]]] = {}

    def __missing__(self, goal: str) -> dict[str, float]:
        board = self._edition.board
        if goal not in self._begun:
            for square in board.neighbours:
                board[square]  # now, since running out of effort would end the generator
            spins = dict.fromkeys(board.steps_from(goal), FAR) | {goal: 0.0}
            self._begun[goal] = spins, self._improve(spins)
        spins, work = self._begun[goal]
        for units in work:
            effort.spend(units)
        self[goal] = spins
        return spins

    def _improve(self, spins: dict[str, float]) -> Iterator[int]:
        board, faces = self._edition.board, Counter(self._edition.faces)
        for _ in range(200):
            change = 0.0
            for square in [*spins][1:]:  # nearest first
                moves = [(faces[face], ends) for face, ends in board[square].items() if ends]
                if moves:  # a face that leads nowhere, like the star, costs a spin and nothing else
                    onward = sum(n * min(map(spins.__getitem__, ends)) for n, ends in moves)
                    mean = min(FAR, (faces.total() + onward) / sum(n for n, _ in moves))
                    change = max(change, spins[square] - mean)
                    spins[square] = mean
                yield 3 + sum(1 + len(ends) // 16 for _, ends in moves)
            if change < 0.01:
                return


spins_to = lru_cache(maxsize=4)(Routes)


def goals(view: View) -> list[str]:
    """Where the player whose turn it is has something to gain."""
    allies = view.players[view.player].allies
    if len(allies) == FULL_PACK:
        return [PASS]
    places = [key for key, left in view.tokens.items() if can_win(view.edition, allies, left)]
    if not places or to_take(view.edition, allies, view.in_pass, view.tokens):
        places.append(PASS)
    return places
