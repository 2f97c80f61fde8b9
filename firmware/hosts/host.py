"""A device as pages see it: what its messages do, and what it is sent. A link carries both."""

import asyncio
from base64 import b64encode
from collections.abc import Awaitable, Callable
from itertools import count
from typing import Any, Protocol, cast

from companion.errors import FileError
from companion.words import _, say
from firmware.hosts.finger import Finger, PageClock
from firmware.hosts.waiting import wait
from firmware.loop.device import Device
from firmware.page.message import FileData, GateData, News
from firmware.page.news import news_of, offered
from firmware.page.rendering import page_tap
from firmware.screens.notices import fault_notices, notices
from firmware.screens.screen import DOUBLE_TAP, Errand, NextScreen, Option, Screen

_LONGEST_SLEEP = 3600.0  # seconds
# The counter is global, so that no number repeats when the site restarts its device.
_NUMBERS = count(1)


class FrontPanel(Protocol):
    """The side of the parts that a person touches and sees."""

    @property
    def contrast(self) -> int: ...

    def pixels(self) -> bytes:
        """Return what is lit, as `Bitmap.rows` does."""

    def push(self, down: bool) -> None: ...


class Tab:
    """Gathers what a page has yet to be sent. A slow one misses frames, and holds up nobody."""

    def __init__(self, news: News) -> None:
        self.down = False
        self.shows_box = False
        self.has_news = asyncio.Event()
        self._news = News()
        self.add(news)

    def add(self, news: News) -> None:
        self._news |= news
        self.has_news.set()

    def take_news(self) -> News:
        self.has_news.clear()
        news = self._news
        self._news = News()
        return news


def _question(device: Device) -> object:
    """Return a value that changes whenever a touch would come to mean something else."""
    screen, box = device.whole_screen, device.box
    place = (box.number, box.sitting.position, box.sitting.passage)
    return place, screen.asks or (screen.id, screen.scene)


def _values(screen: Screen) -> object:
    """Return what a page shows of a screen, and may change while its question stays."""
    return [option.row for option in screen.choices]


