"""The site's button, buzzer and screen, which are messages from and to the page."""

from collections.abc import Callable
from math import inf

from companion.callbacks import do_nothing
from companion.words import Words
from firmware.drawing.bitmap import Bitmap
from firmware.drawing.canvas import HEIGHT, WIDTH
from firmware.parts import Clock, Edge, OledSettings, Parts, Tune


class PageButton:
    wire = "the page"

    def __init__(self, clock: Clock) -> None:
        self.is_down = False
        self._clock = clock
        self._edges: list[Edge] = []

    def push(self, down: bool) -> None:
        self.is_down = down
        self._edges.append(Edge(self._clock(), down))

    @property
    def has_edges(self) -> bool:
        return bool(self._edges)

    def take_edges(self) -> list[Edge]:
        edges = self._edges
        self._edges = []
        return edges


class PageBuzzer:
    """Hands a tune over whole, since the browser's own audio keeps better time than messages do."""

    fault: Words = ""
    on_tune: Callable[[Tune], object] = staticmethod(do_nothing)

    def play(self, tune: Tune) -> None:
        self.on_tune(tune)

    def expect_tune_at(self, time: float) -> None:
        """Do nothing, since the browser's audio needs no time to wake."""

    def update(self) -> float:
        return inf


class PageOled:
    """The OLED on a page. It cannot be unplugged, and so never needs a refresh."""

    fault = ""
    refresh_pending = False

    def __init__(self) -> None:
        self.contrast = 0
        self.pixels = Bitmap(WIDTH, HEIGHT).rows()

    def __str__(self) -> str:
        return ""

    def show(self, columns: bytes, settings: OledSettings) -> bool:
        self.contrast = settings.contrast or 0
        bits = int.from_bytes(columns, "little") if self.contrast else 0
        self.pixels = Bitmap(WIDTH, HEIGHT, bits).rows()
        return True

    def schedule_refresh(self) -> None:
        pass

    def refresh_next_page(self) -> bool:
        return True


class PageParts(Parts):
    """The box's parts on a page. They are also the `FrontPanel` that the page presses and shows."""

    button: PageButton
    buzzer: PageBuzzer
    oled: PageOled

    def __init__(self, clock: Clock) -> None:
        super().__init__(PageButton(clock), PageBuzzer(), PageOled(), clock)

    @property
    def contrast(self) -> int:
        return self.oled.contrast

    def pixels(self) -> bytes:
        return self.oled.pixels

    def push(self, down: bool) -> None:
        self.button.push(down)
