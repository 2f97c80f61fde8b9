"""Writing records."""

import json
import os
from collections.abc import Iterable

from companion.rules.edition import Edition
from companion.rules.events import Event, JsonObject, Started, plain

FORMAT = 1


def fresh_seed() -> int:
    """From the operating system, and small enough for any JSON reader to hold exactly."""
    return int.from_bytes(os.urandom(6))


def with_setup(events: Iterable[Event], edition: Edition, seed: int | None) -> list[JsonObject]:
    """As a record has them, with what its `start` adds. The seed is a secret, so may be None."""
    opening = {"event": "start", "format": FORMAT} | ({} if seed is None else {"seed": seed})
    return [
        opening | plain(event) | {"edition": edition.to_dict()}
        if isinstance(event, Started)
        else plain(event)
        for event in events
    ]


def json_lines(events: Iterable[JsonObject]) -> str:
    """ASCII only, so that it is UTF-8 whatever a terminal or pipe believes."""
    return "".join(json.dumps(event) + "\n" for event in events)
