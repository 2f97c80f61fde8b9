"""Editions that differ: by which keys, and making them from one by `--set` and `--vary`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from companion.editions.schema import SCHEMA, check_edition, known_card
from companion.errors import AkakabutoError, Fault, FileError
from companion.forms.form import ANY, keyword
from companion.forms.toml import read_text
from companion.rules.cards import BUILT_IN_CARDS, EFFECTS
from companion.rules.edition import PUBLISHED, Edition

_MOST_VALUES = 12
# The apostrophe in a word, as in Gin's, opens no quotation.
_QUOTED_OR_LETTER = re.compile(r"""(?s)"(?:[^"\\]|\\.)*+"|[“„][^“”]*+[“”]|(?<!\w)'[^']*+'|.""")


class Variant(NamedTuple):
    edition: Edition
    changes: list[tuple[tuple[str, ...], Any]]  # each key's whole path, and its new value


def _leaves(
    table: Mapping[str, Any], at: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _leaves(value, (*at, key))
        else:
            yield (*at, key), value


def _with_rules_that_are_off(edition: Edition) -> dict[str, Any]:
    keys = edition.to_dict()
    keys["rules"] = PUBLISHED | keys["rules"]
    return keys


def keys_of(edition: Edition) -> dict[str, Any]:
    """Return every key and its value, with those that a card leaves at their defaults."""
    keys = _with_rules_that_are_off(edition)
    for key, card in edition.cards.items():
        defaults = {name: getattr(card, name) for name in ("copies", *EFFECTS)}
        keys["cards"][key] = defaults | keys["cards"][key]
    return {".".join(path): value for path, value in _leaves(keys)}


def differing(one: Edition, other: Edition) -> dict[str, list[Any]]:
    """Return each key that differs, with both values. A missing value is None."""
    before = keys_of(one)
    after = keys_of(other)
    both = {key: [before.get(key), after.get(key)] for key in before | after}
    return {key: values for key, values in both.items() if values[0] != values[1]}


def _values(text: str) -> list[str]:
    """Split at each comma that is outside brackets, braces and quotes."""
    values = [""]
    depth = 0
    for piece in _QUOTED_OR_LETTER.findall(text):
        depth += (piece in ("[", "{")) - (piece in ("]", "}"))
        if piece == "," and not depth:
            values.append("")
        else:
            values[-1] += piece
    return [value.strip() for value in values]


def _full_key(edition: Edition, typed: str) -> tuple[str, ...]:
    """Return a key's whole path. Its end is enough, as in `hits`, if only one key ends so."""
    path = tuple(part.strip() for part in typed.split("."))
    ending = tuple(map(keyword, path))
    if ending[0] == "cards" and len(path) > 2:
        card = known_card(ending[1], edition.cards)
        if card in BUILT_IN_CARDS and ending[2:] == ("copies",):
            return "nagareboshi", card
        return "cards", card, *ending[2:]
    keys = [key for key, _value in _leaves(_with_rules_that_are_off(edition))]
    known = [key for key in keys if tuple(map(keyword, key))[-len(path) :] == ending]
    if len(known) > 1:  # A card's own keys are named in full.
        known = [key for key in known if key[0] != "cards"]
    return min(known, key=len) if len(known) == 1 or ending in known else ending


def _read_value(path: tuple[str, ...], typed: str, source: str) -> Any:
    rule: Any = SCHEMA
    for key in path:
        rule = rule.get(ANY) or rule.get(key) if isinstance(rule, dict) else None
    data, faults = read_text(f"value = {typed}", {"value": rule})
    if faults or data.keys() != {"value"}:
        raise FileError(source, faults or [Fault("", "give one value, on one line")])
    return data["value"]


def _as_a_file_has_it(edition: Edition) -> dict[str, Any]:
    """Return an edition's keys, without each `ally` that only follows its territory's name."""
    keys = edition.to_dict()
    for territory in keys["territories"].values():
        if territory["ally"] == territory["name"]:
            del territory["ally"]
    return keys


def _refuse_if_not_text(flag: str, request: str) -> None:
    # Python hands over the bytes of a flag that are not text as lone surrogates.
    if re.search("[\ud800-\udfff]", request):
        raise AkakabutoError(f"{flag}: it has letters that are not UTF-8. Type them again")


def _with_value(edition: Edition, path: tuple[str, ...], value: Any, source: str) -> Edition:
    table = whole = _as_a_file_has_it(edition)
    for key in path[:-1]:
        table[key] = table[key] if isinstance(table.get(key), dict) else {}
        table = table[key]
    table[path[-1]] = value
    return replace(check_edition(whole, edition, source), folder=edition.folder)


def with_house_rules(edition: Edition, requests: Iterable[str]) -> Variant:
    """Put each KEY=VALUE over the edition, in turn."""
    changes: dict[tuple[str, ...], Any] = {}
    for request in requests:
        _refuse_if_not_text("--set", request)
        typed, _, text = request.partition("=")
        if not typed.strip() or not text.strip():
            raise AkakabutoError(f"--set: {request!r} must be KEY=VALUE, such as akakabuto.hits=2")
        path, source = _full_key(edition, typed), f"--set {request}"
        if path in changes:
            raise AkakabutoError(f"--set gives {'.'.join(path)} twice; keep one")
        changes[path] = _read_value(path, text, source)
        edition = _with_value(edition, path, changes[path], source)
    return Variant(edition, list(changes.items()))


def sweep(edition: Edition, request: str, house_rules: Iterable[str]) -> tuple[str, list[Edition]]:
    """Read KEY=A,B,C, and return the key's full name and an edition for each value."""
    _refuse_if_not_text("--vary", request)
    typed, _, listed = request.partition("=")
    values = _values(listed)
    path = _full_key(edition, typed)
    if not all((*path, *values)) or not 2 <= len(values) <= _MOST_VALUES:
        raise AkakabutoError(
            f"--vary: give a key and 2 to {_MOST_VALUES} values, such as riki.danger=10,15,20"
        )
    for rule in house_rules:
        if _full_key(edition, rule.partition("=")[0]) == path:
            raise AkakabutoError(f"--set {rule} and --vary name the same key; keep one")
    editions = []
    for text in values:
        source = f"--vary {typed.strip()}={text}"
        editions.append(_with_value(edition, path, _read_value(path, text, source), source))
    if ".".join(path) not in keys_of(editions[0]):
        raise AkakabutoError(f"--vary: {typed!r} is not one value of an edition")
    return ".".join(path), editions
