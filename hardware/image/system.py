"""The read-only system: systemd, Python and the firmware, and only what they load."""

import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatch
from pathlib import Path

from firmware.site.tools import PIP, PROJECT, BuildError, cached, run
from hardware.image.debian import Archive
from hardware.image.host import FOR_THE_PI, set_mode
from hardware.image.pins import WHEELS, pinned

TOOLS = {
    "mksquashfs": "squashfs-tools",
    "qemu-aarch64": "qemu-user",
    "readelf": "binutils",
}
LIB = "opt/akakabuto/current/lib"
_LIBRARIES = ("usr/lib/aarch64-linux-gnu", "usr/lib/aarch64-linux-gnu/systemd")
_TARGETS = (
    "basic final local-fs paths poweroff reboot shutdown slices sockets sysinit timers umount"
)
_SERVICES = ("journald", "poweroff", "reboot")
_NEEDED = (
    *(f"usr/bin/{name}" for name in "dash sh mount umount mv rm systemctl python3".split()),
    *(f"usr/sbin/{name}" for name in ("e2fsck", "mke2fs", "i2cset")),
    *(f"usr/lib/systemd/systemd{name}" for name in ("", "-journald", "-shutdown")),
    *(f"usr/lib/systemd/system/{name}.target" for name in _TARGETS.split()),
    *(f"usr/lib/systemd/system/systemd-{name}.service" for name in _SERVICES),
    "usr/lib/systemd/system/systemd-journald.socket",
    "usr/lib/systemd/system/sockets.target.wants/systemd-journald.socket",
    "usr/lib/ld-linux-aarch64.so.1",
    "usr/lib/aarch64-linux-gnu/libgcc_s.so.1",  # for ending a thread
    "usr/lib/python3.11/*",
    "etc/mke2fs.conf",
)  # fmt: skip
_STANDARD_BUT_UNUSED = """asyncio concurrent curses dbm http
    pydoc* sitecustomize.py
    test unittest venv wsgiref xml* *lib_db* doctest.py ftplib.py imaplib.py poplib.py smtp* ssl.py
    telnetlib.py turtle.py webbrowser.py lib-dynload/_asyncio* lib-dynload/_c[ru]*
    lib-dynload/_dbm* lib-dynload/_hashlib* lib-dynload/_ssl* lib-dynload/_*test* lib-dynload/nis*
    lib-dynload/readline* lib-dynload/xx* lib-dynload/_xx*"""
_WHEELS_BUT_UNUSED = """bin *.dist-info/RECORD gpiozerocli
    PIL/_avif* PIL/_imagingcms* PIL/_imagingtk* PIL/_webp*
    pillow.libs/libavif* pillow.libs/liblcms* pillow.libs/libwebp* pillow.libs/libsharpyuv*"""
_OURS_BUT_UNUSED = (
    "__pycache__",
    "page",
    "mock",
    "cli",
    "cli.py",
    "printing",
    "openspiel.py",
    "report.py",
)
_FOLDERS = "boot/firmware dev proc run sys tmp usr/lib/systemd/system-shutdown var/lib/akakabuto"
_UNITS = ("akakabuto.service", "akakabuto-poweroff.path", "akakabuto-poweroff.service")


def base() -> Path:
    """Return a folder whose `root` is all of the system but our own files.

    `used` lists its packages.
    """
    return cached("system", (pinned(), WHEELS.read_text(), Path(__file__).read_text()), _build_base)


