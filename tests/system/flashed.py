"""A card flashed with `make image`'s own bytes, and the boards that start it."""

import hashlib
import json
import os
import re
import shutil
import socket
import subprocess
from functools import cache

from firmware.mock.panel import Panel
from firmware.site.tools import PROJECT, cached, run
from hardware.image import disk as layout
from hardware.image.kernel import pack
from hardware.image.system import build_system
from tests.support.device import akakabuto
from tests.system.board import Board, Console
from tests.system.disk import Disk
from tests.system.machine import THIS_RUN, drivers, linux


@cache
def image():
    def build(folder):
        run("make", "image", cwd=PROJECT)
        for name in ("akakabuto.img.xz", "akakabuto.upgrade"):
            shutil.copy(PROJECT / "dist" / name, folder)
        run("unxz", folder / "akakabuto.img.xz")
        # What this board needs and no Pi does, to follow the card's own initramfs.
        linux().copy_modules("virtio_pci virtio_blk", modules := folder / "extra/modules/0-virtual")
        for module in drivers().glob("*.ko"):
            shutil.copy(module, modules)
        pack(folder / "extra", folder / "extra.cpio")

    return cached("image", THIS_RUN, build) / "akakabuto.img"


@cache
def upgrade_to(version):
    """The bytes of an upgrade file, from this project with another version number."""

    def build(folder):
        for name in ("companion", "firmware", "systemd"):
            shutil.copytree(PROJECT / name, folder / "project" / name)
        with (folder / "project/firmware/__init__.py").open("a") as source:
            source.write(f"VERSION = {version!r}\n")
        layout.write_upgrade(build_system(folder, folder / "project"), version, folder / "file")

    return (cached(f"upgrade-{version}", (image(), THIS_RUN), build) / "file").read_bytes()


class Flashed(Disk):
    def __init__(self, folder, source=None):
        super().__init__(source or image(), folder / "card.img")
        os.truncate(self.file, 1 << 30)  # QEMU's SD cards come in powers of two
        self._folder, self._fat = folder, f"{self.file}@@{layout.BOOT.start}M"

    def read(self, name):
        return subprocess.check_output(["mtype", "-i", self._fat, f"::{name}"])

    def names(self):
        return run("mdir", "-b", "-i", self._fat).replace("::/", "").split("\n")[:-1]

    def put(self, name, data):
        subprocess.run(["mcopy", "-o", "-i", self._fat, "-", f"::{name}"], input=data, check=True)

    def delete(self, name):
        run("mdel", "-i", self._fat, f"::{name}")

    def bytes_of(self, partition):
        with self.file.open("rb") as disk:
            return os.pread(disk.fileno(), partition.size << 20, partition.start << 20)

    def overwrite(self, partition, data, at=0):
        with self.file.open("r+b") as disk:
            os.pwrite(disk.fileno(), data, (partition.start << 20) + at)

    def digest(self, *partitions):
        return [hashlib.sha1(self.bytes_of(partition)).digest() for partition in partitions]

    def systems(self):
        """The one that would start, and then the spare."""

        def generation(partition):
            record = re.match(rb"akakabuto (\d+)", self.bytes_of(partition)[127 << 20 :])
            return int(record[1]) if record else 0

        return sorted((layout.SYSTEM_A, layout.SYSTEM_B), key=generation, reverse=True)

    def spins(self):
        """Those saved, read from a copy of the partition."""
        copy, folder = self._folder / "saves.img", self._folder / "saves"
        copy.write_bytes(self.bytes_of(layout.SAVES))
        assert subprocess.run(["e2fsck", "-p", copy], capture_output=True).returncode < 4
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        run("debugfs", "-R", f"rdump / {folder}", copy)
        copy.unlink()
        events = map(json.loads, akakabuto("export", "--state-dir", folder).stdout.splitlines())
        return [event["face"] for event in events if event["event"] == "spin"]

    def _load(self, extra=b""):
        """The work of the Pi's own firmware, which QEMU does not run."""
        config = self.read("config.txt").decode()
        kernel, initramfs = self._folder / "kernel", self._folder / "initramfs"
        kernel.write_bytes(self.read(re.search(r"^kernel=(\S+)", config, re.M)[1]))
        initramfs.write_bytes(self.read(re.search(r"^initramfs (\S+)", config, re.M)[1]) + extra)
        return kernel, initramfs, self.read("cmdline.txt").decode().strip()

    def boot(self, panel=None):
        kernel, initramfs, arguments = self._load(image().with_name("extra.cpio").read_bytes())
        arguments = arguments.replace("ttyS1", "ttyAMA0")
        return Board(self, kernel, initramfs, arguments=arguments, panel=panel)

    def boot_a_pi_3a(self):
        """A Zero 2 W's chip and memory. An EEPROM answers for the screen, and QEMU logs the bus."""
        kernel, initramfs, arguments = self._load()
        tree, log = self._folder / "dtb", self._folder / "i2c.log"
        tree.write_bytes(self.read("bcm2837-rpi-zero-2-w.dtb"))
        run("fdtput", "-ptx", tree, "/system", "linux,revision", "902120")
        log.touch()
        command = f"""-M raspi3ap -no-reboot -serial null -serial stdio
            -drive file={self.file},if=sd,format=raw -kernel {kernel} -initrd {initramfs}
            -monitor unix:{log.with_name("monitor")},server,nowait
            -dtb {tree} -trace i2c_send -trace i2c_event -D {log}
            -device at24c-eeprom,bus=i2c-bus.1,address=0x3c,rom-size=512 -append""".split()
        # QEMU has no power domains for that driver.
        return _Pi3A([*command, f"{arguments} initcall_blacklist=bcm2835_pm_driver_init"], log)


class _Pi3A(Console):
    def __init__(self, command, log):
        super().__init__(command)
        self._log, self._heard, self._panel = log, 0, Panel("ssd1306", 0x3C)

    def green_light(self):
        """The level of GPIO29, read from the chip's register through QEMU's monitor."""
        with socket.socket(socket.AF_UNIX) as monitor:
            monitor.connect(str(self._log.with_name("monitor")))
            monitor.sendall(b"xp /1wx 0x3f200034\n")
            said = b""
            while not (levels := re.search(rb"3f200034: 0x(\w{8})", said)):
                said += monitor.recv(4096)
        return int(levels[1], 16) >> 29 & 1

    def picture(self):
        with self._log.open() as log:
            log.seek(self._heard)
            *messages, unfinished = (text := log.read()).split("finish(addr:0x3c)")
        self._heard += len(text) - len(unfinished)
        for message in messages:
            sent = re.findall(r"send\(addr:0x3c\) data:0x(..)", message)
            self._panel.receive(0x3C, bytes.fromhex("".join(sent)))
        return self._panel.image()
