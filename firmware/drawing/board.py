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

_MARGIN = 4  # pixels, which is room for a ring around an outermost square
_SHORTEST_ROAD, _ROOMY_ROAD = 5, 10  # pixels, for the board's median road
_MOST_STRETCH = 1.6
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


def _centred(picture: Bitmap, mark: Bitmap, at: Pixel, *, clears: bool = False) -> None:
    x, y = at[0] - mark.width // 2, at[1] - mark.height // 2
    if clears:
        picture.fill(Rect(x, y, mark.width, mark.height), OFF)
    picture.stamp_with_halo(mark, x, y)


def _drawn(edition: Edition, plan: _Plan, size: Pixel, within: Iterable[str], most: float) -> _Map:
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
            (x, y), (to_x, to_y) = at[one], at[other]
            dots = min(size[0], max(abs(to_x - x), abs(to_y - y)) // 2) or 1
            for dot in range(dots):
                land.point(x + round((to_x - x) * dot / dots), y + round((to_y - y) * dot / dots))
    for square in seen:
        _mark_square(land, edition, square, at[square])
    return _Map(land, at)


def _mark_square(land: Bitmap, edition: Edition, square: str, at: Pixel) -> None:
    if square == PASS:
        _centred(land, art("pass"), at)
    elif square in edition.territories:
        _centred(land, pieces.ring(7), at, clears=True)
    else:
        land.fill(Rect(*at, 2, 2))


@lru_cache(maxsize=4)
def _whole(edition: Edition, size: Pixel) -> _Map | None:
    """Return the map of the whole board, unless that would be too crowded to read."""
    plan = _plan(edition)
    width = max(it.real for it in plan.places.values()) - min(
        it.real for it in plan.places.values()
    )
    if plan.road * size[0] < _SHORTEST_ROAD * width or len(plan.places) * 45 > size[0] * size[1]:
        return None
    return _drawn(edition, plan, size, plan.places, float("inf"))


def _only_the_way(size: Pixel, way: Sequence[str]) -> _Map:
    step = (size[0] - 1 - 2 * _MARGIN) / max(1, len(way) - 1)
    at = {square: (_MARGIN + round(n * step), size[1] // 2) for n, square in enumerate(way)}
    return _Map(Bitmap(*size), at)


@lru_cache(maxsize=16)
def way_to(edition: Edition, start: str, end: str, distance: int) -> tuple[str, ...]:
    return (start, *walk(edition, start, end, distance))


def map_of(
    edition: Edition, size: Pixel, seat: int, way: Sequence[str], offered: Iterable[str] = ()
) -> Bitmap:
    """Return the map with a pawn's `way`, which may be only the square that it is on.

    With squares `offered` the pawn has yet to move, and else it stands at the way's end.
    """
    plan, offered = _plan(edition), list(offered)
    if not plan.places:
        land, at = _only_the_way(size, way)
    else:
        around = _ROOMY_ROAD / (plan.road or 1)
        land, at = _whole(edition, size) or _drawn(edition, plan, size, way, around)
    picture = land.copy()
    for one, other in pairwise(way):
        (x, y), (to_x, to_y) = at[one], at[other]
        for across, down in ((0, 0), (0, 1), (1, 0)):
            picture.line(x + across, y + down, to_x + across, to_y + down)
    if not plan.places:
        for square in way[1:-1]:
            _centred(picture, art("disc") if len(way) < 9 else art("dot"), at[square])
    for square in (square for square in offered if square in at):
        _centred(picture, art("offered"), at[square])
    if way[1:]:
        _centred(picture, pieces.ring(13, 2 if offered else 1), at[way[-1]], clears=not offered)
    if not offered:
        _centred(picture, art("dot"), at[way[0]])
    _centred(picture, pieces.small_sign(seat), at[way[0 if offered else -1]], clears=True)
    return picture


def what_waits(view: View, square: str, large: bool = True) -> Bitmap:
    """Return the picture of a square: its dog, its number, its star, or the Pass."""
    edition, mark = view.edition, view.edition.squares.get(square)
    if square == PASS:
        return pieces.icon("mountain", large)
    if square in edition.territories:
        left = view.tokens[square]
        look = look_of(edition, left[0]) if left else look_of_territory(edition, square)
        return art(look.drawing if large else f"{look.drawing}_small")
    if mark == STAR:
        return art("star_large" if large else "hit")
    size = 33 if large else pieces.ROW
    return pieces.numbered(mark, size) if isinstance(mark, int) else pieces.ring(size, 1 + large)
