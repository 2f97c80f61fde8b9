"""Long searches, cut into slices by counting work, since the rules have no clock.

A search calls `spend` only just after it has cached something. So trying it again always gets
further, and ends with the answer that it would have given in one go.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf

SLICE = 20_000  # units that the device may spend between two looks at the button
_units_left = inf


class OutOfEffortError(Exception):
    """The slice has been spent. Nothing has changed, so the same call can be made again."""


def spend(units: int) -> None:
    """Count work that has been done. A unit is about a microsecond on a laptop."""
    global _units_left
    _units_left -= units
    if _units_left < 0:
        raise OutOfEffortError


@contextmanager
def limited(units: float) -> Iterator[None]:
    """Raise `OutOfEffortError` from inside the block once it has spent so many units."""
    global _units_left
    outer_limit = _units_left
    _units_left = units
    try:
        yield
    finally:
        _units_left = outer_limit


@contextmanager
def rolled_back_by(restore: Callable[[], object]) -> Iterator[None]:
    """If the block runs out of effort, call `restore` to take back what it had changed."""
    try:
        yield
    except OutOfEffortError:
        restore()
        raise
