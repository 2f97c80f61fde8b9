"""The road that a pawn takes in a move. The rules know only where it may end."""

from companion.rules.edition import Edition
from companion.rules.pieces import PASS

_MOST_TRIES = 2000  # squares; past this a pawn takes a short cut rather than keep anyone waiting


def walk(edition: Edition, start: str, end: str, distance: int) -> list[str]:
    """Return the squares of a move after its start. With no `distance` it is a leap to its end."""
    if not distance:
        return [end]
    stops = {PASS, *edition.territories} - {end}
    far = edition.board.steps_from(end, avoiding=stops)

    def onward(way: list[str]) -> list[str]:
        return [it for it in edition.board.neighbours[way[-1]] if it in far and it not in way]

    may_stop_early = not edition.exact_landing and (end == PASS or end in edition.territories)
    ways = [] if may_stop_early else [[start]]
    for _try in range(_MOST_TRIES):
        if not ways:
            break
        way = ways.pop()
        left = distance + 1 - len(way)
        if not left:
            return way[1:]
        ways += ([*way, it] for it in onward(way) if far[it] < left and (it != end or left == 1))
    way = [start]
    while way[-1] != end:
        way.append(min(onward(way), key=far.__getitem__))
    return way[1:]
