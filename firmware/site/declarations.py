"""Writes the types of the page's messages for tsc, from the Python ones."""

import json
from collections.abc import Iterator
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from firmware.page import labels, message

_FILE = Path(__file__).parents[2] / "build" / "message.d.ts"
_PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}
_PLAIN[bytes] = "ArrayBuffer"


def _typescript(kind: Any) -> str:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Literal:
        return " | ".join(map(json.dumps, arguments))
    inner = list(map(_typescript, arguments))
    if origin in (Union, UnionType):
        return " | ".join(inner)
    if origin is list:
        return f"Array<{inner[0]}>"
    if origin is tuple:
        return f"[{', '.join(inner)}]"
    if origin is dict:
        return f"Record<{', '.join(inner)}>"
    return _PLAIN.get(kind) or str(kind.__name__)


def _lines() -> Iterator[str]:
    for name, kind in vars(message).items():
        if is_typeddict(kind):
            yield f"interface {name} {{"
            for key, value in get_type_hints(kind).items():
                yield f"  {key}{'' if kind.__total__ else '?'}: {_typescript(value)};"
            yield "}"
        elif isinstance(kind, UnionType):
            yield f"type {name} = {_typescript(kind)};"
    yield "type LabelKey ="
    yield "\n".join(f'  | "{key}"' for key in labels.LABELS) + ";"


def write_declarations() -> None:
    _FILE.parent.mkdir(exist_ok=True)
    _FILE.write_text("\n".join(_lines()), "utf-8")
