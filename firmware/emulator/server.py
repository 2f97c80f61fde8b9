"""One page on localhost, joined to the mock pins by a WebSocket. The device runs on its loop."""

import asyncio
import re
import signal
import socket
import threading
import time
import webbrowser
from base64 import b64encode
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from aiohttp import web

from companion.errors import AkakabutoError
from companion.picture import ART
from firmware.device import Device
from firmware.drivers.button import HOLD, SETTLE
from firmware.emulator import state
from firmware.mock.wire import Wire
from firmware.screens.screen import Hardware
from firmware.startup import Started

PORT = 8765
_PAGE = Path(__file__).with_name("page")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class _Tab:
    """A slow tab misses frames, and holds up nobody."""

    def __init__(self, news: dict[str, Any]) -> None:
        self.news, self.ready, self.down = dict(news), asyncio.Event(), False
        self.ready.set()

    async def feed(self, link: web.WebSocketResponse) -> None:
        with suppress(ConnectionError):
            while await self.ready.wait():
                self.ready.clear()
                news, self.news = self.news, {}
                await link.send_json(news)


class Emulator:
    def __init__(self, started: Started) -> None:
        self._tabs: set[_Tab] = set()
        self._known: dict[str, Any] = {}
        self._edge = asyncio.Event()
        self.wire = Wire(started.config, time.monotonic, lambda hertz: self._tell(tone=hertz))
        self._device = Device(started.box, self.wire.parts, Hardware(), started.notices)

    def _tell(self, **facts: Any) -> None:
        news = {key: fact for key, fact in facts.items() if self._known.get(key) != fact}
        self._known |= news
        for tab in self._tabs if news else ():
            tab.news |= news
            tab.ready.set()

    async def run(self) -> None:
        device, panel = self._device, self.wire.panel
        while True:
            self._edge.clear()
            with panel.on_the_bus():
                deadline = device.step()
            pixels = b64encode(panel.image().tobytes()).decode()
            language = device.box.language
            self._tell(pixels=pixels, contrast=panel.contrast, labels=state.labels(language))
            if device.box.is_open and device.drawn and not device.animating:
                edition = device.box.sitting.setup.edition
                self._tell(
                    board=state.board(edition, language), guide=state.guide(edition, language)
                )
                self._tell(table=state.table(device), choices=state.choices(device))
                self._tell(screen=device.screen.id, text=state.spoken(device))
            with suppress(TimeoutError):
                async with asyncio.timeout(min(deadline - time.monotonic(), 3600)):
                    await self._edge.wait()

    def _push(self, tab: _Tab, down: bool) -> None:
        tab.down = down
        self.wire.push(any(each.down for each in self._tabs))
        self._edge.set()

    async def _choose(self, tab: _Tab, index: int) -> None:
        """As a finger would: tap to the option, and hold."""
        device, menu = self._device, self._device.screen.options
        for _ in range(2 * len(menu) if index < len(menu) else 0):
            await asyncio.sleep(max(0, device.ready_at - time.monotonic()))
            if device.screen.options != menu:
                return
            there = device.screen.selected == menu[index]
            for down, seconds in ((True, HOLD * there), (False, 0)):
                self._push(tab, down)
                await asyncio.sleep(seconds + 1.5 * SETTLE)
            if there:
                return

    async def link(self, request: web.Request) -> web.WebSocketResponse:
        link = web.WebSocketResponse(heartbeat=5, max_msg_size=64)
        await link.prepare(request)
        tab = _Tab(self._known)
        self._tabs.add(tab)
        self._device.wake()
        self._edge.set()
        feeding = asyncio.create_task(tab.feed(link))
        try:
            async for message in link:
                if message.data in ("down", "up"):
                    self._push(tab, message.data == "down")
                    await asyncio.sleep(1.5 * SETTLE)  # or a touchpad's click would pass for bounce
                elif re.fullmatch(r"choose \d{1,3}", str(message.data)):
                    await self._choose(tab, int(message.data.split()[1]))
        finally:
            feeding.cancel()
            self._push(tab, False)
            self._tabs.remove(tab)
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


def serve(started: Started, port: int | None, *, open_browser: bool) -> None:
    """Until Ctrl-C or SIGTERM."""

    async def main(listener: socket.socket) -> None:
        emulator, port = Emulator(started), listener.getsockname()[1]
        runner = web.AppRunner(_app(emulator, port), shutdown_timeout=0.1, access_log=None)
        await runner.setup()
        await web.SockSite(runner, listener).start()
        running = asyncio.create_task(emulator.run())
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, running.cancel)
        url = f"http://127.0.0.1:{port}/"
        print(url, flush=True)
        if open_browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        with closing(emulator.wire.parts):
            with suppress(asyncio.CancelledError):
                await running
            await runner.cleanup()

    with _listen(port) as listener:
        asyncio.run(main(listener))
