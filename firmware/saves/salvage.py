"""Reading a save without SQLite, which gives up on a whole table for one wrong bit.

Every value has its own checksum, so each page can be searched for rows, trusting nothing else.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, takewhile
from pathlib import Path
from typing import Any, NamedTuple

from firmware.saves.values import SavedGame, is_whole, name_meant, opened, opened_step

PAGE = 4096
ENDINGS = ("", "-wal", "-journal")
# From SQLite's file format: the least of a row that stays on its page, and the most.
_LEAST, _MOST_IN_A_TABLE, _MOST_IN_AN_INDEX = 489, 4061, 1002
_WIDTHS = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0)


class Bytes(NamedTuple):
    """A save's files, as they were before SQLite could touch them."""

    main: bytes
    log: bytes
    journal: bytes

    @classmethod
    def of(cls, path: Path) -> "Bytes":
        files = (Path(f"{path}{ending}") for ending in ENDINGS)
        return cls(*(file.read_bytes() if file.exists() else b"" for file in files))

    def logged_pages(self) -> list[tuple[int, bytes]]:
        """Those of every write that the log holds to its end, even past a wrong checksum."""
        pages, ended = [], 0
        for at in range(32, len(self.log) - PAGE - 23, PAGE + 24):
            number, ends, *salts = struct.unpack_from(">4I", self.log, at)
            if not {*salts} & {*struct.unpack_from(">2I", self.log, 16)}:
                break  # left from before the log began again
            pages.append((number, self.log[at + 24 : at + 24 + PAGE]))
            ended = len(pages) if ends else ended
        return pages[:ended]


class Salvage(NamedTuple):
    kept: dict[str, Any]
    games: dict[int, SavedGame]
    harmed: list[int]  # the games known to be lost, wholly or from some step on


def salvage(save: Bytes) -> Salvage:
    pages = {at // PAGE + 1: save.main[at : at + PAGE] for at in range(0, len(save.main), PAGE)}
    pages.update(save.logged_pages())
    found: dict[tuple[bool, Any], set[tuple[Any, ...]]] = {}
    for page in pages.values():
        for listed, key, values in _rows(page, pages):
            found.setdefault((listed, key), set()).add(values)
    # A row that its page no longer lists may be stale, and two under one key cannot both be right.
    rows = {
        key: next(iter(versions))
        for (_, key), versions in sorted(found.items(), key=lambda each: each[0][0])
        if len(versions) == 1
    }
    kept = {key: opened(row[0]) for key, row in rows.items() if isinstance(key, str)}
    games, harmed = {}, []
    for number in sorted({key[0] for key in rows if isinstance(key, tuple)}):
        setup, progress = rows.get((number,), (None, None))
        run = takewhile(bool, (rows.get((number, step)) for step in count()))
        steps = [opened_step(row[0]) for row in run if row]
        told: dict[str, Any] = opened(progress) if progress else {"page": 0, "landings": []}
        if setup and steps:
            steps = steps[: told.get("steps")]
            position = min(told.get("position", len(steps)), len(steps))
            rest = {key: value for key, value in told.items() if key != "steps"}
            games[number] = SavedGame(number, opened(setup), steps, rest | {"position": position})
        if not setup or len(steps) != told.get("steps"):
            harmed.append(number)
    return Salvage(kept, games, harmed)


def _rows(page: bytes, pages: dict[int, bytes]) -> Iterator[tuple[bool, Any, tuple[Any, ...]]]:
    listed = 8 + 4 * (page[:1] == b"\2") + 2 * int.from_bytes(page[3:5])
    lowest = len(page)
    for slot in count(8, 2):
        at = int.from_bytes(page[slot : slot + 2])
        if slot >= lowest or (not at and slot >= max(listed, 12)):
            return
        for start, in_a_table in ((at, False), (at, True), (at + 4, False)):
            with suppress(LookupError):
                if slot < at and (row := _row(page, start, in_a_table, pages)):
                    lowest = min(lowest, at)
                    yield slot < listed, *row
                    break


def _row(
    page: bytes, at: int, in_a_table: bool, pages: dict[int, bytes]
) -> tuple[Any, tuple[Any, ...]] | None:
    size, at = _varint(page, at)
    number, at = _varint(page, at) if in_a_table else (0, at)
    most = _MOST_IN_A_TABLE if in_a_table else _MOST_IN_AN_INDEX
    here = size if size <= most else _LEAST + (size - _LEAST) % (PAGE - 4)
    here = here if here <= most else _LEAST
    record, onward = page[at : at + here], page[at + here : at + here + 4]
    while len(record) < size < PAGE * len(pages) and len(page := pages[int.from_bytes(onward)]) > 4:
        record, onward = record + page[4:], page[:4]
    match _fields(record):
        case [0, bytes(setup), bytes(progress)] if in_a_table and (
            is_whole(setup) or is_whole(progress)
        ):
            return (number,), tuple(each if is_whole(each) else None for each in (setup, progress))
        case [int(game), int(step), actions] if is_whole(actions):
            return (game, step), (actions,)
        case [bytes(name), value] if is_whole(value):
            return name_meant(name), (value,)
    return None


def _fields(record: bytes) -> list[int | bytes]:
    fields: list[int | bytes] = []
    body, at = _varint(record, 0)
    head = body
    while at < head < 12:
        kind, at = _varint(record, at)
        field = record[body : body + (_WIDTHS[kind] if kind < 12 else (kind - 12) // 2)]
        fields.append(field if kind >= 12 else int.from_bytes(field, signed=True) + (kind == 9))
        body += len(field)
    return fields


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = data[at] & 0x7F
    while data[at] & 0x80:
        at += 1
        value = value << 7 | data[at] & 0x7F
    return value, at + 1
