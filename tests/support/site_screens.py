"""The site's own screens, worked by their ids, with no browser."""

from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.words import say
from firmware.hosts.finger import PageClock
from firmware.hosts.page_parts import PageParts
from firmware.hosts.site import BrowserSite
from firmware.page.news import news_of, offered
from firmware.saves.browser import EDITION_FILE, BrowserStore
from firmware.screens.screen import Errand


class SiteWithoutABrowser:
    def __init__(self, language="en", file=b"", rows=None):
        self.store, self.downloads, self.told = BrowserStore(rows or {}), {}, []
        if not rows:
            kept = {"settings": {"language": language}}
            self.store.keep_all(kept | {EDITION_FILE: b64encode(file).decode() or None})
        self.reload()

    @property
    def rows(self):
        """The rows that a browser would have."""
        self.store.mark_all_changed()
        return {key: text for key, text in self.store.changes() if text}

    def reload(self):
        self.store, self._folder, self._restarts = BrowserStore(self.rows), TemporaryDirectory(), []
        folder = Path(self._folder.name)
        self.site = BrowserSite(self.store, folder, self._restarts.append, self.told.append)
        self._start(None)

    def _start(self, restart):
        with self.site.device(PageParts(PageClock()), restart) as device:
            while not device.box.is_open:
                device.step()
        self.home, self.box, self.screen = device.home, device.box, device.whole_screen

    def _show(self, screen):
        while screen.timer and not screen.tap:  # It passes by itself.
            screen = screen.timer.next_screen()
        self.screen = screen
        if self._restarts:
            self._start(self._restarts.pop())
        return self.screen

    def choose(self, *words):
        """Each word is an option, a cell, "tap" or "hold"."""
        for word in words:
            screen = offered(self.screen, self.home)
            way = getattr(screen, word) if word in ("tap", "hold") else screen.option(word)
            assert way, f"{screen.id} has no {word}"
            if isinstance(way, Errand):
                self.downloads[way.file] = way.text()
            else:
                self._show(way.next_screen())
        return self.screen

    def more(self, *words):
        self.screen = self.home.more.next_screen()
        return self.choose(*words)

    def give(self, option, data, name="mine.toml"):
        return self._show(self.screen.option(option).take(name, data))

    @property
    def news(self):
        return news_of(offered(self.screen, self.home), self.home, 1)

    @property
    def said(self):
        return self.news["screen"]["said"]

    def row(self, option):
        """An option's value and its detail."""
        row = self.screen.option(option).row
        return say(row.value, self.box.language), say(row.about.detail, self.box.language)
