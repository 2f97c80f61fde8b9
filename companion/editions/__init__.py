"""Loading and checking editions.

An owner's file holds only the keys that differ from its *base*, which is a built-in edition. A
*fault* makes a file unusable, and a *hazard* is only warned of. Start with `load_edition` here, and
then `schema.py`, which is imported only for an owner's file.
"""

import os
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from companion.errors import FileError
from companion.rules.edition import Edition

if TYPE_CHECKING:
    from companion.editions.deck import Origins

BUILT_IN = {name: Path(__file__).with_name(f"{name}.toml") for name in ("ohu", "gajo", "ginga")}
DEFAULT = "ginga"  # of commands and programs; a file with no `base` is Ohu
READY_PDFS = {"en": "print-and-play", "fi": "tulosta-ja-pelaa"}  # the default edition's
EditionSource = Edition | str | os.PathLike[str] | Mapping[str, Any]
"""An edition, a built-in one's name, a path, or the keys that a file would have."""


@cache
def built_in(name: str) -> Edition:
    """Return a built-in edition. It is not validated here, since the tests do that."""
    data = tomllib.loads(BUILT_IN[name].read_text(encoding="utf-8"))
    for territory in data["territories"].values():
        territory.setdefault("ally", territory["name"])
    return Edition.from_dict(data)


def built_in_name(file: str | os.PathLike[str]) -> str | None:
    """Return the built-in edition that is meant. A file of that name wins."""
    name = os.fspath(file).lower()
    is_a_file = os.path.lexists(file) and not os.path.isdir(file)
    return name if name in BUILT_IN and not is_a_file else None


def load_edition(file: EditionSource | None = None) -> Edition:
    """Return a built-in edition by its name, or read an owner's file. The default is Ginga.

    An `Edition` is returned as it is, and a dict is read as a file with those keys would be.
    Faults raise `FileError`.
    """
    if isinstance(file, Edition):
        return file
    if file is None:
        return built_in(DEFAULT)
    if isinstance(file, Mapping):
        return _over_its_base(_as_toml_has_it(file), "the edition")
    return built_in(name) if (name := built_in_name(file)) else read_edition(Path(file))


def _as_toml_has_it(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {str(key): _as_toml_has_it(each) for key, each in value.items()}
    if isinstance(value, list | tuple | range):
        return list(map(_as_toml_has_it, value))
    return str(value) if isinstance(value, str | os.PathLike) else value


def _over_its_base(data: Mapping[str, Any], file: object, **options: Any) -> Edition:
    from companion.editions.schema import check_edition

    bases = {name: built_in(name) for name in BUILT_IN}
    return check_edition(data, bases["ohu"], file, bases=bases, **options)


def read_edition(
    file: Path,
    *,
    moves: bool = True,
    on_slip: Callable[[str], object] | None = None,
    on_origins: "Callable[[Origins], object] | None" = None,
) -> Edition:
    """Read an owner's edition, or raise `FileError`.

    `on_slip` is told of each slip that is accepted, and `on_origins` where the cards came from.
    Without `moves`, the caller must check `move_faults`.
    """
    from companion.editions.schema import SCHEMA
    from companion.forms.toml import read_toml

    data, faults = read_toml(file, SCHEMA, on_slip)
    if faults:
        raise FileError(file, faults)
    edition = _over_its_base(data, file, moves=moves, on_origins=on_origins)
    return replace(edition, folder=str(file.parent))


def base_of(file: Path) -> str | None:
    """Return the built-in edition that `file` names, or that a good file has as its base."""
    if name := built_in_name(file):
        return name
    from companion.editions.schema import SCHEMA
    from companion.forms.form import keyword
    from companion.forms.toml import read_toml

    data, _faults = read_toml(file, SCHEMA)
    return next((keyword(value) for key, value in data.items() if keyword(key) == "base"), None)
