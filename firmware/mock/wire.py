"""The real drivers, on mock pins and a fake bus."""

from collections.abc import Callable
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPWMPin

from firmware.config import Config
from firmware.drivers.button import Clock
from firmware.drivers.parts import Parts
from firmware.mock.panel import Panel


class _Pin(MockPWMPin):  # type: ignore[misc]
    on_tone: Callable[[int], object] = int

    def _change_state(self, value: float) -> Any:
        changed = super()._change_state(value)
        self.clear_states()  # gpiozero's mock would remember every edge for ever
        if changed:
            self.on_tone(round(self.frequency or 0) if value else 0)
        return changed


class Wire:
    def __init__(self, config: Config, clock: Clock, on_tone: Callable[[int], object]) -> None:
        """`on_tone` hears each change at the buzzer's pin, in hertz; 0 is silence."""
        self.panel = Panel(config.controller, config.address)
        factory = MockFactory(pin_class=_Pin)
        self.parts = Parts(config, factory, clock)
        self.button_pin, self.buzzer_pin = factory.pin(config.button), factory.pin(config.buzzer)
        self.buzzer_pin.on_tone = on_tone

    def push(self, down: bool) -> None:
        if down:
            self.button_pin.drive_low()
        else:
            self.button_pin.drive_high()
