"""Finding a save's values on a page of the file, without SQLite.

Every value has its own checksum, so a page can be searched for rows while trusting nothing else.
"""

import re
from collections import Counter
from collections.abc import Container, Mapping
from typing import Literal, NamedTuple

from firmware.saves.values import is_whole, is_whole_progress, name_meant
from firmware.saves.wal import PAGE

Pages = Mapping[int, bytes]  # by number, for the rows that go on over other pages

_CHECKSUM = re.compile(rb"[0-9a-f]{8} ")
_BEFORE_A_VALUE = range(4, 40)  # how many bytes a row may have before its first value
# From SQLite's file format: the least of a row that stays on its page, and the most.
_LEAST, _MOST_IN_A_TABLE, _MOST_IN_AN_INDEX = 489, 4061, 1002
_WIDTHS = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0)
_INNER_INDEX_PAGE = b"\2"


class Key(NamedTuple):
    kind: Literal["setup", "progress", "step", "kept"]
    game: int = 0
    step: int = 0
    name: str = ""


def rows_on(page: bytes, pages: Pages) -> dict[Key, bytes]:
    """Return the whole values on a page, each still with its checksum."""
    listed = _listed(page, pages)
    unclaimed = Counter(_CHECKSUM.findall(page)) - Counter(value[:9] for _, value in listed)
    if not unclaimed:
        return _undisputed(listed)
    # A row that its page does not list may be an old one, so it only fills a gap.
    return _undisputed(_around(unclaimed, page, pages) + listed) | _undisputed(listed)


def _undisputed(rows: list[tuple[Key, bytes]]) -> dict[Key, bytes]:
    """Leave out any key that has two different values, since they cannot both be right."""
    found = dict(rows)
    disputed = {key for key, value in rows if found[key] != value}
    return {key: value for key, value in found.items() if key not in disputed}


def _listed(page: bytes, pages: Pages) -> list[tuple[Key, bytes]]:
    is_inner = page[:1] == _INNER_INDEX_PAGE
    first_slot, child_number = (12, 4) if is_inner else (8, 0)
    slots = range(first_slot, len(page), 2)[: int.from_bytes(page[3:5])]
    starts = {int.from_bytes(page[slot : slot + 2]) + child_number for slot in slots}
    return [row for start in sorted(starts) for row in _row_at(page, start, pages)]


def _around(checksums: Container[bytes], page: bytes, pages: Pages) -> list[tuple[Key, bytes]]:
    """Return the rows that hold these checksums, by trying each place where one could start."""
    places = [found.start() for found in _CHECKSUM.finditer(page) if found[0] in checksums]
    starts = {place - back for place in places for back in _BEFORE_A_VALUE}
    return [row for start in sorted(starts) if start > 0 for row in _row_at(page, start, pages)]


def _row_at(page: bytes, start: int, pages: Pages) -> list[tuple[Key, bytes]]:
    """Return the whole values of the row that starts here, if one does."""
    for in_a_table in (False, True):
        try:
            number, fields = _cell(page, start, pages, in_a_table=in_a_table)
        except LookupError:
            continue
        match fields:
            case [0, bytes(setup), bytes(progress)] if in_a_table:
                found = [(Key("setup", number), setup)] if is_whole(setup) else []
                if is_whole_progress(progress):
                    found.append((Key("progress", number), progress))
                return found
            case [int(game), int(step), bytes(actions)] if is_whole(actions):
                return [(Key("step", game, step), actions)]
            case [bytes(name), bytes(value)] if is_whole(value):
                return [(Key("kept", name=name_meant(name)), value)]
    return []


def _cell(page: bytes, at: int, pages: Pages, *, in_a_table: bool) -> tuple[int, list[int | bytes]]:
    """Return a row's number, which only a table's rows have, and its fields."""
    size, at = _varint(page, at)
    number, at = _varint(page, at) if in_a_table else (0, at)
    if not 3 <= page[at] < 12 or size > PAGE * (len(pages) + 1):
        raise LookupError
    most = _MOST_IN_A_TABLE if in_a_table else _MOST_IN_AN_INDEX
    here = size if size <= most else _LEAST + (size - _LEAST) % (PAGE - 4)
    if here > most:
        here = _LEAST
    record = page[at : at + here]
    onward = page[at + here : at + here + 4]
    if _record_size(record) != size:
        raise LookupError
    while len(record) < size and len(overflow := pages.get(int.from_bytes(onward), b"")) == PAGE:
        record += overflow[4:]
        onward = overflow[:4]
    return number, _fields(record)


def _types(record: bytes) -> list[int]:
    """Return each field's type, from the head of a record."""
    types = []
    at = 1
    while at < record[0]:
        kind, at = _varint(record, at)
        types.append(kind)
    return types


def _width(kind: int) -> int:
    return _WIDTHS[kind] if kind < 12 else (kind - 12) // 2


def _record_size(record: bytes) -> int:
    return record[0] + sum(map(_width, _types(record)))


def _fields(record: bytes) -> list[int | bytes]:
    fields: list[int | bytes] = []
    at = record[0]
    for kind in _types(record):
        field = record[at : at + _width(kind)]
        at += _width(kind)
        if kind >= 12:
            fields.append(field)
        else:  # Type 9 is the number 1, in no bytes at all.
            fields.append(1 if kind == 9 else int.from_bytes(field, signed=True))
    return fields


def _varint(data: bytes, start: int) -> tuple[int, int]:
    """Return a number of SQLite's variable length, and where it ends.

    A save has none past 2**28.
    """
    value = 0
    for at in range(start, start + 4):
        value = value << 7 | data[at] & 0x7F
        if not data[at] & 0x80:
            return value, at + 1
    raise LookupError