def _build_base(folder: Path) -> None:
    root = folder / "root"
    archive = Archive("arm64")
    offered: dict[str, tuple[str, Path]] = {}
    archive.download(pinned())
    for package in pinned():
        if not package.name.startswith("linux-image"):
            archive.unpack([package], unpacked := folder / package.name)
            for file in unpacked.rglob("*"):
                if file.is_symlink() or file.is_file():
                    offered[_merged(str(file.relative_to(unpacked)))] = package.name, file

    used: set[str] = set()

    def take(name: str) -> None:
        if os.path.lexists(root / name):
            return
        package, file = offered[name]
        used.add(package)
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        if file.is_symlink():
            target = _merged(os.path.normpath(Path("/", name).parent / file.readlink())[1:])
            (root / name).symlink_to(os.path.relpath(target, Path(name).parent))
            take(target)
        else:
            shutil.copy(file, root / name)
            take_libraries(file)

    def take_libraries(file: Path) -> None:
        with open(file, "rb") as stream:
            if stream.read(4) != b"\x7fELF":
                return
        for soname in re.findall(r"\(NEEDED\).*\[(.+)\]", run("readelf", "-d", file)):
            if places := [at for top in _LIBRARIES if (at := f"{top}/{soname}") in offered]:
                take(places[0])
            elif not any((root / LIB).rglob(soname)):
                raise BuildError(f"{file} needs {soname}, which no pinned package has")

    unused = [
        f"usr/lib/python3.11/{name}{end}"
        for name in _STANDARD_BUT_UNUSED.split()
        for end in ("", "/*")
    ]
    for pattern in _NEEDED:
        names = [name for name in offered if fnmatch(name, pattern)]
        if not names:
            raise BuildError(f"no pinned package has {pattern}")
        for name in names:
            if not any(fnmatch(name, each) for each in unused):
                take(name)
    wheels = ("--no-deps", "--no-compile", "--require-hashes", "--requirement", WHEELS)
    run(*PIP, "install", "--target", root / LIB, *FOR_THE_PI, *wheels)
    for pattern in _WHEELS_BUT_UNUSED.split():
        run("rm", "-rf", *(root / LIB).glob(pattern))
    for file in list((root / LIB).rglob("*.so*")):
        take_libraries(file)
    for name in ("bin", "lib", "sbin"):
        (root / name).symlink_to(f"usr/{name}")
    _compile(root, root)
    (folder / "used").write_text("\n".join(sorted(used)))


def _merged(name: str) -> str:
    return f"usr/{name}" if name.startswith(("bin/", "lib/", "sbin/")) else name


def _python(root: Path, *arguments: object) -> str:
    return run("qemu-aarch64", "-L", root, root / "usr/bin/python3", "-ISB", *arguments)


def _compile(root: Path, *folders: Path) -> None:
    """Compile the Python files with the image's own Python, whatever this PC's is."""
    files = sorted(file for folder in folders for file in folder.rglob("*.py"))
    # Bytecode can depend on what a process compiled before, so every PC uses the same number.
    jobs = 4
    command = (
        "-m",
        "compileall",
        "-q",
        "--invalidation-mode=unchecked-hash",
        "-s",
        root,
        "-p",
        "/",
    )
    shares = [files[job::jobs] for job in range(jobs)]
    with ThreadPoolExecutor(jobs) as pool:
        running = [pool.submit(_python, root, *command, *share) for share in shares if share]
    for job in running:
        job.result()


def build_system(work: Path, project: Path = PROJECT) -> Path:
    """Build the squashfs, and return its path. The same sources give the same bytes."""
    root = shutil.copytree(base() / "root", work / "root", symlinks=True)
    squashed = work / "system"
    shutil.copytree(Path(__file__).with_name("root"), root, dirs_exist_ok=True)
    ours = [
        shutil.copytree(
            project / name, root / LIB / name, ignore=shutil.ignore_patterns(*_OURS_BUT_UNUSED)
        )
        for name in ("companion", "firmware")
    ]
    _compile(root, *ours)
    for unit in _UNITS:
        shutil.copy(project / "systemd" / unit, root / "etc/systemd/system")
    for name in _FOLDERS.split():
        (root / name).mkdir(parents=True, exist_ok=True)
    shutil.copy(project / "systemd/akakabuto.shutdown", root / "usr/lib/systemd/system-shutdown")
    for link, target in (
        ("var/tmp", "../tmp"),
        ("var/run", "../run"),
        ("etc/mtab", "/proc/mounts"),
    ):
        (root / link).symlink_to(target)
    for file in (root, *root.rglob("*")):
        set_mode(file)
    steady = ("-all-root", "-no-xattrs", "-all-time", 0, "-mkfs-time", 0)
    run("mksquashfs", root, squashed, "-noappend", "-comp", "lz4", "-Xhc", *steady)
    shutil.rmtree(root)
    return squashed
