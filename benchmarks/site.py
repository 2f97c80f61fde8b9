"""The site, in Chromium as a touch phone. Run `make site` first."""

import gzip
import statistics
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from benchmarks import run
from firmware.box import Box
from firmware.saves.browser import BrowserStore
from firmware.start.owner_files import built_in_as_own
from tests.support import browser
from tests.support.browser import FLAGS, PHONE, chromium_path
from tests.support.site import PATH, SITE, hosted
from tests.support.site_storage import rows

# A delay runs from the finger's leaving to the frame that shows the answer.
TIME_ANSWERS = """() => {
    window.delays = [];
    let released = 0;
    addEventListener("pointerup", (event) => (released = event.timeStamp), true);
    new MutationObserver(() => {
        const since = released;
        if (since) requestAnimationFrame(() => delays.push(performance.now() - since));
        released = 0;
    }).observe(document.getElementById("scene"), { childList: true });
}"""
TIME_FRAMES = """() => {
    window.gaps = [];
    let before = 0;
    requestAnimationFrame(function frame(now) {
        if (before) gaps.push(now - before);
        before = document.getAnimations().some((it) => it.playState === "running") ? now : 0;
        requestAnimationFrame(frame);
    });
}"""
LATE = 25  # milliseconds between two frames, at 60 a second


@contextmanager
def _phone(profile: str) -> Iterator[Page]:
    """A profile is on the disk, so that storing a step costs what it really does."""
    how = {"executable_path": chromium_path(), "args": FLAGS, **PHONE}
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch_persistent_context(profile, **how)) as phone,
    ):
        phone.pages[0].wait_for_timeout(1500)  # The browser's own start is not ours.
        yield phone.pages[0]


def _visit(page: Page, url: str) -> float:
    """Return the milliseconds until a touch would count, and wait for the offline copy."""
    page.goto(url)
    ready_at = f"() => ({browser.TAKES_A_TOUCH})() && performance.now()"
    taken: float = page.wait_for_function(ready_at, polling=10).json_value()
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.wait_for_timeout(3000)
    return taken


def _worker_seconds(page: Page) -> float:
    """Return the CPU time of the page's worker, by Linux's counters."""
    assert page.context.browser
    session = page.context.browser.new_browser_cdp_session()
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    threads = (each for it in processes for each in Path(f"/proc/{it['id']}/task").iterdir())
    workers = (each for each in threads if "DedicatedWorker" in (each / "comm").read_text())
    return sum(int((each / "schedstat").read_text().split()[0]) for each in workers) / 1e9


def _spins(stored: dict[str, str] | None = None) -> str:
    with (
        TemporaryDirectory(dir=".") as profile,
        hosted() as host,
        _phone(profile) as page,
    ):
        if stored:
            rows(page.context, host.url, stored)
            page.bring_to_front()
        _visit(page, host.url)
        page.evaluate(TIME_ANSWERS)
        began = _worker_seconds(page)
        for spins in range(1, 31):
            page.tap("[data-gesture=tap]")
            page.wait_for_function(f"() => delays.length >= {spins}", polling=100)
            page.wait_for_function(browser.TAKES_A_TOUCH, polling=100)
        busy = (_worker_seconds(page) - began) / spins
        delays = page.evaluate("delays")
    return (
        f"touch to answer, stored: median {statistics.median(delays):.0f} ms, worst "
        f"{max(delays):.0f}; the worker's CPU {busy * 1e3:.1f} ms a spin"
    )


def size() -> Iterator[str]:
    with TemporaryDirectory() as profile, hosted() as host, _phone(profile) as page:
        _visit(page, host.url)
    files = {SITE / (path.removeprefix(PATH) or "index.html") for path in host.asked}
    packed = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files if file.is_file())
    yield f"a first visit and its offline copy, {packed / 1e6:.2f} MB by gzip"


def start() -> Iterator[str]:
    """Each first visit has a new profile, and each later one a newly started browser."""
    times: dict[str, list[float]] = {"first": [], "later": []}
    for _ in range(7):
        with TemporaryDirectory() as profile, hosted() as host:
            for taken in times.values():
                with _phone(profile) as page:
                    taken.append(_visit(page, host.url))
    for visit, taken in times.items():
        yield f"{visit} visit: {statistics.median(taken):.0f} ms"


def spin() -> Iterator[str]:
    yield _spins()


def many_games() -> Iterator[str]:
    for games in (1, 1000):
        box = Box(store := BrowserStore({}), built_in_as_own, count(1))
        box.open()
        for _ in range(games):
            box.new_game()
            for _ in range(100):
                box.sitting.go_on("spin")
            box.go_to_passage(0)  # This saves the game.
        stored = {key: text for key, text in store.changes() if text}
        yield f"{games:,} of 100 steps: {_spins(stored)}"


def frames() -> Iterator[str]:
    """Time each frame in which anything moves, with the page's CPU slowed four times."""
    openings = {"spins": [], "a full game": ["full_game", "players_2", "person", "greedy"]}
    for name, opening in openings.items():
        with TemporaryDirectory() as profile, hosted() as host, _phone(profile) as page:
            _visit(page, host.url)
            browser.choose(page, *opening)
            page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
            page.evaluate(TIME_FRAMES)
            for _ in range(60 if opening else 20):
                browser.touch(page, browser.first_way(page)[1])
            gaps = page.evaluate("gaps")
        on_time = sum(gap < LATE for gap in gaps) / len(gaps)
        yield f"{name}: {on_time:.1%} of {len(gaps):,} frames on time"


if __name__ == "__main__":
    run(__spec__.name, [size, start, spin, many_games, frames])
