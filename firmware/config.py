"""How the box is wired."""

from pathlib import Path
from typing import Any, NamedTuple

from companion.errors import FileError

CONTROLLERS = ("ssd1306", "sh1106", "ssd1309")
HEADER_PINS = {
    2: 3, 3: 5, 4: 7, 5: 29, 6: 31, 7: 26, 8: 24, 9: 21, 10: 19, 11: 23, 12: 32, 13: 33, 14: 8,
    15: 10, 16: 36, 17: 11, 18: 12, 19: 35, 20: 38, 21: 40, 22: 15, 23: 16, 24: 18, 25: 22,
    26: 37, 27: 13,
}  # fmt: skip
"""From GPIO number to the pin's place on the 40-pin header."""


class Config(NamedTuple):
    driver: str = "lgpio"
    chip: int | None = None  # None lets gpiozero choose
    button: int = 17
    buzzer: int = 18
    controller: str = "ssd1306"
    bus: int = 1
    address: int = 0x3C
    rotation: int = 0

    def to_dict(self) -> dict[str, Any]:
        return self._asdict()

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Config":
        return cls(**data)


def load_config(file: Path | None) -> Config:
    """The defaults, with the keys of `file` over them. Raises `FileError` with every fault."""
    if file is None:
        return Config()
    from companion.forms.form import Form, number, one_of
    from companion.forms.toml import read_toml

    free = [gpio for gpio in HEADER_PINS if gpio > 3]
    names = {f"{prefix}{gpio}": gpio for gpio in free for prefix in ("gpio", "gpio_", "bcm")}
    gpio = number(free[0], free[-1], names, " (a GPIO number, not a header pin; 2 and 3 are I2C)")
    # Boards are often marked with the address shifted left by one.
    addresses = {
        "60": "0x3C",
        "3c": "0x3C",
        "120": "0x3C",
        "61": "0x3D",
        "3d": "0x3D",
        "122": "0x3D",
    }
    form = Form(
        {
            "pins": {
                "driver": one_of({"lgpio": "lgpio", "rpigpio": "rpigpio", "rpi.gpio": "rpigpio"}),
                "chip": number(0, 31, {f"gpiochip{n}": n for n in range(32)}),
                "button": gpio,
                "buzzer": gpio,
            },
            "display": {
                "controller": one_of({name: name for name in CONTROLLERS}),
                "bus": number(0, 31),
                "address": one_of(addresses),
                "rotation": one_of({"0": 0, "180": 180}),
            },
        }
    )
    keys = {
        key: value for table in form.fill(read_toml(file)).values() for key, value in table.items()
    }
    if "address" in keys:
        keys["address"] = int(keys["address"], 16)
    config = Config(**keys)
    if config.button == config.buzzer and not form.unusable & {"pins.button", "pins.buzzer"}:
        form.fault("pins.buzzer", f"GPIO{config.buzzer} is also pins.button")
    if form.faults:
        raise FileError(file, form.faults)
    return config
