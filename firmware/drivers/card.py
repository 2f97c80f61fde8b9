"""What the flashed card found as it started. Raspberry Pi OS has no such news."""

from pathlib import Path

from companion.words import _
from firmware import VERSION
from firmware.screens.scenes import Page

NEWS = Path("/run/akakabuto-card")
PAGES = {
    "upgraded": Page(_("Upgraded"), (_("Version {version}", version=VERSION),), "comet"),
    "refused": Page(_("Upgrade refused"), (_("The file is damaged or cut short. Copy it again."),)),
    "repaired": Page(_("Saves repaired"), (_("The card had a fault. Some games may be lost."),)),
    "unreadable": Page(
        _("Saves unreadable"), (_("To save again, choose More… and Start afresh."),)
    ),
}


def news() -> list[Page]:
    return [page for name, page in PAGES.items() if (NEWS / name).exists()]
