"""The saves on the site. The folder is in memory, and the browser keeps a copy of its files."""

from pathlib import Path

from firmware.saves.file import NAME
from firmware.saves.store import SqliteStore


class BrowserStore(SqliteStore):
    def __init__(self, folder: Path) -> None:
        self.has_changed = False  # since the browser was last given the files
        self.is_refused = False  # by the browser, the last time that it was
        self._folder = folder
        super().__init__(folder)

    @property
    def failing(self) -> bool:
        return self.is_refused or super().failing

    def _flush(self) -> None:
        super()._flush()
        self.has_changed = True

    def take_files(self) -> dict[str, bytes]:
        """Return what the browser is to keep, by name. The save is whole, and needs no log."""
        self.has_changed = False
        passing = (f"{NAME}-wal", f"{NAME}-shm", f"{NAME}-journal", "resuming")
        files = {
            file.name: file.read_bytes()
            for file in self._folder.iterdir()
            if file.name not in passing
        }
        return files | ({NAME: self._file.as_bytes()} if self._file else {})
