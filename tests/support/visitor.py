"""A page with no browser, on a virtual clock."""

import json
from contextlib import contextmanager
from math import inf
from pathlib import Path

from firmware.hosts import finger
from firmware.hosts.host import Host
from firmware.hosts.page_parts import PageParts
from firmware.screens.surroundings import Hardware
from firmware.start.startup import Flags, Startup


class Visitor:
    """A page on a virtual clock. `heard` is every message that it has been sent."""

    def __init__(self, monkeypatch):
        self.now, self.heard, self.known = 0.0, [], {}
        self.seconds_to_tell = lambda screen: screen["seconds_to_read"]
        self._told_at = inf
        monkeypatch.setattr(finger, "monotonic", lambda: self.now)

    def listen(self):
        if self.now >= self._told_at:
            self._told_at = inf
            self.host.obey(self.tab, {"do": "told", "question": self.screen["question"]})
        sleep = self.host.update()
        if news := json.loads(json.dumps(self.tab.take_news())):
            self.heard.append(news)
            self.known |= news
        if "screen" in news:
            passes = self.screen["seconds_to_read"] is not None
            self._told_at = self.now + self.seconds_to_tell(self.screen) if passes else inf
        return min(sleep, self._told_at - self.now)

    def wait(self, seconds):
        end = self.now + seconds
        while (sleep := self.listen()) < end - self.now:
            self.now += max(sleep, 1e-6)
        self.now = end
        self.listen()

    @property
    def screen(self):
        return self.known["screen"]

    def send(self, do, value="", question=None):
        touch = {"do": do, "question": question or self.screen["question"], "value": value}
        self.host.obey(self.tab, touch)
        self.listen()

    def touch(self, do, value=""):
        self.send(do, value)
        self.wait(self.known["gate"]["seconds"] + 0.01)
        while not (self.screen["tap"] or self.screen["hold"] or self.ways):
            self.wait(0.5)
        self.wait(max(0, self.device.ready_at - self.device.parts.clock()) + 0.01)

    def choose(self, *options):
        for option in options:
            self.touch("choose", option)

    @property
    def ways(self):
        """The rows and the cells that can be touched."""
        cells = [it["id"] for it in self.screen["scene"].get("cells", ()) if it["can_be_touched"]]
        places = ("main", "scene") if self.screen["id"] == "give" else ("scene",)
        options = self.screen["options"]
        return [it["id"] for place in places for it in options if it["place"] == place] + cells

    def carry_on(self):
        self.choose(self.ways[0]) if self.ways else self.touch("tap")


@contextmanager
def visiting(monkeypatch, seed=1, edition="ginga", lang=None):
    page = Visitor(monkeypatch)
    parts = PageParts(clock := finger.PageClock())
    flags = Flags(seed=seed, edition_file=Path(edition), lang=lang)
    with Startup(flags, lambda _config: parts).device(Hardware()) as page.device:
        page.host = Host(page.device, clock, parts)
        page.tab = page.host.open_tab()
        page.wait(1)
        yield page
