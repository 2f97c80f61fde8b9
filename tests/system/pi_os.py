"""A stand-in for Raspberry Pi OS Lite: Debian for arm64, set up inside the guest."""

import re
import shutil
import tomllib
from functools import cache
from inspect import getsource
from pathlib import Path

from hardware.image.debian import SUITE, Archive, mirror
from hardware.image.host import FOR_THE_PI, PIP, PROJECT, cached, run
from hardware.image.kernel import pack
from hardware.image.pins import pinned
from tests.system.board import Board, Console
from tests.system.card import Card
from tests.system.machine import THIS_RUN, drivers, linux

GUEST = Path(__file__).with_name("guest")
STOCK = "systemd-sysv,udev,kmod,dbus,sudo,python3,python3-venv,procps"
GUIDE = (PROJECT / "hardware/installer.md").read_text()
(INSTALL, REBOOT), SELFTEST = (
    block.strip().split("\n") for block in re.findall(r"```sh\n(.*?)```", GUIDE, re.DOTALL)
)
RELEASED = "1abe3db"
_CONTROL = "Package: {}\nVersion: 9\nArchitecture: arm64\nMulti-Arch: allowed\nDescription: -\n"


@cache
def initramfs():
    def build(folder):
        root = folder / "root"
        Archive("arm64").unpack(pinned("busybox-static"), root)
        linux().copy_modules("crc32c_generic ext4 virtio_pci virtio_blk", root / "modules")
        for file in (GUEST / "init", *drivers().glob("*.ko")):
            shutil.copy(file, root)
        for name in ("dev", "root", "proc"):
            (root / name).mkdir()
        pack(root, folder / "initramfs")

    recipe = drivers(), (GUEST / "init").read_text(), getsource(build)
    return cached("initramfs", recipe, build) / "initramfs"


@cache
def stock_card():
    recipe = linux().version, STOCK, (GUEST / "first-boot").read_text(), getsource(_bootstrap)
    return cached("stock", recipe, _bootstrap) / "card.img"


@cache
def _downloads():
    """What the guest would fetch from the network: packages, and wheels old and new."""
    needs = set()
    for text in (
        (PROJECT / "pyproject.toml").read_text(),
        _git("show", f"{RELEASED}:pyproject.toml"),
    ):
        about = tomllib.loads(text)
        needs.update(about["project"]["dependencies"], about["build-system"]["requires"])

    def build(folder):
        debs, lgpio = folder / "debs", folder / "python3-lgpio"
        run(*PIP, "download", "--dest", folder / "wheels", *FOR_THE_PI, *needs)
        # Debian has no python3-lgpio, as Raspberry Pi OS has, so wrap its author's wheel in one.
        run(
            *PIP,
            "install",
            "--target",
            lgpio / "usr/lib/python3/dist-packages",
            *FOR_THE_PI,
            "lgpio",
        )
        debs.mkdir()
        # Raspberry Pi OS also has perl, which i2c-tools asks for and i2cset does not use.
        for package in (lgpio, folder / "perl"):
            (package / "DEBIAN").mkdir(0o755, parents=True)
            (package / "DEBIAN/control").write_text(_CONTROL.format(package.name))
            run("dpkg-deb", "--build", package, debs)
            shutil.rmtree(package)
        archive = Archive("arm64")
        for file in archive.download(archive.newest("i2c-tools", "libi2c0")):
            shutil.copy(file, debs)
        (debs / "Packages").write_text(run("dpkg-scanpackages", ".", cwd=debs))

    return cached("downloads", (sorted(needs), _CONTROL, getsource(build)), build)


def _git(*words):
    return run("git", "-C", PROJECT, *words)


def stick(folder, commit=None):
    """A disk with the project and those downloads; without `commit`, the checkout as it stands."""
    root = shutil.copytree(_downloads(), folder / "stick")
    if commit:
        _git("archive", "--prefix=akakabuto/", "--output", folder / "project.tar", commit)
        run("tar", "-xf", folder / "project.tar", "-C", root)
    for name in () if commit else _git("ls-files", "-co", "--exclude-standard").splitlines():
        if (PROJECT / name).exists():
            (root / "akakabuto" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT / name, root / "akakabuto" / name)
    run("mke2fs", "-q", "-t", "ext4", "-d", root, folder / "stick.img", "200M")
    shutil.rmtree(root)
    return folder / "stick.img"


def boot(card, stick=None, panel=None):
    board = Board(card, linux().image, initramfs(), stick=stick, panel=panel)
    if stick:
        board.sh("sudo mount -r /dev/vdb /mnt && rm -rf ~/akakabuto && cp -r /mnt/akakabuto ~")
        board.sh("cd ~/akakabuto")
    return board


def switch_off(board, command="sudo poweroff"):
    board.qemu.stdin.write(f"{command}\n".encode())
    board.until(lambda: board.qemu.poll() is not None)
    board.pull_the_plug()


@cache
def installed_card():
    """Installed afresh in each run of the tests, once for all of its workers."""

    def build(folder):
        with boot(Card(stock_card(), folder / "card.img"), stick(folder)) as board:
            board.sh(INSTALL)
            switch_off(board, REBOOT)
        (folder / "stick.img").unlink()

    return cached("installed", THIS_RUN, build) / "card.img"


@cache
def released_card():
    """With the first release installed. Its installer works only when it is given --root."""

    def build(folder):
        with boot(Card(stock_card(), folder / "card.img"), stick(folder, RELEASED)) as board:
            board.sh("sudo systemd/install.sh --root /")
            switch_off(board)
        (folder / "stick.img").unlink()

    return cached("released", (stock_card(), RELEASED), build) / "card.img"


def _bootstrap(folder):
    root, card, version = folder / "root", folder / "card.img", linux().version
    kind = ("--foreign", "--arch=arm64", "--variant=minbase", f"--include={STOCK}")
    run("debootstrap", *kind, SUITE, root, mirror())
    # The second stage rereads this list again and again, so cut it down to what was fetched.
    fetched = run("dpkg-scanpackages", "var/cache/apt/archives", cwd=root)
    next(root.glob("var/lib/apt/lists/*_Packages")).write_text(fetched)
    modules = root / "usr/lib/modules" / version
    linux().copy_modules("i2c-dev", modules / "kernel")
    next(modules.glob("kernel/*i2c-dev.ko")).rename(modules / "kernel/i2c-dev.ko")
    run("depmod", "-b", root / "usr", version)
    shutil.copy(GUEST / "first-boot", root)
    run("mke2fs", "-q", "-t", "ext4", "-d", root, card, "1500M")
    shutil.rmtree(root)
    machine = "-M virt -cpu cortex-a53 -m 1024 -serial stdio -no-reboot -append".split()
    drive = f"file={card},format=raw,if=virtio,cache=unsafe"
    start = ("-kernel", linux().image, "-initrd", initramfs(), "-drive", drive)
    with Console([*machine, "quiet panic=-1", *start]) as console:
        console.until(lambda: "I: " in console.text)
        console.until(lambda: console.qemu.poll() is not None, 3600)
    assert "FIRST-BOOT-DONE" in console.text, console.text[-3000:]
