"""The whole device on a virtual clock, worked through the button's pin."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from companion.rules.events import JsonObject
from firmware.loop.device import Device
from firmware.loop.gestures import SETTLE
from firmware.mock.panel import Panel
from firmware.mock.wire import Wire
from firmware.parts import Parts
from firmware.screens.screen import Screen
from firmware.screens.surroundings import Hardware
from firmware.start.startup import Flags, Startup
from firmware.wiring import Config

TAP = 0.08  # seconds for which a tap keeps the button down
_BITS = 9  # to a byte on the bus, with its acknowledgement


class Rig:
    wire: Wire
    panel: Panel
    device: Device

    def __init__(self, bus_hertz: int | None) -> None:
        """Make the mock parts. With `bus_hertz`, sending bytes takes time, as on a real bus."""
        self.now = 0.0
        self.events: list[JsonObject] = []
        self.tones: list[int] = []
        self.power_offs = 0
        self.watchers: list[Callable[[], object]] = []  # called after each turn of the loop
        self._bus_hertz = bus_hertz
        self._release_at: float | None = None

    def connect(self, config: Config) -> Parts:
        self.wire = Wire(config, lambda: self.now, self._hear)
        self.panel = self.wire.panel
        if hertz := self._bus_hertz:
            self.panel.on_bytes = lambda count: self.pass_until(self.now + count * _BITS / hertz)
        return self.wire.parts

    def _hear(self, hertz: int) -> None:
        if hertz:
            self.tones.append(hertz)

    def power_off(self) -> None:
        self.power_offs += 1

    def pass_until(self, until: float) -> None:
        """Move the clock on. The finger and the buzzer keep time even if the device is busy."""
        while True:
            note_at = max(self.wire.parts.buzzer.update(), self.now + 1e-6)
            self.now = max(self.now, min(until, note_at, self._release_at or until))
            if self._release_at is not None and self._release_at <= self.now:
                self._release_at = None
                self.wire.push(False)
            if self.now >= until:
                return

    @property
    def screen(self) -> Screen:
        return self.device.screen

    @property
    def text(self) -> list[str]:
        return self.device.canvas.said

    def wait(self, seconds: float) -> None:
        end = self.now + seconds
        while True:
            deadline = self.device.step()
            for watcher in self.watchers:
                watcher()
            if self.now >= end:
                return
            self.pass_until(min(max(deadline, self.now + 1e-6), end, self._release_at or end))

    def settle(self) -> None:
        """Run on until the device takes input again, and a passage is at its last picture."""
        self.wait(0)
        gestures = self.device.gestures
        while (
            gestures.settling
            or not self.device.ready
            or self._is_amid_a_passage
            or not (self.screen.tap or self.device.parts.oled.fault or gestures.down_since)
        ):
            least = 0.1 if self.screen.timer and not gestures.settling else SETTLE / 3
            self.wait(max(least, self.device.ready_at - self.now) + 1e-6)

    @property
    def _is_amid_a_passage(self) -> bool:
        timer, device = self.screen.timer, self.device
        is_stopped = device.parts.oled.fault or device.gestures.down_since
        return bool(timer and timer.purpose == "screenful" and not is_stopped)

    def press(self, seconds: float) -> None:
        if self._is_amid_a_passage:
            self.settle()
        self.wire.push(True)
        self._release_at = self.now + seconds
        self.wait(seconds)
        self.settle()

    def tap(self) -> None:
        self.press(TAP)

    def hold(self) -> None:
        self.press(self.device.gestures.hold + TAP)

    def choose(self, *path: str) -> None:
        """For each option in turn, tap until it is selected, and hold."""
        for option in path:
            at = self.screen.options.index(self.screen.selected)
            for _ in range((self.screen.options.index(option) - at) % len(self.screen.options)):
                self.tap()
            self.hold()


@contextmanager
def switched_on(flags: Flags, bus_hertz: int | None = None) -> Iterator[Rig]:
    """Yield a mock device whose clock has not run, so that a test can still unplug a part."""
    rig = Rig(bus_hertz)
    startup = Startup(flags, rig.connect)
    with startup.device(Hardware(rig.power_off), listener=rig.events.append) as rig.device:
        yield rig
