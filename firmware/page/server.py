"""One page on localhost, joined to the mock pins by a WebSocket. The device runs on its loop."""

import asyncio
import signal
import socket
import threading
import webbrowser
from base64 import b64encode
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from aiohttp import web

from companion.errors import AkakabutoError
from companion.picture import ART
from companion.rules.pieces import CELLS, Cell
from firmware.page import state
from firmware.page.finger import Finger
from firmware.start.startup import Flags

PORT = 8765
_PAGE = Path(__file__).with_name("static")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class _Tab:
    """A slow tab misses frames, and holds up nobody."""

    def __init__(self, news: dict[str, Any]) -> None:
        self.news = dict(news)
        self.ready = asyncio.Event()
        self.down = False
        self.ready.set()

    async def feed(self, link: web.WebSocketResponse) -> None:
        with suppress(ConnectionError):
            while await self.ready.wait():
                self.ready.clear()
                news = self.news
                self.news = {}
                await link.send_json(news)


class Emulator:
    """A page sends one of these at a time:

    - `down` and `up` move the button. `press` is a `down` that becomes a hold only once a `down`
      has followed it, and `up MS` says for how long the page saw the button held.
    - `tap`, `hold`, `select N`, `choose N` and `aim CELL` are clicks. After `@N`, a click counts
      only while the box still asks the question of that number.
    """

    def __init__(self) -> None:
        self._tabs: set[_Tab] = set()
        self._known: dict[str, Any] = {}
        self._edge = asyncio.Event()
        self._finger = Finger(lambda hertz: self._tell(tone=hertz))
        self._question: object = None
        self._question_number = 0

    @contextmanager
    def switched_on(self, flags: Flags) -> Iterator[None]:
        with self._finger.switched_on(flags) as self._device:
            yield

    def _tell(self, **facts: Any) -> None:
        news = {key: fact for key, fact in facts.items() if self._known.get(key) != fact}
        self._known |= news
        if news:
            for tab in self._tabs:
                tab.news |= news
                tab.ready.set()

    async def run(self) -> None:
        while True:
            self._edge.clear()
            sleep = self._update()
            with suppress(TimeoutError):
                async with asyncio.timeout(sleep):
                    await self._edge.wait()

    def _update(self) -> float:
        """Run the device, tell the pages, and return how long it may be until the next call."""
        sleep = self._finger.keep_up()
        device = self._device
        panel = self._finger.wire.panel
        language = self._device.box.language
        if self._question != (question := state.question(device)):
            self._question = question
            self._question_number += 1
        pixels = b64encode(panel.image().tobytes()).decode()
        self._tell(pixels=pixels, contrast=panel.contrast, labels=state.labels(language))
        if device.box.is_open and device.drawn and not device.animating:
            edition = device.box.sitting.setup.edition
            self._tell(
                board=state.board(edition, language),
                guide=state.guide(edition, language),
                table=state.table(device),
                choices=state.choices(device),
                targets=state.targets(device),
                question=self._question_number,
                screen=device.screen.id,
                text=state.spoken(device),
            )
        return sleep

    def _let_go(self, tab: _Tab, held_for: float = 0) -> None:
        tab.down = False
        if not any(each.down for each in self._tabs):
            self._finger.let_go(held_for)

    async def _click(self, words: list[str]) -> None:
        self._update()
        number = self._question_number
        if words[0].startswith("@") and words.pop(0) != f"@{number}":
            return
        self._device.wake()
        while not self._device.ready:
            await asyncio.sleep(0.02)
            self._update()
        if number != self._question_number or any(tab.down for tab in self._tabs):
            return
        match words:
            case ["tap"]:
                self._finger.tap()
            case ["hold"]:
                self._finger.hold()
            case ["select", index] if index.isdecimal():
                self._finger.select(int(index))
            case ["choose", index] if index.isdecimal():
                self._finger.choose(int(index))
            case ["aim", cell] if cell in CELLS:
                self._finger.aim(Cell(cell))

    async def _obey(self, tab: _Tab, message: str) -> None:
        match message.split():
            case ["down" | "press" as word]:
                tab.down = True
                self._finger.push(may_hold=word == "down")
            case ["up"]:
                self._let_go(tab)
            case ["up", milliseconds] if milliseconds.isdecimal():
                self._let_go(tab, int(milliseconds) / 1000)
            case [first, *rest]:
                await self._click([first, *rest])
        self._edge.set()

    async def link(self, request: web.Request) -> web.WebSocketResponse:
        link = web.WebSocketResponse(heartbeat=5, max_msg_size=64)
        await link.prepare(request)
        tab = _Tab(self._known)
        self._tabs.add(tab)
        self._finger.keep_up()
        self._device.wake()
        self._edge.set()
        feeding = asyncio.create_task(tab.feed(link))
        try:
            async for message in link:
                await self._obey(tab, str(message.data))
        finally:
            feeding.cancel()
            self._let_go(tab)
            self._tabs.remove(tab)
            self._edge.set()
        return link


def _app(emulator: Emulator, port: int) -> web.Application:
    hosts = {f"{name}:{port}".removesuffix(":80") for name in ("localhost", "127.0.0.1")}
    files = {f"/{file.name}": file for file in (*_PAGE.iterdir(), *ART.iterdir())}
    files["/"] = files.pop("/index.html")

    @web.middleware
    async def only_our_page(
        request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        # The host name stops DNS rebinding, and the origin stops other sites pressing the button.
        host = request.headers.get("Host", "").lower()
        if host not in hosts or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            raise web.HTTPForbidden(text="The emulator serves only its own page, on localhost.")
        return await handler(request)

    async def file(request: web.Request) -> web.FileResponse:
        return web.FileResponse(files[request.path], headers=_HEADERS)

    app = web.Application(middlewares=[only_our_page])
    app.add_routes([web.get("/link", emulator.link), *(web.get(path, file) for path in files)])
    return app


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        raise AkakabutoError(f"--port {port}: {error.strerror}") from None


def serve(flags: Flags, port: int | None, *, open_browser: bool) -> None:
    """Serve the page until Ctrl-C or SIGTERM."""

    emulator = Emulator()

    async def main(listener: socket.socket) -> None:
        port = listener.getsockname()[1]
        runner = web.AppRunner(_app(emulator, port), shutdown_timeout=0.1, access_log=None)
        await runner.setup()
        await web.SockSite(runner, listener).start()
        running = asyncio.create_task(emulator.run())
        loop = asyncio.get_running_loop()
        # The loop's own signal handlers do not exist on Windows.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(running.cancel))
        url = f"http://127.0.0.1:{port}/"
        print(url, flush=True)
        if open_browser:  # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        with suppress(asyncio.CancelledError):
            await running
        await runner.cleanup()

    with emulator.switched_on(flags), _listen(port) as listener:
        asyncio.run(main(listener))
