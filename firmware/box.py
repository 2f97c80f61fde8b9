"""All that the screens act on: the game in play and the settings. Each change is saved at once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from companion.records.write import with_setup
from companion.rules.edition import Edition
from companion.rules.events import Event, public
from firmware.saves.file import AnyPlay
from firmware.saves.full_play import FullPlay
from firmware.saves.play import Setup, TablePlay
from firmware.saves.settings import Settings
from firmware.saves.store import Store


class Box:
    play: AnyPlay

    def __init__(
        self,
        store: Store,
        edition: Edition,
        seeds: Iterator[int],
        language: str | None = None,
        listener: Callable[[Event], object] | None = None,
    ) -> None:
        """`language` stands in for the stored one, until another is chosen on the device."""
        self.store, self.edition = store, edition
        self.settings = Settings.from_dict(store.kept.get("settings", {}))
        self.language = language or self.settings.language
        self.holder: int | None = None  # who has the box to themselves
        self._seeds, self._listener = seeds, listener
        if store.resumed is None:
            self._begin(self._setup(next(seeds)), 1)
            return
        self.play, store.resumed = store.resumed, None
        if self.untouched and (setup := self._setup(self.play.setup.seed)) != self.play.setup:
            self._begin(setup, self.play.number)  # so that a new edition is in use at once

    @property
    def untouched(self) -> bool:
        return isinstance(self.play, TablePlay) and self.play.untouched

    def _setup(self, seed: int, seats: tuple[str, ...] = ()) -> Setup:
        drop_only = self.settings.drop_only and not seats
        return Setup(seed, self.settings.over(self.edition), seats, drop_only)

    def _begin(self, setup: Setup, number: int) -> None:
        with self.stepping():
            self.play = FullPlay(setup) if setup.seats else TablePlay(setup)
            self.play.number, self.holder = number, None

    def new_game(self, seats: tuple[str, ...] = ()) -> None:
        seed = next(seed for seed in self._seeds if seed != self.play.setup.seed)
        self._begin(self._setup(seed, seats), self.play.number + (not self.untouched))

    @contextmanager
    def stepping(self) -> Iterator[None]:
        """Around a step of the game, so that it is on the disk before any screen shows it."""
        yield
        self.save()
        if self._listener:
            setup = self.play.setup
            for event in with_setup(self.play.told, setup.edition, setup.seed):
                self._listener(public(event))

    def save(self) -> None:
        self.store.save(self.play)

    def earlier_game(self) -> AnyPlay | None:
        return self.store.game(self.play.number - 1)

    def undo(self) -> None:
        """Take back one step, or at a game's start bring back the one before it."""
        self.holder = None
        if self.play.position > 1:
            self.play.undo()
            self.save()
        elif earlier := self.earlier_game():
            self.store.delete(self.play.number)
            self.play = earlier

    def set(self, **changes: Any) -> None:
        self.settings = self.settings._replace(**changes)
        self.language = changes.get("language", self.language)
        self.store.keep("settings", self.settings._asdict())
        if self.store.mishap:  # that write found the file damaged, and began a new one
            self.save()
