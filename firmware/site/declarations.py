"""Writes the page's message.d.ts from the Python types. `make types` runs this."""

import json
from collections.abc import Iterator
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from firmware.page import labels, message

FILE = Path(message.__file__).with_name("static") / "message.d.ts"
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
    yield "// `make types` writes this from firmware/page/message.py, which says what it all means."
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


def declarations() -> str:
    return "\n".join(_lines()) + "\n"


if __name__ == "__main__":
    FILE.write_text(declarations(), "utf-8")
