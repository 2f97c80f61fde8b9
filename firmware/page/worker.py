"""The site's link. It runs under Pyodide in a Web Worker, where `site/worker.js` starts it."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from companion.words import SOURCE_LANGUAGE, _, languages
from firmware.box import as_record
from firmware.page.emulator import Emulator, News, Tab
from firmware.page.finger import PageClock
from firmware.page.page_parts import PageParts
from firmware.parts import Tune
from firmware.saves.browser import BrowserStore
from firmware.screens.scenes import Page
from firmware.screens.screen import Hardware
from firmware.start import garbage
from firmware.start.startup import Flags, Startup

EDITION_FILE = "akakabuto-edition.toml"
FILE_TAKEN = Page(_("Edition file"), (_("It is copied. New game, in More…, takes it."),), "comet")
FILE_GONE = Page(_("Edition file"), (_("It is removed. A new game will be Ginga."),), "comet")
_RETRY = 3.0  # seconds between two tries at storage that has refused

Message = str | bytes  # words, or the bytes of an edition file


class Worker:
    def __init__(
        self,
        folder: str,
        wanted_languages: Sequence[str],
        post: Callable[[str], object],
        keep: Callable[[dict[str, bytes]], Awaitable[bool]],
    ) -> None:
        """`post` sends JSON to the page. `keep` stores the files, and says whether it could."""
        self._folder = Path(folder)
        codes = (tag.partition("-")[0].lower() for tag in wanted_languages)
        self._language = next((code for code in codes if code in languages()), SOURCE_LANGUAGE)
        self._post = post
        self._keep = keep
        self._inbox: asyncio.Queue[Message] = asyncio.Queue()
        self._tunes = count()

    def hear(self, message: Any) -> None:
        """Take words from the page, or a JavaScript buffer with a file in it."""
        self._inbox.put_nowait(message if isinstance(message, str) else message.to_bytes())

    async def run(self) -> None:
        """Play, and start again with each new edition file, as a box does when it gets one."""
        notices: list[Page] = []
        while True:
            file = await self._play_until_a_file_comes(notices)
            if file is None:
                (self._folder / EDITION_FILE).unlink(missing_ok=True)
                notices = [FILE_GONE]
            else:
                (self._folder / EDITION_FILE).write_bytes(file)
                notices = [FILE_TAKEN]

    async def _play_until_a_file_comes(self, notices: list[Page]) -> bytes | None:
        """Return the file's bytes, or None if the owner has removed theirs."""
        store = BrowserStore(self._folder)
        if "settings" not in store.kept:
            store.keep_all({"settings": {"language": self._language}})
        store.has_changed = True  # Storage is tried at once, so that a refusal shows before play.
        clock = PageClock()
        parts = PageParts(clock)
        flags = Flags(self._folder, boot_dir=self._folder, default_edition="ginga")
        startup = Startup(flags, lambda _config: parts, lambda _folder: store)
        with startup.device(Hardware(is_a_box=False), notices) as device:
            emulator = Emulator(device, clock, parts)
            parts.buzzer.on_tune = lambda tune: emulator.tell(tune=self._as_news(tune))
            emulator.tell(ownFile=(self._folder / EDITION_FILE).exists())
            tab = emulator.open_tab()
            garbage.for_play()
            async with asyncio.TaskGroup() as group:
                tasks = [group.create_task(emulator.run())]
                tasks.append(group.create_task(self._feed(emulator, tab, store)))
                file = await self._obey(emulator, tab, store)
                for task in tasks:
                    task.cancel()
        return file

    def _as_news(self, tune: Tune) -> News:
        """The number makes news of a tune that comes twice running."""
        return {"number": next(self._tunes), "notes": [note._asdict() for note in tune]}

    async def _obey(self, emulator: Emulator, tab: Tab, store: BrowserStore) -> bytes | None:
        while True:
            match await self._inbox.get():
                case bytes(file):
                    return file
                case "remove file":
                    return None
                case "records":
                    games = map(store.game, store.numbers())
                    tab.add({"records": "".join(map(as_record, games))})
                case "wake":
                    emulator.wake()
                case str(message):
                    await emulator.obey(tab, message)

    async def _feed(self, emulator: Emulator, tab: Tab, store: BrowserStore) -> None:
        """News waits for the browser's storage, so that a step is stored before it is shown."""
        retry_at = 0.0
        now = asyncio.get_running_loop().time
        while True:
            news = {}
            with suppress(TimeoutError):
                async with asyncio.timeout_at(retry_at if store.is_refused else None):
                    news = await tab.take_news()
            if store.has_changed or (store.is_refused and now() >= retry_at):
                is_refused = not await self._keep(store.take_files())
                retry_at = now() + _RETRY
                if is_refused != store.is_refused:
                    store.is_refused = is_refused
                    emulator.redraw()
            if news:
                self._post(json.dumps(news))
