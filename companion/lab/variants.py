"""Editions that differ: by which keys, and making a row of them from one."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from companion.editions.schema import check_edition
from companion.errors import AkakabutoError, FileError
from companion.forms.form import keyword
from companion.forms.toml import read_text
from companion.rules.edition import Edition

_MOST_VALUES = 12


def _leaves(
    table: Mapping[str, Any], at: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], Any]]:
    for key, value in table.items():
        yield from _leaves(value, (*at, key)) if isinstance(value, dict) else [((*at, key), value)]


def keys_of(edition: Edition) -> dict[str, Any]:
    return {".".join(path): value for path, value in _leaves(edition.to_dict())}


def differing(one: Edition, other: Edition) -> dict[str, list[Any]]:
    """Each key that is not the same, with both values; None where an edition lacks the key."""
    before, after = keys_of(one), keys_of(other)
    both = {key: [before.get(key), after.get(key)] for key in before | after}
    return {key: values for key, values in both.items() if values[0] != values[1]}


def _values(text: str) -> list[str]:
    """Split at each comma that is outside brackets."""
    values, depth = [""], 0
    for letter in text:
        depth += (letter == "[") - (letter == "]")
        if letter == "," and not depth:
            values.append("")
        else:
            values[-1] += letter
    return [value.strip() for value in values]


def sweep(edition: Edition, request: str) -> tuple[str, list[Edition]]:
    """From KEY=A,B,C: the key's full name, and an edition for each value."""
    typed, _, listed = request.partition("=")
    values, path = _values(listed), tuple(map(keyword, typed.split(".")))
    if (
        not all((*path, *values))
        or not 2 <= len(values) <= _MOST_VALUES
        or re.search(r"[\r\n]", listed)
    ):
        raise AkakabutoError(
            f"--vary: give a key and 2 to {_MOST_VALUES} values, such as riki.danger=10,15,20"
        )
    known = [
        at for at, _ in _leaves(edition.to_dict()) if (*map(keyword, at),)[-len(path) :] == path
    ]
    path = min(known, key=len) if len(known) == 1 or path in known else path
    editions = []
    for value in values:
        table = whole = edition.to_dict()
        for key in path[:-1]:
            table[key] = table[key] if isinstance(table.get(key), dict) else {}
            table = table[key]
        source = f"--vary {typed.strip()}={value}"
        data, faults = read_text(f"value = {value}", {})
        if faults:
            raise FileError(source, faults)
        table[path[-1]] = data["value"]
        editions.append(check_edition(whole, edition, source))
    if ".".join(path) not in keys_of(editions[0]):
        raise AkakabutoError(f"--vary: {typed!r} is not one value of an edition")
    return ".".join(path), editions
