"""What goes into the image, to the byte. `make pins` chooses anew."""

import hashlib
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware.site.tools import PIP, run
from hardware.image import debian
from hardware.image.debian import Archive, Package
from hardware.image.host import FOR_THE_PI, install_tools

_DEBS, WHEELS = (Path(__file__).with_name(f"{name}.lock") for name in ("debian", "wheels"))
_WITH_THEIR_LIBRARIES = ("coreutils", "dash", "e2fsprogs", "python3", "systemd")
_ALONE = ("busybox-static", "i2c-tools", "libi2c0", "raspi-firmware")
_PYTHON = (
    "beautifulsoup4",
    "gpiod",
    "gpiozero",
    "lgpio",
    "luma.oled",
    "polib",
    "pypng",
    "smbus2",
    "tomli",
)


def pinned(start: str = "") -> list[Package]:
    """Return the packages whose names start so."""
    lines = _DEBS.read_text().splitlines()
    return [Package(*line.split()) for line in lines if line.startswith(start)]


def _choose() -> None:
    install_tools(debian.TOOLS)
    archive = Archive("arm64")
    (kernel,) = (p for p in archive.with_dependencies("linux-image-arm64") if "-image-6" in p.name)
    packages = [
        kernel,
        *archive.newest(*_ALONE),
        *archive.with_dependencies(*_WITH_THEIR_LIBRARIES),
    ]
    _DEBS.write_text("".join(f"{' '.join(package)}\n" for package in sorted(packages)))
    with TemporaryDirectory() as folder, WHEELS.open("w") as lock:
        run(*PIP, "download", "--dest", folder, *FOR_THE_PI, *_PYTHON)
        for wheel in sorted(Path(folder).iterdir()):
            name, version = wheel.name.split("-")[:2]
            if name != "setuptools":  # colorzero asks for it, but never imports it.
                digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
                print(f"{name}=={version} --hash=sha256:{digest}", file=lock)


if __name__ == "__main__":
    _choose()
