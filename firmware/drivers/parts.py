"""The box's three parts, opened on a pin driver."""

from typing import Any

from companion.errors import AkakabutoError
from companion.words import _
from firmware.drivers.button import Button, Clock
from firmware.drivers.buzzer import Buzzer
from firmware.drivers.oled import Oled
from firmware.drivers.pins import PinsError, held_by_another_box
from firmware.wiring import Config, wiring


class Parts:
    def __init__(self, config: Config, factory: Any, clock: Clock) -> None:
        self.config = config
        self.clock = clock
        try:
            self.button = Button(config.button, factory, clock)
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
        self.buzzer = Buzzer(config.buzzer, factory, clock)
        # The buzzer is served while a frame is sent, so that no note waits for a whole frame.
        self.oled = Oled(config, after_write=self.buzzer.update)

    def close(self) -> None:
        """Close the parts, leaving the buzzer silent and the screen blank."""
        self.buzzer.close()
        self.oled.close()
        self.button.close()
