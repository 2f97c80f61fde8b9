"""What `emulate` serves, and what it makes of a page's messages."""

import asyncio
import base64
import http.client
import json
import signal
from contextlib import closing
from urllib.parse import urlsplit

import aiohttp
import pytest

from firmware.mock.demo import begin
from tests.support.device import (
    SLOW_BUS,
    akakabuto,
    device,
    pixels,
)
from tests.support.emulator import emulator, process
from tests.support.games import engine_of
from tests.support.tools import not_on_windows


@pytest.mark.parametrize("path", ["/", "/link"])
def test_other_origins_and_host_names_are_refused(tmp_path, path):
    with emulator(tmp_path) as url:
        port = urlsplit(url).port

        def status(**headers):
            with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
                connection.request("GET", path, headers=headers)
                return connection.getresponse().status

        assert status(Host=f"localhost:{port}") != 403
        assert status(Host=f"other.example:{port}") == 403
        assert status(Origin="http://other.example") == status(Origin="null") == 403
        taken = akakabuto("emulate", "--no-browser", "--port", port, "--state-dir", tmp_path / "2")
        assert f"--port {port}" in taken.stderr


async def heard_until(link, wanted):
    heard = []
    async with asyncio.timeout(30):
        while not (heard and wanted(heard[-1])):
            heard.append(await link.receive_json())
    return heard


def test_a_tab_that_goes_away_lets_go_of_the_button(tmp_path):
    async def two_tabs(url):
        async with aiohttp.ClientSession() as session, session.ws_connect(f"{url}link") as other:
            async with session.ws_connect(f"{url}link") as tab:
                await tab.send_str("down")
                await heard_until(tab, lambda news: news.get("screen") == "menu")
            await heard_until(other, lambda news: news.get("screen") == "menu")
            await other.send_str("down")
            return await heard_until(other, lambda news: news.get("screen") == "aim")

    with emulator(tmp_path) as url:
        assert asyncio.run(two_tabs(url))[-1]["text"]["lines"][0] == "Aim"


def test_the_page_is_sent_the_same_whatever_the_secrets_are(tmp_path):
    async def first_news(url):
        async with aiohttp.ClientSession() as session, session.ws_connect(f"{url}link") as link:
            return (await heard_until(link, lambda news: "table" in news))[-1]

    sent = {}
    for seed in range(1, 4):  # with two seats, two of these games start with the same one
        with device(tmp_path / str(seed), bus=SLOW_BUS, seed=10 * seed) as rig:
            begin(rig, ("person", "person"))
            rig.tap()
            first, glass = engine_of(rig.device.box.sitting).first, pixels(rig)
        with emulator(tmp_path / str(seed)) as url:
            news = asyncio.run(first_news(url))
        assert base64.b64decode(news["pixels"]) == glass
        assert sent.setdefault(first, json.dumps(news)) == json.dumps(news)


@not_on_windows
def test_a_stalled_server_does_what_was_clicked_or_pressed_and_only_once(tmp_path):
    async def stalling(server, url):
        async with aiohttp.ClientSession() as session, session.ws_connect(f"{url}link") as link:

            async def stall_before(*messages):
                server.send_signal(signal.SIGSTOP)
                await asyncio.sleep(1)  # This is the stall, and waits for nothing.
                for message in messages:
                    await link.send_str(message)
                server.send_signal(signal.SIGCONT)

            await stall_before("press", "down", "up 900")
            menu = (await heard_until(link, lambda news: news.get("screen") == "menu"))[-1]
            await link.send_str("press")
            await heard_until(link, lambda news: "pixels" in news)
            click = f"@{menu['question']} choose {len(menu['choices']) - 1}"
            await stall_before("up 80", click, click, "tap")
            return await heard_until(link, lambda news: "New game" in selected(news))

    def selected(news):
        return [each["label"] for each in news.get("choices", ()) if each["selected"]]

    with process(tmp_path) as (server, url):
        assert {news.get("screen") for news in asyncio.run(stalling(server, url))} <= {None, "more"}
