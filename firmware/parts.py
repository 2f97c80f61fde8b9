"""What a front end supplies: a button, a buzzer, a screen and a store.

Only start-up knows which it has. This file imports no library, so that neither need the loop.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol

from companion.words import Words

Clock = Callable[[], float]  # seconds


class Edge(NamedTuple):
    at: float
    down: bool


class Button(Protocol):
    """The button, which only reports edges. The loop tells taps, holds and bounce apart."""

    wire: str  # where someone should look, if it is stuck

    @property
    def is_down(self) -> bool: ...

    @property
    def has_edges(self) -> bool: ...

    def take_edges(self) -> list[Edge]:
        """Return those that have come since the last call, oldest first."""


class Note(NamedTuple):
    start: float  # seconds
    end: float
    hertz: int
    result: bool  # still played when the sound is set to results only


Tune = tuple[Note, ...]


class Buzzer(Protocol):
    fault: Words  # why it is silent, in words for the screen; empty while it works

    def play(self, tune: Tune) -> None:
        """Begin a tune in place of the last one, and return at once."""

    def expect_tune_at(self, time: float) -> None:
        """Be ready by then to begin a tune without delay."""

    def update(self) -> float:
        """Sound what is due, and return when to call again."""


class OledSettings(NamedTuple):
    contrast: int | None = 140  # None blanks
    controller: str | None = None  # in place of the config's, or the one found
    turned: bool = False  # It turns the picture over from the config's rotation.
    shift: int | None = None  # the first column that is seen, if not the controller's usual one

    @classmethod
    def of(cls, settings: Mapping[str, Any]) -> "OledSettings":
        """Pick what concerns the screen out of the owner's settings."""
        return cls(
            controller=settings["controller"], turned=settings["turned"], shift=settings["shift"]
        )


class Oled(Protocol):
    """The screen of 128 by 64 pixels. As a string it is its make and its address."""

    fault: str  # why the last call failed; empty if it did not

    def show(self, columns: bytes, settings: OledSettings) -> bool:
        """Show the bytes of `Bitmap.columns`, and return whether the screen answered."""

    def schedule_refresh(self) -> None:
        """Have everything sent again, since the module may have lost power unnoticed."""

    @property
    def refresh_pending(self) -> bool: ...

    def refresh_next_page(self) -> bool:
        """Send a part of it again, so that no press waits for all. Return whether it answered."""


class SavedGame(NamedTuple):
    number: int
    setup: dict[str, Any]
    steps: list[Any]
    progress: dict[str, Any]


BACKUP_NAME = "akakabuto-backup.json"  # of the file in which the site hands out its saves


class Store(Protocol):
    """Keeps plain data. No write raises: what fails waits, and is tried again with the next."""

    kept: dict[str, Any]  # the settings, and the last good edition and config

    @property
    def failing(self) -> bool: ...

    def keep_all(self, values: Mapping[str, object]) -> None:
        """Put values in `kept`, in one write."""

    def numbers(self) -> list[int]: ...

    def game(self, number: int) -> SavedGame: ...

    def save(self, game: SavedGame) -> None: ...

    def delete(self, number: int) -> None: ...

    def take_faults(self) -> list[str]:
        """Return what the owner has not yet been told, as keys of `SAVE_FAULTS`."""

    def begin_resuming(self, number: int) -> int:
        """Return how many earlier starts were killed between this and `end_resuming`."""

    def end_resuming(self) -> None: ...

    def close(self) -> None: ...


class Parts:
    """The button, the buzzer and the OLED, and their clock."""

    def __init__(self, button: Button, buzzer: Buzzer, oled: Oled, clock: Clock) -> None:
        self.button = button
        self.buzzer = buzzer
        self.oled = oled
        self.clock = clock

    def close(self) -> None:
        """Let go of whatever they hold."""
