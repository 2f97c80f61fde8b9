"""Which presses count. One that nobody could have meant must not change the game."""

from firmware.screens.screen import GUARD, Screen

PAUSE = 1.0  # seconds without a press, before a screen that `needs_pause` takes one


class PressGate:
    """Ignores presses while a result is shown, and remembers the one that counts."""

    def __init__(self, now: float) -> None:
        self.ready_at = now  # A press that begins before this is ignored.
        self._pressed_at: float | None = None

    @property
    def is_pressed(self) -> bool:
        """Whether the button is down, in a press that counts."""
        return self._pressed_at is not None

    def close_for(self, screen: Screen, now: float) -> bool:
        """Ignore presses for as long as a new screen asks. Return whether it asked."""
        seconds = max(screen.entrance.busy, PAUSE * screen.entrance.needs_pause)
        if seconds:
            self.ready_at = now + seconds
        return bool(seconds)

    def close_briefly(self, now: float) -> None:
        self.ready_at = max(self.ready_at, now + GUARD)

    def takes(self, at: float, screen: Screen) -> bool:
        """Return whether a press or a touch counts. One that is early begins any pause anew."""
        is_early = at < self.ready_at
        if is_early and screen.entrance.needs_pause:
            self.ready_at = max(self.ready_at, at + PAUSE)
        return not is_early

    def press(self, at: float, screen: Screen, *, could_be_seen: bool) -> None:
        """Take a press that began `at`. It counts only if its screen was ready and in sight."""
        self._pressed_at = at if self.takes(at, screen) and could_be_seen else None

    def end_press(self) -> None:
        self._pressed_at = None

    def hold_progress(self, screen: Screen, now: float, hold: float) -> float | None:
        """Return how much of the hold bar is filled, or None if no press is under way."""
        if self._pressed_at is None:
            return None
        if not screen.hold:
            return 0.0
        return min(1.0, (now - self._pressed_at) / hold)
