"""A virtual Pi: QEMU's `virt` machine, whose pins, bus and card end in this process."""

import re
import subprocess
import sys
import threading
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware.mock.panel import Panel
from firmware.site.tools import run
from tests.system.machine import qemu
from tests.system.vhost import Gpio, I2c

BUTTON, BUZZER = 17, 18
_AS_A_ZERO_2 = (
    ("-ts", "/", "model", "Raspberry Pi Zero 2 W Rev 1.0"),
    ("-ptx", "/system", "linux,revision", "902120"),
    ("-pts", "/aliases", "i2c0", "/psci"),  # takes i2c-0, so that ours is i2c-1
)


class Console:
    """A running QEMU, and all that it has printed."""

    def __init__(self, command):
        self.text, self.powered_at = "", time.monotonic()
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.qemu = subprocess.Popen([*qemu(), *map(str, command)], bufsize=0, **pipes)
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        with self.qemu.stdout as stream:
            while chunk := stream.read(65536):
                sys.stdout.write(chunk.decode(errors="replace"))  # for a failed test's report
                self.text += chunk.decode(errors="replace").replace("\r", "")

    def until(self, test, seconds=300):
        """The limits only end a hang: emulation on a busy machine is very slow."""
        give_up = time.monotonic() + seconds
        while True:
            running = self.qemu.poll() is None
            if found := test():
                return found
            assert running, f"the board is off. Its console:\n{self.text[-4000:]}"
            assert time.monotonic() < give_up, f"it never happened. Console:\n{self.text[-4000:]}"
            time.sleep(0.02)

    def pull_the_plug(self):
        self.qemu.kill()
        self.qemu.wait()
        self.qemu.stdin.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.pull_the_plug()


class Board(Console):
    """Its own GPIO chip comes second, after one that is no Pi's, and so must be found by label."""

    def __init__(self, disk, kernel, initramfs, *, arguments="quiet", stick=None, panel=None):
        self._folder = TemporaryDirectory()
        folder, self.disk = Path(self._folder.name), disk
        self.panel = panel or Panel("ssd1306", 0x3C)
        self.gpio, self.i2c = Gpio(folder / "gpio", BUTTON), I2c(folder / "i2c", self.panel)
        disk.insert(folder / "card")
        machine = "-M virt,memory-backend=ram -cpu cortex-a53 -smp 2 -m 512".split()
        machine += ["-object", "memory-backend-memfd,id=ram,size=512M,share=on"]
        run(*qemu(), *machine, "-M", f"dumpdtb={folder}/dtb")
        for kind, *edit in _AS_A_ZERO_2:
            run("fdtput", kind, folder / "dtb", *edit)
        for part in ("gpio", "i2c"):
            machine += ["-chardev", f"socket,id={part},path={folder / part}"]
            machine += ["-device", f"vhost-user-{part}-pci,chardev={part}"]
        machine += ["-drive", f"file=nbd+unix://?socket={folder}/card,format=raw,if=virtio"]
        if stick:
            machine += ["-drive", f"file={stick},format=raw,if=virtio,readonly=on"]
        start = ["-dtb", folder / "dtb", "-kernel", kernel, "-initrd", initramfs]
        super().__init__([*machine, *start, "-append", arguments, "-no-reboot", "-serial", "stdio"])

    def pull_the_plug(self, luck=None):
        super().pull_the_plug()
        self.disk.lose_power(luck)
        self._folder.cleanup()

    def picture(self):
        with self.i2c.lock:
            return self.panel.image()

    def start(self, command):
        """Type at the maker's terminal. What comes back waits for the output and exit status."""
        self.until(lambda: "TERMINAL-READY" in self.text, 900)
        mark = len(self.text)
        self.qemu.stdin.write(f'{{ {command}\n}} </dev/null 2>&1; echo "[status $?]"\n'.encode())

        def outcome():
            ending = self.until(lambda: re.search(r"\[status (\d+)\]", self.text[mark:]), 2400)
            return self.text[mark : mark + ending.start()], int(ending[1])

        return outcome

    def sh(self, command):
        said, status = self.start(command)()
        assert status == 0, said[-4000:]
        return said


def panel_for_an_old_release():
    """Before version 1.6 the box sent a level that the data sheet does not list."""
    panel = Panel("ssd1306", 0x3C)
    panel.vcomh_levels.add(0x40)
    return panel
