"""The screen dims, and then goes dark, when nobody presses."""

from math import inf

DIM, BLANK = 90.0, 600.0  # seconds
_CONTRASTS = {"low": 40, "medium": 140, "high": 255}


class IdleTimer:
    def __init__(self, now: float) -> None:
        self.wake(now)

    def wake(self, now: float) -> None:
        self.dims_at = now + DIM
        self.blanks_at = now + BLANK

    def contrast(self, now: float, brightness: str) -> int | None:
        if now >= self.blanks_at:
            return None
        return 1 if now >= self.dims_at else _CONTRASTS[brightness]

    def deadline(self, now: float) -> float:
        return next((at for at in (self.dims_at, self.blanks_at) if now < at), inf)
