"""What the page reads aloud of a screen, and for how long it shows one that passes by itself."""

from collections.abc import Iterable

from companion.sitting.setup import PERSON
from companion.words import Words, _, say
from companion.words.letters import word_count
from firmware.box import Box
from firmware.page.message import SceneData
from firmware.screens.screen import Gesture, Screen

_GLANCE, _WORD = 1.2, 0.45  # seconds for any screen, and more for each word in it


def in_sentences(texts: Iterable[str]) -> str:
    return " ".join(text if text[-1] in ".!?…:" else f"{text}." for text in texts if text)


def _cue(tap: Gesture, box: Box) -> Words:
    seats = box.sitting.setup.seats
    if tap.seat is None or (seats and seats[tap.seat] != PERSON):
        return tap.cue or _("Touch {button}", button=tap.hint)
    return tap.cue or _("{player}, touch {button}", player=box.name(tap.seat), button=tap.hint)


def aloud(screen: Screen, scene: SceneData, box: Box) -> str:
    """Return what the whole table hears. A screen that waits ends with who is to do what."""
    if screen.back or screen.id == "thinking":
        return ""
    title, lines = scene["title"], [] if screen.is_secret else scene["lines"]
    tap = screen.tap if screen.tap and screen.tap.place != "nowhere" else None
    if screen.tap and not tap:  # Its title is its question.
        return in_sentences([*lines, title])
    told = [title, *lines]
    if scene["kind"] == "wheel" and scene["face"]:  # The earlier spins are only for looking up.
        told = [*lines[: scene["seat"] is not None], title]
    elif scene["kind"] == "round":
        told = [*lines, title]
    waits = tap and seconds_to_read(screen, "") is None
    return in_sentences([*told, say(_cue(tap, box), box.language) if tap and waits else ""])


def seconds_to_read(screen: Screen, text: str) -> float | None:
    """Return how long a screen stays after its motion, with no voice. None is until a touch."""
    if screen.timer and screen.timer.purpose == "reading":
        return round(_GLANCE + _WORD * word_count(text), 1)
    return 0 if screen.timer and screen.timer.purpose == "moving" else None
