"""How many spins it takes to get places."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from companion.bots.sums import plain_sum
from companion.rules import effort
from companion.rules.allies import can_win, may_fight, to_take
from companion.rules.edition import Edition
from companion.rules.pieces import PASS
from companion.rules.view import View

FAR = 500.0


class _Nearest(dict[str, float]):
    """Maps a square to the spins from it to the nearest of several goals, worked out when asked."""

    def __init__(self, tables: list[dict[str, float]]) -> None:
        self._tables = tables

    def __missing__(self, square: str) -> float:
        self[square] = spins = min(table[square] for table in self._tables)
        return spins


class Routes(dict[str, dict[str, float]]):
    """Maps a goal and then a square to the mean spins between them, worked out when asked."""

    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        self._begun: dict[str, tuple[dict[str, float], Iterator[int]]] = {}
        self.to_nearest = lru_cache(maxsize=256)(self._to_nearest)

    def _to_nearest(self, places: tuple[str, ...]) -> "_Nearest":
        return _Nearest([self[place] for place in places])

    def __missing__(self, goal: str) -> dict[str, float]:
        board = self._edition.board
        if goal not in self._begun:
            for square in board.neighbours:
                # The moves are searched before the generator starts, since running out of effort
                # inside it would end it for good.
                board[square]
            spins = dict.fromkeys(board.steps_from(goal), FAR) | {goal: 0.0}
            self._begun[goal] = spins, self._improve(spins)
        spins, work = self._begun[goal]
        for units in work:
            effort.spend(units)
        self[goal] = spins
        return spins

    def _improve(self, spins: dict[str, float]) -> Iterator[int]:
        board = self._edition.board
        faces = Counter(self._edition.faces)
        for _ in range(200):
            change = 0.0
            for square in list(spins)[1:]:  # nearest first
                moves = [
                    (faces[face], ends)
                    for face, ends in board[square].items()
                    if ends and face in faces
                ]
                # A face that leads nowhere, like the star, costs a spin and nothing else.
                if moves:
                    onward = plain_sum(n * min(map(spins.__getitem__, ends)) for n, ends in moves)
                    mean = min(FAR, (faces.total() + onward) / sum(n for n, _ in moves))
                    change = max(change, spins[square] - mean)
                    spins[square] = mean
                yield 3 + sum(1 + len(ends) // 16 for _, ends in moves)
            if change < 0.01:
                return


spins_to = lru_cache(maxsize=4)(Routes)


def goals(view: View) -> tuple[str, ...]:
    """Return where the player whose turn it is has something to gain."""
    edition = view.edition
    allies = view.players[view.player].allies
    tokens = view.tokens
    if may_fight(edition, allies, view.players):
        return (PASS,)
    places = [key for key, left in tokens.items() if can_win(edition, allies, left)]
    if not places or (view.in_pass and to_take(edition, allies, view.in_pass, tokens)):
        places.append(PASS)
    return tuple(places)
