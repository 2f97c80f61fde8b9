"""The boot partition's files: what the Pi's firmware loads, and what an owner sees."""

import gzip
import shutil
from pathlib import Path

from companion.editions import BUILT_IN, READY_PDFS
from firmware.drawing.bitmap import Rect
from firmware.drawing.canvas import CENTRE, Canvas
from firmware.drawing.font import BOLD
from firmware.drawing.sprites import art
from firmware.drivers.oled import DISPLAY_OFF, DISPLAY_ON, SET_PAGE, pages_of, set_up_commands
from firmware.site.tools import run
from hardware.image.kernel import Kernel, pack
from hardware.image.system import base
from hardware.ready import READY

TOOLS = {"fdtput": "device-tree-compiler"}
_HERE = Path(__file__).parent
_GPU = ("bootcode.bin", "start.elf", "fixup.dat", "start4.elf", "fixup4.dat")
_BOARDS = (
    "bcm2837-rpi-zero-2-w",
    "bcm2837-rpi-3-a-plus",
    "bcm2837-rpi-3-b",
    "bcm2837-rpi-3-b-plus",
    "bcm2711-rpi-4-b",
)
_BUS = "/soc/i2c@7e804000"
_MODULES = {
    "1-bus": "i2c-bcm2835 i2c-dev leds-gpio",
    # The Pi 4 powers its card through two regulators. Without cpufreq any Pi stays at 600 MHz.
    "2-card": "raspberrypi-cpufreq cpufreq-dt bcm2835 fixed gpio-regulator sdhci-iproc bcm2835_wdt "
    "nls_cp437 nls_ascii vfat squashfs crc32c_generic ext4 "
    "autofs4",  # Without it systemd prints that it has failed, and then goes on.
}
_COMMANDS, _DATA, _ONE_COMMAND = 0x00, 0x40, 0x80  # A control byte says what follows it.
_COLUMN_LOW, _COLUMN_HIGH = 0x00, 0x10
PICTURES = {  # They are in both languages, since the settings have not been read yet.
    "starting": ("Starting…", "Käynnistyy…"),
    "upgrading": ("Upgrading…", "Päivittyy…"),
    "broken": ("Flash the card again", "Kirjoita kortti uudelleen"),
}


def _messages(lines: tuple[str, ...]) -> str:
    """Return a picture as lines of arguments for i2ctransfer. Any controller takes them."""
    canvas = Canvas("en")
    canvas.write("AKAKABUTO", Rect(0, 0, 128, 15), (BOLD,), CENTRE)
    canvas.stamp(art("gin_large"), 4, 22)
    canvas.write(lines, Rect(64, 20, 62, 44), across=CENTRE)
    messages = [(_COMMANDS, *set_up_commands("ssd1306"))]
    for page, columns in enumerate(pages_of(canvas.pixels.columns())):
        go_to_page = _ONE_COMMAND, SET_PAGE + page
        go_to_column_0 = _ONE_COMMAND, _COLUMN_LOW, _ONE_COMMAND, _COLUMN_HIGH
        # Four more columns clear all of an SH1106's memory. On an SSD they wrap into the empty
        # margin.
        messages.append((*go_to_page, *go_to_column_0, _DATA, *columns, 0, 0, 0, 0))
    messages.append((_COMMANDS, DISPLAY_ON))
    return "".join(f"{len(each)} {' '.join(map(str, each))}\n" for each in messages)


def _initramfs(kernel: Kernel, root: Path) -> bytes:
    for name in ("bin", "boot", "dev", "pictures", "proc", "root", "run"):
        (root / name).mkdir(parents=True)
    shutil.copy(base() / "busybox-static/bin/busybox", root / "bin")
    shutil.copy(_HERE / "init", root)
    for stage, names in _MODULES.items():
        kernel.copy_modules(names, root / "modules" / stage)
    for name, lines in PICTURES.items():
        (root / "pictures" / name).write_text(_messages(lines))
    (root / "pictures/dark").write_text(f"2 {_COMMANDS} {DISPLAY_OFF}\n")
    pack(root, root.with_suffix(".cpio"))
    return root.with_suffix(".cpio").read_bytes()


def gather(kernel: Kernel, work: Path, licences: str) -> Path:
    boot = shutil.copytree(_HERE / "boot", work / "boot")
    shutil.copy(BUILT_IN["ginga"], boot / "akakabuto-edition.toml")
    for name in READY_PDFS.values():
        shutil.copy(READY / f"{name}.pdf", boot)
    (boot / "licences.txt").write_text(licences)
    for name in _GPU:
        shutil.copy(base() / "raspi-firmware/usr/lib/raspi-firmware" / name, boot)
    (boot / "vmlinuz").write_bytes(gzip.compress(kernel.image.read_bytes(), 6, mtime=0))
    (boot / "initrd.img").write_bytes(_initramfs(kernel, work / "initramfs"))
    for board in _BOARDS:
        tree = shutil.copy(kernel.device_trees / f"{board}.dtb", boot)
        # Debian's device trees take no dtparam, and number the buses as they happen to come.
        run("fdtput", "-tu", tree, _BUS, "clock-frequency", 400_000)
        run("fdtput", "-ts", tree, "/aliases", "i2c1", _BUS)
    shutil.copy(boot / f"{_BOARDS[0]}.dtb", boot / "bcm2837-rpi-zero-2.dtb")  # its older name
    return boot
