"""The emulator and the kernel of the virtual Pi. Each is built once, outside the checkout."""

import os
import shutil
import sysconfig
from functools import cache
from inspect import getsource

from firmware.site.tools import cached, run
from hardware.image import debian, kernel
from hardware.image.debian import Archive
from hardware.image.host import install_tools
from hardware.image.pins import pinned

THIS_RUN = os.environ.get("PYTEST_XDIST_TESTRUNUID") or os.getpid()  # the same in every worker
TOOLS = {
    "aarch64-linux-gnu-gcc": "gcc-aarch64-linux-gnu",
    "dpkg-scanpackages": "dpkg-dev",
    "fdtput": "device-tree-compiler",
    "mke2fs": "e2fsprogs",
    "xz": "xz-utils",
}


@cache
def _this_pc():
    install_tools(debian.TOOLS | kernel.TOOLS | TOOLS)
    return run("dpkg", "--print-architecture").strip()


@cache
def qemu():
    """QEMU 10 with its own libraries: 7.2 passes on no virtio-gpio interrupts."""
    archive = Archive(_this_pc(), "trixie")
    root = cached(
        "qemu",
        "trixie",
        lambda to: archive.unpack(archive.with_dependencies("qemu-system-arm"), to),
    )
    libraries = root / "usr/lib" / sysconfig.get_config_var("MULTIARCH")
    loader, program = next(libraries.glob("ld-linux*")), root / "usr/bin/qemu-system-aarch64"
    return [loader, "--library-path", libraries, program, "-nodefaults", "-display", "none"]


@cache
def linux():
    _this_pc()
    return kernel.Kernel(*pinned("linux-image"))


@cache
def drivers():
    """A folder with gpio-virtio.ko and i2c-virtio.ko, which Debian leaves out."""
    return cached("drivers", (linux().version, getsource(_build_drivers)), _build_drivers)


def _build_drivers(folder):
    version, work, arm, own = (
        linux().version,
        folder / "work",
        Archive("arm64"),
        Archive(_this_pc()),
    )
    series, headers = version.rpartition(".")[0], f"linux-headers-{version}"
    source = f"linux-source-{series}"
    arm.unpack(arm.newest(headers, headers.replace("arm64", "common"), source), work)
    own.unpack(own.newest(f"linux-kbuild-{series}"), work)
    _edit(work / "usr/src" / headers / "Makefile", {"/usr/src": f"{work}/usr/src"})
    files = (f"{source}/drivers/{name}-virtio.c" for name in ("gpio/gpio", "i2c/busses/i2c"))
    tar = ("tar", "-xf", f"usr/src/{source}.tar.xz", "--occurrence", "--transform=s,.*/,,")
    run(*tar, *files, cwd=work)
    _edit(work / "gpio-virtio.c", {"= dev_name(dev);": '= "pinctrl-bcm2835";'})
    # As on a Pi: no acknowledgement is EREMOTEIO, and a signal breaks off no transfer.
    as_bcm2835 = {
        "return j;": "return failed ? -EREMOTEIO : j;",
        "wait_for_completion_interruptible(&req->completion)": (
            "wait_for_completion(&req->completion), 0"
        ),
    }
    _edit(work / "i2c-virtio.c", as_bcm2835)
    (work / "Kbuild").write_text("obj-m := gpio-virtio.o i2c-virtio.o\n")
    cross = ("ARCH=arm64", "CROSS_COMPILE=aarch64-linux-gnu-")
    run("make", "-C", work / "usr/src" / headers, f"M={work}", *cross, "modules")
    for module in work.glob("*.ko"):
        shutil.copy(module, folder)
    shutil.rmtree(work)


def _edit(file, changes):
    text = file.read_text()
    for old, new in changes.items():
        assert old in text, f"{file.name} has no {old!r}"
        text = text.replace(old, new)
    file.write_text(text)
