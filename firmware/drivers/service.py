"""Talking to systemd: readiness, the watchdog, and asking for the power to go off."""

import logging
import os
from contextlib import suppress
from math import inf
from pathlib import Path

log = logging.getLogger(__name__)


def notify(message: str) -> None:
    """Send a message to systemd. It is one datagram, so it needs no library."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        import socket

        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link:
            target = "\0" + address[1:] if address[0] == "@" else address
            link.sendto(message.encode(), socket.MSG_DONTWAIT, target)


def watchdog_period() -> float:
    """Return how many seconds may pass between two signs of life to systemd."""
    return int(os.environ.get("WATCHDOG_USEC", 0)) / 3e6 or inf


def _ask(request: str, text: str) -> bool:
    """Leave a file in the service's folder. We have no privileges, so a .path unit acts on it."""
    try:
        draft = Path(os.environ["RUNTIME_DIRECTORY"], f"{request}.new")
        draft.write_text(text)
        draft.replace(draft.with_suffix(""))
    except (KeyError, OSError):
        return False
    return True


def power_off(bus: int, address: int) -> bool:
    """Ask for the power to go off.

    The bus and the address are for the hook that darkens the screen.
    """
    if not (asked := _ask("poweroff", f"{bus} {address}\n")):
        log.error("Only the installed service can power off. Run: sudo poweroff")
    return asked


def failing_for(now: float, gap: float) -> float:
    """Note a failure, and return for how long one has followed another within `gap` seconds.

    With no systemd nothing would start the program again to darken the screen, so that is for ever.
    """
    since = now
    with suppress(KeyError, OSError, ValueError):
        first, last = map(
            float, Path(os.environ["RUNTIME_DIRECTORY"], "failing").read_text().split()
        )
        since = first if now - last < gap else now
    return now - since if _ask("failing", f"{since} {now}") else inf


def start_afresh() -> None:
    _ask("afresh", "")
