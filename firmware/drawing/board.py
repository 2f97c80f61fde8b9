"""The board as a map, with a pawn's way on it, and what waits at the way's end.

A board that is too crowded to show whole is shown around the way. One whose squares have no
places shows only the way, since laying it out would keep the table waiting.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from companion.picture.dogs import look_of, look_of_territory
from companion.picture.layout import known_places, roads_of
from companion.picture.walks import walk
from companion.rules.edition import Edition
from companion.rules.pieces import PASS, STAR
from companion.rules.view import View
from firmware.drawing import pieces
from firmware.drawing.bitmap import OFF, Bitmap, Rect
from firmware.drawing.sprites import art

_MARGIN = 5  # pixels, which is room for a pawn on an outermost square
_SHORTEST_ROAD, _ROOMY_ROAD = 5, 10  # pixels, for the board's median road
_MOST_STRETCH = 2
Pixel = tuple[int, int]


class _Map(NamedTuple):
    land: Bitmap
    at: dict[str, Pixel]


class _Plan(NamedTuple):
    places: dict[str, complex]
    roads: list[tuple[str, str]]
    road: float  # the median one's length


@lru_cache(maxsize=2)
def _plan(edition: Edition) -> _Plan:
    places = known_places(edition)
    roads = roads_of(edition) if places else []
    lengths = sorted(abs(places[one] - places[other]) for one, other in roads) or [0]
    return _Plan(places, roads, lengths[len(lengths) // 2])


def _centred(picture: Bitmap, mark: Bitmap, at: Pixel, *, clears: bool = True) -> None:
    x, y = at[0] - mark.width // 2, at[1] - mark.height // 2
    if clears:
        picture.fill(Rect(x, y, mark.width, mark.height).inset(1), OFF)
    picture.stamp_with_halo(mark, x, y)


def _drawn(plan: _Plan, size: Pixel, within: Iterable[str], most: float) -> _Map:
    """Return a map that holds some squares, at a scale of no more than `most`."""
    points = [plan.places[square] for square in within]
    low = complex(min(it.real for it in points), min(it.imag for it in points))
    span = complex(max(it.real for it in points), max(it.imag for it in points)) - low
    lengths = zip(size, (span.real, span.imag), strict=True)
    scales = [min(most, (room - 1 - 2 * _MARGIN) / (long or 1e-9)) for room, long in lengths]
    across, down = (min(scale, _MOST_STRETCH * min(scales)) for scale in scales)
    offsets = ((square, place - low - span / 2) for square, place in plan.places.items())
    at = {
        square: (size[0] // 2 + round(across * it.real), size[1] // 2 + round(down * it.imag))
        for square, it in offsets
    }
    land = Bitmap(*size)
    seen = {square for square, (x, y) in at.items() if 0 <= x < size[0] and 0 <= y < size[1]}
    for one, other in plan.roads:
        if one in seen or other in seen:
            land.line(*at[one], *at[other])
    for square in seen:
        land.fill(Rect(at[square][0] - 1, at[square][1] - 1, 3, 3))
    return _Map(land, at)


@lru_cache(maxsize=4)
def _whole(edition: Edition, size: Pixel) -> _Map | None:
    """Return the map of the whole board, unless that would be too crowded to read."""
    plan = _plan(edition)
    width = max(it.real for it in plan.places.values()) - min(
        it.real for it in plan.places.values()
    )
    if plan.road * size[0] < _SHORTEST_ROAD * width or len(plan.places) * 45 > size[0] * size[1]:
        return None
    return _drawn(plan, size, plan.places, float("inf"))


def _only_the_way(size: Pixel, way: Sequence[str]) -> _Map:
    step = (size[0] - 1 - 2 * _MARGIN) / max(1, len(way) - 1)
    at = {square: (_MARGIN + round(n * step), size[1] // 2) for n, square in enumerate(way)}
    return _Map(Bitmap(*size), at)


@lru_cache(maxsize=16)
def way_to(edition: Edition, start: str, end: str, distance: int) -> tuple[str, ...]:
    return (start, *walk(edition, start, end, distance))


def map_of(
    view: View, size: Pixel, seat: int, way: Sequence[str], offered: Sequence[str] = ()
) -> Bitmap:
    """Return the map with every pawn, and with a `way`, which may be only the square of `seat`."""
    edition, plan = view.edition, _plan(view.edition)
    if not plan.places:
        land, at = _only_the_way(size, way)
    else:
        land, at = _whole(edition, size) or _drawn(plan, size, way, _ROOMY_ROAD / (plan.road or 1))
    picture = land.copy()
    for one, other in pairwise(way):
        if other in edition.board.neighbours[one]:  # A card's leap takes no road.
            for across, down in ((0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)):
                (x, y), (to_x, to_y) = at[one], at[other]
                picture.line(x + across, y + down, to_x + across, to_y + down)
    for square in way[: None if offered else -1] if not plan.places else way[:1]:
        _centred(picture, art("offered"), at[square])
    won = {ally.territory for ally in view.players[seat].allies}
    marks = {it: art("won") if it in won else pieces.ring(7) for it in edition.territories}
    marks = {PASS: art("pass"), **marks} | {it: art("offered") for it in offered if it not in marks}
    for square in filter(at.__contains__, marks):
        _centred(picture, marks[square], at[square])
    if offered and way[1:]:
        _centred(picture, pieces.ring(13, 2), at[way[-1]], clears=False)
    _draw_pawns(picture, at, view, seat)
    return picture


def _draw_pawns(picture: Bitmap, at: dict[str, Pixel], view: View, seat: int) -> None:
    """Draw the pawn of `seat` large and on top. One that would lie under another steps aside."""
    taken = [at[view.players[seat].square]]
    for other, player in enumerate(view.players):
        if other == seat or player.square not in at:
            continue
        x, y = at[player.square]
        steps = ((0, 0), (4, 0), (-4, 0), (9, 0), (-9, 0), (0, 9), (0, -9))
        places = [(x + across, y + down) for across, down in steps]
        free = (
            (x, y)
            for x, y in places
            if all(max(abs(x - it[0]), abs(y - it[1])) > 8 for it in taken)
            and 2 < x < picture.width - 3
            and 2 < y < picture.height - 3
        )
        taken.append(next(free, places[0]))
        _centred(picture, pieces.small_sign(other), taken[-1])
    _centred(picture, pieces.sign(seat), taken[0])


def what_waits(view: View, square: str) -> Bitmap:
    """Return the picture of a square: its dog, its number, its star, or the Pass."""
    edition, mark = view.edition, view.edition.squares.get(square)
    if square == PASS:
        return art("mountain")
    if square in edition.territories:
        left = view.tokens[square]
        return art(
            (look_of(edition, left[0]) if left else look_of_territory(edition, square)).drawing
        )
    if mark == STAR:
        return art("star_large")
    return pieces.numbered(mark) if isinstance(mark, int) else pieces.ring(33, 2)
