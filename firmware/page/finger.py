"""Working the mock button for the page, so that no stall turns a tap into a hold.

Everything goes through the pin, so a click can do nothing that a finger could not.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf

from companion.rules.pieces import Cell
from firmware.drivers.button import HOLD, SETTLE
from firmware.drivers.parts import Parts
from firmware.loop.device import Device
from firmware.mock.wire import Wire
from firmware.screens.scenes import Bear
from firmware.screens.screen import Hardware
from firmware.start.startup import Flags, Startup
from firmware.wiring import Config

_SHORTEST = 1.5 * SETTLE  # Anything quicker would pass for bounce.
_STALL = 0.1  # seconds; while the button is down, a longer wait counts as only this long
_NEARLY_A_HOLD = HOLD - 0.1


class Finger:
    """The device on its own clock. That keeps real time, but can be skipped on or held back."""

    wire: Wire
    device: Device

    def __init__(self, on_tone: Callable[[int], object]) -> None:
        self._on_tone = on_tone
        self._now = self._real = time.monotonic()
        self._is_down = False
        self._moved_at = -inf
        self._stop_at = inf

    @contextmanager
    def switched_on(self, flags: Flags) -> Iterator[Device]:
        with Startup(flags, self._connect).device(Hardware()) as self.device:
            yield self.device

    def _connect(self, config: Config) -> Parts:
        self.wire = Wire(config, lambda: self._now, self._on_tone)
        return self.wire.parts

    def keep_up(self) -> float:
        """Bring the device up to the present, and return for how long it may sleep."""
        real = time.monotonic()
        passed = real - self._real
        self._real = real
        if self._is_down:
            passed = min(passed, _STALL, max(0, self._stop_at - self._now))
        self._now += passed
        sleep = self._step() - self._now
        return min(sleep, _STALL / 2 if self._is_down else 3600)

    def _step(self) -> float:
        with self.wire.panel.on_the_bus():
            return self.device.step()

    def _skip_to(self, end: float) -> None:
        while self._now < end:
            self._now = min(max(self._step(), self._now + 1e-6), end)
        self._step()

    def _move(self, *, down: bool, after: float = 0) -> None:
        """Move the pin, but no sooner than `after` seconds since it last moved."""
        if down != self._is_down:
            self._skip_to(self._moved_at + max(after, _SHORTEST))
            self._is_down = down
            self._moved_at = self._now
            self._stop_at = inf
            self.wire.push(down)

    def push(self, *, may_hold: bool = True) -> None:
        """Without `may_hold` the clock stops just short of a hold, until pushed again with it."""
        self.keep_up()
        self._move(down=True)
        self._stop_at = inf if may_hold else self._moved_at + _NEARLY_A_HOLD

    def let_go(self, held_for: float = 0) -> None:
        """`held_for` is how long the page saw it held, which a stall here may have hidden."""
        self.keep_up()
        self._move(down=False, after=min(held_for, HOLD + _SHORTEST))

    def _press(self, seconds: float) -> None:
        self._move(down=True)
        self._move(down=False, after=seconds)
        self._skip_to(self._now + _SHORTEST)

    def tap(self) -> None:
        self._press(0)

    def hold(self) -> None:
        self._press(HOLD + _SHORTEST)

    def select(self, index: int) -> bool:
        """Tap to one of the menu's options.

        Return False if there is none such, or the menu closed.
        """
        options = self.device.screen.options
        if index >= len(options):
            return False
        for _ in options:
            if self.device.screen.options != options:
                break
            if self.device.screen.selected == options[index]:
                return True
            self.tap()
        return False

    def choose(self, index: int) -> None:
        if self.select(index):
            self.hold()

    def aim(self, cell: Cell) -> None:
        """Wait for the cursor to reach the cell, and tap."""
        self._skip_to(self._moved_at + _SHORTEST)
        while cell in self.device.screen.aims:
            scene = self.device.screen.scene
            if isinstance(scene, Bear) and scene.cursor == cell:
                self.tap()
                return
            self._skip_to(self._now + _STALL)
