"""The only code that changes a sitting or a setting. It saves each change before anyone sees it.

Whatever here may run out of effort has changed nothing when it does.
"""

import logging
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from companion.callbacks import do_nothing
from companion.editions import BUILT_IN, built_in
from companion.records.write import json_lines, with_setup
from companion.rules.edition import Edition
from companion.rules.effort import OutOfEffortError
from companion.rules.events import JsonObject
from companion.rules.steps import Step
from companion.sitting.setup import PERSON, Mode, Setup
from companion.sitting.table import TableSitting
from companion.words import Words, _
from firmware.names import Names
from firmware.parts import SavedGame, Store
from firmware.settings import SETTINGS, Settings, has_a_number, settings_from, with_rules

if TYPE_CHECKING:
    from companion.sitting.full import FullSitting

log = logging.getLogger(__name__)
# Under this name the store keeps which owner's file (`OwnEdition.written`) the settings were made
# with.
# An edition that was chosen on the box is forgotten once that file changes.
FILE_BEHIND_SETTINGS = "chosen over"
AnySitting: TypeAlias = "TableSitting | FullSitting"


def make_sitting(setup: Setup, *steps: Any, **progress: Any) -> AnySitting:
    if setup.mode is Mode.TABLE:
        return TableSitting(setup, *steps, **progress)
    from companion.sitting.full import FullSitting

    return FullSitting(setup, *steps, **progress)


def resumed(game: SavedGame) -> AnySitting:
    return make_sitting(Setup.from_dict(game.setup), game.steps, **game.progress)


def as_record(game: SavedGame, *, hides_if_unfinished: bool = False) -> str:
    """Return a game's record. Any game that has not ended can be played on, after some undoing."""
    sitting = resumed(game)
    is_secret = hides_if_unfinished and sitting.view(None).step is not Step.OVER
    start, *events = sitting.public_record() if is_secret else sitting.record()
    as_saved = {"edition": game.setup["edition"]}  # without the keys that have come since
    return json_lines([start | as_saved, *events])


class OwnEdition(NamedTuple):
    """The edition that the box was started with, before any setting."""

    edition: Edition
    # A built-in one's name, or a checksum of the owner's own keys. No upgrade changes either.
    written: str = ""
    base: str = "ohu"  # the built-in edition that gives whatever the owner has left out


class StandIns(NamedTuple):
    spinner: bool
    attack_cards: bool

    @property
    def note(self) -> Words:
        if self.spinner and self.attack_cards:
            return _("Our spinner and attack cards are stand-ins.")
        if self.spinner:
            return _("Our spinner is a stand-in.")
        return _("Our attack cards are stand-ins.") if self.attack_cards else ""


