"""`drive`: a script of gestures in, one JSON line for each out."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from companion.errors import AkakabutoError
from firmware.mock.rig import Rig

_LONGEST_WAIT = 86_400_000  # milliseconds
_LONGEST_LINE = 10_000  # bytes


def drive(rig: Rig, script: BinaryIO, frames: Path | None) -> Iterator[str]:
    for count, _ in enumerate(_gestures(rig, script)):
        if frames:
            try:
                frames.mkdir(parents=True, exist_ok=True)
                rig.panel.image().save(frames / f"{count:05}.png")
            except OSError as error:
                raise AkakabutoError(f"--frames {frames}: {error.strerror}") from None
        screen = rig.screen
        line = {"screen": screen.id, "text": rig.text, "options": screen.options}
        yield json.dumps(
            line | {"selected": screen.selected, "tones": rig.tones, "events": rig.events}
        )
        rig.tones.clear()
        rig.events.clear()


def _gestures(rig: Rig, script: BinaryIO) -> Iterator[None]:
    rig.wait(0)
    yield  # start-up
    for number, data in enumerate(iter(lambda: script.readline(_LONGEST_LINE + 1), b""), 1):
        if len(data) > _LONGEST_LINE:
            raise AkakabutoError(
                f"standard input, line {number}: a line may have {_LONGEST_LINE:,} bytes at most"
            )
        line = data.decode(errors="replace")
        if rig.screen.id == "thinking":
            rig.settle()
        match line.lstrip("\ufeff").partition("#")[0].lower().split():
            case []:
                continue
            case ["tap"]:
                rig.tap()
            case ["hold"]:
                rig.hold()
            case ["choose", *words] if words:
                rig.choose(_option(rig, " ".join(words), number))
            case ["down" | "up" as way]:
                rig.wire.push(way == "down")
                rig.wait(0.001)
            case ["wait", ms] if re.fullmatch(r"\d+(\.\d+)?", ms) and float(ms) <= _LONGEST_WAIT:
                rig.wait(float(ms) / 1000)
            case _:
                raise AkakabutoError(
                    f"standard input, line {number}: {line.strip()[:40]!r} is not tap, hold, "
                    f"choose ID, down, up, or wait with 0 to {_LONGEST_WAIT} milliseconds"
                )
        yield


def _option(rig: Rig, wanted: str, line_number: int) -> str:
    if wanted in rig.screen.options:
        return wanted
    offered = ", ".join(rig.screen.options) or "it is not a menu"
    raise AkakabutoError(
        f"standard input, line {line_number}: "
        f"the screen {rig.screen.id} has no option {wanted[:70]!r}: {offered}"
    )
