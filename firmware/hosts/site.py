"""What the site's screens do to the browser's store, and the starts of the device that it takes."""

from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from companion.editions import read_edition
from companion.forms.text import file_error
from companion.rules.edition import Edition
from companion.words import _
from firmware.box import FILE_BEHIND_SETTINGS, as_record
from firmware.loop.device import Device
from firmware.page.message import News
from firmware.page.news import news_of
from firmware.parts import BACKUP_NAME, Parts, SavedGame
from firmware.saves import backup
from firmware.saves.browser import EDITION_FILE, BrowserStore
from firmware.screens.home import Home
from firmware.screens.on_site.menus import SiteMenus
from firmware.screens.on_site.site import (
    EDITION_NAME,
    INCOMPLETE_BACKUP_NAME,
    AfterRestart,
    Holdings,
)
from firmware.screens.scenes import Notice
from firmware.screens.screen import Screen
from firmware.screens.surroundings import Hardware
from firmware.settings import Settings
from firmware.start.owner_files import refuse_if_empty
from firmware.start.startup import Flags, Startup

_DRAFT = "match draft"  # a kept value
_ONE_MOMENT = Screen("thinking", Notice(_("One moment…"), (), "comet"))


class Restart(NamedTuple):
    """A change to the store, for which the device is stopped, and what is shown after it."""

    change: Callable[[], object]
    then: AfterRestart


def _file_in(kept: Mapping[str, Any]) -> bytes:
    return b64decode(kept.get(EDITION_FILE) or "")


def _holdings(
    games: Iterable[SavedGame], kept: Mapping[str, Any], is_incomplete: bool = False
) -> Holdings:
    played = sum(len(game.steps) > 1 for game in games)
    return Holdings(played, _file_in(kept), kept.get(_DRAFT) or {}, is_incomplete)


class BrowserSite:
    home: Home  # of the device that runs now
    most_backup_bytes = backup.MOST_BYTES

    def __init__(
        self,
        store: BrowserStore,
        folder: Path,
        restart: Callable[[Restart], object],
        send: Callable[[News], object],
    ) -> None:
        """`folder` stands for a box's boot folder, and `send` sends news to the page."""
        self.has_new_version = False
        self._store = store
        self._folder = folder
        self._restart = restart
        self._send = send

    @contextmanager
    def device(self, parts: Parts, restart: Restart | None = None) -> Iterator[Device]:
        """Make any change that a restart was asked for, and yield a device on the store."""
        if restart:
            restart.change()
        self._folder.mkdir(exist_ok=True)
        (file := self._folder / EDITION_NAME).unlink(missing_ok=True)
        if self.file:
            file.write_bytes(self.file)
        startup = Startup(
            Flags(boot_dir=self._folder), lambda _config: parts, lambda _: self._store
        )
        with startup.device(Hardware(site=SiteMenus(self), renderers=(news_of,))) as device:
            self.home = device.home
            if restart:
                while not device.box.is_open:  # A large edition is checked in several slices.
                    device.show(device.home.start(()))
                device.show(restart.then())
            yield device

    @property
    def file(self) -> bytes:
        return _file_in(self._store.kept)

    @property
    def draft(self) -> Mapping[str, Any]:
        return self._store.kept.get(_DRAFT) or {}

    def keep_draft(self, draft: Mapping[str, Any]) -> None:
        self._store.keep_all({_DRAFT: draft or None})

    def holdings(self) -> Holdings:
        return _holdings(backup.whole_games(self._store), self._store.kept)

    def check_edition(self, data: bytes) -> Edition:
        with TemporaryDirectory() as folder:
            file = Path(folder, "edition.toml")
            file.write_bytes(data)
            refuse_if_empty(file)
            return read_edition(file)

    def use_edition(
        self, data: bytes, settings: Settings, then: AfterRestart, *, ends_draft: bool = False
    ) -> Screen:
        # The file counts as new even if it is the same one.
        values = {EDITION_FILE: b64encode(data).decode() or None, FILE_BEHIND_SETTINGS: ""}
        draft = None if ends_draft else self.draft or None
        keep = partial(self._store.keep_all, {**values, "settings": settings, _DRAFT: draft})
        self._restart(Restart(keep, then))
        return _ONE_MOMENT

    def check_backup(self, data: bytes) -> Holdings:
        try:
            return _holdings(*backup.read_backup(data))
        except ValueError as error:
            raise file_error(Path(BACKUP_NAME), error.args[0]) from None

    def restore(self, data: bytes, then: AfterRestart) -> Screen:
        self._restart(Restart(partial(backup.restore, self._store, backup.read_backup(data)), then))
        return _ONE_MOMENT

    @property
    def backup_name(self) -> str:
        return INCOMPLETE_BACKUP_NAME if backup.is_incomplete(self._store) else BACKUP_NAME

    def backup(self) -> str:
        return backup.write_backup(self._store)

    def records(self) -> str:
        games = backup.whole_games(self._store)
        return "".join(as_record(game, hides_if_unfinished=True) for game in games)

    def reload(self) -> Screen:
        self._send(News(must_reload=True))
        return _ONE_MOMENT
