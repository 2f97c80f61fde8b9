"""Writing keys into an edition's text. The other keys and the comments stay as they are."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher
from typing import Any

import tomlkit
from tomlkit.items import Array

from companion.editions.schema import SCHEMA
from companion.forms.form import keyword
from companion.forms.toml import without_slips

Change = tuple[tuple[str, ...], Any]  # a key's whole path, and its new value


def _as_typed(key: str, table: Mapping[str, Any]) -> str:
    """Return the key as the table spells it, so that `Hits` is replaced and not given twice."""
    alike = (typed for typed in table if keyword(typed) == keyword(key))
    return key if key in table else next(alike, key)


def _laid_out(value: Any) -> Any:
    """Return a list of lists, such as the attack cards, with each on a line of its own."""
    if isinstance(value, list) and any(isinstance(each, list) for each in value):
        array = tomlkit.array()
        array.extend(value)
        return array.multiline(True)
    return value


def _comments(array: Array) -> Counter[str]:
    strings_and_comments = r""""(?:\\.|[^"\\])*"|'[^']*'|#(.*)"""
    return Counter(filter(None, re.findall(strings_and_comments, array.as_string())))


def _edit(array: Array, new: list[Any]) -> None:
    """Make an array hold `new`. Each comment stays by its entry, or at the end if that goes."""
    before = _comments(array)
    entries = SequenceMatcher(None, [*map(repr, array.unwrap())], [*map(repr, new)], autojunk=False)
    for kind, start, end, new_start, new_end in reversed(entries.get_opcodes()):
        values = [] if kind == "equal" else new[new_start:new_end]
        for at in reversed(range(start + len(values), start if kind == "equal" else end)):
            del array[at]
        for at, value in enumerate(values, start):
            if at < end:
                array[at] = value
            else:
                array.insert(at, value)
    if lost := before - _comments(array):
        for comment in lost.elements():
            array.add_line(comment=comment.strip(), indent="  ")
        array.add_line(indent="")


def with_keys(text: str, changes: Iterable[Change]) -> str:
    """Return the text of a good edition file, with some keys set."""
    document = tomlkit.parse(without_slips(text, SCHEMA))
    for path, value in changes:
        table: Any = document
        for key in path[:-1]:
            key = _as_typed(key, table)
            if not isinstance(table.get(key), Mapping):
                table[key] = {}
            table = table[key]
        key = _as_typed(path[-1], table)
        old = table.get(key)
        if isinstance(old, Array) and isinstance(value, list) and _comments(old):
            _edit(old, value)
        else:
            table[key] = _laid_out(value)
    return tomlkit.dumps(document)
