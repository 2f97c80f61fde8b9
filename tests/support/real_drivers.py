"""The `akakabuto` command on the real lgpio, libgpiod and smbus2, over a stand-in kernel."""

import os
import socket
import struct
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware.mock.panel import Panel

BUTTON, BUZZER = 17, 18


def build_kernel(compiler, folder):
    source, library = Path(__file__).with_name("kernel.c"), folder / "kernel.so"
    subprocess.run([compiler, "-std=gnu11", "-shared", "-fPIC", "-o", library, source], check=True)
    return library


def until(test, seconds=60):
    give_up = time.monotonic() + seconds
    while not (found := test()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.01)
    return found


class Wires:
    def __init__(self, folder, hertz):
        self.folder, self.panel, self._hertz = folder, Panel("sh1106", 0x3D), hertz
        self.frames, self._window = 0, (0, 0, 0)
        self.is_hung = False
        for number, name in enumerate(("cpu_thermal", "rpi_volt")):
            (folder / f"hwmon/hwmon{number}").mkdir(parents=True)
            (folder / f"hwmon/hwmon{number}/name").write_text(f"{name}\n")
        (folder / "hwmon/hwmon1/in0_lcrit_alarm").write_text("0\n")
        os.mkfifo(folder / "notices")
        self._notices = os.open(folder / "notices", os.O_RDWR)
        (folder / "device-tree/system").mkdir(parents=True)
        (folder / "device-tree/model").write_text("Raspberry Pi 5 Model B Rev 1.0")
        (folder / "device-tree/system/linux,revision").write_bytes((0xC04170).to_bytes(4))
        (folder / "levels").write_bytes(bytes(line == BUTTON for line in range(64)))
        (folder / "changes").touch()
        (folder / "tmp").mkdir()
        os.mkfifo(folder / "edges")
        self._edges = os.open(folder / "edges", os.O_RDWR)
        self._bus = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self._bus.bind(f"{folder}/i2c")
        self._bus.listen()
        self.systemd = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self.systemd.bind(f"{folder}/notify")
        self.systemd.settimeout(60)
        threading.Thread(target=self._serve, daemon=True).start()

    def _serve(self):
        with suppress(OSError):
            while True:
                with self._bus.accept()[0] as link, suppress(ConnectionError):
                    while packet := link.recv(5000):
                        link.send(bytes([self._answer(packet[0], packet[1:])]))

    def _answer(self, address, message):
        if self.is_hung:
            time.sleep(1)
            return 0xFF
        time.sleep(9 * (len(message) + 1) / self._hertz)
        if len(message) == 4 and 0xB0 <= message[1] < 0xB8:  # a frame's windows go down the pages
            window = message[1], message[3], message[2]
            self.frames, self._window = self.frames + (window <= self._window), window
        try:
            if not message:
                return self.panel.status(address)
            self.panel.receive(address, message)
        except OSError:
            return 0xFF
        return 0

    def push(self, down, ago=0.0):
        with (self.folder / "levels").open("r+b", buffering=0) as levels:
            os.pwrite(levels.fileno(), bytes([not down]), BUTTON)
        stamp = time.monotonic_ns() - int(ago * 1e9)
        os.write(self._edges, struct.pack("QIIII24x", stamp, 2 if down else 1, BUTTON, 0, 0))

    def report_sag(self, is_low):
        with (self.folder / "hwmon/hwmon1/in0_lcrit_alarm").open("r+") as alarm:
            alarm.write(f"{is_low:d}")
        os.write(self._notices, b"!")

    def buzzer(self):
        """Each change at its pin, as a time and a level."""
        lines = (self.folder / "changes").read_text().splitlines()
        return [(float(at), level == "1") for at, level in map(str.split, lines)]

    def close(self):
        os.close(self._edges)
        os.close(self._notices)
        self._bus.shutdown(socket.SHUT_RDWR)
        self._bus.close()
        self.systemd.close()


@contextmanager
def on_real_drivers(
    kernel, *arguments, program="akakabuto", hertz=250_000, harm=None, **environment
):
    """Gives the process and its `Wires`. `harm` is given the stand-in's folder first."""
    with TemporaryDirectory() as folder:  # short, for the sockets' sake
        wires = Wires(Path(folder), hertz)
        if harm:
            harm(Path(folder))
        environment |= {"LD_PRELOAD": str(kernel), "WIRES": folder, "TMPDIR": f"{folder}/tmp"}
        environment |= {"NOTIFY_SOCKET": f"{folder}/notify", "RUNTIME_DIRECTORY": folder}
        command = [Path(sys.executable).with_name(program), *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        with subprocess.Popen(command, env=os.environ | environment, cwd=folder, **pipes) as box:
            try:
                yield box, wires
            finally:
                box.kill()
                wires.close()


def wake_ups(pid):
    statuses = (task.read_text() for task in Path(f"/proc/{pid}/task").glob("*/status"))
    return sum(int(text.split("\nvoluntary_ctxt_switches:")[1].split()[0]) for text in statuses)
