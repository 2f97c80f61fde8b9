"""The box's three parts, opened on a pin driver."""

from typing import Any

from companion.errors import AkakabutoError
from firmware.config import HEADER_PINS, Config
from firmware.drivers.button import Button, Clock
from firmware.drivers.buzzer import Buzzer
from firmware.drivers.oled import Oled


class Parts:
    def __init__(self, config: Config, factory: Any, clock: Clock) -> None:
        self.config, self.clock = config, clock
        self.button_wiring = f"GPIO{config.button}, header pin {HEADER_PINS[config.button]}"
        try:
            self.button = Button(config.button, factory, clock)
        except Exception as error:  # each pin driver has errors of its own
            raise AkakabutoError(
                f"the button on {self.button_wiring}, cannot be read ({error}). Stop whatever "
                "else uses it (sudo systemctl stop akakabuto), and check pins.driver"
            ) from None
        self.buzzer = Buzzer(config.buzzer, factory)
        self.oled = Oled(config)

    def close(self) -> None:
        """Leaves the buzzer silent and the screen blank."""
        self.buzzer.close()
        self.oled.close()
        self.button.close()
