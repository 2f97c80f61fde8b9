"""The box's three parts, opened on a pin driver."""

from typing import Any

from luma.core.interface.serial import i2c

from companion.errors import AkakabutoError
from companion.words import _
from firmware.drivers.button import PinButton
from firmware.drivers.buzzer import PinBuzzer
from firmware.drivers.oled import I2cOled, OpenLink
from firmware.drivers.pins import held_by_another_box
from firmware.parts import Clock, Parts
from firmware.wiring import Config, PinsError, wiring


class PinParts(Parts):
    button: PinButton
    buzzer: PinBuzzer
    oled: I2cOled

    def __init__(
        self, config: Config, factory: Any, clock: Clock, open_link: OpenLink = i2c
    ) -> None:
        self.config = config
        try:
            button = PinButton(config.button, factory, clock)
        except Exception as error:  # Each pin driver has errors of its own.
            if held_by_another_box(factory, config.button):
                raise AkakabutoError(
                    "another akakabuto has the pins. Stop it first: sudo systemctl stop akakabuto"
                ) from None
            raise PinsError(
                f"the button on {wiring(config.button)}, cannot be read ({error}). Stop whatever "
                "else uses it (sudo systemctl stop akakabuto), and check pins.driver",
                _("The button cannot be read. Is GPIO{pin} in other use?", pin=config.button),
            ) from None
        buzzer = PinBuzzer(config.buzzer, factory, clock)
        super().__init__(button, buzzer, I2cOled(config, clock, open_link), clock)

    def close(self) -> None:
        """Close the parts, leaving the buzzer silent and the screen blank."""
        self.buzzer.close()
        self.oled.close()
        self.button.close()
