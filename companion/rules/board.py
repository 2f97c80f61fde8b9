"""Where a spin can take a pawn (R3, J2).

Listing all paths is exponential on a dense board. So each square is searched once: the search finds
one path to each candidate, and reuses it until a square is in its way.
"""

from collections.abc import Iterable, Iterator, Set
from itertools import pairwise
from math import inf

from companion.rules import effort

Moves = dict[int, tuple[str, ...]]  # the squares within reach, by the number spun


class TangledBoardError(Exception):
    """The search for moves took more steps than its limit."""


def _squares_in(squares: int) -> Iterator[int]:
    """Yield the squares of a set, where a square is a bit and a set is their sum."""
    while squares:
        square = squares & -squares
        yield square
        squares ^= square


class Board(dict[str, Moves]):
    """The moves on a board. `board[square][spin]` is where a pawn may go, worked out when asked."""

    def __init__(
        self, roads: Iterable[Iterable[str]], stops: Set[str], spins: Set[int], exact: bool
    ) -> None:
        links: dict[str, set[str]] = {}
        for road in roads:
            for one, other in pairwise(road):
                links.setdefault(one, set()).add(other)
                links.setdefault(other, set()).add(one)
        self.neighbours = {square: tuple(sorted(links[square])) for square in sorted(links)}
        self._limit = inf
        self._searched = 0
        self._paths: dict[int, dict[tuple[int, int, int], int]] = {}  # of unfinished searches
        self._bit = {square: 1 << index for index, square in enumerate(self.neighbours)}
        self._name = {bit: square for square, bit in self._bit.items()}
        self._next = {self._bit[square]: self._as_bits(near) for square, near in links.items()}
        self._stops = self._as_bits(stops & links.keys())
        self._spins = spins
        self._exact = exact

    def _as_bits(self, squares: Iterable[str]) -> int:
        return sum(self._bit[square] for square in squares)

    def steps_from(self, *starts: str, avoiding: Set[str] = frozenset()) -> dict[str, int]:
        """Return the fewest steps to each square that roads join to one of `starts`."""
        steps = dict.fromkeys(starts, 0)
        queue = list(starts)
        for square in queue:
            for near in self.neighbours[square]:
                if near not in steps and near not in avoiding:
                    steps[near] = steps[square] + 1
                    queue.append(near)
        return steps

    def search_all(self, limit: int) -> None:
        """Work out every square's moves. Raise `TangledBoardError` after `limit` steps in all."""
        self._limit = limit
        try:
            for square in self.neighbours:
                self[square]
            # The limit is checked even if every square was cached, since another edition may share
            # this board.
            self._count_search(0)
        finally:
            self._limit = inf

    def _count_search(self, steps: int) -> None:
        self._searched += steps
        if self._searched > self._limit:
            raise TangledBoardError

    def __missing__(self, square: str) -> Moves:
        self[square] = moves = self._search(self._bit[square])
        del self._paths[self._bit[square]]
        effort.spend(5 * len(moves) + sum(map(len, moves.values())))
        return moves

    def _search(self, start: int) -> Moves:
        # Listing every path is exponential on a dense board. So first allow doubling back, which
        # is cheap, and then look for one true path to each square that is left.
        walks = [start]
        through = [start]
        near = [start]
        for _ in range(max(self._spins, default=0)):
            reached = 0
            for square in _squares_in(through[-1]):
                reached |= self._next[square]
            walks.append(reached & ~start)
            through.append(walks[-1] & ~self._stops)
            near.append(near[-1] | through[-1])

        paths = self._paths.setdefault(start, {(start, 0, 0): start})

        def path(end: int, steps: int, avoid: int) -> int:
            # A cached path is used unless it crosses `avoid`. Only then is it searched again,
            # without that square.
            blocked = 0
            while True:
                found = paths.get((end, steps, blocked))
                if found is None:
                    found, tried = extend(end, steps, blocked)
                    paths[end, steps, blocked] = found
                    self._count_search(tried)
                    effort.spend(2 + 2 * tried)
                clash = found & avoid
                if not clash:
                    return found
                blocked |= clash & -clash

        def extend(end: int, steps: int, avoid: int) -> tuple[int, int]:
            tried = 0
            if (near[steps - 1] & ~avoid & ~end).bit_count() >= steps:
                for before in _squares_in(self._next[end] & through[steps - 1] & ~avoid):
                    tried += 1
                    if found := path(before, steps - 1, avoid | end):
                        return found | end, tried
            return 0, tried

        moves: Moves = {}
        early = 0  # territories and the Pass, entered with steps to spare
        for steps, walk in enumerate(walks):
            if not self._exact:
                early |= walk & self._stops & ~start
            if steps in self._spins:
                ends = early + sum(end for end in _squares_in(walk & ~early) if path(end, steps, 0))
                moves[steps] = tuple(self._name[end] for end in _squares_in(ends))
        return moves
