"""The device on real parts. The `run` command and the card's launcher both come here."""

import gc
import logging
import signal
import time

from firmware.drivers import card, service
from firmware.drivers.parts import Parts
from firmware.drivers.pins import pin_factory
from firmware.screens.card_news import card_news_pages
from firmware.screens.home import GOODBYE
from firmware.screens.screen import Hardware
from firmware.start.startup import Flags, Startup
from firmware.wiring import Config


def _connect(config: Config) -> Parts:
    return Parts(config, pin_factory(config), time.monotonic)


def run(flags: Flags) -> None:
    """Play until a signal comes."""
    logging.basicConfig(format="%(message)s")
    logging.getLogger("firmware").setLevel(logging.INFO)
    going_off = False

    def power_off() -> None:
        nonlocal going_off
        going_off = service.power_off(device.parts.config.bus, device.parts.oled.address)

    start_afresh = service.start_afresh if card.NEWS.exists() else None
    hardware = Hardware(power_off, start_afresh=start_afresh)
    startup = Startup(flags, _connect)
    notices = list(card_news_pages(card.news()))
    with startup.showing_failure(), startup.device(hardware, notices) as device:
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, device.stop)
        gc.freeze()  # All that start-up made is here to stay, so no collection need look at it.
        gc.set_threshold(700)  # Such small collections are too short to delay a press.
        gc.enable()
        device.run()
        device.parts.oled.close(lit=going_off)  # A dark screen says that it is safe to unplug.
    if going_off:
        startup.leave_lit(GOODBYE)
