"""The site beside an earlier version, in Chromium as a touch phone. Run `make site` first."""

import gzip
import statistics
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import Page, sync_playwright

from benchmarks import run
from firmware.box import Box
from firmware.saves.browser import BrowserStore
from firmware.start.owner_files import built_in_as_own
from tests.support import browser
from tests.support.browser import FLAGS, PHONE, chromium_path
from tests.support.device import ROOT
from tests.support.site import PATH, SITE, hosted
from tests.support.site_storage import rows

BASELINE = "dc99b6c"  # the last commit whose page showed the box's pixels
BASELINE_IS_READY = """() => {
    const oled = document.getElementById("oled").getContext("2d");
    const isLit = (x, y) => oled.getImageData(x, y, 1, 1).data[3] > 0;
    return document.getElementById("splash").hidden && !isLit(0, 55) && isLit(1, 59);
}"""
# The spin's first picture is the first that has neither the bar nor the hints.
BASELINE_ANSWERS = """(answered) => {
    const draw = CanvasRenderingContext2D.prototype.putImageData;
    CanvasRenderingContext2D.prototype.putImageData = function (image, x, y) {
        draw.call(this, image, x, y);
        if (!image.data[4 * 128 * 55 + 3] && !image.data[4 * (128 * 59 + 1) + 3]) answered();
    };
}"""
ANSWERS = """(answered) => new MutationObserver(answered)
    .observe(document.getElementById("scene"), { childList: true })"""
# A delay runs from the finger's leaving to the frame that shows the answer.
TIME_ANSWERS = """(watch) => {
    window.delays = [];
    let released = 0;
    addEventListener("pointerup", (event) => (released = event.timeStamp), true);
    eval(watch)(() => {
        const since = released;
        if (since) requestAnimationFrame(() => delays.push(performance.now() - since));
        released = 0;
    });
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


class Version(NamedTuple):
    name: str
    folder: Path
    is_ready: str
    answers: str
    spinner: str


TODAY = Version("today", SITE, browser.TAKES_A_TOUCH, ANSWERS, "[data-gesture=tap]")


def _versions() -> list[Version]:
    """Return the baseline, which is built from git's history once, and today's site."""
    tree = ROOT / "dist" / BASELINE
    if not (tree / "dist/site/index.html").exists():
        tree.mkdir(exist_ok=True)
        files = subprocess.check_output(["git", "archive", BASELINE], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=files, cwd=tree, check=True)
        subprocess.run(["make", "site", f"PYTHON={sys.executable}"], cwd=tree, check=True)
    old = Version(BASELINE, tree / "dist/site", BASELINE_IS_READY, BASELINE_ANSWERS, "#button")
    return [old, TODAY]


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


def _visit(page: Page, version: Version, url: str) -> float:
    """Return the milliseconds until a touch would count, and wait for the offline copy."""
    page.goto(url)
    ready_at = f"() => ({version.is_ready})() && performance.now()"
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


def _spins(version: Version, stored: dict[str, str] | None = None) -> str:
    with (
        TemporaryDirectory(dir=".") as profile,
        hosted(version.folder) as host,
        _phone(profile) as page,
    ):
        if stored:
            rows(page.context, host.url, stored)
            page.bring_to_front()
        _visit(page, version, host.url)
        page.evaluate(TIME_ANSWERS, version.answers)
        began = _worker_seconds(page)
        for spins in range(1, 31):
            page.tap(version.spinner)
            page.wait_for_function(f"() => delays.length >= {spins}", polling=100)
            page.wait_for_function(version.is_ready, polling=100)
        busy = (_worker_seconds(page) - began) / spins
        delays = page.evaluate("delays")
    return (
        f"touch to answer, stored: median {statistics.median(delays):.0f} ms, worst "
        f"{max(delays):.0f}; the worker's CPU {busy * 1e3:.1f} ms a spin"
    )


def size() -> Iterator[str]:
    for version in _versions():
        with (
            TemporaryDirectory() as profile,
            hosted(version.folder) as host,
            _phone(profile) as page,
        ):
            _visit(page, version, host.url)
        files = {version.folder / (path.removeprefix(PATH) or "index.html") for path in host.asked}
        packed = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files if file.is_file())
        yield f"{version.name}: a first visit and its offline copy, {packed / 1e6:.2f} MB by gzip"


def start() -> Iterator[str]:
    """Each first visit has a new profile, and each later one a newly started browser."""
    times: dict[str, list[float]] = {}
    for version in _versions() * 7:
        with TemporaryDirectory() as profile, hosted(version.folder) as host:
            for visit in ("first", "later"):
                with _phone(profile) as page:
                    taken = _visit(page, version, host.url)
                times.setdefault(f"{version.name}, {visit} visit", []).append(taken)
    for name, each in times.items():
        yield f"{name}: {statistics.median(each):.0f} ms"


def spin() -> Iterator[str]:
    for version in _versions():
        yield f"{version.name}: {_spins(version)}"


def many_games() -> Iterator[str]:
    for games in (1, 1000):
        box = Box(store := BrowserStore({}), built_in_as_own, count(1))
        box.open()
        for _ in range(games):
            box.new_game()
            for _ in range(100):
                box.sitting.go_on("spin")
            box.next_passage()
        stored = {key: text for key, text in store.changes() if text}
        yield f"{games:,} of 100 steps: {_spins(TODAY, stored)}"


def frames() -> Iterator[str]:
    """Time each frame in which anything moves, with the page's CPU slowed four times."""
    openings = {"spins": [], "a full game": ["full_game", "players_2", "person", "greedy"]}
    for name, opening in openings.items():
        with TemporaryDirectory() as profile, hosted() as host, _phone(profile) as page:
            _visit(page, TODAY, host.url)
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
