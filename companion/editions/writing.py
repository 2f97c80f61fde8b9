"""Writing keys into an edition's text. The other keys and the comments stay as they are."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import tomlkit
from tomlkit.items import Array

from companion.editions.schema import SCHEMA
from companion.errors import FileError
from companion.forms.form import keyword
from companion.forms.spelling import fault
from companion.forms.toml import read_text, without_slips
from companion.words import _

_STRINGS_AND_COMMENTS = re.compile(r""""(?:\\.|[^"\\])*"|'[^']*'|(#.*)""")
Change = tuple[tuple[str, ...], Any]  # a key's whole path, and its new value


def _as_typed(key: str, table: Mapping[str, Any]) -> str:
    """Return the key as the table spells it, so that `Hits` is replaced and not given twice."""
    alike = (typed for typed in table if keyword(typed) == keyword(key))
    return key if key in table else next(alike, key)


def _laid_out(value: Any, old: object) -> Any:
    """Return a value to write. A list is written whole, under the comments that the old one had."""
    if not isinstance(value, list):
        return value
    in_the_old = _STRINGS_AND_COMMENTS.findall(old.as_string()) if isinstance(old, Array) else []
    comments = [comment.rstrip() for comment in in_the_old if comment]
    has_lists = any(isinstance(each, list) for each in value)
    if not comments and not has_lists:
        return value
    entries = [f"{tomlkit.item(each).as_string()}," for each in value]
    lines = [*comments, *(entries if has_lists else [" ".join(entries)])]
    return tomlkit.array("[\n" + "".join(f"  {line}\n" for line in lines) + "]")


def _place_of(path: tuple[str, ...], table: Any) -> tuple[Any, str]:
    """Return the table that holds a key, which is made if need be, and the key as it is typed."""
    for key in path[:-1]:
        key = _as_typed(key, table)
        if not isinstance(table.get(key), Mapping):
            table[key] = {}
        table = table[key]
    return table, _as_typed(path[-1], table)


def with_keys(text: str, changes: Iterable[Change], file: object = "the edition") -> str:
    """Return the text of a good edition file, with some keys set.

    It is read back, and `FileError` is raised unless exactly those keys have changed.
    """
    document = tomlkit.parse(without_slips(text, SCHEMA))
    meant, _faults = read_text(text, SCHEMA)
    for path, value in changes:
        table, key = _place_of(path, document)
        table[key] = _laid_out(value, table.get(key))
        table, key = _place_of(path, meant)
        table[key] = value
    written = tomlkit.dumps(document)
    if read_text(written, SCHEMA) != (meant, []):
        problem = _("what was entered cannot be written into it; make the change in an editor")
        raise FileError(file, [fault("", problem)])
    return written
