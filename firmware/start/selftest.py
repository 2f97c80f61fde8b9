"""Checking a newly built box, part by part."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from math import inf
from pathlib import Path
from typing import NamedTuple

from companion.errors import AkakabutoError
from firmware import tunes
from firmware.drawing.frame import Frame, draw
from firmware.drivers.parts import PinParts
from firmware.drivers.pins import pin_factory
from firmware.drivers.supply import LOW_POWER_ADVICE, Supply
from firmware.loop.gestures import SETTLE, GestureReader
from firmware.parts import OledSettings
from firmware.screens.scenes import Pattern
from firmware.wiring import HEADER_PINS, Config, wiring

OK = "ok"
FAIL = "FAIL"
CHECK = "check"
PATIENCE = 15.0  # seconds to wait for a press


class Finding(NamedTuple):
    verdict: str  # CHECK is for what only a person can judge
    part: str
    detail: str


def check_box(config: Config) -> Iterator[Finding]:
    yield from check_access(config.bus)
    try:
        parts = PinParts(config, pin_factory(config), time.monotonic)
    except AkakabutoError as error:
        yield Finding(FAIL, "pin driver", str(error))
        return
    supply = Supply(time.monotonic)
    supply.watch(parts.button.interrupt)
    with closing(parts):
        yield Finding(OK, "pin driver", "it has the pins")
        yield from check_parts(parts, parts.button.wait)
    if supply.last_sag() > -inf:
        yield Finding(FAIL, "power", LOW_POWER_ADVICE)


def check_access(bus: int, root: Path = Path("/")) -> Iterator[Finding]:
    chips = sorted(root.glob("dev/gpiochip*"))
    if any(os.access(chip, os.R_OK | os.W_OK) for chip in chips):
        yield Finding(OK, "permissions", "the pins can be opened")
    else:
        yield Finding(FAIL, "permissions", "no /dev/gpiochip can be opened. Join the group gpio.")
    if not (root / f"dev/i2c-{bus}").exists():
        yield Finding(
            FAIL, "bus", f"no /dev/i2c-{bus}. Set dtparam=i2c_arm=on in config.txt; reboot."
        )
        return
    clock = root / f"sys/bus/i2c/devices/i2c-{bus}/of_node/clock-frequency"
    hertz = int.from_bytes(clock.read_bytes()) if clock.exists() else 0
    if 0 < hertz < 400_000:
        advice = "Set dtparam=i2c_arm_baudrate=400000 in config.txt for smooth animation."
        yield Finding(CHECK, "bus", f"it runs at {hertz // 1000} kHz. {advice}")
    else:
        yield Finding(OK, "bus", f"/dev/i2c-{bus} is there")


def check_parts(parts: PinParts, wait: Callable[[float], object]) -> Iterator[Finding]:
    config = parts.config
    clock = parts.clock
    oled = parts.oled
    gestures = GestureReader(parts.button, clock())
    pattern = Pattern(("Two whole frames?", "Press the button"))
    if oled.show(draw(Frame(pattern, None, None, "en")).pixels.columns(), OledSettings()):
        yield Finding(OK, "screen", f"it answers at 0x{oled.address:02X}")
        yield Finding(
            CHECK,
            "picture",
            "expect two whole frames. Noise or a missing edge: change display.controller "
            f"from {oled.controller}. Upside down: change display.rotation.",
        )
    else:
        yield Finding(FAIL, "screen", oled.fault)

    parts.buzzer.play(tunes.SHOOTING_STAR)
    while (due := parts.buzzer.update()) < inf:
        wait(due - clock())
    if parts.buzzer.fault:
        yield Finding(FAIL, "buzzer", parts.buzzer.advice)
    else:
        yield Finding(
            CHECK,
            "buzzer",
            f"expect six rising notes. Silence: check header pin {HEADER_PINS[config.buzzer]} "
            "and ground (14). One flat tone: it is an active buzzer, and must be a passive one.",
        )

    yield Finding(CHECK, "button", f"press it and let go, within {PATIENCE:.0f} seconds")
    give_up = clock() + PATIENCE
    pressed = False
    while clock() < give_up and not (pressed and gestures.down_since is None):
        wait(SETTLE)
        for gesture, _at in gestures.read(clock()):
            if gesture == "press":
                pressed = True
    if gestures.down_since is not None:
        advice = "Use the switch's normally open (NO) contact, and look for a short to ground."
        yield Finding(FAIL, "button", f"{wiring(config.button)}, stays low. {advice}")
    elif pressed:
        yield Finding(OK, "button", "pressed and released")
    else:
        yield Finding(FAIL, "button", f"no press. Check {wiring(config.button)}, and ground (9).")
