"""Every screen, found by walking through real games. It makes the contact sheet, and tests fit."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import count, islice
from random import Random

from companion.callbacks import do_nothing
from companion.errors import Fault, FileError
from companion.rules import effort
from companion.rules.edition import Edition
from companion.rules.effort import SLICE
from companion.rules.pieces import CELLS, POWERS
from companion.sitting.setup import PERSON
from companion.words import _
from firmware.box import Box, OwnEdition
from firmware.mock.demo import ENDINGS
from firmware.parts import SavedGame
from firmware.saves.store import SqliteStore
from firmware.screens.boot_news import KINDS, boot_notices
from firmware.screens.home import Home
from firmware.screens.notices import CRASHED, SAVE_FAULTS, fault_notices, notices
from firmware.screens.scenes import Told
from firmware.screens.screen import Screen, thinking
from firmware.screens.surroundings import Hardware

_MENU_PATHS = (  # from More…
    "undo",
    "new_game",
    "shut_down yes",
    "full_game players_2 person person",
    "settings rules hits",
    "history",
    "settings rules reset",
    "rules faces highest",
    "settings rules faces face_9 copies_2 highest",
    "selftest hold tap hold tap hold",
    "version",
    "rules open_hands open_hands",
    "help danger",
    "help fight",
    "settings names seat_1",
)


def _go(screen: Screen, *path: str) -> Iterator[Screen]:
    """Yield each screen along a path, in which a word is a gesture or an option to choose."""
    for word in path:
        while word in screen.options and screen.selected != word:
            assert screen.tap
            screen = screen.tap.next_screen()
        gesture = screen.tap if word == "tap" else screen.hold
        assert gesture
        screen = gesture.next_screen()
        while screen.timer and not screen.tap:
            yield screen
            screen = screen.timer.next_screen()
        yield screen


def _wander(home: Home, luck: Random, *, reckless: bool = False) -> Iterator[Screen]:
    """Play the game to its end, with a look at the status and undo on the way.

    A `reckless` fighter sends in every ally at once.
    """
    screen = home.current()
    for _n in range(3000):
        yield screen
        if screen.id in ENDINGS:
            yield from _go(screen, "tap", "hold")
            return
        if screen.id in ("turn", "told") and luck.random() < 0.2:
            yield from _go(screen, "hold", "status", "tap", "tap")
            undos = ["undo"] * min(3, home.box.sitting.position - 1)
            yield from list(_go(screen, "hold", "more", "undo", *undos))
            screen = home.current()
        elif word := _next_word(screen, luck, reckless=reckless):
            *_on_the_way, screen = _go(screen, word)
        else:
            way = screen.tap or screen.timer
            assert way
            screen = way.next_screen()


def _next_word(screen: Screen, luck: Random, *, reckless: bool) -> str | None:
    """Return an option to choose, or "hold". With None the game goes on by a tap or by itself."""
    match screen.id:
        case "allies_left":
            return luck.choice(screen.options)
        case "send" if reckless:
            return max(screen.options, key=len)
        case "card":
            return luck.choice(screen.options[:-1])  # The last one is the menu.
        case "menu":
            attacks = [option for option in screen.options if option in (*POWERS, "drop")]
            return luck.choice(attacks or ["back"])
    if screen.options or (screen.id in ("spinner", "verdict") and luck.random() < 0.4):
        return "hold"
    return None


def _irregular_turns(home: Home) -> Iterator[Screen]:
    """Yield the questions that guard R17, for two players and a bear who always strikes back."""
    box = home.box
    for _game in range(20):  # A drop may happen to win.
        box.new_game()
        seat = box.sitting.record()[0]["first"]
        for choice in ("power_1", None, "turn_card", None, False, "spin"):
            if box.sitting.prompt():
                box.go_on(choice)
        if not box.sitting.prompt():
            continue
        give_turn = ("hold", "give_turn", f"seat_{seat + 1}")
        yield from _go(home.current(), "hold", "give_turn", f"seat_{2 - seat}")
        yield from _go(home.current(), *give_turn, "yes", "hold", "power_2", "no")
        yield from _go(home.current(), "tap", "tap", "hold", "power_1", "yes", "hold")
        box.undo()
        box.go_on("turn_card")
        if box.sitting.prompt():
            yield from _go(home.current(), *give_turn)
            return


class _FailingStore(SqliteStore):
    def __init__(self) -> None:
        super().__init__(None)

    def save(self, game: SavedGame) -> None:
        self._failing = True


def _start_afresh(edition: Edition) -> Iterator[Screen]:
    """Yield the screens of Start afresh, which only a box that cannot save offers."""
    with closing(_FailingStore()) as store:
        box = Box(store, lambda: OwnEdition(edition), count(1))
        box.open()
        home = Home(box, Hardware(start_afresh=do_nothing))
        yield from _go(home.more.next_screen(), "afresh", "yes")


def tour(edition: Edition, names: Sequence[str] = ("Smith", "Cross")) -> Iterator[Screen]:
    """Yield every screen at least once. The same edition always gives the same ones."""
    with closing(SqliteStore(None)) as store:
        yield from Tour(edition, store, names).screens()


class Tour:
    """Walks through every screen. Each part goes on with the box as the one before left it."""

    def __init__(self, edition: Edition, store: SqliteStore, names: Sequence[str]) -> None:
        self._edition = edition
        # Every attack card of this edition takes the allies.
        self._harsh = replace(edition, hits=1, accuracy=0.0, attacks=(CELLS,))
        self._in_use = edition
        self._luck = Random(1)
        self._box = Box(store, lambda: OwnEdition(self._in_use), count(1), names=names)
        self._box.open()
        self.home = Home(self._box, Hardware(do_nothing, screen=lambda: "SSD1306 0x3C"))

    def screens(self) -> Iterator[Screen]:
        yield from self._table_mode()
        more = self.home.more.next_screen()
        yield from self._menus(more)
        yield from self._table_mode_with_players()
        yield from _start_afresh(self._edition)
        yield from self._drop_only(more)
        yield from self._full_games()
        yield from self._lost_full_games()
        yield from self._family_game()
        yield from self._notices()
        yield thinking(partial(effort.spend, 2 * SLICE), lambda _done: more, self.home.current)

    def _use(self, edition: Edition, **settings: object) -> None:
        """Change the edition and the settings for the next game."""
        self._in_use = edition
        self._box.set(**settings)

    def _from_the_game(self, path: str) -> Iterator[Screen]:
        return _go(self.home.current(), *path.split())

    def _from_more(self, path: str) -> Iterator[Screen]:
        return _go(self.home.more.next_screen(), *path.split())

    def _table_mode(self) -> Iterator[Screen]:
        yield self.home.current()
        yield from self._from_the_game("hold players")
        yield from self._from_the_game("tap tap tap hold power_2 tap hold back")
        for _game in range(4):
            yield from _wander(self.home, self._luck)
            self._box.new_game()

    def _menus(self, more: Screen) -> Iterator[Screen]:
        yield more
        for path in _MENU_PATHS:
            yield from _go(more, *path.split())
        yield from self._from_the_game("tap hold undo hold power_3 tap tap")
        if reminder := self.home.game().at_power_on().timer:
            yield reminder.next_screen()
        yield from _go(more, "undo", "undo", "undo", "back")
        yield from self._from_more("rules players players back")
        for screen in _go(more, "settings"):
            if screen.timer:
                yield screen.timer.next_screen()
        on_a_laptop = Home(self._box, Hardware())
        yield from _go(on_a_laptop.more.next_screen(), "shut_down", "yes")

    def _table_mode_with_players(self) -> Iterator[Screen]:
        for _game in range(6):
            self._box.new_game()
            yield from self._from_the_game("tap hold give_turn seat_1")
            yield from _wander(self.home, self._luck)
        self._use(self._harsh, players=2)
        self._box.new_game()
        yield from _wander(self.home, self._luck)
        yield from self._from_more("history")
        yield from _irregular_turns(self.home)
        self._use(self._edition, players=0)

    def _drop_only(self, more: Screen) -> Iterator[Screen]:
        """Yield the screens of Drop only, and the refusal to remove a spinner's last face."""
        self._box.set(faces=(1,), drop_only=True)
        yield from _go(more, "settings", "rules", "faces", "face_1", "copies_0", "back")
        self._box.new_game()
        yield from self._from_the_game("hold drop tap hold hit")
        self._box.set(players=2)
        self._box.new_game()
        yield from self._from_the_game("hold drop tap hold no_allies tap tap tap tap tap tap no")
        self._box.set(players=0)
        self._box.set(faces=None)

    def _full_games(self) -> Iterator[Screen]:
        soon_in_danger = replace(self._edition, danger=4)
        for edition, seats in (
            (self._edition, (PERSON, "greedy", "greedy")),
            (soon_in_danger, (PERSON, PERSON, "greedy", PERSON)),
        ):
            self._use(edition)
            self._box.new_game(seats)
            yield from _wander(self.home, self._luck)

    def _lost_full_games(self) -> Iterator[Screen]:
        self._use(replace(self._harsh, allies_needed=1))
        for _game in range(8):
            self._box.new_game(("greedy", "greedy"))
            yield from (it for it in _wander(self.home, self._luck) if it.id in ENDINGS)
        # This goes on until a person is out while the others still need their cards.
        for _game in range(20):
            self._box.new_game((PERSON, "random"))
            for screen in islice(_wander(self.home, self._luck, reckless=True), 700):
                if isinstance(screen.scene, Told):
                    yield screen
                if screen.id == "still_answers":
                    return

    def _family_game(self) -> Iterator[Screen]:
        for open_hands in (False, True):
            self._use(self._edition, family=True, open_hands=open_hands)
            self._box.new_game((PERSON, PERSON))
            yield from _wander(self.home, self._luck)

    def _notices(self) -> Iterator[Screen]:
        fault = Fault("spinner.facse", "unknown key; did you mean 'faces'?")
        for page in (
            CRASHED,
            *SAVE_FAULTS.values(),
            *boot_notices(dict.fromkeys(KINDS, ("akakabuto (1).upgrade",))),
            *fault_notices("edition.toml", FileError("", [fault]), _("Using the last good one.")),
        ):
            yield notices([page], self.home.current)
