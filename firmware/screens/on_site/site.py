"""What the site's screens may ask of the browser's storage."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol

from companion.rules.edition import Edition
from companion.words import _
from firmware.screens.home import Home
from firmware.screens.scenes import About
from firmware.screens.screen import Errand, Screen
from firmware.settings import Settings

EDITION_NAME = "akakabuto-edition.toml"
INCOMPLETE_BACKUP_NAME = "akakabuto-incomplete-backup.json"
INCOMPLETE = _("This backup lacks stored games that could not be read.")
# It gives the first screen once the device has started again, with a new `Home`.
AfterRestart = Callable[[], Screen]


class Holdings(NamedTuple):
    """What a family has entered and played: here, or in a backup."""

    games: int  # in which anything has happened
    file: bytes  # their edition, or nothing
    draft: Mapping[str, Any]  # what Match my game has been given, and has not yet played
    is_incomplete: bool


class Site(Protocol):
    home: Home
    has_new_version: bool
    most_backup_bytes: int

    @property
    def file(self) -> bytes: ...

    @property
    def draft(self) -> Mapping[str, Any]: ...

    def keep_draft(self, draft: Mapping[str, Any]) -> None: ...

    def holdings(self) -> Holdings: ...

    def check_edition(self, data: bytes) -> Edition:
        """Return the edition in a file, or raise `FileError`."""

    def use_edition(
        self, data: bytes, settings: Settings, then: AfterRestart, *, ends_draft: bool = False
    ) -> Screen:
        """Store a file, or with no data remove it, and start the device again."""

    def check_backup(self, data: bytes) -> Holdings:
        """Return what a backup holds, or raise `FileError`."""

    def restore(self, data: bytes, then: AfterRestart) -> Screen: ...

    @property
    def backup_name(self) -> str: ...

    def backup(self) -> str: ...

    def records(self) -> str: ...

    def reload(self) -> Screen:
        """Have the page load itself again."""


def backup(site: Site) -> Errand:
    name = site.backup_name
    about = About(INCOMPLETE if name == INCOMPLETE_BACKUP_NAME else "")
    return Errand("backup", _("Download a backup"), "download", about, file=name, text=site.backup)
