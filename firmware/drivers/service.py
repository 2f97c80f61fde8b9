"""Talking to systemd: readiness, the watchdog, and asking for the power to go off."""

import logging
import os
from contextlib import suppress
from math import inf
from pathlib import Path

log = logging.getLogger(__name__)


def notify(message: str) -> None:
    """sd_notify: one datagram, which is not worth a binding that needs a compiler."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        import socket

        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link:
            target = "\0" + address[1:] if address[0] == "@" else address
            link.sendto(message.encode(), socket.MSG_DONTWAIT, target)


def watchdog_period() -> float:
    """Seconds between feeds."""
    return int(os.environ.get("WATCHDOG_USEC", 0)) / 3e6 or inf


def power_off() -> None:
    """The service has no privileges; akakabuto-poweroff.path watches for this file."""
    try:
        Path(os.environ["RUNTIME_DIRECTORY"], "poweroff").touch()
    except (KeyError, OSError):
        log.error("Only the installed service can power off. Run: sudo poweroff")
