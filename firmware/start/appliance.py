"""The device on real parts. The `run` command and the SD image's launcher both come here."""

import logging
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager

from companion.errors import AkakabutoError
from companion.words import _
from firmware.drawing.frame import Frame, draw
from firmware.drivers import boot_news, service
from firmware.drivers.oled import I2cOled
from firmware.drivers.parts import PinParts
from firmware.drivers.pins import pin_factory
from firmware.drivers.supply import Supply
from firmware.loop.device import Device
from firmware.loop.idling import BLANK
from firmware.parts import OledSettings
from firmware.screens.boot_news import boot_notices
from firmware.screens.notices import CRASHED, GOODBYE
from firmware.screens.scenes import Notice
from firmware.screens.surroundings import Hardware
from firmware.start import garbage
from firmware.start.startup import Flags, Startup
from firmware.wiring import Config, PinsError


class Appliance:
    _parts: PinParts

    def __init__(self, flags: Flags) -> None:
        self._startup = Startup(flags, self._connect)
        self._stopping = False
        self._going_off = False

    def run(self) -> None:
        """Play until a signal comes."""
        logging.basicConfig(format="%(message)s")
        logging.getLogger("firmware").setLevel(logging.INFO)
        start_afresh = service.start_afresh if boot_news.NEWS.exists() else None
        supply = Supply(time.monotonic)
        hardware = Hardware(self._power_off, start_afresh=start_afresh, last_sag=supply.last_sag)
        notices = list(boot_notices(boot_news.news()))
        with self._showing_failure(), self._startup.device(hardware, notices) as device:
            for number in (signal.SIGTERM, signal.SIGINT):
                signal.signal(number, self._stop)
            supply.watch(self._parts.button.interrupt)
            garbage.for_play()
            self._loop(device)
            # A dark screen says that it is safe to unplug.
            self._parts.oled.close(lit=self._going_off)
        if self._going_off:
            self._leave_lit(GOODBYE)

    def _connect(self, config: Config) -> PinParts:
        self._parts = PinParts(config, pin_factory(config), time.monotonic)
        self._parts.buzzer.keep_time()
        return self._parts

    def _loop(self, device: Device) -> None:
        """Sleep until an edge or a deadline. A stalled loop starves the watchdog, as it should."""
        deadline = device.step()
        feed_at = 0.0
        service.notify("READY=1")
        while not self._stopping:
            if time.monotonic() >= feed_at:
                service.notify("WATCHDOG=1")
                feed_at = time.monotonic() + service.watchdog_period()
            self._parts.button.wait(min(deadline, feed_at) - time.monotonic())
            deadline = device.step()
        service.notify("STOPPING=1")

    def _stop(self, *_signal: object) -> None:
        self._stopping = True
        self._parts.button.interrupt()

    def _power_off(self) -> None:
        self._going_off = service.power_off(self._parts.config.bus, self._parts.oled.address)

    @contextmanager
    def _showing_failure(self) -> Iterator[None]:
        """Leave the cause of a failure on the screen.

        Any other `AkakabutoError` is a refusal, of a flag or of a second instance. Whoever typed
        the command reads it, and the screen may belong to a game that is running.
        """
        try:
            yield
        except PinsError as error:
            self._show_fault(Notice(_("Fault in the pins"), (error.on_screen,)))
            raise
        except AkakabutoError:
            raise
        except Exception:
            self._show_fault(CRASHED)
            raise

    def _show_fault(self, notice: Notice) -> None:
        """Show a fault until it has come back at every start for as long as a game stays lit."""
        self._leave_lit(notice, is_lit=service.failing_for(time.monotonic(), BLANK / 2) < BLANK)

    def _leave_lit(self, page: Notice, *, is_lit: bool = True) -> None:
        """Show a page that stays after the process has ended."""
        startup = self._startup
        oled = I2cOled(startup.config, time.monotonic)
        canvas = draw(Frame(page, None, None, startup.language))
        settings = OledSettings.of(startup.settings)
        oled.show(canvas.pixels.columns(), settings if is_lit else settings._replace(contrast=None))
        oled.close(lit=True)
