"""Measurements for docs/figures.md. Run them with `make bench`."""

import subprocess
import sys
from collections.abc import Callable, Iterator


def run(module: str, benches: list[Callable[..., Iterator[str]]], *arguments: object) -> None:
    """Run those named on the command line, or all, each in a process with a heap of its own."""
    named = {bench.__name__: bench for bench in benches}
    if len(sys.argv) == 2:
        for line in named[sys.argv[1]](*arguments):
            print(f"{sys.argv[1]:<10} {line}", flush=True)
        return
    for name in sys.argv[1:] or named:
        subprocess.run([sys.executable, "-m", module, name], check=True)
