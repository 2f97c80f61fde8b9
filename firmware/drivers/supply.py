"""The kernel's report that the power supply has sagged. Not every board or kernel makes one."""

import logging
import os
import select
from collections.abc import Callable
from contextlib import suppress
from math import inf
from pathlib import Path
from threading import Thread

from firmware.parts import Clock

log = logging.getLogger(__name__)
_SENSORS = Path("/sys/class/hwmon")
LOW_POWER_ADVICE = "The supply sags. Use a stronger one, or a shorter and thicker cable."


class Supply:
    """The supply's alarm. It is optional, so one that cannot be opened or read counts as none."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._sagged_at = -inf
        self._alarm: int | None = None
        with suppress(OSError):
            for sensor in _SENSORS.iterdir():
                with suppress(OSError):
                    if (sensor / "name").read_bytes().strip() == b"rpi_volt":
                        self._alarm = os.open(sensor / "in0_lcrit_alarm", os.O_RDONLY)

    def last_sag(self) -> float:
        """Return when the kernel was last seen to report a sag, or minus infinity."""
        alarm = self._alarm
        try:
            is_low = alarm is not None and os.pread(alarm, 1, 0) == b"1"
        except OSError as error:
            log.warning("The supply's sensor cannot be read, so no sag is shown: %s", error)
            self._alarm, is_low = None, False
        if is_low:
            if self._sagged_at == -inf:
                log.error("%s", LOW_POWER_ADVICE)
            self._sagged_at = self._clock()
        return self._sagged_at

    def watch(self, on_change: Callable[[], object]) -> None:
        """Start a thread that sleeps in the kernel until the report changes."""
        if self._alarm is not None:
            Thread(target=self._watch, args=(self._alarm, on_change), daemon=True).start()

    def _watch(self, alarm: int, on_change: Callable[[], object]) -> None:
        while self._alarm is not None and select.select([], [], [alarm]):
            self.last_sag()  # The kernel tells of one change until the file is read again.
            on_change()
