"""Playing tunes a note at a time, so that sound never blocks the main loop."""

import logging
from math import inf
from threading import Condition, Thread
from typing import Any

from gpiozero import PWMOutputDevice

from companion.words import Words, _
from firmware.parts import Clock, Note, Tune
from firmware.tunes import after
from firmware.wiring import HEADER_PINS, wiring

log = logging.getLogger(__name__)
# lgpio's idle PWM thread sleeps for 20 ms, and a note does not wake it. So PWM starts early, and
# runs on through rests, silent, at a pitch whose period is too short to delay the next note.
_WAKING, _REST = 0.021, 2000


class PinBuzzer:
    """A passive piezo from a GPIO pin to ground. If it fails, the box plays on in silence."""

    def __init__(self, pin: int, factory: Any, clock: Clock) -> None:
        self.fault: Words = ""
        self.advice = ""  # the same for a terminal
        self._expect_at = inf  # when a tune may begin
        self._pin = pin
        self._clock = clock
        self._notes: list[Note] = []
        self._sounding: Note | None = None
        self._awake_at = inf  # when running PWM will take a note at once
        self._changed = Condition()  # It also guards all of the above.
        self._pwm = None
        try:
            self._pwm = PWMOutputDevice(pin, frequency=None, pin_factory=factory)
        except Exception as error:  # Each pin driver has errors of its own.
            self._fail(error)

    def _fail(self, error: Exception) -> None:
        if not self.fault:
            pin = HEADER_PINS[self._pin]
            self.fault = _("GPIO{gpio}, pin {pin}, cannot be driven.", gpio=self._pin, pin=pin)
            self.advice = (
                f"The buzzer cannot be driven ({error}). Check that nothing else uses "
                f"{wiring(self._pin)}."
            )
            log.error("%s", self.advice)

    def keep_time(self) -> None:
        """Start a thread that ends each note on time, while the loop waits for a bus or a disk."""
        Thread(target=self._keep_time, daemon=True).start()

    def _keep_time(self) -> None:
        with self._changed:
            while self._pwm:
                due = self._update()
                self._changed.wait(None if due == inf else due - self._clock())

    def expect_tune_at(self, time: float) -> None:
        with self._changed:
            if time != self._expect_at:
                self._expect_at = time
                self._changed.notify()

    def play(self, tune: Tune) -> None:
        with self._changed:
            now = self._clock()
            if tune:
                self._wake(now)
                now = max(now, self._awake_at - tune[0].start)
            self._notes = list(after(now, tune))
            self._changed.notify()

    def update(self) -> float:
        with self._changed:
            return self._update()

    def _update(self) -> float:
        now = self._clock()
        # A note that a stall has overrun is dropped, unless it is part of a result.
        while self._notes and self._notes[0].end <= now:
            late = self._notes[0]
            if late.result and late is not self._sounding:
                self._notes = list(after(now - late.start, tuple(self._notes)))
                break
            del self._notes[0]
        note = self._notes[0] if self._notes else None
        due = note if note and note.start <= now + 1e-9 else None
        # A note that begins late keeps its length, if a rest follows.
        if due and due is not self._sounding:
            room = self._notes[1].start if self._notes[1:] else inf
            due = due._replace(end=min(now + due.end - due.start, room))
            self._notes[0] = due
            note = due
        if due is not self._sounding:
            self._sounding = due
            self._drive(due.hertz if due else _REST, 0.5 if due else 0)
        if note:
            return note.end if due else note.start
        if now >= self._expect_at - _WAKING:
            self._wake(now)
            return inf
        self._stop()
        return self._expect_at - _WAKING

    def _wake(self, now: float) -> None:
        if self._awake_at == inf:
            self._awake_at = now + _WAKING
            self._drive(_REST, 0)

    def _stop(self) -> None:
        if self._awake_at < inf:
            self._awake_at = inf
            # The pin is driven low after PWM stops, since stopping can leave it high.
            self._drive(None, 0)

    def _drive(self, hertz: int | None, duty: float) -> None:
        try:
            if self._pwm:
                self._pwm.off()
                self._pwm.frequency = hertz
                self._pwm.value = duty
        except Exception as error:
            self._fail(error)

    def close(self) -> None:
        with self._changed:
            self._stop()
            try:
                if self._pwm:
                    self._pwm.close()
            except Exception as error:
                self._fail(error)
            self._pwm = None
            self._changed.notify()
