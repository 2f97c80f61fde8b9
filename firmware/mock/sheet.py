"""`screens`: every screen in every language, found by walking through real games."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import count, islice
from math import ceil
from random import Random

from PIL import Image, ImageDraw

from companion.callbacks import do_nothing
from companion.errors import Fault, FileError
from companion.rules import effort
from companion.rules.edition import Edition
from companion.rules.effort import SLICE
from companion.rules.pieces import CELLS, POWERS
from companion.sitting.setup import PERSON
from companion.words import _, languages
from firmware.box import Box
from firmware.device import NOT_SAVING, STUCK
from firmware.drawing.font import BOLD
from firmware.drawing.frame import Frame, draw
from firmware.mock.demo import ENDINGS, glowing
from firmware.owner_files import fault_pages
from firmware.saves.store import Store
from firmware.saves.values import SavedGame
from firmware.screens.card_news import KINDS, card_news_pages
from firmware.screens.home import SAVE_FAULT_PAGES, Home, notices
from firmware.screens.scenes import Page
from firmware.screens.screen import Hardware, Screen, thinking
from firmware.startup import CRASHED

_VARIED = ("spinner", "menu", "aim")
_PAIRS = 3
_SCALE = 2
_GAP = 12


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
        if screen.id == "turn" and luck.random() < 0.2:
            yield from _go(screen, "hold", "status", "tap", "tap")
            undos = ["undo"] * min(3, home.box.sitting.position - 1)
            yield from list(_go(screen, "hold", "more", "undo", *undos))
            screen = home.current()
        elif screen.id == "allies_left":
            *_way, screen = _go(screen, luck.choice(screen.options))
        elif screen.id == "send" and reckless:
            *_way, screen = _go(screen, max(screen.options, key=len))
        elif screen.id == "card":
            *_way, screen = _go(screen, luck.choice(screen.options[:-1]))
        elif screen.id == "menu":
            *_way, screen = _go(
                screen,
                luck.choice(
                    [each for each in screen.options if each in (*POWERS, "drop")] or ["back"]
                ),
            )
        elif screen.options or (screen.id in ("spinner", "verdict") and luck.random() < 0.4):
            *_way, screen = _go(screen, "hold")
        else:
            way = screen.tap or screen.timer
            assert way
            screen = way.next_screen()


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
        yield from _go(home.current(), *give_turn, "yes", "hold", "power_2", "no")
        yield from _go(home.current(), "tap", "tap", "hold", "power_1", "yes", "hold")
        box.undo()
        box.go_on("turn_card")
        if box.sitting.prompt():
            yield from _go(home.current(), *give_turn)
            return


class _FailingStore(Store):
    def __init__(self) -> None:
        super().__init__(None)

    def save(self, game: SavedGame) -> None:
        self.failing = True


def _start_afresh(edition: Edition) -> Iterator[Screen]:
    """Only a box that cannot save offers it."""
    with closing(_FailingStore()) as store:
        box = Box(store, lambda: edition, count(1))
        box.open()
        home = Home(box, Hardware(start_afresh=do_nothing))
        yield from _go(home.more.next_screen(), "afresh", "yes")


def tour(edition: Edition) -> Iterator[Screen]:
    store = Store(None)
    luck = Random(1)
    editions = [edition]
    box = Box(store, lambda: editions[-1], count(1))
    box.open()
    home = Home(box, Hardware(do_nothing, screen=lambda: "SSD1306 0x3C"))
    yield home.current()
    yield from _go(home.current(), "tap", "tap", "tap", "hold", "power_2", "tap", "hold", "back")
    for _n in range(4):
        yield from _wander(home, luck)
        box.new_game()
    more = home.more.next_screen()
    yield more
    for path in (
        "undo", "new_game", "shut_down yes", "full_game players_3", "settings rules hits",
        "history tap tap tap tap", "settings rules reset", "rules faces highest",
        "settings rules faces face_star", "selftest hold tap hold tap hold", "version",
    ):  # fmt: skip
        yield from _go(more, *path.split())
    yield from _go(home.current(), "tap", "hold", "undo", "hold", "power_3", "tap", "tap")
    yield home.game().at_power_on()
    yield from _go(more, "undo", "undo", "undo", "back")
    yield from _go(home.more.next_screen(), "rules", "players", "players", "back")
    yield from (timer.next_screen() for screen in _go(more, "settings") if (timer := screen.timer))
    yield from _go(Home(box, Hardware()).more.next_screen(), "shut_down", "yes")
    for _n in range(6):
        box.new_game()
        yield from _go(home.current(), "tap", "hold", "give_turn", "seat_1")
        yield from _wander(home, luck)
    editions.append(replace(edition, hits=1, accuracy=0.0, attacks=(CELLS,)))
    box.set(players=2)
    box.new_game()
    yield from _wander(home, luck)
    yield from _go(home.more.next_screen(), "history", "tap", "tap")
    yield from _irregular_turns(home)
    editions.append(edition)
    box.set(players=0)
    yield from _start_afresh(edition)
    box.set(faces=(1,), drop_only=True)
    yield from _go(more, "settings", "rules", "faces", "face_1", "copies_0")
    box.new_game()
    yield from _go(home.current(), "hold", "drop", "tap")
    box.set(faces=None)
    for seats in ((PERSON, "greedy", "greedy"), (PERSON, PERSON, "greedy", PERSON)):
        editions.append(replace(edition, danger=4) if len(seats) == 4 else edition)  # in Danger
        box.set()
        box.new_game(seats)
        yield from _wander(home, luck)
    editions.append(replace(edition, hits=1, accuracy=0.0, attacks=(CELLS,)))
    box.set()
    for _n in range(8):  # a bear that nearly always wins
        box.new_game(("greedy", "greedy"))
        yield list(_wander(home, luck))[-3]
    for _n in range(20):  # until a person goes out while the others still need their cards
        box.new_game((PERSON, "random"))
        seen = list(islice(_wander(home, luck, reckless=True), 700))
        yield from (screen for screen in seen if isinstance(screen.scene, Page))
        if any(screen.id == "still_answers" for screen in seen):
            break
    broken = FileError(
        "edition.toml", [Fault("spinner.facse", "unknown key; did you mean 'faces'?")]
    )
    for page in (
        CRASHED,
        *SAVE_FAULT_PAGES.values(),
        *card_news_pages(dict.fromkeys(KINDS, ("akakabuto (1).upgrade",))),
        *fault_pages(broken, _("Using the last good one."), "en"),
    ):
        yield notices([page], home.current)
    yield thinking(partial(effort.spend, 2 * SLICE), lambda _done: more, home.current)
    store.close()


def contact_sheet(edition: Edition) -> Image.Image:
    """Draw one of each screen, and of each variant that looks or sounds different."""
    samples: dict[object, Screen] = {}
    for screen in tour(edition):
        last_note = screen.tune[-1].hertz if screen.motion and screen.tune else None
        notice = screen.scene if screen.id in ("notice", "tip", "goodbye") else None
        variant = (
            last_note if screen.id in ("spinner", "verdict") else screen.options[:1] == ("drop",)
        )
        shape = tuple(map(bool, screen.scene)) if screen.id in _VARIED else None
        samples.setdefault((screen.id, type(screen.scene), variant, notice, shape), screen)
    shots = [(screen.id, Frame.of(screen, "")) for screen in samples.values()]
    _name, example = shots[1]
    shots += [("warning", example._replace(warning=text)) for text in (NOT_SAVING, STUCK)]
    shots.append(("holding", example._replace(held=0.6)))

    spoken = languages()
    tile = glowing(draw(example._replace(language=spoken[0])).image, _SCALE)
    wide = len(spoken) * (tile.width + 4) + _GAP
    tall = tile.height + BOLD.height + _GAP
    sheet = Image.new(
        "RGB", (_PAIRS * wide + _GAP, ceil(len(shots) / _PAIRS) * tall + _GAP), "white"
    )
    for index, (name, frame) in enumerate(shots):
        x, y = _GAP + index % _PAIRS * wide, _GAP // 2 + index // _PAIRS * tall
        ImageDraw.Draw(sheet).bitmap((x, y), BOLD.render(name), "#333")
        for column, language in enumerate(spoken):
            tile = glowing(draw(frame._replace(language=language)).image, _SCALE)
            sheet.paste(tile, (x + column * (tile.width + 4), y + BOLD.height))
    return sheet.quantize(4)
