"""The site's own screens, worked by their ids, with no browser."""

from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware.hosts.finger import PageClock
from firmware.hosts.matching import Matching
from firmware.hosts.page_parts import PageParts
from firmware.hosts.site_files import EDITION_NAME, Site, own_file
from firmware.saves.browser import EDITION_FILE, BrowserStore
from firmware.screens.screen import Hardware
from firmware.start.startup import Flags, Startup


class SiteWithoutABrowser:
    def __init__(self, language="en", file=b""):
        self.store, self.downloads = BrowserStore({}), {}
        kept = {"settings": {"language": language}, EDITION_FILE: b64encode(file).decode() or None}
        self.store.keep_all(kept)
        self.reload()

    def reload(self):
        """Starts again from the rows that a browser would have."""
        self.store.mark_all_changed()
        self.store = BrowserStore({key: text for key, text in self.store.changes() if text})
        hardware = Hardware(is_a_box=False, match_my_game=lambda: Matching(self._site).menu())
        with TemporaryDirectory() as folder:
            if file := own_file(self.store):
                Path(folder, EDITION_NAME).write_bytes(file)
            flags = Flags(boot_dir=Path(folder), seed=1)
            startup = Startup(flags, lambda _config: PageParts(PageClock()), lambda _: self.store)
            with startup.device(hardware) as device:
                while not device.box.is_open:
                    device.step()
        self.home, self.box, self.screen = device.home, device.box, device.home.current()
        self._site = Site(self.home, self.store, self._restart, self.downloads.__setitem__)

    def _restart(self, restart):
        restart.change()
        self.reload()
        return restart.then(self._site)

    def choose(self, *words):
        for word in words:
            shortcuts = {each.id: each.next_screen for each in self.screen.shortcuts}
            self.screen = shortcuts[word]() if word in shortcuts else self.screen.choose(word)
        return self.screen
