"""`run`: the device on real parts, from its first picture to its last words."""

import gc
import signal
import time
from contextlib import closing

from companion.errors import FileError
from companion.words import SOURCE_LANGUAGE, _
from firmware.config import Config
from firmware.device import Device
from firmware.drawing.frame import Frame, draw
from firmware.drivers import card, service
from firmware.drivers.oled import Look, Oled
from firmware.drivers.parts import Parts
from firmware.drivers.pins import PinsError, pin_factory
from firmware.screens.home import GOODBYE
from firmware.screens.scenes import Page
from firmware.screens.screen import Hardware
from firmware.startup import Flags, Started, start

_CRASHED = Page(_("The box stumbled"), (_("It starts again by itself."),))


def run(flags: Flags) -> None:
    started = None
    try:
        with start(flags) as started:
            if _play(started):
                _leave_lit(GOODBYE, started)
    except PinsError as error:
        _leave_lit(Page(_("Fault in the pins"), (error.on_screen,)), started)
        raise
    except FileError:  # one named by a flag, so someone is at the terminal
        raise
    except Exception:
        _leave_lit(_CRASHED, started)
        raise


def _play(started: Started) -> bool:
    """Until a signal. True if the power is going off."""
    box, config, notices = started
    going_off = False

    def power_off() -> None:
        nonlocal going_off
        going_off = service.power_off(config.bus, parts.oled.address)

    with closing(Parts(config, pin_factory(config), time.monotonic)) as parts:
        hardware = Hardware(
            power_off, start_afresh=service.start_afresh if card.NEWS.exists() else None
        )
        notices[:0] = card.news()
        device = Device(box, parts, hardware, notices)
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, device.stop)
        gc.freeze()
        gc.enable()
        device.run()
        parts.oled.close(lit=going_off)  # a dark screen says that it is safe to unplug
    return going_off


def _leave_lit(page: Page, started: Started | None) -> None:
    config, language, look = Config(), SOURCE_LANGUAGE, Look()
    if started:
        config, language, settings = started.config, started.box.language, started.box.settings
        look = Look(controller=settings["controller"], turned=settings["turned"])
    oled = Oled(config)
    oled.show(draw(Frame(page, None, None, language)).image, look)
    oled.close(lit=True)
