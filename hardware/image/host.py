"""The PC that builds: its tools, and a cache outside the checkout."""

import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).parents[2]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "akakabuto")
os.environ["PATH"] += ":/usr/sbin:/sbin"  # mke2fs and its like need no root to work on a file.
EPOCH = "1767225600"  # the start of 2026, which is the date of all that is built
PIP = (sys.executable, "-m", "pip", "--quiet")
FOR_THE_PI = (
    *("--only-binary=:all:", "--python-version=3.11", "--implementation=cp"),
    *(f"--platform=manylinux{libc}_aarch64" for libc in ("2014", "_2_28", "_2_34")),
)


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
def _locked(name: str) -> Iterator[None]:
    CACHE.mkdir(parents=True, exist_ok=True)
    with (CACHE / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def install_tools(packages: Mapping[str, str]) -> None:
    """Install what is missing.

    `packages` goes from a program or a file to the package that has it.
    """
    missing = {name for need, name in packages.items() if not _is_installed(need)}
    if missing and not shutil.which("apt-get"):
        raise BuildError("this needs a PC with Debian or Ubuntu")
    if missing:
        print(f"Installing {', '.join(sorted(missing))}", flush=True)
        as_root = ["sudo"] if os.geteuid() else []
        apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive"]
        apt += ["apt-get", "-qy", "-o", "DPkg::Lock::Timeout=600"]
        with _locked("apt"):  # apt does not wait for another update to finish.
            run(*apt, "update")
            run(*apt, "install", "--no-install-recommends", *missing)


def _is_installed(need: str) -> bool:
    return Path(need).exists() if need.startswith("/") else bool(shutil.which(need))


def set_mode(file: Path) -> None:
    """Set the permissions by the content, whatever the umask, and in a clone from Windows too."""
    if not file.is_symlink():
        runs = file.is_dir() or file.read_bytes()[:4].startswith((b"#!", b"\x7fELF"))
        file.chmod(0o755 if runs else 0o644)


def cached(name: str, recipe: object, build: Callable[[Path], object]) -> Path:
    """Return a folder that `build` fills once for each `recipe`.

    Older ones of that name are deleted.
    """
    folder = CACHE / f"{name}-{hashlib.sha256(repr(recipe).encode()).hexdigest()[:12]}"
    with _locked(name):
        if not (folder / ".whole").exists():
            for old in CACHE.glob(f"{name}-{'?' * 12}"):
                shutil.rmtree(old)
            folder.mkdir()
            build(folder)
            (folder / ".whole").touch()
    return folder
