"""Debian's kernel, and the small file system that it starts from."""

import os
import shutil
from pathlib import Path

from firmware.site.tools import cached, run
from hardware.image.debian import Archive, Package
from hardware.image.host import set_mode

TOOLS = {"depmod": "kmod", "cpio": "cpio"}


class Kernel:
    def __init__(self, package: Package) -> None:
        self.version = package.name.removeprefix("linux-image-")

        def unpack(folder: Path) -> None:
            Archive("arm64").unpack([package], folder)
            run("depmod", "-b", folder, self.version)

        self.root = cached("kernel", package, unpack)
        self.image = self.root / f"boot/vmlinuz-{self.version}"
        self.device_trees = self.root / f"usr/lib/{package.name}/broadcom"

    def copy_modules(self, names: str, folder: Path) -> None:
        """Copy these modules and what they need, with names that sort in loading order."""
        ask = ("modprobe", "-C", "/dev/null", "-d", self.root, "-S", self.version)
        plan = run(*ask, "--show-depends", "-a", *names.split()).splitlines()
        files = dict.fromkeys(Path(line.split()[1]) for line in plan if line.startswith("insmod"))
        folder.mkdir(parents=True)
        for number, file in enumerate(files):
            shutil.copy(file, folder / f"{number:02}-{file.name}")


def pack(folder: Path, initramfs: Path) -> None:
    files = sorted(folder.rglob("*"))
    for file in files:
        set_mode(file)
        os.utime(file, (0, 0), follow_symlinks=False)
    names = "".join(f"{file.relative_to(folder)}\n" for file in files)
    archive = ("cpio", "--create", "--format=newc", "--owner=0:0", "--reproducible")
    run(*archive, "-F", initramfs, input=names, cwd=folder)
