"""Reading the games from a copy of the save, so as never to hold up or change a running box."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.errors import AkakabutoError
from firmware.saves.file import NAME, DamagedSaveError, NewerSaveError, SaveFile
from firmware.saves.salvage import ENDINGS, Bytes, salvage
from firmware.saves.values import SavedGame


def saved_games(folder: Path) -> Iterator[SavedGame]:
    """Oldest first. From a damaged file, all that is good comes out before the error."""
    try:
        if not (folder / NAME).exists():
            raise AkakabutoError(f"{folder}: holds no saved games; is --state-dir right?")
        as_found = Bytes.of(folder / NAME)
        while as_found != (as_found := Bytes.of(folder / NAME)):  # a step was saved meanwhile
            pass
    except OSError as error:
        raise AkakabutoError(f"{folder}: cannot be read: {error.strerror}") from None
    with TemporaryDirectory() as scratch:
        for ending, data in zip(ENDINGS, as_found, strict=True):
            Path(scratch, NAME + ending).write_bytes(data)
        try:
            file = SaveFile(Path(scratch, NAME), as_found)
        except (DamagedSaveError, NewerSaveError) as error:
            problem = str(error).replace(scratch, str(folder))
            if isinstance(error, DamagedSaveError):
                _, games, harmed = salvage(as_found)
                yield from games.values()
                problem += "".join(f"; game {n} was left out, wholly or in part" for n in harmed)
            raise AkakabutoError(problem) from None
        with closing(file):
            yield from map(file.read, file.numbers())
