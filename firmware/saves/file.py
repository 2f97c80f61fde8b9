"""The save file's format. docs/saves.md describes it."""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from companion.errors import AkakabutoError
from companion.rules.edition import Edition
from companion.rules.machine import Action
from firmware.saves.full_play import FullPlay
from firmware.saves.play import Setup, TablePlay

NAME = "akakabuto.sqlite3"
FORMAT = 1
AnyPlay = TablePlay | FullPlay

_TABLES = f"""
PRAGMA user_version = {FORMAT};
CREATE TABLE games (game INTEGER PRIMARY KEY, setup TEXT NOT NULL, progress TEXT NOT NULL);
CREATE TABLE steps (game INTEGER, step INTEGER, actions TEXT NOT NULL, PRIMARY KEY (game, step))
    WITHOUT ROWID;
CREATE TABLE kept (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
"""


class DamagedSaveError(AkakabutoError):
    pass


class NewerSaveError(AkakabutoError):
    pass


def _sealed(value: object) -> str:
    """JSON behind its checksum: SQLite does not notice a changed byte inside a value."""
    text = json.dumps(value, separators=(",", ":"))
    return f"{zlib.crc32(text.encode()):08x} {text}"


def _opened(sealed: bytes) -> Any:
    checksum, _, text = sealed.partition(b" ")
    if int(checksum, 16) != zlib.crc32(text):
        raise ValueError("a checksum is wrong")
    return json.loads(text)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


class SaveFile:
    """Raises `DamagedSaveError` for the file's faults, and `OSError` for the disk's."""

    def __init__(self, path: Path | None) -> None:
        """Open a file that exists, or with None one that lives in memory."""
        self._path = path
        with self._blaming():
            if path:
                self._check_header(path)
            uri = f"{path.absolute().as_uri()}?mode=rw" if path else ":memory:"
            self._db = sqlite3.connect(uri, uri=True, timeout=2, isolation_level=None)
            self._db.text_factory = bytes
            self._db.executescript(
                "PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = FULL;"
                "PRAGMA cache_size = -256;" + ("" if path else _TABLES)
            )

    @classmethod
    def create(cls, path: Path) -> "SaveFile":
        """The file appears whole or not at all, so an empty one is always a damaged one."""
        blank = cls(None)
        draft = path.with_suffix(".new")
        with draft.open("wb") as stream:
            stream.write(blank._db.serialize())
            stream.flush()
            os.fsync(stream.fileno())
        blank.close()
        Path(f"{path}-journal").unlink(missing_ok=True)
        draft.replace(path)
        sync_folder(path.parent)
        return cls(path)

    def _check_header(self, path: Path) -> None:
        """Read without SQLite, which might write to a file that is not ours to touch."""
        with path.open("rb") as stream:
            header = stream.read(100)
        if len(header) < 100 or not header.startswith(b"SQLite format 3\0"):
            raise ValueError("it is not a save")
        version = int.from_bytes(header[60:64])
        if version > FORMAT:
            raise NewerSaveError(f"{path}: format {version} is from a newer akakabuto; upgrade")
        # A journal means that a write was cut off, and SQLite will put the size right.
        journal = Path(f"{path}-journal")
        cut_off = journal.exists() and journal.stat().st_size
        size = int.from_bytes(header[16:18]) * int.from_bytes(header[28:32])
        if version != FORMAT or (path.stat().st_size < size and not cut_off):
            raise ValueError("it is cut short, or is not a save")

    @contextmanager
    def _blaming(self) -> Iterator[None]:
        try:
            yield
        except NewerSaveError:
            raise
        except sqlite3.Error as error:
            name = getattr(error, "sqlite_errorname", None) or ""
            if name.startswith(("SQLITE_ERROR", "SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_CONS")):
                raise DamagedSaveError(f"{self._path}: damaged: {error}") from None
            raise OSError(str(error)) from None
        except (ValueError, LookupError, TypeError, AttributeError, AkakabutoError) as error:
            raise DamagedSaveError(f"{self._path}: damaged: {error}") from None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._blaming(), self._db:
            self._db.execute("BEGIN")
            yield

    def close(self) -> None:
        self._db.close()

    def last_number(self) -> int:
        with self._blaming():
            return int(self._db.execute("SELECT max(game) FROM games").fetchone()[0] or 0)

    def numbers(self) -> list[int]:
        with self._blaming():
            return [number for (number,) in self._db.execute("SELECT game FROM games ORDER BY 1")]

    def kept(self) -> dict[str, Any]:
        with self._blaming():
            rows = self._db.execute("SELECT name, value FROM kept")
            return {name.decode(): _opened(value) for name, value in rows}

    def read(self, number: int) -> AnyPlay | None:
        with self.transaction():
            query = "SELECT setup, progress FROM games WHERE game = ?"
            game = self._db.execute(query, (number,)).fetchone()
            query = "SELECT actions FROM steps WHERE game = ? ORDER BY step"
            rows = self._db.execute(query, (number,)).fetchall()
        if game is None:
            return None
        with self._blaming():
            stored, progress = map(_opened, game)
            if progress.pop("steps") != len(rows):
                raise ValueError(f"game {number} has lost steps")
            edition = Edition.from_dict(stored["edition"])
            setup = Setup(stored["seed"], edition, tuple(stored["seats"]), stored["drop_only"])
            steps = (tuple(Action(*_frozen(a)) for a in _opened(row)) for (row,) in rows)
            play = (FullPlay if setup.seats else TablePlay)(setup, steps, **progress)
        play.number, play.stored = number, len(rows)
        return play

    def write(self, play: AnyPlay) -> None:
        """Call inside a transaction. Only the steps past `play.stored` are written."""
        number, run = play.number, self._db.execute
        progress = _sealed(
            {
                "steps": len(play.steps),
                "position": play.position,
                "page": play.page,
                "landings": play.landings,
            }
        )
        update = "UPDATE games SET progress = ? WHERE game = ?"
        stored = play.stored if run(update, (progress, number)).rowcount else 0
        if not stored:  # a new game, or a new file in place of a damaged one
            setup = play.setup._asdict() | {"edition": play.setup.edition.to_dict()}
            run("REPLACE INTO games VALUES (?, ?, ?)", (number, _sealed(setup), progress))
        run("DELETE FROM steps WHERE game = ? AND step >= ?", (number, stored))
        for index in range(stored, len(play.steps)):
            run("INSERT INTO steps VALUES (?, ?, ?)", (number, index, _sealed(play.steps[index])))

    def delete(self, number: int) -> None:
        self._db.execute("DELETE FROM games WHERE game = ?", (number,))
        self._db.execute("DELETE FROM steps WHERE game = ?", (number,))

    def keep(self, name: str, value: object) -> None:
        self._db.execute("REPLACE INTO kept VALUES (?, ?)", (name, _sealed(value)))
