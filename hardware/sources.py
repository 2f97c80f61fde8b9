"""What the wheel is made from."""

import shutil
from pathlib import Path

from firmware.site.tools import PACKAGES, PROJECT


def copy_sources(folder: Path) -> None:
    """Copy the project, so that nothing left by an earlier build gets into the next wheel."""
    leftovers = shutil.ignore_patterns("__pycache__", ".*")
    for name in PACKAGES:
        shutil.copytree(PROJECT / name, folder / name, ignore=leftovers)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(PROJECT / name, folder)
