"""The state directory. Whatever is wrong with the disk or the file, play goes on."""

import fcntl
import logging
import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from companion.errors import AkakabutoError
from firmware.saves.file import NAME, AnyPlay, DamagedSaveError, NewerSaveError, SaveFile

log = logging.getLogger(__name__)


class Store:
    """What cannot be written waits in memory, and is tried again with every later write."""

    def __init__(self, folder: Path | None) -> None:
        """With no folder, nothing outlives the process."""
        self.failing = False
        self.mishap: str | None = None  # "damaged" or "newer", until the owner has been told
        self.kept: dict[str, Any] = {}
        self.resumed: AnyPlay | None = None
        self._folder = folder
        self._lock: int | None = None
        self._file: SaveFile | None = None
        self._games: dict[int, AnyPlay | None] = {}  # waiting; None is a game to delete
        self._names: set[str] = set()  # waiting
        try:
            self._open()
        except NewerSaveError as error:
            self.mishap, self.failing = "newer", True
            log.error("%s. It is left untouched, and nothing is being saved.", error)
        except OSError as error:
            self._fail(error)

    def _open(self) -> None:
        if self._folder is None:
            self._file = SaveFile(None)
            return
        self._take_lock(self._folder)
        if (self._folder / NAME).exists():
            try:
                self._file = file = SaveFile(self._folder / NAME)
                self.kept, self.resumed = file.kept(), file.read(file.last_number())
            except DamagedSaveError as error:
                self._set_aside(error)
            except OSError:
                self._let_go()  # new games must not be written over ones that could not be read
                raise
        if not os.access(self._folder, os.W_OK):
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

    def _let_go(self) -> None:
        if self._file:
            self._file.close()
        self._file = None

    def _set_aside(self, error: DamagedSaveError) -> None:
        assert self._folder
        self._let_go()
        self.mishap, self._names = "damaged", set(self.kept)
        path = self._folder / NAME
        aside = next(p for n in count(1) if not (p := Path(f"{path}.damaged-{n}")).exists())
        log.error("%s. Keeping it as %s; check the SD card.", error, aside.name)
        path.rename(aside)
        if (journal := Path(f"{path}-journal")).exists():
            journal.rename(f"{aside}-journal")

    def _fail(self, error: Exception) -> None:
        if not self.failing:
            advice = "Check that the disk is not full or read-only."
            log.error("Not saving to %s: %s. %s", self._folder, error, advice)
        self.failing = True

    def save(self, play: AnyPlay) -> None:
        self._games[play.number] = play
        self._flush()

    def delete(self, number: int) -> None:
        self._games[number] = None
        self._flush()

    def keep(self, name: str, value: object) -> None:
        if self.kept.get(name) != value:
            self.kept[name] = value
            self._names.add(name)
            self._flush()

    def game(self, number: int) -> AnyPlay | None:
        if number in self._games:
            return self._games[number]
        try:
            return self._file.read(number) if self._file else None
        except (DamagedSaveError, OSError) as error:
            log.error("Game %d cannot be brought back: %s", number, error)
            return None

    def _flush(self) -> None:
        try:
            try:
                self._write()
            except DamagedSaveError as error:
                self._set_aside(error)
                self._write()
        except (OSError, AkakabutoError) as error:
            self._fail(error)
            return
        for play in filter(None, self._games.values()):
            play.stored = len(play.steps)
        self._games, self._names, self.failing = {}, set(), False

    def _write(self) -> None:
        if self._file is None:
            assert self._folder
            self._take_lock(self._folder)
            if (self._folder / NAME).exists():
                raise OSError("the save that is there could not be opened")
            self._file = SaveFile.create(self._folder / NAME)
        with self._file.transaction():
            for name in self._names:
                self._file.keep(name, self.kept[name])
            for number, play in self._games.items():
                if play:
                    self._file.write(play)
                else:
                    self._file.delete(number)

    def close(self) -> None:
        self._let_go()
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None


def saved_games(folder: Path) -> Iterator[AnyPlay]:
    """Oldest first, each in a short read that holds up no running device.

    A damaged game is passed over, and its error raised once the others are out.
    """
    damage = None
    try:
        if not (folder / NAME).exists():
            raise AkakabutoError(f"{folder}: holds no saved games; is --state-dir right?")
        file = SaveFile(folder / NAME)
        try:
            for number in file.numbers():
                try:
                    yield from filter(None, [file.read(number)])
                except DamagedSaveError as error:
                    damage = DamagedSaveError(f"{error}; game {number} was left out")
        finally:
            file.close()
    except OSError as error:
        raise AkakabutoError(f"{folder}: cannot be read: {error.strerror or error}") from None
    if damage:
        raise damage
