"""What `emulate` serves, and what it makes of a page's messages."""

import asyncio
import base64
import http.client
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


def screen_is(screen_id):
    return lambda news: news.get("screen", {}).get("id") == screen_id


def button(word, seconds=0):
    return {"do": word, "seconds": seconds}


def test_a_tab_that_goes_away_lets_go_of_the_button(tmp_path):
    async def two_tabs(url):
        async with aiohttp.ClientSession() as session, session.ws_connect(f"{url}link") as other:
            async with session.ws_connect(f"{url}link") as tab:
                await tab.send_json(button("down"))
                await heard_until(tab, screen_is("menu"))
            await heard_until(other, screen_is("menu"))
            await other.send_json(button("down"))
            return await heard_until(other, screen_is("spinner"))

    with emulator(tmp_path) as url:
        assert asyncio.run(two_tabs(url))[-1]["screen"]["scene"]["face"]


def test_the_page_is_sent_the_same_whatever_the_secrets_are(tmp_path):
    async def first_news(url):
        async with aiohttp.ClientSession() as session, session.ws_connect(f"{url}link") as link:
            await link.send_json({"do": "box", "is_in_sight": True})
            heard = await heard_until(link, lambda news: news.get("pixels"))
            return {key: value for news in heard for key, value in news.items()}

    sent = {}
    for seed in range(1, 4):  # with two seats, two of these games start with the same one
        with device(tmp_path / str(seed), bus=SLOW_BUS, seed=10 * seed, edition_file=None) as rig:
            begin(rig, ("person", "person"))
            rig.tap()
            first, glass = engine_of(rig.device.box.sitting).first, pixels(rig)
        with emulator(tmp_path / str(seed)) as url:
            news = asyncio.run(first_news(url))
        assert base64.b64decode(news["pixels"]) == glass
        assert sent.setdefault(first, news) == news


@not_on_windows
def test_a_stalled_server_does_what_was_touched_or_pressed_and_only_once(tmp_path):
    async def stalling(server, url):
        async with aiohttp.ClientSession() as session, session.ws_connect(f"{url}link") as link:

            async def stall_before(*messages):
                server.send_signal(signal.SIGSTOP)
                await asyncio.sleep(1)  # This is the stall, and waits for nothing.
                for message in messages:
                    await link.send_json(message)
                server.send_signal(signal.SIGCONT)

            async def question_of(screen_id):
                return (await heard_until(link, screen_is(screen_id)))[-1]["screen"]["question"]

            await question_of("spinner")
            await stall_before(button("press"), button("down"), button("up", 0.9))
            touch = {"do": "choose", "question": await question_of("menu"), "value": "more"}
            await stall_before(touch, touch | {"value": "back"})
            await question_of("more")
            # A press that the stall has drawn out is still a tap, which selects New game.
            await link.send_json(button("press"))
            await stall_before(button("up", 0.08), button("down"))
            return (await heard_until(link, lambda news: "screen" in news))[-1]["screen"]["id"]

    with process(tmp_path) as (server, url):
        assert asyncio.run(stalling(server, url)) == "new_game"
