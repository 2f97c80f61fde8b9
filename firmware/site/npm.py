"""Fetches packages from npm, each at the version and with the checksum that `npm.lock` pins."""

import hashlib
import shutil
import tarfile
from base64 import b64encode
from pathlib import Path

from firmware.site.tools import BuildError, cached, run

_LOCK = Path(__file__).with_name("npm.lock")


def program(name: str) -> str:
    """Return the path of `node` or `npm`."""
    if not (path := shutil.which(name)):
        raise BuildError(f"this needs {name}. Install Node.js 18 or later, with npm")
    return path


def _pin(name: str) -> tuple[str, str]:
    for line in _LOCK.read_text().splitlines():
        spec, checksum = line.split()
        if spec.rpartition("@")[0] == name:
            return spec, checksum
    raise BuildError(f"{_LOCK.name} pins no {name}")


def version(name: str) -> str:
    return _pin(name)[0].rpartition("@")[2]


def integrity(data: bytes, algorithm: str = "sha256") -> str:
    """Return a checksum in the form that npm and browsers both use."""
    return f"{algorithm}-{b64encode(hashlib.new(algorithm, data).digest()).decode()}"


def package(name: str) -> Path:
    """Return the folder of a package, without its dependencies. It is fetched only once."""
    spec, checksum = _pin(name)

    def fetch(folder: Path) -> None:
        run(program("npm"), "pack", spec, cwd=folder)
        tarball = next(folder.glob("*.tgz"))
        if integrity(tarball.read_bytes(), "sha512") != checksum:
            raise BuildError(f"{tarball.name} is not the one that was pinned")
        with tarfile.open(tarball) as files:
            files.extractall(folder)

    return cached(f"npm-{name.rpartition('/')[2]}", checksum, fetch) / "package"
