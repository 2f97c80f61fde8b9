"""Power-on to the first playable picture, on the virtual Pi. Usage: python -m benchmarks.boot"""

import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks import run
from tests.system import pi_os
from tests.system.disk import Disk
from tests.system.flashed import Flashed
from tests.system.player import Player


def boot(folder: Path) -> Iterator[str]:
    times: dict[str, list[float]] = {"installed": [], "card": [], "card's first picture": []}
    with (folder / "consoles").open("w") as consoles, redirect_stdout(consoles):
        installed = Disk(pi_os.installed_disk(), folder / "installed.img")
        boards: dict[str, Callable[[], Any]] = {
            "installed": partial(pi_os.boot, installed),
            "card": Flashed(folder).boot,
        }
        for name, switch_on in [*boards.items()] * 3:
            with switch_on() as board:
                if name == "card":
                    Player(board).waits_for("Starting…")
                    times["card's first picture"].append(time.monotonic() - board.powered_at)
                Player(board).waits_for("Spin")
                times[name].append(time.monotonic() - board.powered_at)
    for name, taken in times.items():
        share = statistics.median(taken) / statistics.median(times["installed"])
        yield f"{name}: {', '.join(f'{each:.1f}' for each in taken)} s; {share:.2f}x"


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        run(__spec__.name, [boot], Path(scratch))
