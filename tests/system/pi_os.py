"""A stand-in for Raspberry Pi OS Lite: Debian trixie, set up inside the guest."""

import re
import shutil
import tomllib
from functools import cache, partial
from inspect import getsource
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware.site.tools import PIP, PROJECT, cached, run
from hardware.image.debian import Archive, mirror
from hardware.image.host import FOR_THE_PI, install_tools
from hardware.image.kernel import pack
from hardware.image.pins import pinned
from tests.system.board import Board, Console
from tests.system.disk import Disk
from tests.system.machine import THIS_RUN, drivers, linux

GUEST = Path(__file__).with_name("guest")
SUITE = "trixie"
STOCK = "systemd-sysv,udev,kmod,dbus,sudo,python3,python3-venv,python3-libgpiod,procps"
GUIDE = (PROJECT / "hardware/installer.md").read_text()
_COPY, (_ENTER, INSTALL, REBOOT), SELFTEST = (
    block.strip().split("\n") for block in re.findall(r"```sh\n(.*?)```", GUIDE, re.DOTALL)
)
RELEASED = "1abe3db"
_CONTROL = "Package: {}\nVersion: 9\nArchitecture: {}\nMulti-Arch: allowed\nDescription: -\n"
_TRIPLETS = {"arm64": "aarch64-linux-gnu", "armhf": "arm-linux-gnueabihf"}
_FOR_THE_GUEST = [each.replace("3.11", "3.13") for each in FOR_THE_PI]
_PLAIN = ("--only-binary=:all:", "--python-version=3.13", "--platform=manylinux_2_31_armv7l")
_ALSO_PLAIN = "aiohttp cbor2 charset-normalizer tomli"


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
def stock_disk(architecture="arm64"):
    """With "armhf" the system is 32-bit. The kernel is not, as on a Pi 4 with a 32-bit card."""
    recipe = linux().version, STOCK, (GUEST / "first-boot").read_text(), getsource(_bootstrap)
    return cached(f"stock-{architecture}", recipe, partial(_bootstrap, architecture)) / "card.img"


@cache
def _downloads(architecture):
    """What the guest would fetch from the network: packages, and wheels old and new."""
    needs = set()
    for text in (
        (PROJECT / "pyproject.toml").read_text(),
        _git("show", f"{RELEASED}:pyproject.toml"),
    ):
        about = tomllib.loads(text)
        needs.update(about["project"]["dependencies"], about["build-system"]["requires"])
        needs.update(about["project"]["optional-dependencies"].get("pi", ()))

    def build(folder):
        debs, archive = folder / "debs", Archive(architecture, SUITE)
        run(*PIP, "download", "--dest", folder / "wheels", *_FOR_THE_GUEST, *needs)
        _build_lgpio(architecture, folder / "python3-lgpio")
        debs.mkdir()
        # Raspberry Pi OS also has perl, which i2c-tools asks for and i2cset does not use.
        for package in (folder / "python3-lgpio", folder / "perl"):
            (package / "DEBIAN").mkdir(0o755, parents=True)
            (package / "DEBIAN/control").write_text(_CONTROL.format(package.name, architecture))
            run("dpkg-deb", "--build", package, debs)
            shutil.rmtree(package)
        packages = archive.newest("i2c-tools", "libi2c0")
        if architecture == "armhf":
            packages += archive.with_dependencies("python3-pil")
            # Those that are written in C have no 32-bit wheel, but some also have a plain one.
            run(*PIP, "download", "--dest", folder / "wheels", *_PLAIN, *_ALSO_PLAIN.split())
            # With a real index, pip would go back to a ReportLab that takes Debian's Pillow.
            older = ("reportlab", "pillow==11.1.0")
            run(*PIP, "download", "--dest", folder / "wheels", *_FOR_THE_GUEST, *older)
        for file in archive.download(packages):
            shutil.copy(file, debs)
        (debs / "Packages").write_text(run("dpkg-scanpackages", ".", cwd=debs))

    recipe = sorted(needs), _CONTROL, _ALSO_PLAIN, getsource(build), getsource(_build_lgpio)
    return cached(f"downloads-{architecture}", recipe, build)


