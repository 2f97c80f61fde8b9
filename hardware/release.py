"""All that is published for a version, in dist/. `make release` runs this after the builds."""

import hashlib
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware.site.tools import PIP, PROJECT, run
from hardware.image.host import EPOCH
from hardware.ready import READY, write_pdfs
from hardware.sources import copy_sources

_DISK = ("akakabuto.img.xz", "akakabuto.upgrade", "akakabuto-packages.tsv")


def _write_wheel(folder: Path) -> None:
    with TemporaryDirectory() as source:
        copy_sources(Path(source))
        environment = os.environ | {"SOURCE_DATE_EPOCH": EPOCH}
        run(*PIP, "wheel", "--no-deps", "--wheel-dir", folder, source, env=environment)


def release(dist: Path) -> None:
    for old in dist.glob("akakabuto-*.whl"):
        old.unlink()
    _write_wheel(dist)
    write_pdfs(dist, "letter")
    files = [dist / name for name in _DISK]
    files += [Path(shutil.copy(file, dist)) for file in READY.iterdir()]
    files.append(Path(shutil.make_archive(str(dist / "akakabuto-site"), "zip", dist / "site")))
    files += [*dist.glob("*-letter.pdf"), *dist.glob("akakabuto-*.whl")]
    sums = [f"{hashlib.sha256(f.read_bytes()).hexdigest()}  {f.name}\n" for f in sorted(files)]
    (dist / "SHA256SUMS").write_text("".join(sums))
    print(*sums, sep="", end="")


if __name__ == "__main__":
    release(PROJECT / "dist")
