"""The site's backup: one JSON file with the games, the settings and the owner's edition."""

import json
import zlib
from contextlib import suppress
from typing import Any, NamedTuple

from companion.words import _
from firmware.parts import BACKUP_NAME, SavedGame
from firmware.saves.browser import BrowserStore
from firmware.saves.file import DamagedSaveError

MOST_BYTES = 64 * 2**20
_FORMAT_KEY, _FORMAT = "akakabuto_backup", 1


class Backup(NamedTuple):
    games: list[SavedGame]  # oldest first
    kept: dict[str, Any]
    is_incomplete: bool  # It lacks games that were stored, and could not be read.


def _checksum(games: object, kept: object) -> str:
    """Return a checksum of the content, which spaces, line ends and encoding do not change."""
    return f"{zlib.crc32(json.dumps([games, kept], separators=(',', ':')).encode()):08x}"


def whole_games(store: BrowserStore) -> list[SavedGame]:
    games = []
    for number in store.numbers():
        with suppress(DamagedSaveError):
            games.append(store.game(number))
    return games


def is_incomplete(store: BrowserStore) -> bool:
    """Return whether a backup would lack any game that the browser may have."""
    return store.is_unread or store.has_a_damaged_game


def write_backup(store: BrowserStore) -> str:
    games = [game._asdict() for game in whole_games(store)]
    kept = store.kept
    backup = {_FORMAT_KEY: _FORMAT, "checksum": _checksum(games, kept)}
    if is_incomplete(store):
        backup["incomplete"] = True
    return json.dumps(backup | {"kept": kept, "games": games}, separators=(",", ":"))


def read_backup(data: bytes) -> Backup:
    """Return what a file holds, or raise `ValueError` with the words for why it cannot be used."""
    if len(data) > MOST_BYTES:
        raise ValueError(_("is larger than the limit of {most} MiB", most=MOST_BYTES // 2**20))
    damaged = _("it is damaged or cut short; download the backup again")
    not_a_backup = _("it is not a backup; choose {name}", name=BACKUP_NAME)
    try:
        found = json.loads(data)
        version = found[_FORMAT_KEY]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise ValueError(damaged if _FORMAT_KEY.encode() in data[:99] else not_a_backup) from None
    if isinstance(version, int) and version > _FORMAT:
        raise ValueError(_("it is from a newer version; reload this page to get that"))
    games, kept = found.get("games"), found.get("kept")
    if found.get("checksum") != _checksum(games, kept):
        raise ValueError(damaged)
    return Backup([SavedGame(**game) for game in games], kept, "incomplete" in found)


def restore(store: BrowserStore, backup: Backup) -> None:
    """Replace all that is stored."""
    store.clear()
    store.keep_all(backup.kept)
    for game in backup.games:
        store.save(game)
