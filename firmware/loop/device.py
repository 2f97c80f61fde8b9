"""One turn of the main loop. A front end calls it at each edge and at each deadline."""

from collections.abc import Callable, Sequence
from math import inf

from companion.words import Text, _
from firmware import tunes
from firmware.box import Box
from firmware.drawing.canvas import Canvas
from firmware.drawing.frame import Frame, draw
from firmware.drawing.screenfuls import first_screenful, screenfuls
from firmware.loop.display import Display
from firmware.loop.faults import FaultMonitor
from firmware.loop.gestures import GestureReader
from firmware.loop.idling import IdleTimer
from firmware.loop.presses import PressGate
from firmware.loop.sound import play_tune
from firmware.parts import OledSettings, Parts
from firmware.screens.home import Home
from firmware.screens.notices import SAVE_FAULTS, notices
from firmware.screens.scenes import Scene
from firmware.screens.screen import DOUBLE_TAP, Entrance, Gesture, NextScreen, Screen
from firmware.screens.surroundings import Hardware
from firmware.settings import HOLD_LENGTHS

NOT_SAVING = _("NOT SAVING")
STUCK = _("BUTTON STUCK")
LOW_POWER = _("LOW POWER")
_SAG_SHOWS = 30.0  # seconds, since a sag may be over before anyone looks


def _draw_all_of(screen: Screen, home: Home) -> None:
    for scene in screenfuls(screen.scene, home.box.language):
        draw(Frame.of(screen._replace(scene=scene), home.box.language))


