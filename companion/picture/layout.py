"""Where each square of a board lies. A point is a complex number, across and down."""

from cmath import phase, rect
from collections.abc import Iterable
from itertools import combinations
from math import radians
from random import Random
from typing import NamedTuple

from companion.rules.edition import Edition
from companion.rules.pieces import PASS

SQUARE, PLACE = 0.4, 0.85  # radii of a square, and of a territory or the Pass; a step is about 1
GAP, MARGIN = 0.14, 0.4  # between two squares, and around the board
Points = dict[str, complex]


class Layout(NamedTuple):
    size: complex
    centres: Points
    radii: dict[str, float]
    roads: list[tuple[str, str]]
    scenery: list[tuple[str, complex]]  # "mountain" or "pine", where there is room


def roads_of(edition: Edition) -> list[tuple[str, str]]:
    neighbours = edition.board.neighbours
    return [(one, other) for one in neighbours for other in neighbours[one] if one < other]


def known_places(edition: Edition) -> Points:
    """Return where the squares lie, if that is known without the long search of `lay_out`."""
    if edition.positions:
        return {square: complex(*at) for square, at in edition.positions.items()}
    ring = _ohu()
    is_ohus = ring.keys() == edition.board.neighbours.keys()
    return ring if is_ohus and _drawn_well(ring, roads_of(edition)) else {}


def clockwise(edition: Edition, squares: list[str]) -> list[str]:
    """Return some squares in their order round their middle, or by name if they have no places."""
    places = known_places(edition)
    if not places:
        return sorted(squares)
    middle = sum(places[square] for square in squares) / len(squares)
    return sorted(squares, key=lambda square: (phase(places[square] - middle), square))


def lay_out(edition: Edition) -> Layout:
    neighbours = edition.board.neighbours
    radii = {s: PLACE if s == PASS or s in edition.territories else SQUARE for s in neighbours}
    roads = roads_of(edition)
    if known := known_places(edition):
        centres = _scaled(known, radii) if edition.positions else known
    else:
        tries = range(max(1, min(6, 200 // len(radii))))
        _, centres = min((_by_stress(edition, radii, Random(n)) for n in tries), key=lambda t: t[0])
    _push_apart(centres, radii)
    low = complex(
        min(at.real - radii[s] for s, at in centres.items()) - MARGIN,
        min(at.imag - radii[s] for s, at in centres.items()) - MARGIN,
    )
    centres = {square: at - low for square, at in centres.items()}
    size = complex(
        max(at.real + radii[s] for s, at in centres.items()) + MARGIN,
        max(at.imag + radii[s] for s, at in centres.items()) + MARGIN,
    )
    layout = Layout(size, centres, radii, roads, [])
    return layout._replace(scenery=scenery_for(layout))


def _ohu() -> Points:
    """Return a ring road around the Pass, with a trail curling out to each territory."""
    polar = {PASS: (0.0, 0.0), "x1": (1.8, 28), "y1": (1.8, 148), "z1": (1.8, 268)}
    territories = ("kai", "iga", "kasumi", "shikoku", "mutsu", "hokkaido")
    for index, (letter, territory) in enumerate(zip("abcdef", territories, strict=True)):
        polar |= {f"{letter}{n + 1}": (3.0, 60 * index + 20 * n) for n in range(3)}
        polar |= {f"{letter}4": (4.05, 60 * index + 3), territory: (4.9, 60 * index + 20)}
    flat = {square: rect(far, radians(turn - 140)) for square, (far, turn) in polar.items()}
    return {square: complex(1.22 * at.real, at.imag) for square, at in flat.items()}


def _drawn_well(centres: Points, roads: list[tuple[str, str]]) -> bool:
    return all(abs(centres[one] - centres[other]) < 2.3 for one, other in roads)


def _scaled(given: Points, radii: dict[str, float]) -> Points:
    """Enlarge the positions until squares do not touch, but not vastly for one tight pair."""
    needs = sorted(
        max((radii[s] + radii[o] + GAP) / max(abs(at - given[o]), 1e-9) for o in given if o != s)
        for s, at in given.items()
    )
    scale = min(needs[-1], 3 * needs[len(needs) // 2])
    return {square: at * scale for square, at in given.items()}


def _by_stress(edition: Edition, radii: dict[str, float], luck: Random) -> tuple[float, Points]:
    """Pull each pair towards its distance by road, by stochastic gradient descent."""
    steps = {square: edition.board.steps_from(square) for square in radii}
    pairs = [
        (one, other, 1.2 * steps[one][other] + radii[one] + radii[other] - 2 * SQUARE)
        for one, other in combinations(radii, 2)
    ]
    at = {square: complex(luck.random(), luck.random()) for square in radii}
    rounds = 20
    pull = max(far for *_, far in pairs) ** 2
    fade = (0.1 / pull) ** (1 / (rounds - 1))
    for _ in range(rounds):
        for one, other, far in sorted(pairs, key=lambda _: luck.random()):
            apart = at[one] - at[other] or 1e-6
            move = apart * min(1, pull / far**2) * (1 - far / abs(apart)) / 2
            at[one] -= move
            at[other] += move
        pull *= fade
    stress = sum((abs(at[one] - at[other]) / far - 1) ** 2 for one, other, far in pairs)
    middle = sum(at.values()) / len(at)
    # The board is turned so that its long side runs across.
    tilt = phase(sum((each - middle) ** 2 for each in at.values())) / 2
    level = rect(1, -tilt)
    return stress, {square: (each - middle) * level for square, each in at.items()}


def _push_apart(centres: Points, radii: dict[str, float]) -> None:
    """Push squares apart until none overlap; a crowd that will not part is enlarged."""
    for attempt in range(200):
        if not push_pairs_apart(centres, radii, combinations(centres, 2), GAP / 2):
            return
        if attempt >= 5:
            centres.update({square: 1.04 * at for square, at in centres.items()})


def push_pairs_apart(
    centres: Points, radii: dict[str, float], pairs: Iterable[tuple[str, str]], gap: float
) -> bool:
    """Move apart, once, each pair that has less than `gap` between. Return whether any moved."""
    moved = False
    for one, other in pairs:
        apart = centres[one] - centres[other] or 1e-6
        short = radii[one] + radii[other] + gap - abs(apart)
        if short > 0:
            push = apart / abs(apart) * (short + GAP / 2) / 2
            centres[one] += push
            centres[other] -= push
            moved = True
    return moved


def scenery_for(layout: Layout) -> list[tuple[str, complex]]:
    luck = Random(3)
    at = layout.centres
    taken = [(at[square], radius) for square, radius in layout.radii.items()]
    if len(layout.roads) > 3 * len(at):
        return []
    for one, other in layout.roads:
        dots = min(20, int(abs(at[one] - at[other]) / 0.3) + 1)
        taken += [(at[one] + (at[other] - at[one]) * n / dots, 0.12) for n in range(1, dots)]
    scenery = []
    for kind, radius, tries in (("mountain", 0.62, 120), ("pine", 0.25, 330)):
        for _ in range(tries):
            free = layout.size - complex(2, 2) * (radius + 0.15)
            spot = complex(1, 1) * (radius + 0.15)
            spot += complex(luck.random() * free.real, luck.random() * free.imag)
            if all(abs(spot - centre) > radius + far + 0.06 for centre, far in taken):
                taken.append((spot, radius))
                scenery.append((kind, spot))
    return scenery
