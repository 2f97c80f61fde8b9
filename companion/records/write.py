"""Writing records."""

import json
import os
from collections.abc import Iterable

from companion.rules.edition import Edition
from companion.rules.events import Event, JsonObject, Started, plain

FORMAT = 1


def fresh_seed() -> int:
    """Return a random seed that is small enough for any JSON reader to hold exactly."""
    return int.from_bytes(os.urandom(6))


def with_setup(events: Iterable[Event], edition: Edition, seed: int | None) -> list[JsonObject]:
    """Return events as a record holds them, with the edition and the seed in `start`.

    Pass None to keep the seed secret.
    """
    opening = {"event": "start", "format": FORMAT} | ({} if seed is None else {"seed": seed})
    return [
        opening | plain(event) | {"edition": edition.to_dict()}
        if isinstance(event, Started)
        else plain(event)
        for event in events
    ]


def json_lines(events: Iterable[JsonObject]) -> str:
    """Return events as JSON Lines. It is all ASCII, so no terminal or pipe can spoil it."""
    return "".join(json.dumps(event) + "\n" for event in events)
