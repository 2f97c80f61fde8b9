"""What screens may ask of whatever is around them."""

from collections.abc import Callable
from math import inf
from typing import Any, NamedTuple, Protocol

from firmware.screens.screen import Errand, NextScreen, Option, Screen


class SiteOptions(Protocol):
    """The options that only the site has. `leave` is where they lead back to."""

    def for_more(self, leave: NextScreen) -> list[Option]: ...

    def new_version(self, leave: NextScreen) -> list[Option]: ...

    def faces(self, leave: NextScreen) -> Screen: ...

    def match(self, leave: NextScreen) -> Option: ...

    def backup(self) -> Errand: ...


class Hardware(NamedTuple):
    """What the screens may ask of the device that they run in."""

    power_off: Callable[[], object] | None = None  # the emulator has none
    screen: Callable[[], str] = lambda: ""  # It gives the controller and the address.
    start_afresh: Callable[[], object] | None = None  # erases the saves' own partition
    site: SiteOptions | None = None  # A phone has no wires to test, and no power or OLED to set.
    last_sag: Callable[[], float] = lambda: -inf  # It gives when the supply was last too low.
    # Each is given a resumed game's screen and the `Home`, and raises if it cannot show that game.
    renderers: tuple[Callable[[Screen, Any], object], ...] = ()


class Exits(NamedTuple):
    """The ways out of a game's own screens."""

    new_game: Option
    undo: NextScreen  # one step, at once
    ask_to_undo: Option
    rules: Option
    players: Option  # in table mode
    full_game: Option
    family_game: Option
    more: Option
    match: Option | None
