"""The state directory. Whatever is wrong with the disk or the file, play goes on."""

import fcntl
import logging
import os
from itertools import count, takewhile
from operator import eq
from pathlib import Path
from typing import Any

from companion.errors import AkakabutoError
from firmware.saves.file import NAME, DamagedSaveError, NewerSaveError, SaveFile, write_durably
from firmware.saves.salvage import ENDINGS, Bytes, salvage
from firmware.saves.values import SavedGame

log = logging.getLogger(__name__)


class Store:
    """What cannot be written waits in memory, and is tried again with every later write."""

    def __init__(self, folder: Path | None) -> None:
        """With no folder, nothing outlives the process."""
        self.folder, self.failing = folder, False
        self.kept: dict[str, Any] = {}
        self._mishaps: list[str] = []
        self._lock: int | None = None
        self._file = None if folder else SaveFile()
        self._read = not folder  # until it is, new games could be written over old ones
        self._damaged: Bytes | None = None  # until it has been kept aside
        self._games: dict[int, SavedGame | None] = {}  # waiting; None is a game to delete
        self._names: set[str] = set()  # waiting
        self._last: SavedGame | None = None  # as the file has it
        try:
            if folder:
                self._start(folder)
        except NewerSaveError as error:
            self._mishaps, self._read, self.failing = ["newer"], False, True
            log.error("%s. It is left untouched, and nothing is being saved.", error)
        except OSError as error:
            self._fail(error)

    def _start(self, folder: Path) -> None:
        self._read = not (folder / NAME).exists()
        self._take_lock(folder)
        if not self._read:
            as_found = Bytes.of(folder / NAME)
            self._read = True
            try:
                self._open(folder / NAME, as_found)
            except OSError:  # SQLite needs to write beside a file even to read it
                self._carry(as_found)
                raise
        if self._damaged:
            self._flush()
        if not os.access(folder, os.W_OK):
            raise OSError("it is read-only")

    def _take_lock(self, folder: Path) -> None:
        if self._lock is not None:
            return
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except (FileExistsError, NotADirectoryError):
            raise AkakabutoError(f"--state-dir {folder}: is not a directory") from None
        lock = os.open(folder, os.O_RDONLY)  # on the folder itself, so a read-only disk locks too
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(lock)
            raise AkakabutoError(
                f"{folder}: another akakabuto is using this state directory; "
                "stop it, or give another --state-dir"
            ) from None
        self._lock = lock

    def _open(self, path: Path, as_found: Bytes) -> None:
        try:
            self._file = SaveFile(path, as_found)
            self.kept = self._file.kept() | self.kept
        except DamagedSaveError as error:
            self._rescue(as_found, error)

    def _carry(self, as_found: Bytes) -> list[int]:
        kept, games, harmed = salvage(as_found)
        self.kept, self._games = kept | self.kept, {**games, **self._games}
        self._names = {*self.kept}
        return harmed

    def _rescue(self, as_found: Bytes, error: DamagedSaveError) -> None:
        if self._last:
            self._games.setdefault(self._last.number, self._last)
        self._let_go()
        self._damaged, harmed = as_found, self._carry(as_found)
        self._mishaps.append("damaged")
        log.error("%s. Games harmed: %s. Check the SD card.", error, harmed or "none known")

    def _let_go(self) -> None:
        if self._file:
            self._file.close()
        self._file = self._last = None

    def _fail(self, error: Exception) -> None:
        if not self.failing:
            advice = "Check that the disk is not full or read-only."
            log.error("Not saving to %s: %s. %s", self.folder, error, advice)
        self.failing = True

    def take_mishaps(self) -> list[str]:
        """What the owner has not yet been told: "damaged" or "newer"."""
        mishaps, self._mishaps = self._mishaps, []
        return mishaps

    def save(self, game: SavedGame) -> None:
        self._games[game.number] = game
        self._flush()

    def delete(self, number: int) -> None:
        self._games[number] = None
        self._flush()

    def keep(self, name: str, value: object) -> None:
        if self.kept.get(name) != value:
            self.kept[name] = value
            self._names.add(name)
            self._flush()

    def numbers(self) -> list[int]:
        try:
            numbers = {*(self._file.numbers() if self._file else ()), *self._games}
        except (DamagedSaveError, OSError) as error:
            log.error("The earlier games cannot be read: %s", error)
            return []
        return sorted(number for number in numbers if self._games.get(number, True))

    def game(self, number: int) -> SavedGame:
        if game := self._games.get(number):
            return game
        assert self._file
        self._last = self._file.read(number)
        return self._last

    def _flush(self) -> None:
        try:
            try:
                self._write()
            except DamagedSaveError as error:
                assert self.folder
                self._rescue(Bytes.of(self.folder / NAME), error)
                self._write()
        except (OSError, AkakabutoError) as error:
            self._fail(error)
            return
        self._last = [self._last, *self._games.values()][-1]
        self._games, self._names, self.failing = {}, set(), False

    def _write(self) -> None:
        if self.folder and not self._file:
            if not self._read:
                raise OSError("the save that is there could not be read")
            self._take_lock(self.folder)
            if (path := self.folder / NAME).exists() and not self._damaged:
                self._open(path, Bytes.of(path))
            if not self._file:
                self._begin_anew(path)
                return
        assert self._file
        self._write_to(self._file)

    def _write_to(self, file: SaveFile) -> None:
        with file.transaction():
            for name in self._names:
                file.keep(name, self.kept[name])
            for number, game in self._games.items():
                if game:
                    file.write(game, self._unchanged(game))
                else:
                    file.delete(number)

    def _unchanged(self, game: SavedGame) -> int:
        last = self._last
        if not last or (last.number, last.setup) != (game.number, game.setup):
            return 0
        return sum(takewhile(bool, map(eq, last.steps, game.steps)))

    def _begin_anew(self, path: Path) -> None:
        """The damaged bytes are safe beside it before a whole new file takes their place."""
        self._write_to(draft := SaveFile())
        if self._damaged:
            aside = next(n for n in count(1) if self._is_free(Path(f"{path}.damaged-{n}")))
            for ending, data in zip(ENDINGS, self._damaged, strict=True):
                if data or not ending:
                    write_durably(Path(f"{path}.damaged-{aside}{ending}"), data)
        for ending in (*ENDINGS[1:], "-shm"):
            Path(f"{path}{ending}").unlink(missing_ok=True)
        write_durably(path, draft.as_bytes())
        draft.close()
        self._damaged, self._file = None, SaveFile(path)

    def _is_free(self, aside: Path) -> bool:
        """Or holds these very bytes, from a try that got no further."""
        return not aside.exists() or Bytes.of(aside) == self._damaged

    def close(self) -> None:
        self._let_go()
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None
