"""Choosing the pin driver. gpiozero would fall back to a worse one, and only warn."""

import os
from contextlib import chdir
from pathlib import Path
from typing import Any

from companion.errors import AkakabutoError
from firmware.config import Config

_MODEL = Path("/proc/device-tree/model")
_PACKAGES = {"lgpio": "python3-lgpio", "rpigpio": "python3-rpi.gpio"}


def require_a_pi() -> None:
    on_a_pi = _MODEL.exists() and b"Raspberry Pi" in _MODEL.read_bytes()
    if not on_a_pi and "GPIOZERO_PIN_FACTORY" not in os.environ:
        raise AkakabutoError("this is not a Raspberry Pi. To play here, run: akakabuto emulate")


def pin_factory(config: Config) -> Any:
    try:
        if "GPIOZERO_PIN_FACTORY" in os.environ:  # gpiozero's own way to name a driver
            from gpiozero import Device

            Device.ensure_pin_factory()
            return Device.pin_factory
        if config.driver == "rpigpio":
            from gpiozero.pins.rpigpio import RPiGPIOFactory

            return RPiGPIOFactory()
        with chdir(
            "." if os.access(".", os.W_OK) else "/tmp"
        ):  # lgpio makes a pipe where it starts
            from gpiozero.pins.lgpio import LGPIOFactory

            return LGPIOFactory(config.chip)
    except ImportError:
        raise AkakabutoError(
            f"the pin driver {config.driver} is not installed. "
            f"Run: sudo apt install {_PACKAGES[config.driver]}, or change pins.driver"
        ) from None
    except Exception as error:  # each pin driver has errors of its own
        raise AkakabutoError(
            f"the pin driver {config.driver} cannot start ({error}). "
            "Check that this user is in the group gpio, and check pins.chip"
        ) from None
