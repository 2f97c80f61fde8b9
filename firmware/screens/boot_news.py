"""The notices that tell what the flashed card found as it started."""

from collections.abc import Iterator, Mapping, Sequence

from companion.words import _
from firmware import VERSION
from firmware.screens.scenes import Notice

_MOST_FILES = 3
_NOTICES = {
    "upgraded": Notice(_("Upgraded"), (_("Version {version}", version=VERSION),), "comet"),
    "downgraded": Notice(_("Older version"), (_("Back to {version}", version=VERSION),), "comet"),
    "restored": Notice(
        _("System repaired"), (_("It was damaged, and was copied again from the upgrade file."),)
    ),
    "on-spare": Notice(
        _("System damaged"),
        (_("Back to {version}. Copy an upgrade to the card.", version=VERSION),),
    ),
    "rotten": Notice(_("System damaged"), (_("To repair it, copy an upgrade to the card."),)),
    "repaired": Notice(_("Saves repaired"), (_("The card had a fault. Some games may be lost."),)),
    "unreadable": Notice(
        _("Saves unreadable"), (_("To save again, choose More… and Start afresh."),)
    ),
}
_ABOUT_A_FILE = {
    "refused": (_("Upgrade refused"), _("It is damaged. Copy it again.")),
    "image": (_("Not an upgrade"), _("That is for Imager. Copy akakabuto.upgrade.")),
}
KINDS = (*_NOTICES, *_ABOUT_A_FILE)


def boot_notices(news: Mapping[str, Sequence[str]]) -> Iterator[Notice]:
    """Return a page for each kind of news. `news` has the names of the files that each is about."""
    yield from (notice for kind, notice in _NOTICES.items() if kind in news)
    for kind, (title, advice) in _ABOUT_A_FILE.items():
        for name in news.get(kind, ())[:_MOST_FILES]:
            yield Notice(title, (name, advice))
