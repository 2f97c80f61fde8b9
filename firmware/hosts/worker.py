"""The site's link. It runs under Pyodide in a Web Worker, where the site's worker.js starts it."""

import asyncio
import json
import logging
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import count
from math import inf
from pathlib import Path
from typing import cast

from companion.words import SOURCE_LANGUAGE, languages
from firmware.hosts.finger import PageClock
from firmware.hosts.host import Host, Tab
from firmware.hosts.page_parts import PageParts
from firmware.hosts.site import BrowserSite, Restart
from firmware.hosts.site_storage import RETRY, BehindError, SiteStorage, Write
from firmware.page.labels import labels
from firmware.page.message import News, PageMessage, TuneData, TuneNote
from firmware.parts import Tune
from firmware.saves.browser import BrowserStore
from firmware.saves.site_format_1 import take_in
from firmware.settings import settings_from
from firmware.start import garbage

log = logging.getLogger(__name__)


class Worker:
    _restarting: asyncio.Future[Restart]

    def __init__(
        self,
        folder: str,
        wanted_languages: Sequence[str],
        rows: Mapping[str, str] | None,
        old_files: Mapping[str, memoryview],
        post: Callable[[str], object],
        write: Write,
    ) -> None:
        """`folder` stands for a box's boot folder, and `post` sends JSON to the page."""
        self._post = post
        self._store = BrowserStore(rows)
        take_in(self._store, {name: bytes(data) for name, data in old_files.items()})
        if "settings" not in self._store.kept:
            codes = (tag.partition("-")[0].lower() for tag in wanted_languages)
            language = next((code for code in codes if code in languages()), SOURCE_LANGUAGE)
            self._store.keep_all({"settings": {"language": language}})
        self._storage = SiteStorage(self._store, write, self._send)
        self._inbox: asyncio.Queue[PageMessage] = asyncio.Queue()
        self._tunes = count()
        self._has_been_used = False
        self._shows_box = False  # A device that starts again needs to know this too.
        self._site = BrowserSite(
            self._store, Path(folder), lambda it: self._restarting.set_result(it), self._send
        )

    def _send(self, news: News) -> None:
        self._post(json.dumps(news))

    def hear(self, message: PageMessage) -> None:
        """Take a message from the page. A backup is given even when the game has stopped."""
        if message["do"] == "backup":
            self._send(News(file={"name": self._site.backup_name, "text": self._site.backup()}))
        else:
            self._inbox.put_nowait(message)

    async def run(self) -> None:
        """Play until another tab takes over. A new edition or a backup starts the device again."""
        restart = None
        # The page needs its own words for a backup even if the game never starts.
        language = settings_from(self._store.kept["settings"])["language"]
        self._send(News(language=language, labels=labels(language)))
        try:
            while True:
                restart = await self._play(restart)
        except* BehindError:
            is_lost = self._store.failing and self._has_been_used
            self._send(News(fault="elsewhere_unsaved" if is_lost else "elsewhere"))
        except* Exception:
            log.exception("The game has stopped.")
            self._send(News(fault="crashed"))
        await asyncio.Event().wait()  # Returning would free the objects that `hear` needs.

    async def _play(self, restart: Restart | None) -> Restart:
        """Run the device until a screen asks for a restart, and return that."""
        self._restarting = asyncio.Future[Restart]()
        parts = PageParts(clock := PageClock())
        with self._site.device(parts, restart) as device:
            host = Host(device, clock, parts)
            parts.buzzer.on_tune = lambda tune: host.send(self._numbered(tune))
            tab = host.open_tab()
            host.obey(tab, {"do": "box", "is_in_sight": self._shows_box})
            garbage.for_play()
            async with asyncio.TaskGroup() as group:
                work = host.run(partial(self._store_and_send, host, tab)), self._obey(host, tab)
                tasks = [group.create_task(each) for each in work]
                await self._restarting
                for task in tasks:
                    task.cancel()
        return self._restarting.result()

    def _numbered(self, tune: Tune) -> News:
        notes = [cast(TuneNote, note._asdict()) for note in tune]
        return News(tune=TuneData(number=next(self._tunes), notes=notes))

    async def _obey(self, host: Host, tab: Tab) -> None:
        while True:
            match await self._inbox.get():
                case {"do": "play_unsaved"}:
                    self._storage.play_unsaved()
                case {"do": "check"}:
                    self._storage.check()
                case {"do": "wake"}:
                    self._storage.check()
                    host.wake()
                case {"do": "version_waits"}:
                    self._site.has_new_version = True
                case message:
                    host.obey(tab, message)
                    self._shows_box = tab.shows_box
                    self._has_been_used |= message["do"] not in ("box", "told")
            host.redraw()

    async def _store_and_send(self, host: Host, tab: Tab) -> float:
        """Send the page its news once the browser has stored it, and return when to try again."""
        was_failing, had_changes = self._store.failing, self._store.has_changes
        await self._storage.settle()
        if had_changes and self._has_been_used and not self._store.failing:
            host.send(News(has_saved=True))
        if news := tab.take_news():
            self._send(news)
        if self._store.failing != was_failing:
            return 0
        return RETRY if self._store.failing else inf
