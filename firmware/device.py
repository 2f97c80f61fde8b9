"""The main loop. One thread decides, and sleeps until the next edge or deadline."""

import logging
from collections.abc import Callable, Sequence
from math import inf

from companion.words import _
from firmware import tunes
from firmware.drawing.canvas import Canvas
from firmware.drawing.frame import Frame, draw
from firmware.drivers import service
from firmware.drivers.button import HOLD
from firmware.drivers.parts import Parts
from firmware.saves.box import Box
from firmware.screens.home import MISHAPS, Home, notices
from firmware.screens.scenes import Scene
from firmware.screens.screen import GUARD, Screen

log = logging.getLogger(__name__)

FRAME = 1 / 32  # seconds; a frame takes 24 ms of the bus at 400 kHz
DIM, BLANK = 90.0, 600.0  # seconds without a press
RETRY = 1.0  # seconds between calls to a missing screen
CONTRASTS = {"low": 40, "medium": 140, "high": 255}
DIMMED = 1
NOT_SAVING, STUCK = _("NOT SAVING"), _("BUTTON STUCK")


class Device:
    screen: Screen
    canvas: Canvas  # the last frame drawn

    def __init__(
        self, box: Box, parts: Parts, power_off: Callable[[], object], first: Sequence[Scene] = ()
    ) -> None:
        """`first` are notices to show before the game."""
        self.box, self.parts, self._clock = box, parts, parts.clock
        self.home = Home(box, power_off)
        self._pressed_at: float | None = None  # while a press that counts is down
        self._frame: Frame | None = None
        self._frame_time = 0.0  # how long the last frame took to send
        self._drawn_at = self._retry_at = -inf
        self._stuck = self._stopping = False
        self._awake_since = self.ready_at = now = self._clock()
        self._show(notices(first, self.home.current), now)

    def run(self) -> None:
        """Until `stop`. The watchdog is fed from here, so a stalled loop starves it."""
        deadline, feed_at = self.step(), 0.0
        service.notify("READY=1")
        while not self._stopping:
            if self._clock() >= feed_at:
                service.notify("WATCHDOG=1")
                feed_at = self._clock() + service.watchdog_period()
            self.parts.button.wait(min(deadline, feed_at) - self._clock())
            deadline = self.step()
        service.notify("STOPPING=1")

    def stop(self, *_signal: object) -> None:
        self._stopping = True
        self.parts.button.interrupt()

    def step(self) -> float:
        """Do all that is due, and return when to call again if no edge comes first."""
        button = self.parts.button
        for gesture, at in button.gestures(self._clock()):
            if gesture == "press":
                self._press(at)
            elif self._pressed_at is not None:
                self._pressed_at = None
                if action := self.screen.tap if gesture == "tap" else self.screen.hold:
                    self._show(action.leads(), self._clock())
        if self.screen.timer and self._clock() >= self._timer_due():
            self._time_out(self.screen.timer.leads())
        self.parts.buzzer.update(self._clock())
        now = self._clock()  # one reading, or a deadline could pass between drawing and sleeping
        self._watch_button(now)
        redraw_at = self._draw(now)
        if self.screen.chore and self._frame and self._frame.progress == 1:
            chore, self.screen = self.screen.chore, self.screen._replace(chore=None)
            chore()
        return min(
            redraw_at,
            button.deadline(now),
            self.parts.buzzer.update(self._clock()),
            self._timer_due(),
            *(self._awake_since + limit for limit in (DIM, BLANK) if not self._idle(limit, now)),
        )

    def _idle(self, seconds: float, now: float) -> bool:
        return now >= self._awake_since + seconds

    def _press(self, at: float) -> None:
        now = self._clock()
        dimmed = self._idle(DIM, now)
        # A cursor that stopped with the dimming was not aimed by anyone.
        wakes = self._idle(BLANK, now) or (dimmed and self.screen.timer is not None)
        if dimmed:
            self._timer_from = now
        self._awake_since = now
        counts = at >= self.ready_at and not wakes and not self.parts.oled.fault
        self._pressed_at = at if counts else None
        if self.parts.oled.fault:
            self.parts.buzzer.play(tunes.NO_SCREEN, now)
        elif counts or wakes:
            # Drawing the acknowledgement now shows whether anyone could see what they pressed on.
            self.parts.oled.doubt()
            self._frame, self._drawn_at = None, -inf
            self._draw(now, urgent=True)

    def _show(self, screen: Screen, now: float) -> None:
        if mishap := self.box.store.mishap:
            self.box.store.mishap, behind = None, screen
            screen = notices([MISHAPS[mishap]], lambda: behind)
        self.screen, self._shown_at, self._timer_from, self._drawn_at = screen, now, now, -inf
        if screen.busy:
            self.ready_at, self._awake_since = now + screen.busy, now
        sound = self.box.settings.sound
        tune = [note for note in screen.tune if sound == "all" or (sound != "off" and note.result)]
        if tune or sound == "off":
            self.parts.buzzer.play(tuple(tune), now)

    def _time_out(self, screen: Screen) -> None:
        if screen.id != self.screen.id:  # a press meant for the old screen must not hit the new
            screen = screen._replace(busy=max(screen.busy, GUARD))
        self._show(screen, self._clock())

    def _timer_due(self) -> float:
        """Nothing moves on by itself under a finger, on a dimmed screen, or with none to see."""
        if not self.screen.timer or self._pressed_at is not None or self.parts.oled.fault:
            return inf
        due = self._timer_from + self.screen.timer.seconds
        return inf if self.parts.button.settling or due > self._awake_since + DIM else due

    def _watch_button(self, now: float) -> None:
        stuck = self.parts.button.stuck(now)
        if stuck and not self._stuck:
            wiring = self.parts.button_wiring
            log.error("The button is stuck down. Check the switch, and the wire to %s.", wiring)
        self._stuck = stuck

    def _wanted(self, now: float) -> Frame:
        # A slow bus drops frames, and sends the last one early enough to end on time.
        age, motion = now + self._frame_time - self._shown_at, self.screen.motion
        progress = age / motion if age + self._frame_time < motion - 1e-9 else 1
        held = None
        if self._pressed_at is not None:
            held = min(1.0, (now - self._pressed_at) / HOLD) if self.screen.hold else 0.0
        warning = STUCK if self._stuck else NOT_SAVING if self.box.store.failing else None
        return Frame.of(
            self.screen, self.box.language, progress=progress, held=held, warning=warning
        )

    def _draw(self, now: float, *, urgent: bool = False) -> float:
        """Send the frame if it is due, and return when the next one is."""
        oled, frame = self.parts.oled, self._wanted(now)
        if oled.fault and now < self._retry_at:
            return self._retry_at
        moving = frame.progress < 1 or (frame.held is not None and self.screen.hold is not None)
        if moving and now < self._drawn_at + FRAME:
            return min(self._drawn_at + FRAME, self._last_frame_due(frame))
        if frame.held is not None and not urgent:
            fires = self.screen.hold and frame.held + self._frame_time / HOLD >= 1
            if fires or self.parts.button.settling:
                return inf  # leave the bus free for what the gesture will show
        # NamedTuples of different kinds can be equal.
        if frame != self._frame or type(frame.scene) is not type(self._frame.scene):
            self._frame, self.canvas = frame, draw(frame)
        contrast = DIMMED if self._idle(DIM, now) else CONTRASTS[self.box.settings.brightness]
        was_missing = bool(oled.fault)
        if not oled.show(self.canvas.image, None if self._idle(BLANK, now) else contrast):
            if not was_missing:
                self.parts.buzzer.play(tunes.NO_SCREEN, now)
            self._pressed_at, self._retry_at = None, now + RETRY
            return self._retry_at
        if was_missing:
            self._awake_since = self._timer_from = now
            self.ready_at = max(self.ready_at, now + GUARD)
            return now
        if not moving:
            return inf
        self._drawn_at, self._frame_time = now, self._clock() - now or self._frame_time
        return min(now + FRAME, self._last_frame_due(frame))

    def _last_frame_due(self, frame: Frame) -> float:
        if frame.progress == 1:
            return inf
        return self._shown_at + self.screen.motion - 2 * self._frame_time

    @property
    def animating(self) -> bool:
        return self._frame is not None and self._frame.progress < 1

    @property
    def drawn(self) -> bool:
        """Whether `canvas` holds the screen that the device is on."""
        return self._frame is not None and self._frame.scene == self.screen.scene
