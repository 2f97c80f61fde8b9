"""One page on localhost, joined to the mock pins by a WebSocket. The device runs on its loop."""

import asyncio
import signal
import socket
import threading
import webbrowser
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from aiohttp import web

from companion.errors import AkakabutoError
from companion.picture import ART
from firmware.hosts.finger import PageClock
from firmware.hosts.host import Host, Tab
from firmware.mock.wire import Wire
from firmware.page import STATIC
from firmware.page.message import News
from firmware.page.news import news_of
from firmware.page.pictures import with_drawings
from firmware.parts import Parts
from firmware.screens.surroundings import Hardware
from firmware.start.startup import Flags, Startup
from firmware.wiring import Config

PORT = 8765
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


async def _feed(tab: Tab, link: web.WebSocketResponse) -> None:
    with suppress(ConnectionError):
        while True:
            await tab.has_news.wait()
            await link.send_json(tab.take_news())


async def _link(host: Host, request: web.Request) -> web.WebSocketResponse:
    link = web.WebSocketResponse(heartbeat=5, max_msg_size=1024)
    await link.prepare(request)
    tab = host.open_tab()
    feeding = asyncio.create_task(_feed(tab, link))
    try:
        async for message in link:
            if message.type is web.WSMsgType.TEXT:
                host.obey(tab, message.json())
    finally:
        feeding.cancel()
        host.close_tab(tab)
    return link


@contextmanager
def _on_mock_pins(flags: Flags) -> Iterator[Host]:
    clock = PageClock()
    wires: list[Wire] = []

    def connect(config: Config) -> Parts:
        wires.append(Wire(config, clock))
        return wires[-1].parts

    with Startup(flags, connect).device(Hardware(renderers=(news_of,))) as device:
        host = Host(device, clock, wires[-1])
        wires[-1].buzzer_pin.on_tone = lambda hertz: host.send(News(tone=hertz))
        yield host


def _app(host: Host, port: int) -> web.Application:
    addresses = {f"{name}:{port}".removesuffix(":80") for name in ("localhost", "127.0.0.1")}
    files = {f"/{file.name}": file for file in (*STATIC.iterdir(), ART / "paw.svg")}
    html = with_drawings(files.pop("/index.html").read_text("utf-8"))

    @web.middleware
    async def only_our_page(
        request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        # The host name stops DNS rebinding, and the origin stops other sites pressing the button.
        address = request.headers.get("Host", "").lower()
        origin = f"http://{address}"
        if address not in addresses or request.headers.get("Origin", origin) != origin:
            raise web.HTTPForbidden(text="The emulator serves only its own page, on localhost.")
        return await handler(request)

    async def file(request: web.Request) -> web.FileResponse:
        return web.FileResponse(files[request.path], headers=_HEADERS)

    async def page(_request: web.Request) -> web.Response:
        return web.Response(text=html, content_type="text/html", headers=_HEADERS)

    app = web.Application(middlewares=[only_our_page])
    app.router.add_get("/", page)
    app.router.add_get("/link", partial(_link, host))
    app.add_routes(web.get(path, file) for path in files)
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

    async def main(listener: socket.socket) -> None:
        port = listener.getsockname()[1]
        runner = web.AppRunner(_app(host, port), shutdown_timeout=0.1, access_log=None)
        await runner.setup()
        await web.SockSite(runner, listener).start()
        running = asyncio.create_task(host.run())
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

    with _on_mock_pins(flags) as host, _listen(port) as listener:
        asyncio.run(main(listener))
