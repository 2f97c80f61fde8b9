"""The device against its targets. Usage: python -m benchmarks.device [NAME ...]"""

import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import count
from pathlib import Path

from benchmarks import run
from companion import load_edition
from firmware.drivers.button import HOLD, SETTLE
from firmware.mock.demo import ENDINGS, begin
from firmware.mock.rig import Rig, switched_on
from firmware.saves.box import Box
from firmware.saves.store import Store
from firmware.startup import Flags

FAST, SLOW = 400_000, 100_000

# Both scripts get the same stand-in for the bus, which reports each frame that has a picture.
BUS = """
import os, smbus2
class Bus:
    def __init__(self, port): pass
    def close(self): pass
    def write_i2c_block_data(self, *_): os.write(1, b".")
    def i2c_rdwr(self, message): os.write(1, b"F" if any(bytes(message)[1:]) else b".")
smbus2.SMBus = Bus
"""
BARE = """
import gpiozero
from luma.core.interface.serial import i2c
from luma.core.render import canvas
from luma.oled.device import ssd1306
with canvas(ssd1306(i2c())) as pen:
    pen.rectangle((0, 0, 40, 40), fill=1)
"""
OURS = """
from firmware.cli import main
from firmware.drivers import pins
def mock_pins(config):
    from gpiozero.pins.mock import MockFactory, MockPWMPin
    return MockFactory(pin_class=MockPWMPin)
pins.pin_factory = mock_pins
main()
"""


def _launch(script: str, state_dir: Path) -> subprocess.Popen[bytes]:
    """The process, once its first frame is on the bus."""
    command = [sys.executable, "-c", BUS + script, "run", "--state-dir", str(state_dir)]
    environment = os.environ | {"GPIOZERO_PIN_FACTORY": "mock"}
    process = subprocess.Popen(command, stdout=subprocess.PIPE, bufsize=0, env=environment)
    assert process.stdout
    while (byte := process.stdout.read(1)) != b"F":
        assert byte, "it ended before its first frame"
    return process


def _megabytes(pid: object = "self") -> float:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6


def _gesture(rig: Rig, number: int) -> float:
    """How long a family's next press lasts: mostly taps, with fights and new games."""
    screen = rig.screen
    if screen.id == "new_game":
        return 0.1 if screen.selected == "no" else 0.8
    fights = screen.id in ("spinner", "verdict") and number % 10 == 0
    return 0.8 if screen.options or fights or screen.id in ENDINGS else 0.1


def _delays(folder: Path, seats: tuple[str, ...]) -> list[float]:
    """The virtual clock is charged with the real time that the firmware takes, saves included."""
    with switched_on(Flags(folder, seed=1), FAST) as rig:
        begin(rig, seats)
        on_bus, last, sent, delays = rig.panel.on_bytes, time.perf_counter(), [], []

        def charge(size: int = 0) -> None:
            nonlocal last
            rig.now += time.perf_counter() - last
            on_bus(size)
            if size > 1000:
                sent.append(rig.now)
            last = time.perf_counter()

        rig.panel.on_bytes, rig.on_step = charge, charge
        for number in range(600):
            seconds = _gesture(rig, number)
            for down, length in ((True, seconds), (False, 0.1)):
                settled = [rig.now + SETTLE] if down or seconds < HOLD else []
                settled += [rig.now + HOLD] if down and seconds > HOLD else []
                sent.clear()
                rig.wire.push(down)
                rig.wait(length)
                # A frame that was already on its way does not count as the answer.
                for at in settled:
                    delays += [end - at for end in sent if end - 0.023 >= at][:1]
            rig.settle()
            rig.wait(0.2)
        return delays


def latency(folder: Path) -> Iterator[str]:
    for name, seats in (("table mode", ()), ("full game", ("person", "expert", "person"))):
        delays = _delays(folder / name, seats)
        high = statistics.quantiles(delays, n=100)[98]
        yield f"{name}: p99 {high * 1e3:.1f} ms, worst {max(delays) * 1e3:.0f} ms of {len(delays)}"


def animation(folder: Path) -> Iterator[str]:
    for hertz in (FAST, SLOW):
        with switched_on(Flags(seed=1), hertz) as rig:
            rig.wait(1)
            rig.wire.push(True)
            rig.wait(0.3)
            rig.wire.push(False)
            began, frames, size = rig.now + SETTLE, rig.panel.frames, rig.panel.bytes_received
            rig.wait(SETTLE + 0.001)
            while rig.device.animating:
                rig.wait(0.0005)
            took = rig.now - began
            load = (rig.panel.bytes_received - size) * 9 / hertz / took
            rate = (rig.panel.frames - frames) / took
            yield f"{hertz // 1000} kHz: {took:.3f} s, {rate:.1f} frames/s, bus {load:.0%} busy"


