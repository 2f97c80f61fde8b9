"""What the flashed card found as it started. Raspberry Pi OS has no such news."""

from pathlib import Path

NEWS = Path("/run/akakabuto-card")


def news() -> dict[str, list[str]]:
    """Return each kind of news, with the names of the files that it is about."""
    return {
        file.name: file.read_text("utf-8", errors="replace").splitlines() for file in NEWS.glob("*")
    }
