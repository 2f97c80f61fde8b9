"""Flags and output files that several commands share."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import click

from companion.errors import AkakabutoError
from companion.rules.pieces import PLAYERS
from companion.words import languages

FILE = click.Path(dir_okay=False, readable=False, path_type=Path)
FOLDER = click.Path(file_okay=False, readable=False, path_type=Path)
PLAYER_COUNT = click.IntRange(PLAYERS[0], PLAYERS[-1])

edition_option = click.option(
    "--edition", "edition_file", type=FILE, help="An edition to use over the built-in one."
)
seed_option = click.option("--seed", type=int, help="Seeds new games, to make them repeatable.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
record_option = click.option("--record", type=FILE, help="Write the events here, as JSON Lines.")
lang_option = click.option(
    "--lang", type=click.Choice(languages(), case_sensitive=False), help="The language to speak."
)


@contextmanager
def writing(file: Path, flag: str) -> Iterator[BinaryIO]:
    """Replace `file` only once all is written, so that a failed run loses nothing."""
    special = file.exists() and not file.is_file()  # such as /dev/stdout
    target = file if special else file.resolve()
    draft = target if special else target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as stream:
            yield stream
        if not special:
            draft.replace(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise AkakabutoError(f"{flag} {file}: cannot be written: {error.strerror}") from None
    finally:
        if not special and draft.exists():
            draft.unlink()
