"""The main loop. One thread decides, and sleeps until the next edge or deadline."""

from collections.abc import Sequence
from math import inf

from companion.words import _
from firmware.box import Box
from firmware.drawing.canvas import Canvas
from firmware.drawing.frame import Frame, draw
from firmware.drivers import service
from firmware.drivers.button import HOLD
from firmware.drivers.oled import OledSettings
from firmware.drivers.parts import Parts
from firmware.faults import FaultMonitor
from firmware.idling import IdleTimer
from firmware.pacing import FramePacer
from firmware.screens.home import SAVE_FAULT_PAGES, Home, notices
from firmware.screens.scenes import Scene
from firmware.screens.screen import GUARD, Hardware, Screen

NOT_SAVING, STUCK = _("NOT SAVING"), _("BUTTON STUCK")
WARY = 1.0  # seconds


class Device:
    screen: Screen
    canvas: Canvas  # the last frame drawn

    def __init__(
        self, box: Box, parts: Parts, hardware: Hardware, first: Sequence[Scene] = ()
    ) -> None:
        """`first` are notices to show before the game."""
        self.box, self.parts, self._clock = box, parts, parts.clock
        self.home = Home(box, hardware._replace(screen=parts.oled.__str__))
        self.ready_at = self._stepped_at = now = self._clock()
        self._pacing, self._idling, self._faults = FramePacer(), IdleTimer(now), FaultMonitor(parts)
        self._pressed_at: float | None = None  # while a press that counts is down
        self._frame: Frame | None = None
        self._look: OledSettings | None = None  # None until the screen has the frame
        self._stopping = False
        self._show(self.home.start(first))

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

    def wake(self) -> None:
        self._timer_from = now = self._clock()
        self._idling.wake(now)

    def stop(self, *_signal: object) -> None:
        self._stopping = True
        self.parts.button.interrupt()

    def step(self) -> float:
        """Do all that is due, and return when to call again if no edge comes first."""
        button, buzzer = self.parts.button, self.parts.buzzer
        for gesture, at in button.gestures(self._clock()):
            if gesture == "press":
                self._press(at)
            elif self._pressed_at is not None:
                self._pressed_at = None
                if action := self.screen.tap if gesture == "tap" else self.screen.hold:
                    self._show(action.next_screen())
        if self.screen.timer and self._clock() >= self._timer_due():
            self._time_out(self.screen.timer.next_screen())
        pressing = button.settling or self._pressed_at is not None
        buzzer.expect_at = -inf if pressing else self._timer_due()
        buzzer.update()
        # One reading, or a deadline could pass between drawing and sleeping.
        self._stepped_at = now = self._clock()
        self._faults.watch_button(now)
        letting_go = self._pressed_at is not None and button.settling
        redraw_at = inf if letting_go else self._draw(now)  # keep the bus free for the answer
        if self.screen.after_drawn and self._frame and self._frame.progress == 1:
            after_drawn, self.screen = (
                self.screen.after_drawn,
                self.screen._replace(after_drawn=None),
            )
            after_drawn()
        if self.parts.oled.refresh_pending and not letting_go and redraw_at > self._clock():
            redraw_at = now if self.parts.oled.refresh_next_page() else self._lose_screen(now)
        deadlines = button.deadline(now), buzzer.update(), self._idling.deadline(now)
        return min(
            redraw_at, self._timer_due(), self.ready_at if now < self.ready_at else inf, *deadlines
        )

    def _press(self, at: float) -> None:
        now = self._clock()
        dimmed = now >= self._idling.dims_at
        # A cursor that stopped with the dimming was not aimed by anyone.
        wakes = now >= self._idling.blanks_at or (dimmed and self.screen.timer is not None)
        if dimmed:
            self._timer_from = now
        self._idling.wake(now)
        counts = at >= self.ready_at and not wakes and not self.parts.oled.fault
        self._pressed_at = at if counts else None
        if self.screen.needs_pause and at < self.ready_at:
            self.ready_at = now + WARY
        if self._faults.no_screen:
            self._faults.alarm()
        elif counts or wakes:
            # Drawing the acknowledgement now shows whether anyone could see what they pressed on.
            self._pacing.skip_wait()
            self._draw(now)
            self.parts.oled.schedule_refresh()

    def _show(self, screen: Screen) -> None:
        news = [*self._faults.news(), *(SAVE_FAULT_PAGES[name] for name in self.box.take_news())]
        self.screen, now = notices(news, lambda: screen), self._clock()
        self._timer_from = now
        self._pacing.begin(now, self.screen.motion)
        if busy := WARY if self.screen.needs_pause else self.screen.busy:
            self.ready_at = now + busy
        if busy or self.screen.id == "thinking":
            self._idling.wake(now)
        sound = "all" if self.screen.loud else self.box.settings["sound"]
        tune = [n for n in self.screen.tune if sound == "all" or (sound != "off" and n.result)]
        if tune or sound == "off":
            self.parts.buzzer.play(tuple(tune))

    def _time_out(self, screen: Screen) -> None:
        if screen.id != self.screen.id:  # a press meant for the old screen must not hit the new
            screen = screen.guarded()
        self._show(screen)

    def _timer_due(self) -> float:
        """Nothing moves on by itself under a finger, on a dimmed screen, or with none to see."""
        if not self.screen.timer or self._pressed_at is not None or self.parts.oled.fault:
            return inf
        due = self._timer_from + self.screen.timer.seconds
        return inf if self.parts.button.settling or due > self._idling.dims_at else due

    def _wanted(self, now: float) -> Frame:
        held = None
        if self._pressed_at is not None:
            held = min(1.0, (now - self._pressed_at) / HOLD) if self.screen.hold else 0.0
        warning = STUCK if self._faults.stuck else None if self.box.saving else NOT_SAVING
        frame = Frame.of(self.screen, self.box.language, held=held, warning=warning)
        if now < self.ready_at:  # say what a press does only while it would count
            frame = frame._replace(tap=None, hold=None)
        return frame._replace(progress=self._pacing.progress(now))

    def _draw(self, now: float) -> float:
        """Send the frame if it is due, and return when the next one is."""
        if now < self._faults.retry_at:
            return self._faults.retry_at
        frame, settings = self._wanted(now), self.box.settings
        moving = frame.progress < 1 or (frame.held is not None and self.screen.hold is not None)
        if moving and now < self._pacing.next_frame(now):
            return self._pacing.next_frame(now)
        contrast = self._idling.contrast(now, settings["brightness"])
        look = OledSettings(contrast, settings["controller"], settings["turned"], settings["shift"])
        # NamedTuples of different kinds can be equal.
        if frame != self._frame or type(frame.scene) is not type(self._frame.scene):
            self._frame, self.canvas, self._look = frame, draw(frame), None
        if look != self._look and not self.parts.oled.show(self.canvas.image, look):
            return self._lose_screen(now)
        self._look = look
        if self._faults.screen_worked():
            self.wake()
            self.ready_at = max(self.ready_at, now + GUARD)
            return now
        self._pacing.sent(now, self._clock())
        return self._pacing.next_frame(now) if moving else inf

    def _lose_screen(self, now: float) -> float:
        self._pressed_at = self._look = None
        self._faults.screen_failed(now)
        return self._faults.retry_at

    @property
    def animating(self) -> bool:
        return self._frame is not None and self._frame.progress < 1

    @property
    def ready(self) -> bool:
        """Whether a press would count, and the loop has had its chance to say so."""
        return self._stepped_at >= self.ready_at

    @property
    def drawn(self) -> bool:
        """Whether `canvas` holds the screen that the device is on."""
        return self._frame is not None and self._frame.scene == self.screen.scene
