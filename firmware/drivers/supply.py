"""The kernel's report that the power supply has sagged. Not every board or kernel makes one."""

import logging
import os
import select
from collections.abc import Callable
from math import inf
from pathlib import Path
from threading import Thread

from firmware.parts import Clock

log = logging.getLogger(__name__)
_SENSORS = Path("/sys/class/hwmon")
LOW_POWER_ADVICE = "The supply sags. Use a stronger one, or a shorter and thicker cable."


class Supply:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._sagged_at = -inf
        self._alarm: int | None = None
        for name in _SENSORS.glob("*/name"):
            if name.read_text().strip() == "rpi_volt":
                self._alarm = os.open(name.with_name("in0_lcrit_alarm"), os.O_RDONLY)

    def last_sag(self) -> float:
        """Return when the kernel was last seen to report a sag, or minus infinity."""
        if self._alarm is not None and os.pread(self._alarm, 1, 0) == b"1":
            if self._sagged_at == -inf:
                log.error("%s", LOW_POWER_ADVICE)
            self._sagged_at = self._clock()
        return self._sagged_at

    def watch(self, on_change: Callable[[], object]) -> None:
        """Start a thread that sleeps in the kernel until the report changes."""
        if self._alarm is not None:
            Thread(target=self._watch, args=(self._alarm, on_change), daemon=True).start()

    def _watch(self, alarm: int, on_change: Callable[[], object]) -> None:
        while select.select([], [], [alarm]):
            self.last_sag()  # The kernel tells of one change until the file is read again.
            on_change()
