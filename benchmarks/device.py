"""The device against its targets. Usage: python -m benchmarks.device [NAME ...]"""

import compileall
import json
import os
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import cache, partial
from itertools import count, pairwise
from pathlib import Path
from typing import Any

from benchmarks import run
from companion import load_edition
from companion.rules.events import Turn
from firmware.box import Box, OwnEdition
from firmware.loop.gestures import HOLD, SETTLE
from firmware.mock.demo import ENDINGS, begin, open_more
from firmware.mock.rig import Rig, switched_on
from firmware.saves.store import SqliteStore
from firmware.start.owner_files import built_in_as_own
from firmware.start.startup import Flags
from tests.support.real_drivers import build_kernel, on_real_drivers, wake_ups

FAST, SLOW = 250_000, 100_000  # the first is what 400 kHz becomes on an idle Zero 2 W

BARE = """
import gpiozero, lgpio
from luma.core.interface.serial import i2c
from luma.core.render import canvas
from luma.oled.device import ssd1306
with canvas(ssd1306(i2c(address=0x3D))) as pen:
    pen.rectangle((0, 0, 40, 40), fill=1)
"""


@cache
def _kernel(folder: Path) -> Path:
    return Path(build_kernel("cc", folder.absolute()))


def _on_real_drivers(folder: Path, *arguments: object, **more: Any) -> Any:
    state = ("--state-dir", (folder / "state").absolute(), "--seed", 1)
    return on_real_drivers(_kernel(folder), *(arguments or ("run", *state)), **more)


def _megabytes(pid: object = "self") -> float:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6


def _gesture(rig: Rig, number: int) -> float:
    """Return how long a family's next press lasts: mostly taps, with fights and new games."""
    screen = rig.screen
    if screen.id == "new_game":
        return 0.1 if screen.selected == "no" else 0.8
    if "power_3" in screen.options:
        return 0.8 if screen.selected == "power_3" else 0.1
    fights = screen.id in ("spinner", "verdict") and number % 10 == 0
    return 0.8 if screen.options or fights or screen.id in ENDINGS else 0.1


def _delays(folder: Path, seats: tuple[str, ...]) -> tuple[list[float], list[float]]:
    """Measure the delays of presses, charging the virtual clock with the firmware's real time."""
    with switched_on(Flags(folder, seed=1), FAST) as rig:
        begin(rig, seats)
        on_bus, last, changes = rig.panel.on_bytes, time.perf_counter(), []
        acknowledged: list[float] = []
        answered: list[float] = []

        def charge(size: int = 0) -> None:
            nonlocal last
            rig.now += time.perf_counter() - last
            on_bus(size)
            last = time.perf_counter()

        def note() -> None:
            changes.append((rig.now, rig.device.canvas))

        rig.panel.on_bytes, rig.watchers = charge, [charge, note]
        for number in range(600):
            seconds = _gesture(rig, number)
            for down, length in ((True, seconds), (False, 0.1)):
                began, before = rig.now, rig.device.canvas
                changes.clear()
                rig.wire.push(down)
                rig.wait(length)
                first = [at - began - SETTLE for at, canvas in changes if canvas is not before][:1]
                (acknowledged if down else answered).extend(first if down or seconds < HOLD else [])
            rig.settle()
            rig.wait(0.2)
        return acknowledged, answered


def latency(folder: Path) -> Iterator[str]:
    for name, seats in (("table mode", ()), ("full game", ("person", "expert", "person"))):
        for what, delays in zip(("press", "tap"), _delays(folder / name, seats), strict=True):
            middle, high = statistics.median(delays), statistics.quantiles(delays, n=100)[98]
            yield f"{name}, {what}: median {middle * 1e3:.1f} ms, p99 {high * 1e3:.1f} ms"


def wire(folder: Path) -> Iterator[str]:
    """Twenty spins and a hold on the real drivers, in real time."""
    for hertz in (FAST, SLOW):
        with _on_real_drivers(folder, hertz=hertz) as (_, wires):
            wires.systemd.recv(99)
            sent: list[float] = []
            acknowledged, rates, sizes = [], [], []
            wires.panel.on_bytes = lambda _, to=sent: to.append(time.monotonic())
            for _ in range(20):
                time.sleep(0.5)
                sent.clear()
                size, pressed = wires.panel.bytes_received, time.monotonic()
                wires.push(True)
                time.sleep(0.2)
                acknowledged.append(sent[3] - pressed - SETTLE)  # the bar is two windows
                wires.push(False)
                time.sleep(SETTLE)
                released, pictures = time.monotonic(), wires.frames
                time.sleep(0.85)  # nearly all of the spin
                rates.append((wires.frames - pictures) / (time.monotonic() - released))
                time.sleep(0.7)
                sizes.append(wires.panel.bytes_received - size)
            size = wires.panel.bytes_received
            wires.push(True)
            time.sleep(HOLD - 0.02)
            size = wires.panel.bytes_received - size
            changes = wires.buzzer()
        rises = [at for at, high in changes if high]
        gaps = [index for index in range(1, len(rises)) if rises[index] - rises[index - 1] > 0.01]
        sounds = [rises[end - 1] - rises[start] for start, end in pairwise([0, *gaps])]
        clicks = sorted(length for length in sounds if length < 0.06)
        yield (
            f"{hertz // 1000} kHz: acknowledged in {statistics.median(acknowledged) * 1e3:.1f} ms "
            f"(worst {max(acknowledged) * 1e3:.1f}); a spin {statistics.median(rates):.0f} frames/s"
            f" (least {min(rates):.0f}) and at most {max(sizes)} bytes; a hold {size} bytes; "
            f"{len(clicks)} clicks of 25 ms, the shortest {clicks[0] * 1e3:.0f} ms"
        )


