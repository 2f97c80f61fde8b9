"""Gets each change into the browser's storage before it is shown, and says when that fails."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Literal

from firmware.hosts.waiting import wait
from firmware.page.message import News
from firmware.saves.browser import BrowserStore

RETRY = 3.0  # seconds between two tries at storage that has refused

# This is `write` in the site's storage.js.
Write = Callable[
    [list[tuple[str, str | None]]], Awaitable[Literal["kept", "refused", "behind", "emptied"]]
]


class BehindError(Exception):
    """Another tab has taken the game over, so this one may store and show no more of it."""


class SiteStorage:
    def __init__(self, store: BrowserStore, write: Write, send: Callable[[News], object]) -> None:
        """`send` sends news to the page at once."""
        self._store = store
        self._write = write
        self._send = send
        # The first `settle` writes, so that a refusal shows before anything is played.
        self._must_check = True
        self._may_play_unsaved = False
        self._answered = asyncio.Event()

    def check(self) -> None:
        """Have the next `settle` write even if nothing has changed, to see that it still can."""
        self._must_check = True
        self._answered.set()

    def play_unsaved(self) -> None:
        self._may_play_unsaved = True
        self._answered.set()

    async def _try(self) -> bool:
        """Return whether the browser has all that the store has."""
        while self._must_check or self._store.has_changes:
            self._must_check = False
            changes = self._store.changes()
            match await self._write(changes):
                case "kept":
                    self._store.mark_stored(changes)
                case "emptied":
                    self._store.is_unread = False
                    self._store.mark_all_changed()
                    self._must_check = True
                case "behind":
                    raise BehindError
                case "refused":
                    self._must_check = True
                    return False
        return True

    async def settle(self) -> None:
        """Return once every change is stored, or the owner has agreed to play without saving."""
        has_asked = False
        while not (is_stored := await self._try()) and not self._may_play_unsaved:
            self._send(News(fault="unread" if self._store.is_unread else "refused"))
            has_asked = True
            await wait(self._answered, RETRY)
        if has_asked:
            self._send(News(fault=None))
        self._store.failing = self._may_play_unsaved = not is_stored
