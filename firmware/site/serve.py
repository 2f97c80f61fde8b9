"""Serves the site to phones on the home network. `make serve` runs this."""

import gzip
import shutil
import socket
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from aiohttp import web

from firmware.site.tools import PROJECT


def _own_address() -> str:
    """Return the address on the route out. Connecting a datagram socket sends nothing."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # an address that is set aside for examples
        return str(probe.getsockname()[0])
    return socket.gethostname()


def _app(folder: Path) -> web.Application:
    """Copy the site to a folder, with the .gz files that aiohttp sends in place of the others."""
    shutil.copytree(PROJECT / "dist/site", folder, dirs_exist_ok=True)
    for file in [path for path in folder.rglob("*") if path.is_file()]:
        Path(f"{file}.gz").write_bytes(gzip.compress(file.read_bytes(), 6))

    async def page(_request: web.Request) -> web.FileResponse:
        return web.FileResponse(folder / "index.html", headers={"Cache-Control": "no-cache"})

    app = web.Application()
    app.add_routes([web.get("/", page), web.get("/index.html", page), web.static("/", folder)])
    return app


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000)
def serve(port: int) -> None:
    try:
        listener = socket.create_server(("", port))
    except OSError as error:
        advice = 'Name another, as in: make serve ARGS="--port 8001"'
        raise click.ClickException(f"port {port}: {error.strerror}. {advice}") from None
    with listener, TemporaryDirectory() as folder:
        app = _app(Path(folder))
        address = f"http://{_own_address()}:{listener.getsockname()[1]}/"
        click.echo(f"On a phone on this network, open {address} (Ctrl-C stops it)")
        web.run_app(app, sock=listener, print=None, shutdown_timeout=1)


if __name__ == "__main__":
    serve()
