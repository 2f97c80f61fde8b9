"""Exact chances in the fight, by dynamic programming over the allies left and the cards turned.

The fighter is alone, and every attack card is drawn from a full deck.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from math import prod
from typing import NamedTuple

from companion.rules import effort
from companion.rules.edition import Edition
from companion.rules.fight import attack_power, open_aims, strays
from companion.rules.pieces import CELLS, NEEDS, Cell, handfuls, without_all

Powers = tuple[int, ...]
Grid = tuple[int, ...]  # how many cards of each kind of cell lie face down
_TIE = 1e-12


class Plan(NamedTuple):
    send: Powers
    aim: Cell | None
    this_drop: float  # the chance to win on this drop
    value: float  # the chance to win in the end, playing on as well as can be


class _CellKind(NamedTuple):
    needs: int
    attack_cards: int  # how many of them mark the cell
    place: int  # in the grid, if that makes a difference


class Odds:
    """With `patience` below 1, a win counts for that much less with each turn that it takes."""

    def __init__(self, edition: Edition, patience: float = 1.0) -> None:
        self._hits = edition.hits
        self._accuracy = edition.accuracy
        self._patience = patience
        # Cells that need the same power and run the same risk are alike, which shrinks the search.
        # With a near scatter their places differ too.
        near = edition.scatter == "near" and 0 < edition.accuracy < 1
        self._kind = {
            cell: _CellKind(
                needs=NEEDS[cell],
                attack_cards=sum(1 for points in edition.attacks if cell in points),
                place=place if near else 0,
            )
            for place, cell in enumerate(CELLS)
        }
        self._kinds = sorted(set(self._kind.values()))
        self._cells = self._grid(())
        self._risks = [kind.attack_cards / len(edition.attacks) for kind in self._kinds]
        self._beside = [
            [self._index_of(cell) for cell in strays(CELLS[kind.place], edition.scatter)]
            for kind in self._kinds
            if near
        ]
        self._values: dict[tuple[Powers, Grid], float] = {}
        self._values_within: dict[tuple[Powers, Grid, int], float] = {}

    @property
    def grids(self) -> int:
        """How many different grids it may have to look at."""
        return prod(cells + 1 for cells in self._cells)

    def value(self, powers: Iterable[int], turned: Iterable[Cell] = ()) -> float:
        """Return the best chance to win at all."""
        return self._value(tuple(sorted(powers)), self._grid(turned))

    def within(self, turns: int, powers: Iterable[int], turned: Iterable[Cell] = ()) -> float:
        """Return the best chance to win within so many turns, playing for just that deadline."""
        return self._within(tuple(sorted(powers)), self._grid(turned), turns)

    def plans(
        self, powers: Iterable[int], turned: Iterable[Cell] = (), beyond: "Odds | None" = None
    ) -> list[Plan]:
        """Return every choice of allies and cell, best first.

        `beyond` values what follows this drop.
        """
        pack = tuple(sorted(powers))
        turned = tuple(turned)
        grid = self._grid(turned)
        plans = []

        def later(pack: Powers, after: Grid) -> float:
            if not beyond:
                return self._value(pack, after)
            return beyond.value(pack, (c for c in CELLS if not after[self._index_of(c)]))

        for send in handfuls(pack, len(pack)) or ((),):
            tries = {
                aim: (now, gain / (1 - stay) if stay < 1 - _TIE else 0.0)
                for aim, now, gain, stay in self._aim_outcomes(
                    send, without_all(pack, send), grid, later
                )
            }
            for cell in open_aims(self._accuracy, turned):
                # With aiming off, every aim has the same chances.
                kind = self._index_of(cell) if cell else min(tries)
                plans.append(Plan(send, cell, *tries[kind]))
        return sorted(plans, key=lambda p: (-round(p.value, 10), -round(p.this_drop, 10)))

    def _index_of(self, cell: Cell) -> int:
        return self._kinds.index(self._kind[cell])

    def _grid(self, turned: Iterable[Cell]) -> Grid:
        face_down = [self._kind[cell] for cell in set(CELLS).difference(turned)]
        return tuple(face_down.count(kind) for kind in self._kinds)

    def _value(self, pack: Powers, grid: Grid) -> float:
        if (pack, grid) not in self._values:
            # A drop that changes nothing is simply tried again: value = gain + stay * value.
            self._values[pack, grid] = max(
                gain / (1 - stay) if stay < 1 - _TIE else 0.0
                for send, rest in _splits(pack)
                for _, _, gain, stay in self._aim_outcomes(send, rest, grid, self._value)
            )
            effort.spend(4 * len(_splits(pack)) * (len(grid) + 2))
        return self._values[pack, grid]

    def _within(self, pack: Powers, grid: Grid, turns: int) -> float:
        if turns <= 0:
            return 0.0
        if (pack, grid, turns) not in self._values_within:

            def later(pack: Powers, grid: Grid) -> float:
                return self._within(pack, grid, turns - (1 if pack else 2))  # R17's lost turn

            again = later(pack, grid)
            self._values_within[pack, grid, turns] = max(
                gain + stay * again
                for send, rest in _splits(pack)
                for _, _, gain, stay in self._aim_outcomes(send, rest, grid, later)
            )
        return self._values_within[pack, grid, turns]

    def _aim_outcomes(
        self, send: Powers, rest: Powers, grid: Grid, later: Callable[[Powers, Grid], float]
    ) -> Iterator[tuple[int, float, float, float]]:
        """Yield what comes of aiming at each kind of cell that still has a card face down.

        That is the kind, the chance to win now, the value gained, and the chance of no change.
        """
        pack = tuple(sorted(send + rest))
        power = attack_power(send)
        hit = self._hits / sum(grid)
        wait = self._patience if send else 0.0  # nothing follows a last chance
        wait_if_lost = wait if rest else wait * wait
        lost = wait_if_lost * later(rest, grid) if send else 0.0
        landings = []
        for kind, (face_down, risk) in enumerate(zip(grid, self._risks, strict=True)):
            wasted = 0.0, risk * lost, (1 - risk) * wait
            if face_down < self._cells[kind]:
                landings.append(((kind, False), self._cells[kind] - face_down, *wasted))
            if face_down and self._kinds[kind].needs > power:
                landings.append(((kind, True), face_down, *wasted))
            elif face_down:
                gain = hit
                if send and hit < 1:
                    after = (*grid[:kind], face_down - 1, *grid[kind + 1 :])
                    safe = (1 - risk) * wait * later(pack, after)
                    gain += (1 - hit) * (safe + risk * wait_if_lost * later(rest, after))
                landings.append(((kind, True), face_down, hit, gain, 0.0))
        aimed = self._accuracy
        astray = (1 - self._accuracy) / len(CELLS)
        if self._beside:  # each kind is then one cell, with one landing
            for (aim, _, now, gain, stay), beside in zip(landings, self._beside, strict=True):
                aimed_kind, is_face_down = aim
                if not is_face_down:
                    continue
                now *= aimed
                gain *= aimed
                stay *= aimed
                share = (1 - aimed) / len(beside)
                for kind in beside:
                    _, _, its_now, its_gain, its_stay = landings[kind]
                    now += share * its_now
                    gain += share * its_gain
                    stay += share * its_stay
                yield aimed_kind, now, gain, stay
            return
        any_now = any_gain = any_stay = 0.0
        for _, cells, now, gain, stay in landings:
            any_now += astray * cells * now
            any_gain += astray * cells * gain
            any_stay += astray * cells * stay
        for (kind, is_face_down), _, now, gain, stay in landings:
            if is_face_down:
                yield kind, aimed * now + any_now, aimed * gain + any_gain, aimed * stay + any_stay


@lru_cache(maxsize=128)
def _splits(pack: Powers) -> list[tuple[Powers, Powers]]:
    return [(send, without_all(pack, send)) for send in handfuls(pack, len(pack)) or ((),)]
