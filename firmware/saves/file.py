"""The save file's format. docs/saves.md describes it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from companion.errors import AkakabutoError
from firmware.saves.salvage import PAGE, Bytes
from firmware.saves.values import SavedGame, is_whole, name_meant, opened, opened_step, sealed

NAME = "akakabuto.sqlite3"
FORMAT = 1
_TABLES = (
    "CREATE TABLE games (game INTEGER PRIMARY KEY, setup TEXT NOT NULL, progress TEXT NOT NULL)",
    "CREATE TABLE steps (game INTEGER, step INTEGER, actions TEXT NOT NULL, "
    "PRIMARY KEY (game, step))\n    WITHOUT ROWID",
    "CREATE TABLE kept (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
)
_HEADERS = tuple(b"SQLite format 3\0\x10\0%c%c\0@  " % (mode, mode) for mode in (1, 2))
# In write-ahead mode a step is one append and one sync, and as durable as a journal's five.
_DURABLE = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
_SMALL = (
    "PRAGMA wal_autocheckpoint = 500; PRAGMA journal_size_limit = 0; PRAGMA secure_delete = ON;"
)


class DamagedSaveError(AkakabutoError):
    pass


class NewerSaveError(AkakabutoError):
    pass


def write_durably(path: Path, data: bytes) -> None:
    """The file appears whole or not at all."""
    draft = path.with_name(f"{path.name}.new")
    with draft.open("wb") as stream:
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())
    draft.replace(path)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


class SaveFile:
    """Raises `DamagedSaveError` for the file's faults, and `OSError` for the disk's."""

    def __init__(self, path: Path | None = None, as_found: Bytes | None = None) -> None:
        """With no path, a blank one in memory. The file is checked against `as_found`."""
        self._path, self._writing = path, False
        with ExitStack() as opening, self._blaming():
            if as_found:
                self._check_header(as_found.main)
            # Closing any descriptor drops SQLite's locks, so this one outlives the connection.
            self._header = opening.enter_context(path.open("rb", buffering=0)) if path else None
            uri = f"{path.absolute().as_uri()}?mode=rw" if path else ":memory:"
            self._db = sqlite3.connect(uri, uri=True, timeout=2, isolation_level=None)
            opening.callback(self._db.close)
            self._db.text_factory = bytes
            self._db.execute("PRAGMA cache_size = -256")
            if as_found:
                self._check(as_found)
            if not path:
                start = f"PRAGMA page_size = {PAGE}; PRAGMA user_version = {FORMAT}"
                self._db.executescript(";".join((start, *_TABLES)))
            self.close = opening.pop_all().close

    def _check_header(self, data: bytes) -> None:
        version = int.from_bytes(data[60:64])
        # With our own tables, a number that is one bit away from ours is no later format.
        slipped = (version ^ FORMAT).bit_count() == 1 and all(t.encode() in data for t in _TABLES)
        if data.startswith(b"SQLite format 3\0") and version > FORMAT and not slipped:
            raise NewerSaveError(
                f"{self._path}: format {version} is from a newer akakabuto; upgrade"
            )
        if not data.startswith(_HEADERS) or version != FORMAT or len(data) % PAGE:
            raise DamagedSaveError(f"{self._path}: damaged: it is cut short, or is not a save")

    def _check(self, as_found: Bytes) -> None:
        def column(query: str) -> list[Any]:
            return [row[0] for row in self._db.execute(query)]

        def require(holds: object, otherwise: str) -> None:
            if not holds:
                raise DamagedSaveError(f"{self._path}: damaged: {otherwise}")

        if logged := len(as_found.logged_pages()):  # SQLite drops a damaged log's end in silence
            taken = self._db.execute("PRAGMA wal_checkpoint").fetchone()[1]
            require(taken >= logged, "its log is broken")
        require(column("PRAGMA integrity_check(1)") == [b"ok"], "its pages do not add up")
        tables = column("SELECT sql FROM sqlite_master")
        require(tables == [table.encode() for table in _TABLES], "its tables are not a save's")
        games = self._db.execute("SELECT game, setup, progress FROM games").fetchall()
        values = column("SELECT actions FROM steps UNION SELECT value FROM kept")
        values += (value for game in games for value in game[1:])
        require(all(map(is_whole, values)), "a checksum is wrong")
        names = column("SELECT name FROM kept")
        require(
            all(isinstance(n, bytes) and name_meant(n).encode() == n for n in names),
            "a name is wrong",
        )
        query = "SELECT game, min(step), max(step) + 1, count(*) FROM steps GROUP BY game"
        due = [(game, 0, *[opened(progress)["steps"]] * 2) for game, _, progress in games]
        require(self._db.execute(query).fetchall() == due, "a game has lost steps")

    @contextmanager
    def _blaming(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            name = getattr(error, "sqlite_errorname", None) or "SQLITE_ERROR"
            if name.startswith(("SQLITE_ERROR", "SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_CONS")):
                raise DamagedSaveError(f"{self._path}: damaged: {error}") from None
            raise OSError(str(error)) from None
        except UnicodeDecodeError:  # SQLite's message quoted the damage
            raise DamagedSaveError(f"{self._path}: damaged: its tables are not a save's") from None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self._header:
            self._check_header(os.pread(self._header.fileno(), PAGE, 0))
        with self._blaming(), self._db:
            if self._path and not self._writing:  # only now, so that reading changes nothing
                self._db.executescript(_DURABLE + _SMALL)
                self._writing = True
            self._db.execute("BEGIN")
            yield

    def as_bytes(self) -> bytes:
        return self._db.serialize()

    def numbers(self) -> list[int]:
        with self._blaming():
            return [number for (number,) in self._db.execute("SELECT game FROM games ORDER BY 1")]

    def kept(self) -> dict[str, Any]:
        with self._blaming():
            rows = self._db.execute("SELECT name, value FROM kept")
            return {name.decode(): opened(value) for name, value in rows}

    def read(self, number: int) -> SavedGame:
        with self._blaming():
            query = "SELECT setup, progress FROM games WHERE game = ?"
            setup, progress = map(opened, self._db.execute(query, (number,)).fetchone())
            query = "SELECT actions FROM steps WHERE game = ? ORDER BY step"
            steps = [opened_step(row) for (row,) in self._db.execute(query, (number,))]
        del progress["steps"]
        return SavedGame(number, setup, steps, progress)

    def write(self, game: SavedGame, unchanged: int) -> None:
        """Inside a transaction. The file has the game's first `unchanged` steps already."""
        number, run = game.number, self._db.execute
        progress = sealed({"steps": len(game.steps)} | game.progress)
        if unchanged:
            run("UPDATE games SET progress = ? WHERE game = ?", (progress, number))
        else:
            run("REPLACE INTO games VALUES (?, ?, ?)", (number, sealed(game.setup), progress))
        run("DELETE FROM steps WHERE game = ? AND step >= ?", (number, unchanged))
        for index, step in enumerate(game.steps[unchanged:], unchanged):
            run("INSERT INTO steps VALUES (?, ?, ?)", (number, index, sealed(step)))

    def delete(self, number: int) -> None:
        self._db.execute("DELETE FROM games WHERE game = ?", (number,))
        self._db.execute("DELETE FROM steps WHERE game = ?", (number,))

    def keep(self, name: str, value: object) -> None:
        self._db.execute("REPLACE INTO kept VALUES (?, ?)", (name, sealed(value)))
