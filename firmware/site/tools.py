"""Running a build's tools, and a cache outside the checkout. The card's builder uses them too."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).parents[2]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "akakabuto")
PIP = (sys.executable, "-m", "pip", "--quiet")
PACKAGES = ("companion", "firmware")


class BuildError(Exception):
    pass


def run(*command: object, **more: Any) -> str:
    words = list(map(str, command))
    done = subprocess.run(words, capture_output=True, text=True, errors="replace", **more)
    if done.returncode:
        said = (done.stdout + done.stderr)[-3000:]
        raise BuildError(f"{' '.join(words)[:300]} failed:\n{said}")
    return str(done.stdout)


@contextmanager
def locked(name: str) -> Iterator[None]:
    import fcntl  # Windows lacks it, and `make test` imports this module there too.

    CACHE.mkdir(parents=True, exist_ok=True)
    with (CACHE / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def cached(name: str, recipe: object, build: Callable[[Path], object]) -> Path:
    """Return a folder that `build` fills once for each `recipe`.

    Older ones of that name are deleted.
    """
    folder = CACHE / f"{name}-{hashlib.sha256(repr(recipe).encode()).hexdigest()[:12]}"
    with locked(name):
        if not (folder / ".whole").exists():
            for old in CACHE.glob(f"{name}-{'?' * 12}"):
                shutil.rmtree(old)
            folder.mkdir()
            build(folder)
            (folder / ".whole").touch()
    return folder
