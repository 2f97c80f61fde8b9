"""Writing records."""

import json
from collections.abc import Iterable

from companion.rules.edition import Edition
from companion.rules.events import Event

FORMAT = 1


def with_setup(events: Iterable[Event], edition: Edition, seed: int) -> list[Event]:
    """The events, with what a record's `start` adds to the rules' own."""
    return [
        {"event": "start", "format": FORMAT, "seed": seed, **event, "edition": edition.to_dict()}
        if event["event"] == "start"
        else event
        for event in events
    ]


def json_lines(events: Iterable[Event]) -> str:
    """ASCII only, so that it is UTF-8 whatever a terminal or pipe believes."""
    return "".join(json.dumps(event) + "\n" for event in events)
