"""What the site does with a file that its owner has chosen: an edition, or a backup.

Each is checked first, and nothing changes until any question about it has been answered.
"""

from base64 import b64decode, b64encode
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from companion.editions import read_edition
from companion.errors import FileError
from companion.forms.text import file_error
from companion.rules.edition import Edition
from companion.words import Text, _
from firmware.box import FILE_BEHIND_SETTINGS
from firmware.saves import backup
from firmware.saves.browser import EDITION_FILE, BrowserStore
from firmware.screens.home import Home, notices
from firmware.screens.scenes import Notice, Question
from firmware.screens.screen import Option, Screen, menu, question
from firmware.settings import SETTINGS, Settings, with_rules
from firmware.start.owner_files import fault_notices, refuse_if_empty

_FILE_TAKEN = Notice(
    _("Edition file"), (_("It is copied. New game, in More…, takes it."),), "comet"
)
_FILE_GONE = Notice(_("Edition file"), (_("It is removed. A new game will be Ginga."),), "comet")
_RESTORED = Notice(_("Backup"), (_("The games and settings are restored."),), "comet")

EDITION_NAME = "akakabuto-edition.toml"


class Restart(NamedTuple):
    """A change to the store, for which the device is stopped, and what is shown after it."""

    change: Callable[[], object]
    notices: tuple[Notice, ...] = ()
    then: "Callable[[Site], Screen] | None" = None  # in place of the game


class Site(NamedTuple):
    """What the site's own screens work with."""

    home: Home
    store: BrowserStore
    restart: Callable[[Restart], Screen]
    download: Callable[[str, str], object]  # takes a file's name and its text


def own_file(store: BrowserStore) -> bytes:
    """Return the owner's edition file, or nothing if there is none."""
    return b64decode(store.kept.get(EDITION_FILE) or "")


def _checked_edition(data: bytes) -> Edition:
    with TemporaryDirectory() as folder:
        file = Path(folder, "edition.toml")
        file.write_bytes(data)
        refuse_if_empty(file)
        return read_edition(file)


class ChosenFiles:
    """Takes the files that the owner chooses. Each method returns the screen that answers them."""

    def __init__(self, site: Site) -> None:
        self._box = site.home.box
        self._game = site.home.current
        self._store = site.store
        self._restart = site.restart

    def _refusal(self, name: str, error: FileError) -> Screen:
        instead = _("Nothing was changed.")
        return notices(fault_notices(name, error, instead), self._game)

    def edition(self, name: str, data: bytes) -> Screen:
        try:
            edition = _checked_edition(data)
        except FileError as error:
            return self._refusal(name, error)
        settings = {**self._box.settings, "edition": None}

        def keep(**changes: None) -> Screen:
            return self._restart(Restart(self._keeping(data, settings | changes), (_FILE_TAKEN,)))

        unset = dict.fromkeys(each.key for each in SETTINGS if each.rule)
        overriding: dict[str, Text] = {
            each.key: each.label
            for each in SETTINGS
            if with_rules(edition, settings | unset | {each.key: settings[each.key]}) != edition
        }
        if not overriding:
            return keep()
        options = [
            Option("file", _("The file"), partial(keep, **dict.fromkeys(overriding))),
            Option("rules", _("Rules…"), keep),
        ]
        differ = _("Rules… and the file differ: {rules}.", rules=tuple(overriding.values()))
        layout = partial(Question, _("Which is meant?"), (differ,))
        return menu("which_rules", "", options, None, layout=layout)

    def made_edition(
        self, data: bytes, also: dict[str, object], then: Callable[[Site], Screen]
    ) -> Screen:
        """Take a file that Match my game has written. The values of `also` are stored with it."""
        try:
            _checked_edition(data)
        except FileError as error:
            return self._refusal(EDITION_NAME, error)
        settings = {**self._box.settings, "edition": None, "faces": None, "hits": None}
        return self._restart(Restart(self._keeping(data, settings, also), then=then))

    def remove_edition(self) -> Screen:
        return self._restart(Restart(self._keeping(b"", self._box.settings), (_FILE_GONE,)))

    def _keeping(
        self, file: bytes, settings: Settings, also: dict[str, object] | None = None
    ) -> Callable[[], object]:
        """Return the change that stores a file. It counts as new even if it is the same one."""
        text = b64encode(file).decode() or None
        values = {EDITION_FILE: text, "settings": settings, FILE_BEHIND_SETTINGS: ""}
        return partial(self._store.keep_all, values | (also or {}))

    def backup(self, name: str, data: bytes) -> Screen:
        try:
            found = backup.read_backup(data)
        except ValueError as error:
            return self._refusal(name, file_error(Path(name), error.args[0]))
        played = len(self._store.numbers()) - self._box.sitting.untouched
        loss = _(
            "Its games ({new}) and settings replace those here ({old}).",
            new=len(found.games),
            old=max(0, played),
        )
        restoring = Restart(partial(backup.restore, self._store, found), (_RESTORED,))
        yes = partial(self._restart, restoring)
        return question("restore", _("Restore the backup?"), (loss,), yes, self._game, closes=None)
