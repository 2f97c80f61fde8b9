"""Long searches, cut into slices by counting work, since the rules have no clock.

A search spends only just after it has remembered something, so trying it again always gets further,
and ends with the answer that it would have given in one go.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

_left = inf


class OutOfEffortError(Exception):
    """Nothing has changed. Ask again."""


def spend(units: int) -> None:
    """A unit is about a microsecond on a laptop."""
    global _left
    _left -= units
    if _left < 0:
        raise OutOfEffortError


@contextmanager
def limited(units: float) -> Iterator[None]:
    global _left
    outer, _left = _left, units
    try:
        yield
    finally:
        _left = outer
