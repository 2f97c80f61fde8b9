"""The one place that sets the garbage collector."""

import atexit
import gc


def for_starting() -> None:
    """Collecting, during imports and at the exit, would take a fifth of a short command."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)


def for_play() -> None:
    """All that start-up made is here to stay, and small collections cannot delay a press."""
    gc.freeze()
    gc.set_threshold(700)
