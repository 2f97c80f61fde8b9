"""How the box is wired."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from companion.errors import Fault, FileError
from companion.words import _

BOOT = Path("/boot/firmware")
CONTROLLERS = ("ssd1306", "sh1106", "ssd1309")
ADDRESSES = (0x3C, 0x3D)
HEADER_PINS = {
    2: 3, 3: 5, 4: 7, 5: 29, 6: 31, 7: 26, 8: 24, 9: 21, 10: 19, 11: 23, 12: 32, 13: 33, 14: 8,
    15: 10, 16: 36, 17: 11, 18: 12, 19: 35, 20: 38, 21: 40, 22: 15, 23: 16, 24: 18, 25: 22,
    26: 37, 27: 13,
}  # fmt: skip
"""From GPIO number to the pin's place on the 40-pin header."""


class Config(NamedTuple):
    """The box finds for itself what is None."""

    driver: str = "lgpio"
    chip: int | None = None
    button: int = 17
    buzzer: int = 18
    controller: str | None = None
    bus: int = 1
    address: int | None = None
    rotation: int = 0

    def with_pins_of(self, other: "Config") -> "Config":
        return self._replace(
            driver=other.driver, chip=other.chip, button=other.button, buzzer=other.buzzer
        )

    def described(self) -> dict[str, Any]:
        """Return every key, with a first guess for each that the box will find by itself."""
        found = [key for key, value in self._asdict().items() if value is None]
        guesses = self._replace(
            controller=self.controller or CONTROLLERS[0], address=self.address or ADDRESSES[0]
        )
        return guesses._asdict() | {"found_by_the_box": found}


def wiring(gpio: int) -> str:
    return f"GPIO{gpio}, header pin {HEADER_PINS[gpio]}"


def load_config(file: Path | None, on_slip: Callable[[str], object] | None = None) -> Config:
    """Return the defaults, with the keys of `file` over them.

    Raises `FileError` with every fault.
    """
    if not file:
        return Config()
    config, faults = read_config(file, Config(), on_slip)
    if faults:
        raise FileError(file, faults)
    return config


def config_schema() -> dict[str, Any]:
    from companion.forms.form import number, one_of

    free = [gpio for gpio in HEADER_PINS if gpio > 3]
    names = {f"{prefix}{gpio}": gpio for gpio in free for prefix in ("gpio", "gpio_", "bcm")}
    why = _("it is a GPIO number, not a header pin, and 2 and 3 are I2C")
    gpio_number = number(free[0], free[-1], names, why)

    def read_gpio(value: object) -> Any:
        """People count both ways, so "pin 11" is explained, and never guessed at."""
        header = re.fullmatch(r"(?i)(?:header|physical|board)?[ _-]?pin[ _-]?(\d\d?)", str(value))
        if not header:
            return gpio_number.read(value)
        pin = int(header[1])
        for gpio in free:
            if HEADER_PINS[gpio] == pin:
                raise ValueError(
                    _("header pin {pin} is GPIO {gpio}; type {gpio}", pin=pin, gpio=gpio)
                )
        raise ValueError(_("header pin {pin} is not a free GPIO pin", pin=pin))

    # Boards are often marked with the address shifted left by one.
    addresses = dict.fromkeys(("60", "3c", "120"), "0x3C")
    addresses |= dict.fromkeys(("61", "3d", "122"), "0x3D")
    return {
        "pins": {
            "driver": one_of({"lgpio": "lgpio", "rpigpio": "rpigpio", "rpi.gpio": "rpigpio"}),
            "chip": number(0, 31, {f"gpiochip{n}": n for n in range(32)}),
            "button": gpio_number._replace(read=read_gpio),
            "buzzer": gpio_number._replace(read=read_gpio),
        },
        "display": {
            "controller": one_of({name: name for name in CONTROLLERS}),
            "bus": number(0, 31),
            "address": one_of(addresses),
            "rotation": one_of({"0": 0, "180": 180}),
        },
    }


def read_config(
    file: Path, last_good: Config, on_slip: Callable[[str], object] | None = None
) -> tuple[Config, list[Fault]]:
    """Return a config and its faults.

    If it has any, its good keys still count, over `last_good`.
    """
    from companion.forms.form import Form
    from companion.forms.spelling import fault
    from companion.forms.toml import read_toml

    schema = config_schema()
    try:
        data, syntax_faults = read_toml(file, schema, on_slip)
    except FileError as error:
        return last_good, list(error.faults)
    form = Form(schema)
    keys = {key: value for table in form.fill(data).values() for key, value in table.items()}
    if "address" in keys:
        keys["address"] = int(keys["address"], 16)
    faults = syntax_faults or form.faults
    config = Config(**keys)
    pin_unread = syntax_faults or form.unusable & {"pins.button", "pins.buzzer"}
    if config.button == config.buzzer and not pin_unread:
        faults.append(fault("pins.buzzer", _("GPIO{pin} is also pins.button", pin=config.buzzer)))
    if faults:
        config = last_good._replace(**keys)
    if config.button == config.buzzer:
        config = config._replace(button=last_good.button, buzzer=last_good.buzzer)
    return config, faults
