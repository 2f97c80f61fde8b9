"""An SD card that forgets what was not flushed when its power goes. QEMU reaches it by NBD."""

import os
import socket
import struct
import threading
from contextlib import suppress

from firmware.site.tools import run

_READ, _WRITE, _LEAVE, _FLUSH = range(4)
_GO, _ACK, _INFO, _UNSUPPORTED, _CAN_FLUSH = 7, 1, 3, 1 << 31 | 1, 0b101


class Disk:
    def __init__(self, source, file):
        run("cp", "--sparse=always", "--reflink=auto", source, file)
        self.file = file
        self.written = set()  # the number of each mebibyte that the guest has written to
        self._unflushed = []  # each write's place, what was there before, and what is now

    def insert(self, path):
        listener = socket.socket(socket.AF_UNIX)
        listener.bind(str(path))
        listener.listen()
        self._server = threading.Thread(target=self._serve, args=(listener,), daemon=True)
        self._server.start()

    def lose_power(self, luck=None):
        """With `luck`, some of the unflushed writes got there all the same, in any order."""
        self._server.join()
        with self.file.open("r+b") as disk:
            for at, before, _ in reversed(self._unflushed):
                os.pwrite(disk.fileno(), before, at)
            for at, _, after in self._unflushed:
                if luck and luck.random() < 0.5:
                    os.pwrite(disk.fileno(), after, at)
        self._unflushed = []

    def is_mounted_for_writing(self):
        """For a card that is one ext4, which asks for recovery until it is let go of."""
        with self.file.open("rb") as disk:
            return bool(os.pread(disk.fileno(), 1, 1024 + 0x60)[0] & 4)

    def _serve(self, listener):
        with listener, listener.accept()[0] as link, self.file.open("r+b") as disk:  # noqa: SIM117
            with suppress(ConnectionError, struct.error), link.makefile("rb") as heard:
                self._greet(link, heard)
                while self._obey(link, heard, disk.fileno()):
                    pass

    def _greet(self, link, heard):
        link.sendall(b"NBDMAGICIHAVEOPT\0\3")
        heard.read(4)
        option = None
        while option != _GO:
            option, size = struct.unpack(">8xII", heard.read(16))
            heard.read(size)
            about = struct.pack(">HQH", 0, self.file.stat().st_size, _CAN_FLUSH)
            replies = [(_INFO, about), (_ACK, b"")] if option == _GO else [(_UNSUPPORTED, b"")]
            for kind, body in replies:
                link.sendall(struct.pack(">QIII", 0x3E889045565A9, option, kind, len(body)) + body)

    def _obey(self, link, heard, disk):
        command, cookie, at, size = struct.unpack(">6xH8sQI", heard.read(28))
        if command == _WRITE:
            data = heard.read(size)
            self._unflushed.append((at, os.pread(disk, len(data), at), data))
            self.written.update(range(at >> 20, ((at + size - 1) >> 20) + 1))
            os.pwrite(disk, data, at)
        elif command == _FLUSH:
            self._unflushed = []
        data = os.pread(disk, size, at) if command == _READ else b""
        link.sendall(struct.pack(">II8s", 0x67446698, 0, cookie) + data)
        return command != _LEAVE