def idle(folder: Path) -> Iterator[str]:
    def counters() -> tuple[int, int]:
        tasks = Path(f"/proc/{box.pid}/task").glob("*/schedstat")
        io = dict(line.split(": ") for line in Path(f"/proc/{box.pid}/io").read_text().splitlines())
        return sum(int(task.read_text().split()[0]) for task in tasks), int(io["syscw"])

    os.environ["WATCHDOG_USEC"] = "60000000"
    with _launch(OURS, folder) as box:
        time.sleep(1)
        before = counters()
        time.sleep(30)
        busy, writes = (after - start for after, start in zip(counters(), before, strict=True))
        yield f"30 s: {writes} writes to bus or disk, {busy / 30e9:.4%} of a core"
        yield f"{_megabytes(box.pid):.1f} MB"
        box.kill()


def start(folder: Path) -> Iterator[str]:
    for package in ("companion", "firmware"):  # as pip does when it installs
        compileall.compile_dir(package, quiet=1)
    for name in ("one game", "1,000 games", "Finnish"):
        with closing(Store(folder / name)) as store:
            box = Box(store, load_edition(), count(1))
            box.set(language="fi" if name == "Finnish" else "en")
            for _ in range(1000 if name == "1,000 games" else 1):
                box.new_game()
                for _ in range(100):
                    box.play.choose("spin")
                box.save()
    with switched_on(Flags(folder / "full game", seed=1), 10_000) as rig:
        begin(rig, ("person", "expert", "expert"))
        for number in count():
            rig.press(_gesture(rig, number))
            if number > 150 and rig.screen.id == "turn":
                break
    times: dict[str, list[float]] = {name: [] for name in ("bare", *sorted(os.listdir(folder)))}
    for _ in range(41):
        for name, taken in times.items():
            began = time.perf_counter()
            with _launch(BARE if name == "bare" else OURS, folder / name) as process:
                taken.append(time.perf_counter() - began)
                process.kill()
    bare = statistics.median(times["bare"])
    for name, taken in times.items():
        middle = statistics.median(taken)
        yield f"{name}: {middle * 1e3:.0f} ms, {middle / bare:.2f}x"


def memory(folder: Path) -> Iterator[str]:
    with switched_on(Flags(folder, seed=1), 5000) as rig:  # a slow bus, to draw fewer frames
        rig.settle()
        for number in range(1, 100_001):
            rig.press(_gesture(rig, number))
            rig.events.clear()
            rig.tones.clear()
            if number in (1000, 10_000, 50_000, 100_000):
                games = rig.device.box.play.number
                yield f"{number:,} presses, {games} games: {_megabytes():.1f} MB"


def gestures(folder: Path) -> Iterator[str]:
    for seats in (("person", "expert"), ("person",) * 2, ("person",) * 4):
        with switched_on(Flags(seed=1), 10_000) as rig:
            counts = [count for _ in range(5) for count in gestures_per_turn(rig, seats)]
        middle, mean = statistics.median(counts), statistics.mean(counts)
        yield f"{', '.join(seats)}: median {middle:g}, mean {mean:.1f}, {len(counts)} turns"


def gestures_per_turn(rig: Rig, seats: tuple[str, ...]) -> list[int]:
    """Everyone's gestures in each turn of a person's, when all take the first option offered."""
    begin(rig, seats)
    play, made = rig.device.box.play, Counter[int]()
    while rig.screen.id not in ENDINGS:
        # While a turn's last pages are told, the engine is already in the next one.
        ahead = any(event["event"] == "turn" for event in play.told)
        telling = ahead and rig.screen.id not in ("turn", "send", "aim")
        made[play.machine.tally["turn"] - telling] += 1
        rig.press(0.8 if rig.screen.options else 0.1)
    turns = [event["player"] for event in play.record() if event["event"] == "turn"]
    return [made[number] for number, seat in enumerate(turns, 1) if seats[seat] == "person"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=".") as scratch:  # /tmp may not be a disk
        run(__spec__.name, [latency, animation, idle, start, gestures, memory], Path(scratch))
