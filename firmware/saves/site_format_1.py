"""Takes in what the site stored in its format 1: a box's save file, and the owner's edition."""

from base64 import b64encode
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from firmware.parts import SavedGame
from firmware.saves.browser import EDITION_FILE, BrowserStore
from firmware.saves.file import NAME, DamagedSaveError, NewerSaveError, SaveFile
from firmware.saves.salvage import SaveBytes, salvage

_EDITION = "akakabuto-edition.toml"


def _read(save: bytes, store: BrowserStore) -> tuple[dict[str, Any], list[SavedGame]]:
    found = SaveBytes(save, b"", b"")
    try:
        with closing(SaveFile.checked_copy(Path(NAME), found)) as file:
            return file.kept(), list(map(file.read, file.numbers()))
    except (DamagedSaveError, NewerSaveError):  # No release of the site wrote a newer one.
        store.faults.append("damaged")
        kept, games, _harmed = salvage(found)
        return kept, [games[number] for number in sorted(games)]


def take_in(store: BrowserStore, files: Mapping[str, bytes]) -> None:
    """Put the old files into a store. The site hands them over only while that is empty."""
    if NAME in files:
        kept, games = _read(files[NAME], store)
        store.keep_all(kept)
        for game in games:
            store.save(game)
    if _EDITION in files:
        store.keep_all({EDITION_FILE: b64encode(files[_EDITION]).decode()})
