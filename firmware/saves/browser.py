"""The saves on the site. They are rows of text in memory, and the browser keeps a copy of each."""

import logging
from collections.abc import Mapping
from typing import Any

from firmware.parts import SavedGame
from firmware.saves.file import DamagedSaveError
from firmware.saves.values import decode_value, encode_value, frozen, is_whole

log = logging.getLogger(__name__)
EDITION_FILE = "edition file"  # the kept value with the owner's file, in Base64


class BrowserStore:
    """The saves in a browser.

    Each game and kept value is a row, so that a press changes only one.
    """

    def __init__(self, rows: Mapping[str, str] | None) -> None:
        """`rows` is None if the browser would not let them be read."""
        self.is_unread = rows is None
        self.failing = False  # The worker sets it, when the owner has agreed to play unsaved.
        self.kept: dict[str, Any] = {}
        self.faults: list[str] = []  # that the owner has yet to be told of
        self._rows = dict(rows or {})
        self._changed: set[str] = set()
        for name in self._names("kept"):
            try:
                self.kept[name] = self._read(f"kept {name}")
            except DamagedSaveError as error:
                log.error("%s", error)
                self._put(f"damaged {name}", self._rows[f"kept {name}"])
                self._put(f"kept {name}", None)
                self.faults = ["damaged"]

    def _names(self, kind: str) -> list[str]:
        return [key.partition(" ")[2] for key in self._rows if key.startswith(f"{kind} ")]

    def _bytes(self, key: str) -> bytes:
        return str(self._rows[key]).encode(errors="replace")

    def _read(self, key: str) -> Any:
        value = self._bytes(key)
        if not is_whole(value):
            raise DamagedSaveError(f"The row {key!r} is damaged.")
        return decode_value(value)

    def _put(self, key: str, text: str | None) -> None:
        self._changed.add(key)
        if text:
            self._rows[key] = text
        else:
            self._rows.pop(key, None)

    def keep_all(self, values: Mapping[str, object]) -> None:
        for name, value in values.items():
            if self.kept.get(name) != value:
                self.kept[name] = value
                self._put(f"kept {name}", encode_value(value))

    def numbers(self) -> list[int]:
        return sorted(map(int, self._names("game")))

    def game(self, number: int) -> SavedGame:
        """Return a game, or raise `DamagedSaveError`."""
        setup, steps, progress = self._read(f"game {number}")
        return SavedGame(number, setup, list(frozen(steps)), progress)

    @property
    def has_a_damaged_game(self) -> bool:
        return not all(is_whole(self._bytes(f"game {number}")) for number in self.numbers())

    def save(self, game: SavedGame) -> None:
        self._put(f"game {game.number}", encode_value(game[1:]))

    def delete(self, number: int) -> None:
        self._put(f"game {number}", None)

    def clear(self) -> None:
        for key in list(self._rows):
            self._put(key, None)
        self.kept = {}

    def take_faults(self) -> list[str]:
        faults = self.faults
        self.faults = []
        return faults

    def begin_resuming(self, number: int) -> int:
        """Return 0.

        A phone kills pages for its own reasons, so no start counts against the game.
        """
        return 0

    def end_resuming(self) -> None:
        pass

    def close(self) -> None:
        pass

    @property
    def has_changes(self) -> bool:
        return bool(self._changed)

    def changes(self) -> list[tuple[str, str | None]]:
        """Return each row that the browser lacks, with None for one that it must delete."""
        return [(key, self._rows.get(key)) for key in self._changed]

    def mark_stored(self, changes: list[tuple[str, str | None]]) -> None:
        """Note that the browser has these. A row may have changed again meanwhile."""
        self._changed -= {key for key, text in changes if self._rows.get(key) == text}

    def mark_all_changed(self) -> None:
        self._changed.update(self._rows)
