"""The PC that builds: the tools that the card's image needs."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path

from firmware.site.tools import BuildError, locked, run

os.environ["PATH"] += ":/usr/sbin:/sbin"  # mke2fs and its like need no root to work on a file.
EPOCH = "1767225600"  # the start of 2026, which is the date of all that is built
FOR_THE_PI = (
    *("--only-binary=:all:", "--python-version=3.11", "--implementation=cp"),
    *(f"--platform=manylinux{libc}_aarch64" for libc in ("2014", "_2_28", "_2_34")),
)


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
        with locked("apt"):  # apt does not wait for another update to finish.
            run(*apt, "update")
            run(*apt, "install", "--no-install-recommends", *missing)


def _is_installed(need: str) -> bool:
    return Path(need).exists() if need.startswith("/") else bool(shutil.which(need))


def set_mode(file: Path) -> None:
    """Set the permissions by the content, whatever the umask, and in a clone from Windows too."""
    if not file.is_symlink():
        runs = file.is_dir() or file.read_bytes()[:4].startswith((b"#!", b"\x7fELF"))
        file.chmod(0o755 if runs else 0o644)