class Device:
    """Holds the current screen, and moves to the next at a gesture or when its timer runs out."""

    screen: Screen  # as the OLED has it, which may be only one screenful
    whole_screen: Screen

    def __init__(
        self, box: Box, parts: Parts, hardware: Hardware, first: Sequence[Scene] = ()
    ) -> None:
        """Start the device. `first` are notices to show before the game."""
        self.box = box
        self.parts = parts
        self.is_in_sight = True  # A page may hide the box, and then nothing is drawn on it.
        self.is_touched = False  # The last input was a touch on a page, where no menu closes.
        # A host replaces this, to say whether a page has yet to finish telling the screen.
        self.is_still_told: Callable[[], bool] = lambda: False
        hardware = hardware._replace(renderers=(_draw_all_of, *hardware.renderers))
        self.home = Home(box, hardware._replace(screen=lambda: str(parts.oled)))
        self._clock = parts.clock
        self._last_sag = hardware.last_sag
        self._low_power_until = -inf
        now = self._clock()
        self._stepped_at = now
        self.gestures = GestureReader(parts.button, now)
        self._presses = PressGate(now)
        self._idle = IdleTimer(now)
        self._faults = FaultMonitor(parts)
        self._display = Display(parts, self._faults, self._presses.end_press, self._on_oled_back)
        self.screen = self.home.start(first)
        self.show(self.screen)

    @property
    def canvas(self) -> Canvas:
        """The last frame that was drawn."""
        return self._display.canvas

    @property
    def animating(self) -> bool:
        return self._display.is_animating

    @property
    def drawn(self) -> bool:
        """Whether `canvas` holds the screen that the device is on."""
        return self._display.has_drawn(self.screen.scene)

    @property
    def ready_at(self) -> float:
        """The time from which a press counts."""
        return self._presses.ready_at

    @property
    def ready(self) -> bool:
        """Whether a press would count, and the loop has had its chance to say so."""
        return self._stepped_at >= self.ready_at

    def wake(self) -> None:
        """Light the screen up, and start its timer again."""
        self._timer_from = self._clock()
        self._idle.wake(self._timer_from)

    def set_in_sight(self, is_in_sight: bool) -> None:
        if is_in_sight != self.is_in_sight:
            self.is_in_sight = is_in_sight
            self._split_for_the_oled(self.whole_screen)
            self.wake()

    def touch(self, next_screen: NextScreen | None) -> None:
        """Take a touch on a page, which may lead nowhere. It passes the same gate as a press."""
        is_taken = self._presses.takes(self._clock(), self.screen)
        if next_screen and is_taken and self.gestures.down_since is None:
            self.is_touched = True
            self.wake()
            self.show(next_screen())

    def step(self) -> float:
        """Do all that is due, and return when to call again if no edge comes first."""
        buzzer = self.parts.buzzer
        self._follow_gestures()
        self._follow_timer()
        is_pressing = self.gestures.settling or self._presses.is_pressed
        buzzer.expect_tune_at(-inf if is_pressing else self._timer_due())
        # The clock is read once, or a deadline could pass between drawing and sleeping.
        now = self._stepped_at = self._clock()
        self._faults.watch_button(stuck=self.gestures.stuck(now))
        self._low_power_until = self._last_sag() + _SAG_SHOWS
        redraw_at = self._update_display(now)
        return min(
            redraw_at,
            self.gestures.deadline(now),
            buzzer.update(),
            self._idle.deadline(now),
            self._timer_due(),
            *(at for at in (self.ready_at, self._low_power_until) if now < at),
        )

    def _follow_gestures(self) -> None:
        for event, at in self.gestures.read(self._clock()):
            if event == "press":
                self._press(at)
            elif not self._presses.is_pressed:
                self._presses.takes(at, self.screen)  # A slow press is no pause.
            else:
                self._presses.end_press()
                gesture = self.screen.tap if event == "tap" else self.screen.hold
                if gesture:
                    self.show(self._guarded(gesture, event))

    def _guarded(self, gesture: Gesture, event: str) -> Screen:
        """Return the screen that a gesture leads to, which ignores presses for a moment."""
        tap = self.screen.tap
        screen = gesture.menu_over(tap) if gesture.menu_over and tap else gesture.next_screen()
        is_back_in_the_game = self.screen.back and not screen.back and not screen.entrance.busy
        if event == "hold":
            return screen.guarded() if is_back_in_the_game else screen
        # Back in the game a press needs a pause first, or a tap meant for a menu would spin.
        if is_back_in_the_game:
            return screen.entering(needs_pause=True)
        return screen if gesture.is_quick else screen.guarded(DOUBLE_TAP)

    def _press(self, at: float) -> None:
        self.is_touched = False
        now = self._clock()
        if is_paused := self._is_paused(now):
            self._timer_from = now
            play_tune(self.parts.buzzer, Entrance(tune=tunes.CHOOSE), self.box.settings["sound"])
        only_wakes = is_paused or now >= self._idle.blanks_at
        self._idle.wake(now)
        could_be_seen = not only_wakes and not self.parts.oled.fault
        self._presses.press(at, self.screen, could_be_seen=could_be_seen)
        if self._faults.no_screen:
            self._faults.alarm()
        elif self._presses.is_pressed or only_wakes:
            # Drawing at once finds out whether the OLED works, and so whether the player saw what
            # they pressed on.
            self._display.skip_wait()
            self._draw(now)
            self.parts.oled.schedule_refresh()

    def _is_paused(self, now: float) -> bool:
        """Return whether the screen's timer has stopped, since nobody seems to be there.

        A press then only wakes it, since the cursor has stopped where nobody aimed it.
        """
        return now >= self._idle.dims_at and self.screen.timer is not None

    def _follow_timer(self) -> None:
        if not self.screen.timer or self._clock() < self._timer_due():
            return
        screen = self.screen.timer.next_screen()
        if screen.id != self.screen.id:  # A press meant for the old screen must not hit the new.
            screen = screen.guarded()
        self.show(screen)

    def _timer_due(self) -> float:
        """Return when the screen's timer runs out.

        It waits under a finger, or with the OLED dim or lost.
        """
        is_pressing = self._presses.is_pressed or self.gestures.settling
        if not self.screen.timer or is_pressing or self.parts.oled.fault:
            return inf
        purpose = self.screen.timer.purpose
        if (purpose == "idle" and self.is_touched) or (purpose == "sweep" and not self.is_in_sight):
            return inf
        if purpose in ("moving", "reading") and self.is_still_told():
            return inf
        due = self._timer_from + self.screen.timer.seconds
        return due if due <= self._idle.dims_at else inf

    def show(self, screen: Screen) -> None:
        """Move to a screen, by way of a notice for each new fault."""
        news = [*self._faults.news(), *(SAVE_FAULTS[name] for name in self.box.take_news())]
        self.whole_screen = screen.whole or screen
        if news:
            whole = self.whole_screen
            screen = self.whole_screen = notices(news, lambda: whole)
        was_hurried = self._can_be_hurried
        self._split_for_the_oled(screen)
        tap = self.screen.tap
        if was_hurried and tap and not (self._can_be_hurried or tap.is_quick or self.screen.back):
            self.screen = self.screen.entering(needs_pause=True)  # A late Hurry must not spin.
        self.gestures.hold = HOLD_LENGTHS[self.box.settings["hold_length"]]
        now = self._clock()
        self._timer_from = now
        self._display.start_animation(now, screen.entrance.motion)
        is_a_result = self._presses.close_for(self.screen, now)
        if is_a_result or (screen.timer and screen.timer.purpose == "working"):
            self._idle.wake(now)
        play_tune(self.parts.buzzer, self.screen.entrance, self.box.settings["sound"])

    @property
    def _can_be_hurried(self) -> bool:
        timer = self.screen.timer
        if self.is_touched:  # A page shows a screen whole.
            return timer is not None and timer.purpose == "reading"
        return bool(self.screen.tap and timer and timer.purpose in ("reading", "screenful"))

    def _split_for_the_oled(self, screen: Screen) -> None:
        self.screen = first_screenful(screen, self.box.language) if self.is_in_sight else screen

    def _update_display(self, now: float) -> float:
        if not self.is_in_sight:
            self._after_drawing()
            return inf
        # No frame is begun while the button is being let go, so that the answer can go out at once.
        is_letting_go = self._presses.is_pressed and self.gestures.settling
        redraw_at = inf if is_letting_go else self._draw(now)
        if self._display.is_still:
            self._after_drawing()
        if self.parts.oled.refresh_pending and not is_letting_go and redraw_at > self._clock():
            return self._display.refresh(now)
        return redraw_at

    def _after_drawing(self) -> None:
        if callback := self.screen.after_drawn:
            self.screen = self.screen._replace(after_drawn=None)
            callback()

    def _draw(self, now: float) -> float:
        held = self._presses.hold_progress(self.screen, now, self.gestures.hold)
        frame = Frame.of(self.screen, self.box.language, held=held, warning=self.warning)
        if now < self.ready_at:  # The screen says what a press does only while it would count.
            frame = frame._replace(tap=None, hold=None)
        if self._is_paused(now):
            frame = frame._replace(tap=_("Wake up"), hold=None, seat=None, is_paused=True)
        contrast = self._idle.contrast(now, self.box.settings["brightness"])
        settings = OledSettings.of(self.box.settings)._replace(contrast=contrast)
        bar_fills = held is not None and self.screen.hold is not None
        return self._display.update(now, frame, settings, bar_fills=bar_fills)

    @property
    def warning(self) -> Text | None:
        if self._faults.stuck:
            return STUCK
        if not self.box.saving:
            return NOT_SAVING
        return LOW_POWER if self._stepped_at < self._low_power_until else None

    def _on_oled_back(self, now: float) -> None:
        self.wake()
        self._presses.close_briefly(now)