def idle(folder: Path) -> Iterator[str]:
    def counters() -> tuple[int, int, int]:
        tasks = Path(f"/proc/{box.pid}/task").glob("*/schedstat")
        busy = sum(int(task.read_text().split()[0]) for task in tasks)
        return busy, wake_ups(box.pid), wires.panel.bytes_received

    with _on_real_drivers(folder, WATCHDOG_USEC="60000000") as (box, wires):
        wires.systemd.recv(99)
        before = counters()
        time.sleep(30)
        busy, wakes, sent = (after - start for after, start in zip(counters(), before, strict=True))
        yield f"30 s: {sent} bytes, {wakes / 30:.0f} wake-ups a second, {busy / 30e9:.3%} of a core"
        yield f"{_megabytes(box.pid):.1f} MB"


def start(folder: Path) -> Iterator[str]:
    for package in ("companion", "firmware"):  # as pip does when it installs
        compileall.compile_dir(package, quiet=1)
    for name in ("one game", "1,000 games", "Finnish"):
        with closing(SqliteStore(folder / name)) as store:
            box = Box(store, built_in_as_own, count(1))
            box.open()
            box.set(language="fi" if name == "Finnish" else "en")
            for _ in range(1000 if name == "1,000 games" else 1):
                box.new_game()
                for _ in range(100):
                    box.sitting.go_on("spin")
                box.go_to_passage(0)
    with switched_on(Flags(folder / "full game", seed=1), 10_000) as rig:
        begin(rig, ("person", "expert", "expert"))
        for number in count():
            rig.press(_gesture(rig, number))
            if number > 150 and rig.screen.id == "turn":
                break
    names = ("bare", "one game", "1,000 games", "Finnish", "full game")
    times: dict[str, list[float]] = {name: [] for name in names}
    for _ in range(41):
        for name, taken in times.items():
            ours = "run", "--state-dir", (folder / name).absolute()
            bare = name == "bare"
            program = "python" if bare else "akakabuto"
            launch = _on_real_drivers(
                folder, *(("-c", BARE) if bare else ours), program=program, hertz=1e9
            )
            with launch as (_, wires):
                began = time.perf_counter()
                while wires.panel.bytes_received < (2000 if bare else 1000):  # luma clears first
                    time.sleep(0.001)
                taken.append(time.perf_counter() - began)
    least = statistics.median(times["bare"])
    for name, taken in times.items():
        middle = statistics.median(taken)
        yield f"{name}: {middle * 1e3:.0f} ms, {middle / least:.2f}x"


def slow_editions(folder: Path) -> Iterator[str]:
    """The longest turn of the loop, over 600 gestures against the expert."""
    squares = [[f"s{row}_{column}" for column in range(12)] for row in range(12)]
    spurs = [["pass", key] for key in (*load_edition("ohu").territories, "s0_0")]
    roads = json.dumps([*squares, *map(list, zip(*squares, strict=True)), *spurs])
    (folder / "tangled.toml").write_text(
        f"spinner.faces = {[*range(1, 16)]}\nboard.roads = {roads}"
    )
    for file in (*sorted(Path("tests/fixtures/slow").iterdir()), folder / "tangled.toml"):
        times = [time.process_time()]
        with switched_on(Flags(seed=1, edition_file=file), 10_000) as rig:
            rig.watchers.append(partial(lambda to: to.append(time.process_time()), times))
            rig.settle()
            ready = times[-1] - times[0]
            begin(rig, ("person", "expert"))
            for number in range(600):
                rig.press(_gesture(rig, number))
        first, *rest = (after - before for before, after in pairwise(times))
        starts = f"first picture {first:.2f} s, ready {ready:.2f} s"
        yield f"{file.stem}: {starts}, longest turn {max(rest):.3f} s"


