"""The whole device on a virtual clock, worked through the button's pin."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from companion.rules.events import Plain
from firmware.device import Device
from firmware.drivers.button import HOLD, SETTLE
from firmware.mock.wire import Wire
from firmware.screens.screen import Hardware, Screen
from firmware.startup import Flags, Started, start

TAP = 0.08  # seconds for which a tap keeps the button down
_BITS = 9  # to a byte on the bus, with its acknowledgement


class Rig:
    def __init__(self, started: Started, events: list[Plain], bus_hertz: int | None) -> None:
        """With `bus_hertz`, sending bytes takes time, as on a real bus."""
        self.now = 0.0
        self.events = events
        self.tones: list[int] = []
        self.power_offs = 0
        self.watchers: list[Callable[[], object]] = []  # called after each turn of the loop
        self._release_at: float | None = None
        self.wire = Wire(started.config, lambda: self.now, self._hear)
        self.panel = self.wire.panel
        if bus_hertz:
            self.panel.on_bytes = lambda count: self._pass(self.now + count * _BITS / bus_hertz)
        self.device = Device(
            started.box, self.wire.parts, Hardware(self._power_off), started.notices
        )

    def _hear(self, hertz: int) -> None:
        self.tones += filter(None, [hertz])

    def _power_off(self) -> None:
        self.power_offs += 1

    def _pass(self, until: float) -> None:
        """A finger lets go on time, whatever the device is busy with."""
        if self._release_at is not None and self._release_at <= until:
            self.now, self._release_at = self._release_at, None
            self.wire.push(False)
        self.now = max(self.now, until)

    @property
    def screen(self) -> Screen:
        return self.device.screen

    @property
    def text(self) -> list[str]:
        return self.device.canvas.said

    def wait(self, seconds: float) -> None:
        end = self.now + seconds
        with self.panel.on_the_bus():
            while True:
                deadline = self.device.step()
                for watcher in self.watchers:
                    watcher()
                if self.now >= end:
                    return
                self._pass(min(max(deadline, self.now + 1e-6), end, self._release_at or end))

    def settle(self) -> None:
        """Run on until the device takes input again."""
        self.wait(0)
        parts = self.wire.parts
        while (
            parts.button.settling
            or not self.device.ready
            or not (self.screen.tap or parts.oled.fault or parts.button.down_since)
        ):
            self.wait(max(SETTLE / 3, self.device.ready_at - self.now) + 1e-6)

    def press(self, seconds: float) -> None:
        self.wire.push(True)
        self._release_at = self.now + seconds
        self.wait(seconds)
        self.settle()

    def tap(self) -> None:
        self.press(TAP)

    def hold(self) -> None:
        self.press(HOLD + TAP)

    def choose(self, *path: str) -> None:
        """For each option in turn, tap until it is selected, and hold."""
        for option in path:
            at = self.screen.options.index(self.screen.selected)
            for _ in range((self.screen.options.index(option) - at) % len(self.screen.options)):
                self.tap()
            self.hold()


@contextmanager
def switched_on(flags: Flags, bus_hertz: int | None = None) -> Iterator[Rig]:
    """The clock has not run yet, so a test can still unplug the screen or lean on the button."""
    events: list[Plain] = []
    with start(flags, events.append) as started:
        rig = Rig(started, events, bus_hertz)
        with closing(rig.wire.parts):
            yield rig