def _build_lgpio(architecture, package):
    """Raspberry Pi OS has python3-lgpio and Debian has not, so it is built from its source."""
    triplet, archive = _TRIPLETS[architecture], Archive(architecture, SUITE)
    install_tools({"swig": "swig", f"{triplet}-gcc": f"gcc-{triplet}"})
    install_tools({f"/usr/{triplet}/include/stdio.h": f"libc6-dev-{architecture}-cross"})
    with TemporaryDirectory() as work:
        run(*PIP, "download", "--dest", work, "--no-deps", "--no-binary=lgpio", "lgpio==0.2.2.0")
        run("tar", "-xf", next(Path(work).glob("*.tar.gz")), "--strip-components=1", cwd=work)
        archive.unpack(archive.newest("libpython3.13-dev"), Path(work))
        (site := package / "usr/lib/python3/dist-packages").mkdir(parents=True)
        run("swig", "-python", "-outdir", site, "lgpio.i", cwd=work)
        headers = ("-Isrc", "-Iusr/include/python3.13", "-idirafter", "usr/include")
        sources = ("lgpio_wrap.c", "src/rgpiod.c", *Path(work).glob("src/lg*.c"))
        library = ("-shared", "-fPIC", "-pthread", "-o", site / "_lgpio.so")
        run(f"{triplet}-gcc", *library, *headers, *sources, cwd=work)


def _git(*words):
    return run("git", "-C", PROJECT, *words)


def stick(folder, commit=None, architecture="arm64"):
    """A disk with the project and those downloads; without `commit`, the checkout as it stands."""
    root = shutil.copytree(_downloads(architecture), folder / "stick")
    if commit:
        _git("archive", "--prefix=akakabuto/", "--output", folder / "project.tar", commit)
        run("tar", "-xf", folder / "project.tar", "-C", root)
    for name in () if commit else _git("ls-files", "-co", "--exclude-standard").splitlines():
        if (PROJECT / name).exists():
            (root / "akakabuto" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT / name, root / "akakabuto" / name)
    run("mke2fs", "-q", "-t", "ext4", "-d", root, folder / "stick.img", "400M")
    shutil.rmtree(root)
    return folder / "stick.img"


def boot(disk, stick=None, panel=None):
    board = Board(disk, linux().image, initramfs(), stick=stick, panel=panel)
    if stick:
        board.sh("sudo mount -r /dev/vdb /mnt && rm -rf ~/akakabuto && cp -r /mnt/akakabuto ~")
        board.sh("cd ~/akakabuto")
    return board


def switch_off(board, command="sudo poweroff"):
    board.qemu.stdin.write(f"{command}\n".encode())
    board.until(lambda: board.qemu.poll() is not None)
    board.pull_the_plug()


@cache
def installed_disk(architecture="arm64"):
    """Installed afresh in each run of the tests, once for all of its workers."""

    def build(folder):
        disk = Disk(stock_disk(architecture), folder / "card.img")
        with boot(disk, stick(folder, architecture=architecture)) as board:
            board.sh(f"cd ~ && {_ENTER} && {INSTALL}")
            switch_off(board, REBOOT)
        (folder / "stick.img").unlink()

    return cached(f"installed-{architecture}", THIS_RUN, build) / "card.img"


@cache
def released_disk():
    """With the first release installed. Its installer works only when it is given --root."""

    def build(folder):
        with boot(Disk(stock_disk(), folder / "card.img"), stick(folder, RELEASED)) as board:
            board.sh("sudo systemd/install.sh --root /")
            switch_off(board)
        (folder / "stick.img").unlink()

    return cached("released", (stock_disk(), RELEASED), build) / "card.img"


def _bootstrap(architecture, folder):
    root, disk, version = folder / "root", folder / "card.img", linux().version
    kind = ("--foreign", f"--arch={architecture}", "--variant=minbase", f"--include={STOCK}")
    run("debootstrap", *kind, SUITE, root, mirror())
    # The second stage rereads this list again and again, so cut it down to what was fetched.
    fetched = run("dpkg-scanpackages", "var/cache/apt/archives", cwd=root)
    next(root.glob("var/lib/apt/lists/*_Packages")).write_text(fetched)
    modules = root / "usr/lib/modules" / version
    linux().copy_modules("i2c-dev", modules / "kernel")
    next(modules.glob("kernel/*i2c-dev.ko")).rename(modules / "kernel/i2c-dev.ko")
    run("depmod", "-b", root / "usr", version)
    shutil.copy(GUEST / "first-boot", root)
    run("mke2fs", "-q", "-t", "ext4", "-d", root, disk, "1500M")
    shutil.rmtree(root)
    machine = "-M virt -cpu cortex-a53 -m 1024 -serial stdio -no-reboot -append".split()
    drive = f"file={disk},format=raw,if=virtio,cache=unsafe"
    start = ("-kernel", linux().image, "-initrd", initramfs(), "-drive", drive)
    with Console([*machine, "quiet panic=-1", *start]) as console:
        console.until(lambda: "I: " in console.text)
        console.until(lambda: console.qemu.poll() is not None, 3600)
    assert "FIRST-BOOT-DONE" in console.text, console.text[-3000:]