class Host:
    """Runs the device for the pages that are open. `message.py` has what they say to each other."""

    _asking: Screen  # the screen that the pages show

    def __init__(self, device: Device, clock: PageClock, panel: FrontPanel) -> None:
        self._device = device
        self._clock = clock
        self._panel = panel
        self._finger = Finger(device, clock, panel.push)
        self._tabs: set[Tab] = set()
        self._known = News(double_tap=DOUBLE_TAP)
        self._edge = asyncio.Event()
        self._question: object = None
        self._question_number = 0
        self._closed_until = 0.0
        self._told: object = None  # the question that a page has finished telling
        device.is_still_told = lambda: _question(device) != self._told
        device.is_touched = True
        device.set_in_sight(False)

    def open_tab(self) -> Tab:
        self._tabs.add(tab := Tab(self._known))
        self.wake()
        return tab

    def close_tab(self, tab: Tab) -> None:
        self._let_go(tab)
        self._tabs.remove(tab)
        self._follow_the_box()
        self._edge.set()

    def wake(self) -> None:
        """Light the screen up for someone who has just come to look."""
        self._finger.keep_up()
        self._device.wake()
        self._edge.set()

    def redraw(self) -> None:
        self._edge.set()

    def send(self, facts: News) -> None:
        """Pass on the facts that have changed."""
        known = cast(dict[str, object], self._known)
        news = cast(News, {key: it for key, it in facts.items() if known.get(key, ...) != it})
        self._known |= news
        if news:
            for tab in self._tabs:
                tab.add(news)

    async def run(self, after_each_turn: Callable[[], Awaitable[float]] | None = None) -> None:
        """Run for ever. The device waits for `after_each_turn`, which may ask to be called soon."""
        while True:
            self._edge.clear()
            sleep = min(self.update(), _LONGEST_SLEEP)
            if after_each_turn:
                due = asyncio.get_running_loop().time() + sleep
                sleep = min(await after_each_turn(), due - asyncio.get_running_loop().time())
            await wait(self._edge, sleep)

    def update(self) -> float:
        """Run the device, send the news, and return how long it may be until the next call."""
        sleep = self._finger.keep_up()
        device = self._device
        warning = say(device.warning or "", device.box.language)
        self.send(News(warning=warning, hold=device.gestures.hold))
        if device.is_in_sight:
            pixels = b64encode(self._panel.pixels()).decode()
            self.send(News(pixels=pixels, contrast=self._panel.contrast))
        if device.box.is_open:
            self._send_the_screen()
        return sleep

    def _send_the_screen(self) -> None:
        device = self._device
        screen, question = offered(device.whole_screen, device.home), _question(device)
        is_new = question != self._question
        if is_new or device.ready_at != self._closed_until:
            # The second half of a double tap must not answer what the first has brought up.
            least = DOUBLE_TAP if is_new and self._question else 0
            if screen.timer and screen.timer.purpose == "moving":
                least += screen.timer.seconds  # It is gone before a touch could be meant for it.
            seconds = max(least, device.ready_at - self._clock())
            self._closed_until = device.ready_at
            self.send(News(gate=GateData(number=next(_NUMBERS), seconds=round(seconds, 3))))
        is_translated = self._known.get("language") == device.box.language
        if not is_new and is_translated and _values(screen) == _values(self._asking):
            return
        self._asking, self._question = screen, question
        if is_new:
            self._question_number, self._told = next(_NUMBERS), None
        self.send(news_of(screen, device.home, self._question_number))

    def _follow_the_box(self) -> None:
        self._device.set_in_sight(any(tab.shows_box for tab in self._tabs))
        if not self._device.is_in_sight:  # A page that comes later must not get an old picture.
            self.send(News(pixels=""))

    def _let_go(self, tab: Tab, held_for: float = 0) -> None:
        tab.down = False
        if not any(each.down for each in self._tabs):
            self._finger.let_go(held_for)

    def _way(self, touch: str, value: str) -> NextScreen | None:
        """Return where a touch leads, if the screen offers it."""
        screen = self._asking
        if touch == "close":
            return screen.way_back
        if touch == "choose" and isinstance(option := screen.option(value), Option):
            return option.next_screen
        gesture = {"tap": page_tap(screen), "hold": screen.hold}.get(touch)
        return gesture.next_screen if gesture and gesture.place != "nowhere" else None

    def _is_asked(self, question: int) -> bool:
        self.update()
        return bool(self._question) and question == self._question_number

    def _touch(self, touch: str, value: str) -> None:
        screen = self._asking
        match touch, screen.option(value):
            case "type", _option if screen.field:
                screen.field.write(value)
            case "choose", Errand(file=name, text=text) if text:
                try:
                    self._hand_out(FileData(name=name, text=text()))
                except FileError as error:
                    faults = fault_notices(name, error, _("Nothing was changed."))
                    self._device.show(notices(faults, self._device.home.current))
            case _other:
                self._device.touch(self._way(touch, value))

    def _hand_out(self, file: FileData) -> None:
        """Send a file to the pages that are open now. One that comes later must not get it."""
        for tab in self._tabs:
            tab.add(News(file=file))

    def obey(self, tab: Tab, message: Any) -> None:
        """Do what a `PageMessage` says. Anything else is ignored."""
        match message:
            case {"do": "press" | "down" as word}:
                tab.down = True
                self._finger.push(may_hold=word == "down")
            case {"do": "up", "seconds": int(seconds) | float(seconds)}:
                self._let_go(tab, seconds)
            case {"do": "box", "is_in_sight": bool(is_in_sight)}:
                tab.shows_box = is_in_sight
                self._follow_the_box()
            case {"do": "file", "question": int(asked), "value": id} if self._is_asked(asked):
                if isinstance(errand := self._asking.option(id), Errand) and errand.take:
                    self._device.show(errand.take(message["name"], bytes(message["data"])))
            case {"do": "told", "question": int(asked)}:
                self._told = self._question if self._is_asked(asked) else self._told
            case {"do": str(touch), "question": int(asked), "value": str(value)}:
                if self._is_asked(asked):
                    self._touch(touch, value)
                else:
                    self._device.touch(None)
        self._edge.set()
