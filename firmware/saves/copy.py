"""Reading the games from a copy of the save, so as never to hold up or change a running box."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from companion.errors import AkakabutoError
from firmware.parts import SavedGame
from firmware.saves.file import NAME, DamagedSaveError, SaveFile
from firmware.saves.salvage import SaveBytes, salvage


def saved_games(folder: Path) -> Iterator[SavedGame]:
    """Yield the games, oldest first.

    From a damaged file, all that is good comes before the error.
    """
    path = folder / NAME
    try:
        found = SaveBytes.of(path)
        while (again := SaveBytes.of(path)) != found:  # A step was saved meanwhile.
            found = again
        if not path.exists() and not any(found):
            raise AkakabutoError(f"{folder}: holds no saved games; is --state-dir right?")
    except OSError as error:
        raise AkakabutoError(f"{folder}: cannot be read: {error.strerror}") from None
    try:
        file = SaveFile.checked_copy(path, found)
    except DamagedSaveError as error:
        _kept, games, harmed = salvage(found)
        yield from games.values()
        losses = "".join(f"; game {number} was left out, wholly or in part" for number in harmed)
        raise AkakabutoError(f"{error}{losses}") from None
    with closing(file):
        yield from map(file.read, file.numbers())
