"""Playing tunes a note at a time, from the main loop, so that sound never blocks it."""

import logging
from math import inf
from typing import Any

from gpiozero import TonalBuzzer
from gpiozero.tones import Tone

from firmware.config import HEADER_PINS
from firmware.tunes import Note, Tune, after

log = logging.getLogger(__name__)


class Buzzer:
    """A passive piezo from a GPIO pin to ground. If it fails, the box plays on in silence."""

    def __init__(self, pin: int, factory: Any) -> None:
        self.fault = ""
        self._pin = pin
        self._notes: list[Note] = []
        self._sounding: Note | None = None
        self._buzzer = None
        try:
            self._buzzer = TonalBuzzer(pin, mid_tone=Tone("A6"), octaves=2, pin_factory=factory)
        except Exception as error:  # each pin driver has errors of its own
            self._fail(error)

    def _fail(self, error: Exception) -> None:
        if not self.fault:
            self.fault = (
                f"The buzzer cannot be driven ({error}). Check that nothing else uses "
                f"GPIO{self._pin}, header pin {HEADER_PINS[self._pin]}."
            )
            log.error("%s", self.fault)

    def play(self, tune: Tune, now: float) -> None:
        self._notes = list(after(now, tune))

    def update(self, now: float) -> float:
        """Sound what is due, and return when to call again."""
        # A note that a slow frame has overrun is dropped, unless it is part of a result.
        while self._notes and self._notes[0].end <= now:
            late = self._notes[0]
            if late.result and late is not self._sounding:
                self._notes = list(after(now - late.start, tuple(self._notes)))
                break
            del self._notes[0]
        note = self._notes[0] if self._notes else None
        due = note if note and note.start <= now + 1e-9 else None
        if due is not self._sounding:
            self._sound(due)
        return inf if note is None else note.end if due else note.start

    def _sound(self, note: Note | None) -> None:
        self._sounding = note
        try:
            if self._buzzer:
                self._buzzer.stop()
                self._buzzer.play(note and Tone(frequency=note.hertz))
        except Exception as error:
            self._fail(error)

    def close(self) -> None:
        self._sound(None)
        try:
            if self._buzzer:
                self._buzzer.close()
        except Exception as error:
            self._fail(error)
