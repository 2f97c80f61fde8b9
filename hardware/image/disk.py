"""The card's partitions, and the file that upgrades it. hardware/image.md describes both."""

import hashlib
import os
from pathlib import Path
from typing import NamedTuple

from firmware.site.tools import BuildError, run
from hardware.image.host import EPOCH

TOOLS = {
    "sfdisk": "fdisk",
    "mkfs.vfat": "dosfstools",
    "mcopy": "mtools",
    "mke2fs": "e2fsprogs",
    "xz": "xz-utils",
}
MIB = 1 << 20


class Partition(NamedTuple):
    start: int  # in MiB
    size: int
    kind: str


BOOT = Partition(4, 256, "c")
SYSTEM_A = Partition(260, 128, "83")
SYSTEM_B = Partition(388, 128, "83")
SAVES = Partition(516, 256, "83")
_RECORD = 127 * MIB  # into a system's partition
# No time and no random number goes into the card, so that anyone can build the same bytes.
_SAVES_ID = "a4a4b070-0000-4000-8000-000000000004"
_STOPPED_CLOCK = os.environ | {
    "SOURCE_DATE_EPOCH": EPOCH,
    "E2FSPROGS_FAKE_TIME": EPOCH,
    "TZ": "UTC",
}


def write_upgrade(system: Path, version: str, file: Path) -> None:
    body = system.read_bytes()
    header = f"akakabuto-system-1 {version} {len(body)} {hashlib.sha256(body).hexdigest()}\n"
    file.write_bytes(header.encode().ljust(4096) + body)


def write_disk(boot_files: Path, system: Path, version: str, image: Path) -> None:
    image.unlink(missing_ok=True)
    run("truncate", "--size", f"{SAVES.start + SAVES.size}M", image)
    table = "".join(f"{p.start}M,{p.size}M,{p.kind}\n" for p in (BOOT, SYSTEM_A, SYSTEM_B, SAVES))
    run("sfdisk", "--quiet", image, input=f"label: dos\nlabel-id: 0xa4a4b070\n{table}")
    _write_boot(boot_files, image)
    _write_system(system.read_bytes(), version, image)
    _write_saves(image)


def _write_boot(boot_files: Path, image: Path) -> None:
    fat = image.with_suffix(".fat")
    names = "-n", "AKAKABUTO", "-i", "A4A4B070"
    sectors_before = BOOT.start * 2048
    run("mkfs.vfat", "--invariant", "-CF32", *names, "-h", sectors_before, fat, BOOT.size * 1024)
    run("mcopy", "-i", fat, *sorted(boot_files.iterdir()), "::", env=_STOPPED_CLOCK)
    run("dd", f"if={fat}", f"of={image}", "bs=1M", f"seek={BOOT.start}", "conv=notrunc,sparse")
    fat.unlink()


def _write_system(body: bytes, version: str, image: Path) -> None:
    if len(body) > _RECORD:
        raise BuildError(f"the system is {len(body) // MIB} MiB, and there is room for 127")
    with image.open("r+b") as disk:
        disk.seek(SYSTEM_A.start * MIB)
        disk.write(body)
        disk.seek(SYSTEM_A.start * MIB + _RECORD)
        disk.write(f"akakabuto 1 {hashlib.sha256(body).hexdigest()}\n{version}\n".encode())


def _write_saves(image: Path) -> None:
    # The file system is fully initialised now, so that the kernel writes nothing to it later.
    options = f"offset={SAVES.start * MIB},root_owner=900:900,nodiscard,lazy_itable_init=0"
    options += f",hash_seed={_SAVES_ID}"
    features = "none,has_journal,extent,filetype,sparse_super,large_file,dir_index,metadata_csum"
    names = "-L", "saves", "-U", _SAVES_ID
    layout = "-b", 4096, "-I", 256, "-O", features, "-E", options
    run("mke2fs", "-qF", *names, *layout, image, f"{SAVES.size}M", env=_STOPPED_CLOCK)