def long_game(folder: Path) -> Iterator[str]:
    """10,000 steps, of table mode and of a full game that nobody can win."""
    endless = replace(load_edition("ohu"), spirit_cards=(3,) * 20)
    games = {"table mode": (), "two people": ("person",) * 2, "two bots": ("greedy",) * 2}
    for name, seats in games.items():
        with closing(SqliteStore(folder / name)) as store:
            box = Box(store, lambda: OwnEdition(endless), count(1))
            box.open()
            box.new_game(seats)
            while box.sitting.position < 10_000:
                prompt = box.sitting.prompt() if seats else None
                box.sitting.go_on(prompt.offers[0].value if prompt and prompt.offers else "spin")
            box.go_to_passage(0)
        began = time.process_time()
        with closing(SqliteStore(folder / name)) as store:
            box = Box(store, lambda: OwnEdition(endless), count(1))
            box.open()
            opened = time.process_time()
            box.undo()
            took = f"resume {opened - began:.3f} s, undo {time.process_time() - opened:.3f} s"
        yield f"{name}, {sum(map(len, box.sitting.steps)):,} actions: {took}"


def memory(folder: Path) -> Iterator[str]:
    with switched_on(Flags(folder, seed=1), 5000) as rig:  # a slow bus, to draw fewer frames
        rig.settle()
        for number in range(1, 100_001):
            rig.press(_gesture(rig, number))
            rig.events.clear()
            rig.tones.clear()
            if number in (1000, 10_000, 50_000, 100_000):
                games = rig.device.box.number
                yield f"{number:,} presses, {games} games: {_megabytes():.1f} MB"


def gestures(folder: Path) -> Iterator[str]:
    for seats in (("person", "expert"), ("person",) * 2, ("person",) * 4):
        with switched_on(Flags(seed=1), 10_000) as rig:
            counts = [count for _ in range(5) for count in gestures_per_turn(rig, seats)]
        middle, mean = statistics.median(counts), statistics.mean(counts)
        yield f"{', '.join(seats)}: median {middle:g}, mean {mean:.1f}, {len(counts)} turns"


def whole_games(folder: Path) -> Iterator[str]:
    """Three people on Ginga, who all take the first option offered."""
    for rules in ((), ("open_hands",), ("open_hands", "family")):
        with switched_on(Flags(seed=1), 10_000) as rig:
            open_more(rig)
            rig.choose("rules", *rules, "back")
            games = [presses_in_a_game(rig, ("person",) * 3) for _ in range(15)]
        presses, idle = (statistics.median(counts) for counts in zip(*games, strict=True))
        share = max(its_idle / its_presses for its_presses, its_idle in games)
        name = " and ".join(rules) or "published"
        yield f"{name}: median {presses:g} presses, {idle:g} idle; {share:.0%} idle at worst"
    with switched_on(Flags(seed=1), 10_000) as rig:
        yield f"two people: {passes_for_a_round(rig, 15):.2f} passes for each round of a challenge"


def passes_for_a_round(rig: Rig, games: int) -> float:
    """Return how often two people are told to pass the box, swaps included, for each round."""
    seen = Counter[str]()
    for _ in range(games):
        begin(rig, ("person",) * 2)
        while rig.screen.id not in ENDINGS:
            seen[rig.screen.id] += 1
            rig.press(0.8 if rig.screen.options else 0.1)
    return seen["pass_the_box"] / seen["round"]


def presses_in_a_game(rig: Rig, seats: tuple[str, ...]) -> tuple[int, int]:
    """Return how many presses a game takes, and how many of them take no step in it."""
    begin(rig, seats)
    play = rig.device.box.sitting
    presses = 0
    while rig.screen.id not in ENDINGS:
        rig.press(0.8 if rig.screen.options else 0.1)
        presses += 1
    return presses, presses - (play.position - 1)


def gestures_per_turn(rig: Rig, seats: tuple[str, ...]) -> list[int]:
    """Everyone's gestures in each turn of a person's, when all take the first option offered."""
    begin(rig, seats)
    play, made = rig.device.box.sitting, Counter[int]()
    begun = counted_to = 0
    while rig.screen.id not in ENDINGS:
        # While a turn's last pages are told, the engine is already in the next one.
        ahead = any(isinstance(event, Turn) for event in play.events_for(None))
        telling = ahead and rig.screen.id not in ("turn", "send", "aim")
        if (step := play.position) != counted_to:
            begun, counted_to = (
                begun + sum(isinstance(e, Turn) for e in play.events_for(None)),
                step,
            )
        made[begun - telling] += 1
        rig.press(0.8 if rig.screen.options else 0.1)
    turns = [event["player"] for event in play.record() if event["event"] == "turn"]
    return [made[number] for number, seat in enumerate(turns, 1) if seats[seat] == "person"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=".") as scratch:  # /tmp may not be a disk
        run(
            __spec__.name,
            [latency, wire, idle, start, slow_editions, long_game, gestures, whole_games, memory],
            Path(scratch),
        )
