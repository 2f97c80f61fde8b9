"""The site's link. It runs under Pyodide in a Web Worker, where the site's worker.js starts it."""

import asyncio
import json
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import count
from math import inf
from pathlib import Path
from typing import Any, cast

from companion.callbacks import do_nothing
from companion.words import SOURCE_LANGUAGE, _, languages
from firmware.box import as_record
from firmware.hosts.finger import PageClock
from firmware.hosts.host import Host, Tab
from firmware.hosts.page_parts import PageParts
from firmware.hosts.site_files import EDITION_NAME, ChosenFiles, Restart, Site, own_file
from firmware.hosts.site_storage import RETRY, BehindError, SiteStorage, Write
from firmware.loop.device import Device
from firmware.page.message import News, TuneData, TuneNote
from firmware.parts import Tune
from firmware.saves import backup
from firmware.saves.browser import EDITION_FILE, BrowserStore
from firmware.saves.site_format_1 import take_in
from firmware.screens.scenes import Notice
from firmware.screens.screen import Hardware, Screen
from firmware.start import garbage
from firmware.start.startup import Flags, Startup

# The page reads no more of a file than this. The reader of editions has a lower limit of its own.
_LIMITS = {"edition": 2**20, "restore": backup.MOST_BYTES}

Message = dict[str, Any]  # a `PageMessage`, or else something that only the site does


def _match_my_game(site: Site) -> Screen:
    from firmware.hosts.matching import Matching  # Its TOML writer would slow every start.

    return Matching(site).menu()


class Worker:
    _restarting: asyncio.Future[Restart]

    def __init__(
        self,
        folder: str,
        wanted_languages: Sequence[str],
        rows: Mapping[str, str],
        old_files: Mapping[str, memoryview],
        post: Callable[[str], object],
        write: Write,
    ) -> None:
        """`folder` stands for a box's boot folder, and `post` sends JSON to the page."""
        self._folder = Path(folder)
        self._post = post
        self._store = BrowserStore(rows)
        take_in(self._store, {name: bytes(data) for name, data in old_files.items()})
        if "settings" not in self._store.kept:
            codes = (tag.partition("-")[0].lower() for tag in wanted_languages)
            language = next((code for code in codes if code in languages()), SOURCE_LANGUAGE)
            self._store.keep_all({"settings": {"language": language}})
        self._storage = SiteStorage(self._store, write, self._tell)
        self._inbox: asyncio.Queue[Message] = asyncio.Queue()
        self._tunes = count()
        self._has_been_used = False
        self._box_message: Message = {}  # A device that starts again needs to hear it too.

    def _tell(self, news: News) -> None:
        self._post(json.dumps(news))

    def _download(self, name: str, text: str) -> None:
        self._tell(News(file={"name": name, "text": text}))

    def hear(self, message: Message) -> None:
        """Take a message from the page. Downloads are answered even when the game has stopped."""
        match message:
            case {"do": "backup"}:
                self._download(backup.BACKUP_NAME, backup.write_backup(self._store))
            case {"do": "records"}:
                text = "".join(map(as_record, backup.whole_games(self._store)))
                self._download("akakabuto-games.jsonl", text)
            case _:
                self._inbox.put_nowait(message)

    async def run(self) -> None:
        """Play until another tab takes over. A new edition or a backup starts the device again."""
        restart = Restart(do_nothing)
        try:
            while True:
                restart.change()
                restart = await self._play(restart)
        except* BehindError:
            is_lost = self._store.failing and self._has_been_used
            self._tell(News(fault="elsewhere_unsaved" if is_lost else "elsewhere"))
        await asyncio.Event().wait()  # Returning would free the objects that `hear` needs.

    def _fill_boot_folder(self) -> None:
        self._folder.mkdir(exist_ok=True)
        file = self._folder / EDITION_NAME
        file.unlink(missing_ok=True)
        if self._has_own_file:
            file.write_bytes(own_file(self._store))

    @property
    def _has_own_file(self) -> bool:
        return self._store.kept.get(EDITION_FILE) is not None

    async def _play(self, restart: Restart) -> Restart:
        """Run the device until `_restart` is called, and return what that was given."""
        self._restarting = asyncio.Future[Restart]()
        self._fill_boot_folder()
        clock = PageClock()
        parts = PageParts(clock)
        flags = Flags(boot_dir=self._folder)
        startup = Startup(flags, lambda _config: parts, lambda _folder: self._store)
        hardware = Hardware(is_a_box=False, match_my_game=lambda: _match_my_game(site))
        with startup.device(hardware, restart.notices) as device:
            site = Site(device.home, self._store, self._restart, self._download)
            host = Host(device, clock, parts)
            parts.buzzer.on_tune = lambda tune: host.tell(self._numbered(tune))
            host.tell(News(has_own_file=self._has_own_file, limits=_LIMITS))
            tab = host.open_tab()
            host.obey(tab, self._box_message)
            if restart.then:
                while not device.box.is_open:  # A large edition is checked in several slices.
                    host.update()
                device.show(restart.then(site))
            garbage.for_play()
            async with asyncio.TaskGroup() as group:
                running = host.run(partial(self._store_and_tell, host, tab))
                work = running, self._obey(site, device, host, tab)
                tasks = [group.create_task(each) for each in work]
                await self._restarting
                for task in tasks:
                    task.cancel()
        return self._restarting.result()

    def _restart(self, restart: Restart) -> Screen:
        self._restarting.set_result(restart)
        return Screen("thinking", Notice(_("One moment…"), (), "comet"))

    def _numbered(self, tune: Tune) -> News:
        notes = [cast(TuneNote, note._asdict()) for note in tune]
        return News(tune=TuneData(number=next(self._tunes), notes=notes))

    async def _obey(self, site: Site, device: Device, host: Host, tab: Tab) -> None:
        files = ChosenFiles(site)
        while True:
            match await self._inbox.get():
                case {"do": "edition", "name": name, "data": data}:
                    device.show(files.edition(name, bytes(data)))
                case {"do": "restore", "name": name, "data": data}:
                    device.show(files.backup(name, bytes(data)))
                case {"do": "remove edition"}:
                    device.show(files.remove_edition())
                case {"do": "match"}:
                    device.show(_match_my_game(site))
                case {"do": "play unsaved"}:
                    self._storage.play_unsaved()
                case {"do": "check" | "wake" as word}:
                    self._storage.check()
                    if word == "wake":
                        host.wake()
                case {"do": "box"} as message:
                    host.obey(tab, message)
                    self._box_message = message
                case message:
                    self._has_been_used = True
                    host.obey(tab, message)
            host.redraw()

    async def _store_and_tell(self, host: Host, tab: Tab) -> float:
        """Send the page its news once the browser has stored it, and return when to try again."""
        was_failing, had_changes = self._store.failing, self._store.has_changes
        await self._storage.settle()
        if had_changes and self._has_been_used and not self._store.failing:
            host.tell(News(has_saved=True))
        if news := tab.take_news():
            self._tell(news)
        if self._store.failing != was_failing:
            return 0
        return RETRY if self._store.failing else inf
