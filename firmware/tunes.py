"""The tunes, as data.

A small piezo resonates near 4 kHz. A square wave reaches that with its third harmonic from E6 to
A6, so those notes are the lowest that are loud, and the growls are made of them.
"""

from companion.rules.pieces import STAR, Face, Outcome
from firmware.parts import Note, Tune

_SCALE = ("C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B")


def _tune(score: str, *, result: bool = True) -> Tune:
    """Read a score such as "C6:80 -:20", whose lengths are milliseconds and where "-" is a rest."""
    notes = []
    start = 0.0
    for word in score.split():
        pitch, length = word.split(":")
        end = start + int(length) / 1000
        if pitch != "-":
            semitones = _SCALE.index(pitch[:-1]) - 9 + 12 * (int(pitch[-1]) - 4)
            notes.append(Note(start, end, round(440 * 2 ** (semitones / 12)), result))
        start = end
    return tuple(notes)


def after(seconds: float, tune: Tune) -> Tune:
    return tuple(note._replace(start=note.start + seconds, end=note.end + seconds) for note in tune)


NEXT = _tune("E7:30", result=False)
CHOOSE = _tune("A6:30 E7:40", result=False)
TICK = _tune("B6:20", result=False)
ROAR = _tune("E6:50 A6:40 F6:40 G#6:40 F6:40 B7:50 G6:40 B7:50 F#6:40 A6:50 F6:50 G6:60 E6:130")
HEARTBEAT = _tune("G6:45 -:75 E6:70 -:260 G6:45 -:75 E6:90")
_STRAY = _tune("E6:60 A6:60 F6:60 D6:60", result=False)
_FALL = _tune("G7:70 E7:70 C7:70 A6:70 F6:70 D6:70", result=False)
SWIPE = _tune("D7:30 B6:30 G6:30", result=False)
NUMBER = _tune("G6:70 C7:160")
SHOOTING_STAR = _tune("E6:50 G#6:50 B6:50 E7:50 G#7:50 B7:110")
LANDED = _tune("C6:90")
SAFE = _tune("C7:80 -:30 C7:80 G7:180")
JOINED = _tune("G6:70 C7:70 E7:70 -:40 D7:70 E7:70 G7:240")
LOST = _tune("G6:110 F#6:110 F6:110 E6:240")
VICTORY = _tune(
    "G6:130 -:20 G6:130 C7:300 E7:150 D7:150 C7:150 G7:450 -:80 "
    "A7:150 G7:150 E7:150 D7:150 E7:150 C7:550"
)
DEFEAT = _tune("G6:300 A6:300 G6:200 F6:200 E6:600")
NO_SCREEN = _tune("A6:150 -:100 A6:150 -:100 A6:150 -:100 E6:400")
OUTCOMES = {
    Outcome.HIT: _tune("C7:70 E7:70 G7:70 C8:260"),
    Outcome.MISS: _tune("E6:130 C6:220"),
    Outcome.TOO_HIGH: _tune("A7:60 -:50 A7:60 -:50 A7:60"),
    Outcome.STRUCK: _tune("E6:80 -:60 E6:80"),
}
REEL = 8  # faces that go by in a spin


def reel_position(progress: float) -> float:
    """Return how many faces have gone by; it slows evenly to a stop."""
    return REEL * (1 - (1 - progress) ** 2)


def leap(seconds: float, *, strays: bool) -> Tune:
    return _FALL + after(0.55 * seconds, _STRAY if strays else ()) + after(0.9 * seconds, LANDED)


def spin(face: Face, seconds: float) -> Tune:
    """Return the spinner's tune: a click as each face comes in, and then the result."""
    times = (seconds * (1 - (1 - (n + 0.5) / REEL) ** 0.5) for n in range(REEL))
    clicks = tuple(note for time in times for note in after(time, _tune("D7:25", result=False)))
    return clicks + after(seconds, SHOOTING_STAR if face == STAR else NUMBER)
