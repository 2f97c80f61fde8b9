"""The page with no firmware behind it, shown one of each kind of screen from the tour."""

import json
from contextlib import closing
from functools import cache
from itertools import chain

from companion import load_edition
from companion.picture import ART
from firmware.mock.tour import Tour
from firmware.page import STATIC
from firmware.page.news import news_of, offered
from firmware.page.pictures import with_drawings
from firmware.page.rendering import Renderer
from firmware.saves.store import SqliteStore
from tests.support.device import FIXTURES
from tests.support.site_screens import SiteWithoutABrowser

SIZES = {"phone": (360, 640), "side": (640, 360), "tablet": (768, 1024)}
LINK = """export const connect = (hear) => { window.hear = hear; };
export const send = (message) => (window.sent ??= []).push(message);
export const errands = {};"""


def _kind(screen):
    scene = screen["scene"]
    details = (scene["kind"], bool(scene.get("card")), bool(scene.get("drawing")))
    details += (bool(scene["squares"]), (screen["behind"] or {}).get("kind"))
    return screen["id"], screen["is_sheet"], details, scene.get("face") is None


def _on_the_site(language):
    """Yields the site's first screen and those that only it has, each with its `Home`."""
    site = SiteWithoutABrowser(language)
    yield site.home.current()._replace(id="first"), site.home
    for path in (
        "match attacks head left_leg next belly back back use back",
        "tap guide guide hold more my_game remove_edition no back saves",
    ):
        for word in path.split():
            yield site.choose(word), site.home
    yield site.give("restore", (FIXTURES / "backup-1.json").read_bytes()), site.home


@cache
def gallery(language, edition="ginga", names=("Smith", "Cross")):
    """Returns the news of the wordiest screen of each kind."""
    kinds = {}
    with closing(SqliteStore(None)) as store:
        tour = Tour(load_edition(edition), store, names)
        tour.home.box.language = language
        screens = chain(((it, tour.home) for it in tour.screens()), _on_the_site(language))
        for number, (screen, home) in enumerate(screens, 1):
            data, has_a_board = Renderer(home).screen(screen, 0), bool(home.box.sitting.setup.seats)
            if data["scene"]["kind"] == "hand" and not has_a_board:
                continue
            rival = kinds.get(kind := (_kind(data), has_a_board))
            if not rival or len(data["said"]) > len(rival["screen"]["said"]):
                kinds[kind] = news_of(offered(screen, home), home, number)
    return list(kinds.values())


def bare_page(browser, size, **how):
    def serve(route):
        name = route.request.url.rpartition("/")[2]
        if not name:
            html = with_drawings((STATIC / "index.html").read_text("utf-8"))
            route.fulfill(body=html, content_type="text/html")
        elif name == "link.js":
            route.fulfill(body=LINK, content_type="text/javascript")
        else:
            route.fulfill(path=(ART if name.endswith(".svg") else STATIC) / name)

    viewport = dict(zip(("width", "height"), size, strict=True))
    page = browser.new_page(viewport=viewport, **{"reduced_motion": "reduce"} | how)
    page.route("**/*", serve)
    page.goto("http://localhost/")
    return page


def show(page, news):
    """Draws the news, and waits until the board has been fitted to its room."""
    script = """async (json) => {
        hear(JSON.parse(json));
        for (let n = 0; n < 2; n++) await new Promise(requestAnimationFrame);
    }"""
    page.evaluate(
        script, json.dumps(news | {"gate": {"number": 1, "seconds": 0}, "double_tap": 0.5})
    )


def faults_in(page, screens, check):
    """As the firmware does, it tells the page only what has changed."""
    found, known = {}, {}
    for news in screens:
        show(page, {key: it for key, it in news.items() if known.get(key, ...) != it})
        known = news
        found[news["screen"]["id"], news["screen"]["question"]] = check(news)
    page.close()
    return {screen: faults for screen, faults in found.items() if faults}


def first(screen_id, screens):
    return next(news for news in screens if news["screen"]["id"] == screen_id)
