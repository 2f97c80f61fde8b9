"""Parts that fail in play. Each is told by a part that still works, and once in the journal."""

import logging
from math import inf

from companion.words import _
from firmware import tunes
from firmware.parts import Parts
from firmware.screens.scenes import Notice

log = logging.getLogger(__name__)
_GLITCH = 0.25  # seconds for which a screen may be away without an alarm
_SOON, _LATER = 0.04, 1.0  # seconds between tries at a lost screen, before and after the alarm


class FaultMonitor:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self.stuck = self.no_screen = self._buzzer_told = False
        self.retry_at = -inf
        self._lost_at = inf

    def screen_failed(self, tried_at: float) -> None:
        now = self._parts.clock()
        self._lost_at = min(self._lost_at, tried_at)
        if not self.no_screen and now >= self._lost_at + _GLITCH:
            self.no_screen = True
            log.error("%s", self._parts.oled.fault)
            self.alarm()
        # A hung bus blocks the loop at each try, so the pause is several times as long as the try.
        self.retry_at = now + (max(_LATER, 4 * (now - tried_at)) if self.no_screen else _SOON)

    def alarm(self) -> None:
        self._parts.buzzer.play(tunes.NO_SCREEN)

    def screen_worked(self) -> bool:
        """Note that the screen answered, and return whether it has come back after an alarm."""
        back = self.no_screen
        self.no_screen = False
        self._lost_at = inf
        if back:
            log.info("The screen is back.")
        return back

    def watch_button(self, *, stuck: bool) -> None:
        if stuck and not self.stuck:
            wire = self._parts.button.wire
            log.error("The button is stuck down. Check the switch, and the wire to %s.", wire)
        self.stuck = stuck

    def news(self) -> list[Notice]:
        if self._buzzer_told or not self._parts.buzzer.fault:
            return []
        self._buzzer_told = True
        return [Notice(_("No sound"), (self._parts.buzzer.fault, _("Play goes on.")))]
