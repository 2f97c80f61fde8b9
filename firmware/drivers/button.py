"""Raw edges in, gestures out. gpiozero's own debouncing can swallow a press, so this does it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from math import inf
from queue import Empty, SimpleQueue
from typing import Any, Literal, NamedTuple

from gpiozero import InputDevice

SETTLE = 0.03  # seconds for which a level must stand
HOLD = 0.7
STUCK = 30.0

Clock = Callable[[], float]
ButtonEvent = Literal["press", "tap", "hold"]


class _Edge(NamedTuple):
    at: float
    down: bool


class Button:
    """A switch from a GPIO pin to ground, on the internal pull-up."""

    def __init__(self, pin: int, factory: Any, clock: Clock) -> None:
        self._clock = clock
        self._queue: SimpleQueue[_Edge | None] = SimpleQueue()
        self._edges: list[_Edge] = []  # taken from the queue, and not yet settled
        # gpiozero's Button adds a thread that polls for holds, and drops the edges' time stamps.
        self._input = InputDevice(pin, pull_up=True, pin_factory=factory)
        self._input.pin.when_changed = self._edge
        self.down_since = clock() if self._input.is_active else None
        self._is_reported = True  # A button that is down at start-up is no press.

    def _edge(self, ticks: float, high: bool) -> None:
        factory = self._input.pin_factory
        now = self._clock()
        age = factory.ticks_diff(factory.ticks(), ticks)
        self._queue.put(_Edge(at=now - max(age, 0), down=not high))

    def wait(self, seconds: float) -> None:
        """Sleep until an edge, `interrupt`, or the time is up."""
        with suppress(Empty):
            if edge := self._queue.get(timeout=min(max(seconds, 0), 3600)):
                self._edges.append(edge)

    def interrupt(self) -> None:
        """Make `wait` return. This is safe in a signal handler."""
        self._queue.put(None)

    @property
    def settling(self) -> bool:
        return bool(self._edges) or not self._queue.empty()

    def stuck(self, now: float) -> bool:
        return self.down_since is not None and now >= self.down_since + STUCK

    def deadline(self, now: float) -> float:
        if self.settling:
            return self._edges[-1].at + SETTLE if self._queue.empty() else now
        if self.down_since is None:
            return inf
        if self.stuck(now):
            return now + 1  # The level is read again, in case the release raised no edge.
        return self.down_since + (STUCK if self._is_reported else HOLD)

    def gestures(self, now: float) -> Iterator[tuple[ButtonEvent, float]]:
        """Yield each press, tap and hold up to `now`, with its time. A busy loop loses none."""
        is_down = self._input.is_active
        while not self._queue.empty():
            if edge := self._queue.get():
                self._edges.append(edge)
        while self._edges:
            at, down = self._edges[0]
            until = self._edges[1].at if len(self._edges) > 1 else now
            if until < at + SETTLE and len(self._edges) == 1:
                return
            del self._edges[0]
            if until >= at + SETTLE:
                yield from self._settled(at, down)
        if is_down != (self.down_since is not None) and self._queue.empty():
            self._edges.append(_Edge(now, is_down))  # an edge was missed
        else:
            yield from self._held(now)

    def _held(self, now: float) -> Iterator[tuple[ButtonEvent, float]]:
        if self.down_since is not None and not self._is_reported and now >= self.down_since + HOLD:
            self._is_reported = True
            yield "hold", self.down_since + HOLD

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

    def close(self) -> None:
        self._input.pin.when_changed = None
        self._input.close()
