"""Raw edges in, gestures out. gpiozero's own debouncing can swallow a press, so this does it."""

from collections.abc import Iterator
from math import inf
from typing import Literal

from firmware.parts import Button, Edge
from firmware.settings import HOLD_LENGTHS

SETTLE = 0.03  # seconds for which a level must stand
HOLD = HOLD_LENGTHS["normal"]
STUCK = 30.0

ButtonEvent = Literal["press", "tap", "hold"]


class GestureReader:
    """Turns the button's edges into taps and holds.

    It goes by their time stamps, so a stall neither loses a tap nor makes a hold of it.
    """

    def __init__(self, button: Button, now: float) -> None:
        self.hold = HOLD  # seconds after which a press is a hold
        self._button = button
        self._edges: list[Edge] = []  # not yet settled
        self.down_since = now if button.is_down else None
        self._is_reported = True  # A button that is down at start-up is no press.

    @property
    def settling(self) -> bool:
        return bool(self._edges) or self._button.has_edges

    def stuck(self, now: float) -> bool:
        return self.down_since is not None and now >= self.down_since + STUCK

    def deadline(self, now: float) -> float:
        if self.settling:
            return now if self._button.has_edges else self._edges[-1].at + SETTLE
        if self.down_since is None:
            return inf
        if self.stuck(now):
            return now + 1  # The level is read again, in case the release raised no edge.
        return self.down_since + (STUCK if self._is_reported else self.hold)

    def read(self, now: float) -> Iterator[tuple[ButtonEvent, float]]:
        """Yield each press, tap and hold up to `now`, with its time. A busy loop loses none."""
        is_down = self._button.is_down
        self._edges += self._button.take_edges()
        while self._edges:
            at, down = self._edges[0]
            until = self._edges[1].at if len(self._edges) > 1 else now
            if until < at + SETTLE and len(self._edges) == 1:
                return
            del self._edges[0]
            if until >= at + SETTLE:
                yield from self._settled(at, down)
        if is_down != (self.down_since is not None) and not self._button.has_edges:
            self._edges.append(Edge(now, is_down))  # an edge was missed
        else:
            yield from self._held(now)

    def _held(self, now: float) -> Iterator[tuple[ButtonEvent, float]]:
        held_at = inf if self.down_since is None else self.down_since + self.hold
        if not self._is_reported and now >= held_at:
            self._is_reported = True
            yield "hold", held_at

    def _settled(self, at: float, down: bool) -> Iterator[tuple[ButtonEvent, float]]:
        if down and self.down_since is None:
            self.down_since = at
            self._is_reported = False
            yield "press", at
        elif not down and self.down_since is not None:
            yield from self._held(at)
            self.down_since = None
            if not self._is_reported:
                yield "tap", at
