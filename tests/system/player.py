"""Someone at the virtual Pi, who reads its screen and works its button.

Emulation keeps no time, so each press waits for the screen's answer, not for a clock.
"""

import threading
import time

from companion.callbacks import do_nothing
from firmware.drawing.font import BODY, BOLD, SMALL
from tests.support.device import finds
from tests.system.board import BUTTON

_LINE = (0, 55, 128, 64)  # where the screen says what each gesture does
_BAR = (0, 55)  # lit only under a press that counts
_LATE = 6  # seconds


class Player:
    def __init__(self, board):
        self.board = board

    def sees(self, text, picture=None):
        picture = picture or self.board.picture()
        return any(finds(picture, font.render(text)) for font in (SMALL, BODY, BOLD))

    def waits_for(self, *texts, seconds=300):
        try:
            return self.board.until(lambda: next(filter(self.sees, texts), None), seconds)
        except AssertionError as error:
            error.add_note(f"Waited for {texts}, but the screen shows:\n{self.sketch()}")
            raise

    def sketch(self, picture=None):
        dots = (picture or self.board.picture()).load()
        rows = (
            [" ▄▀█"[2 * bool(dots[x, y]) + bool(dots[x, y + 1])] for x in range(128)]
            for y in range(0, 64, 2)
        )
        return "\n".join(map("".join, rows))

    def still(self):
        """The picture, once it says what a press would do and has stopped changing."""
        board = self.board

        # Both must hold at once: a stall in mid-spin is quiet too, and a half-sent frame has hints.
        def if_still():
            picture = board.picture()
            is_quiet = time.monotonic() > board.i2c.busy_at + 0.35
            return is_quiet and picture.crop(_LINE).getbbox() and picture

        return board.until(if_still)

    def _let_go(self):
        self.board.gpio.drive(BUTTON, 1)

    def _press(self, longest):
        """Again if need be: a press too soon after a result is ignored.

        On a busy machine the bar that says it counted may come long after the finger has gone.
        """
        board, counted = self.board, threading.Event()
        board.panel.on_bytes = lambda _size: board.panel.image().getpixel(_BAR) and counted.set()
        for _ in range(30):
            board.until(lambda: board.picture().crop(_LINE).getbbox())
            board.gpio.drive(BUTTON, 0)
            if not counted.wait(longest):
                self._let_go()
            late = time.monotonic() + _LATE
            board.until(lambda late=late: counted.is_set() or time.monotonic() > late)
            if counted.is_set():
                board.panel.on_bytes = do_nothing
                return
        raise AssertionError(f"no press is taken. The screen shows:\n{self.sketch()}")

    def tap(self):
        self._press(0.3)
        self._let_go()
        self.board.until(lambda: not self.board.picture().getpixel(_BAR))

    def hold(self):
        self._press(_LATE)
        self.board.until(lambda: not self.board.picture().getpixel(_BAR))
        self._let_go()
        time.sleep(0.15)

    def press_blind(self, until):
        for _ in range(100):
            self.board.gpio.drive(BUTTON, 0)
            time.sleep(0.3)
            self._let_go()
            time.sleep(1)
            if until():
                return
        raise AssertionError(f"the presses did nothing. Console:\n{self.board.text[-3000:]}")

    def resumes_at(self, picture):
        try:
            self.board.until(lambda: self.board.picture() == picture)
        except AssertionError as error:
            error.add_note(f"Waited for:\n{self.sketch(picture)}\nbut saw:\n{self.sketch()}")
            raise

    def _has_selected(self, label):
        lit_rows = self.still().convert("L").point(lambda level: 255 - level)
        return any(finds(lit_rows, font.render(label), reverse=False) for font in (BODY, SMALL))

    def choose(self, *labels):
        for label in labels:
            for _ in range(30):
                if self._has_selected(label):
                    break
                self.tap()
            assert self._has_selected(label), f"no {label!r} here:\n{self.sketch()}"
            self.hold()

    def spin(self):
        self.tap()
        self.waits_for("Menu")
        return self.still()

    def drop(self):
        self.hold()
        self.choose("Attack power 3")
        self.waits_for("Drop Gin")
        self.tap()
        self.waits_for("Needs")
        return self.still()

    def fight_on(self):
        """From a landing to victory."""
        for _ in range(80):
            self.tap()
            if self.waits_for("Bear strikes", "Victory!") == "Victory!":
                return
            self.tap()
            self.waits_for("Menu")
            self.drop()
        raise AssertionError("the Hit was never turned")