class Box:
    """The game in play and the settings. Call `open` before anything else."""

    sitting: AnySitting  # once it is open
    next_edition: Edition  # with the rules that are set on the device
    # These are the places of the cards that are raised for a swap, once they are not the advised
    # ones. Like any cursor they are not saved.
    raised: tuple[int, ...] | None = None

    def __init__(
        self,
        store: Store,
        own: Callable[[], OwnEdition],
        seeds: Iterator[int],
        language: str | None = None,
        listener: Callable[[JsonObject], object] | None = None,
        names: Sequence[str] = (),
    ) -> None:
        """Read the settings.

        `language` overrides the stored one, until another is chosen on the device. `names` are the
        players' names from the config.
        """
        self._listed_names = names
        self._store = store
        self._own = own
        self._seeds = seeds
        self._listener = listener
        self.settings: Settings = settings_from(store.kept.get("settings", {}))
        self.language: str = language or self.settings["language"]
        self.is_open = False
        self.number = max(store.numbers(), default=0)
        self._news: list[str] = []

    def open(self, try_to_show: Callable[[], object] = do_nothing) -> None:
        """Resume the last game. It is set aside if that fails, or if `try_to_show` does."""
        self._try_to_show = try_to_show
        file_is_new = self._own().written != self._store.kept.get(FILE_BEHIND_SETTINGS)
        if file_is_new:
            # A new file wins over an edition that was chosen on the box.
            self.settings = {**self.settings, "edition": None}
        self.next_edition = with_rules(self._own().edition, self.settings)
        if not self.number:
            self.number = 1
            self._begin(self._setup(next(self._seeds)))
        elif self._resume_at_start():
            if file_is_new or not has_a_number(self.sitting.setup.edition.faces):
                self._restart_if_untouched()
        # The new game is saved only once it is played, so a fixed program can still resume the old
        # one.
        else:
            log.error("Game %d cannot be resumed, and is set aside.", self.number)
            self._news.append("set_aside")
            self.number += 1
            self._use_sitting(make_sitting(self._setup(next(self._seeds))))
        if file_is_new and FILE_BEHIND_SETTINGS in self._store.kept and not self._news:
            self._keep_settings()
        if self.sitting.setup.edition != self.next_edition:
            log.info("The game in play keeps its own edition. New game, in More…, takes this one.")
        self.is_open = True

    def _resume_at_start(self) -> bool:
        """Resume the last game, unless that has twice got the process killed.

        Return whether it worked.
        """
        if self._store.begin_resuming(self.number) >= 2:
            return False
        is_resumed = self._resume(self.number)
        self._store.end_resuming()
        return is_resumed

    @property
    def own(self) -> OwnEdition:
        return self._own()

    @property
    def own_edition(self) -> str | None:
        """The built-in edition that the box was started with, or None for an owner's."""
        return next((name for name in BUILT_IN if built_in(name) == self._own().edition), None)

    def stand_ins(self, edition: Edition) -> StandIns:
        """Return which of an edition's components are still those of the built-in one behind it."""
        base = built_in(self.settings["edition"] or self._own().base)
        return StandIns(
            Counter(edition.faces) == Counter(base.faces),
            Counter(edition.attacks) == Counter(base.attacks),
        )

    def _resume(self, number: int) -> bool:
        try:
            self._use_sitting(resumed(self._store.game(number)))
            self._try_to_show()
        except OutOfEffortError:
            raise
        except Exception:
            log.exception("The program failed in game %d. The save is as it was.", number)
            return False
        return True

    def _restart_if_untouched(self) -> None:
        """Apply new rules at once to a game in which nothing has happened."""
        old = self.sitting.setup
        setup = self._setup(old.seed, old.seats)
        if not self.sitting.untouched or setup == old:
            return
        if old.open_hands and not setup.open_hands:  # Hands that were seen cannot become secret.
            setup = setup._replace(seed=self._new_seed())
        self._begin(setup)

    def _new_seed(self) -> int:
        return next(seed for seed in self._seeds if seed != self.sitting.setup.seed)

    def names_for(self, sitters: Sequence[str]) -> Names:
        """Return the names, as a game with these people and bots would have them."""
        return Names.of(self._listed_names, self.settings["names"], sitters)

    @property
    def names(self) -> Names:
        return self.names_for(self.sitting.setup.seats)

    @property
    def seated_names(self) -> tuple[Words, ...]:
        """What each player of the game in play is called."""
        setup = self.sitting.setup
        return self.names.in_a_game(setup.seats or (PERSON,) * setup.players, self.language)

    def name(self, seat: int) -> Words:
        return self.seated_names[seat]

    @property
    def next_rules(self) -> Setup:
        """What a new game of the kind in play would start from, but for its seed."""
        return self._setup(0, self.sitting.setup.seats)

    @property
    def rules_in_play(self) -> Setup:
        return self.sitting.setup._replace(seed=0)

    @property
    def saving(self) -> bool:
        return not self._store.failing

    def take_news(self) -> list[str]:
        news = self._news
        self._news = []
        return [*self._store.take_faults(), *news]

    def _setup(self, seed: int, seats: tuple[str, ...] = ()) -> Setup:
        if seats:
            return Setup(
                Mode.FULL, seed, self.next_edition, seats, open_hands=self.settings["open_hands"]
            )
        return Setup(
            Mode.TABLE,
            seed,
            self.next_edition,
            drop_only=self.settings["drop_only"],
            players=self.settings["players"],
        )

    def _use_sitting(self, sitting: AnySitting) -> None:
        self.sitting = sitting
        self.raised = None
        self._stored_setup = sitting.setup.to_dict()

    def _begin(self, setup: Setup) -> None:
        self._use_sitting(make_sitting(setup))
        self._save_and_report()

    def _save(self) -> None:
        self.raised = None
        steps = self.sitting.steps[:]
        progress = self.sitting.progress()
        self._store.save(SavedGame(self.number, self._stored_setup, steps, progress))

    def _save_and_report(self) -> None:
        self._save()
        if self._listener:
            for event in with_setup(
                self.sitting.events_for(None), self.sitting.setup.edition, None
            ):
                self._listener(event)

    def new_game(self, seats: tuple[str, ...] = (), open_hands: bool | None = None) -> None:
        """Begin a game, in table mode if it has no seats. `open_hands` changes that setting."""
        if open_hands not in (None, self.settings["open_hands"]):
            self.settings = {**self.settings, "open_hands": open_hands}
            self._keep_settings()
        seed = self._new_seed()
        if not self.sitting.untouched:  # An unplayed game is written over.
            self.number += 1
        self._begin(self._setup(seed, seats))

    def go_on(self, choice: Any = None) -> None:
        self.sitting.go_on(choice)
        self._save_and_report()

    def go_to_passage(self, passage: int) -> None:
        self.sitting.passage = passage
        self._save()

    def mark_read(self, tip_key: str) -> None:
        self.sitting.mark_read(tip_key)
        self._save()

    @property
    def earlier_game(self) -> int | None:
        return max((n for n in self._store.numbers() if n < self.number), default=None)

    def undo(self) -> None:
        """Take back one step, or at a game's start bring back the one before it."""
        if self.sitting.position > 1:
            self.sitting.undo()
            self._save()
        elif earlier := self.earlier_game:
            in_play = self.sitting
            if self._resume(earlier):
                self._keep_settings()
                self._store.delete(self.number)
                self.number = earlier
            else:
                self._use_sitting(in_play)
                self._news.append("set_aside")

    def set(self, **changes: Any) -> None:
        settings = {**self.settings, **changes}
        self.next_edition = with_rules(self._own().edition, settings)
        self.settings = settings
        self.language = changes.get("language", self.language)
        self._keep_settings()
        if any(each.next_game and each.key in changes for each in SETTINGS):
            self._restart_if_untouched()

    def _keep_settings(self) -> None:
        self._store.keep_all({"settings": self.settings, FILE_BEHIND_SETTINGS: self._own().written})
