"""Loading editions. Only an owner's file needs the validator, so only that imports it."""

import tomllib
from functools import cache
from os import PathLike
from pathlib import Path

from companion.rules.edition import Edition

BUILT_IN_FILE = Path(__file__).with_name("built_in.toml")


@cache
def _built_in() -> Edition:
    return Edition.from_dict(tomllib.loads(BUILT_IN_FILE.read_text(encoding="utf-8")))


def load_edition(file: str | PathLike[str] | None = None) -> Edition:
    """The built-in edition, with the keys of `file` over it. Raises `FileError` if it is wrong."""
    return _built_in() if file is None else read_edition(Path(file))


def read_edition(file: Path, *, moves: bool = True) -> Edition:
    from companion.editions.schema import check_edition
    from companion.forms.toml import read_toml

    return check_edition(read_toml(file), _built_in(), file, moves=moves)
