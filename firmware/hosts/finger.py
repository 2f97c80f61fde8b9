"""Working the box's button for the page, so that no stall turns a tap into a hold.

The page has a clock of its own, which holds back during a stall, and skips on past the wait for a
real button's bounce.
"""

from collections.abc import Callable
from math import inf
from time import monotonic

from firmware.loop.device import Device
from firmware.loop.gestures import SETTLE

_SHORTEST = 1.5 * SETTLE  # Anything quicker would pass for bounce.
_STALL = 0.1  # seconds; while the button is down, a longer wait counts as only this long
_MARGIN = 0.1  # seconds short of a hold, at which a press that must be a tap stops the clock


class PageClock:
    """The device's clock on a page.

    It keeps real time, but can skip on, or be held back in a stall.
    """

    def __init__(self) -> None:
        self.now = monotonic()

    def __call__(self) -> float:
        return self.now


class Finger:
    def __init__(self, device: Device, clock: PageClock, push: Callable[[bool], object]) -> None:
        self.device = device
        self._clock = clock
        self._push = push
        self._real = monotonic()
        self._is_down = False
        self._moved_at = -inf
        self._stop_at = inf

    def keep_up(self) -> float:
        """Bring the device up to the present, and return for how long it may sleep."""
        real = monotonic()
        passed = real - self._real
        self._real = real
        if self._is_down:
            passed = min(passed, _STALL, max(0, self._stop_at - self._clock.now))
        self._clock.now += passed
        sleep = self.device.step() - self._clock.now
        return min(sleep, _STALL / 2) if self._is_down else sleep

    def _skip_to(self, end: float) -> None:
        while self._clock.now < end:
            self._clock.now = min(max(self.device.step(), self._clock.now + 1e-6), end)
        self.device.step()

    def _move(self, *, down: bool, after: float = 0) -> None:
        """Move the button, but no sooner than `after` seconds since it last moved."""
        if down != self._is_down:
            self._skip_to(self._moved_at + max(after, _SHORTEST))
            self._is_down = down
            self._moved_at = self._clock.now
            self._stop_at = inf
            self._push(down)

    def push(self, *, may_hold: bool = True) -> None:
        """Press the button. Without `may_hold` the clock stops just short of a hold."""
        self.keep_up()
        self._move(down=True)
        self._stop_at = inf if may_hold else self._moved_at + self.device.gestures.hold - _MARGIN

    def let_go(self, held_for: float = 0) -> None:
        """Let go of the button. `held_for` is how long the page saw it held."""
        self.keep_up()
        self._move(down=False, after=min(held_for, self.device.gestures.hold + _SHORTEST))
        if not self._is_down:  # A page's button does not bounce, so the answer need not wait.
            self._skip_to(self._moved_at + _SHORTEST)
