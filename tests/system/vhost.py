"""The far end of the guest's GPIO chip and I2C bus, by QEMU's vhost-user protocol."""

import mmap
import os
import select
import socket
import struct
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum


class Ask(IntEnum):
    FEATURES = 1
    MEMORY = 5
    RING_SIZE = 8
    RING_PLACE = 9
    RING_START = 10
    RING_STOP = 11
    KICK = 12
    CALL = 13
    PROTOCOL = 15
    CONFIG = 24


_VIRTIO_1, _HAS_PROTOCOL, _HAS_CONFIG, _REPLY, _CHAINED = 1 << 32, 1 << 30, 1 << 9, 5, 1


@dataclass
class Ring:
    size: int = 0
    descriptors: int = 0
    used: int = 0
    offered: int = 0
    taken: int = 0
    returned: int = 0
    kick: int | None = None
    call: int | None = None


class Backend:
    """Split rings, with no indirect descriptors and no event index. `request` serves each."""

    config = b""

    def __init__(self, path):
        self.lock = threading.RLock()
        self._rings, self._memory, self._fds = [Ring(), Ring()], [], []
        self._listener = socket.socket(socket.AF_UNIX)
        self._listener.bind(str(path))
        self._listener.listen()
        threading.Thread(target=self._serve, daemon=True).start()

    def _serve(self):
        with self._listener, self._listener.accept()[0] as link, suppress(ConnectionError):
            while True:
                kicks = {ring.kick: number for number, ring in enumerate(self._rings) if ring.kick}
                ready = select.select([link, *kicks], [], [])[0]
                with self.lock:
                    if link not in ready:
                        os.eventfd_read(ready[0])
                        self._drain(kicks[ready[0]])
                    elif not self._converse(link):
                        break
        with self.lock:
            self._memory = []
            for fd in self._fds:
                os.close(fd)

    def _converse(self, link):
        head, fds, *_ = socket.recv_fds(link, 12, 8)
        self._fds += fds
        if head:
            ask, _, size = struct.unpack("III", head)
            reply = self._answer(ask, link.recv(size, socket.MSG_WAITALL) if size else b"", fds)
            if reply:
                link.sendall(struct.pack("III", ask, _REPLY, len(reply)) + reply)
        return head

    def _answer(self, ask, body, fds):
        ring = self._rings[body[0] & 1] if body else None
        match ask:
            case Ask.FEATURES:  # bit 0 is interrupts for GPIO, and empty messages for I2C
                return struct.pack("Q", 1 | _VIRTIO_1 | _HAS_PROTOCOL)
            case Ask.PROTOCOL:
                return struct.pack("Q", _HAS_CONFIG if self.config else 0)
            case Ask.CONFIG:
                return body[:12] + self.config.ljust(len(body) - 12, b"\0")
            case Ask.MEMORY:
                regions = struct.iter_unpack("4Q", body[8 : 8 + 32 * len(fds)])
                self._memory = [
                    (guest, host, memoryview(mmap.mmap(fd, offset + size))[offset:])
                    for fd, (guest, size, host, offset) in zip(fds, regions, strict=True)
                ]
            case Ask.RING_SIZE:
                ring.size = struct.unpack("II", body)[1]
            case Ask.RING_PLACE:
                ring.descriptors, ring.used, ring.offered = struct.unpack("II4Q", body)[2:5]
            case Ask.RING_START:
                ring.taken = ring.returned = struct.unpack("II", body)[1]
            case Ask.RING_STOP:
                ring.kick = None
                return body[:4] + struct.pack("I", ring.taken)
            case Ask.KICK:
                ring.kick = fds[0] if fds else None
            case Ask.CALL:
                ring.call = fds[0] if fds else None
        return None

    def _at(self, address, size, *, by_guest=False):
        for guest, host, view in self._memory:
            if 0 <= (offset := address - (guest if by_guest else host)) < len(view):
                return view[offset : offset + size]
        raise LookupError(hex(address))

    def _drain(self, number):
        ring = self._rings[number]
        offered = self._at(ring.offered, 4 + 2 * ring.size).cast("H")
        while ring.taken != offered[1]:
            head = index = offered[2 + ring.taken % ring.size]
            ring.taken, buffers, flags = (ring.taken + 1) & 0xFFFF, [], _CHAINED
            while flags & _CHAINED:
                descriptor = self._at(ring.descriptors + 16 * index, 16)
                address, size, flags, index = struct.unpack("QIHH", descriptor)
                buffers.append(self._at(address, size, by_guest=True))
            self.request(number, head, buffers)

    def give_back(self, number, head, written):
        ring = self._rings[number]
        slot = self._at(ring.used + 4 + 8 * (ring.returned % ring.size), 8)
        slot[:] = struct.pack("II", head, written)
        ring.returned = (ring.returned + 1) & 0xFFFF
        self._at(ring.used, 4).cast("H")[1] = ring.returned
        os.eventfd_write(ring.call, 1)


class Gpio(Backend):
    LINES = 54
    GET_DIRECTION, SET_DIRECTION, GET_VALUE, SET_VALUE, SET_EDGES = range(2, 7)
    config = struct.pack("HHI", LINES, 0, 0)

    def __init__(self, path, pulled_up):
        self.levels = [int(line == pulled_up) for line in range(self.LINES)]
        self.rises = [0] * self.LINES
        self._directions, self._edges = [2] * self.LINES, [0] * self.LINES
        self._listening, self._unheard = {}, set()
        super().__init__(path)

    def request(self, ring, head, buffers):
        if ring:  # the guest waits for an edge
            (line,) = struct.unpack("H", buffers[0])
            self._listening[line] = head, buffers[1]
            if line in self._unheard:
                self._interrupt(line)
            return
        kind, line, value = struct.unpack("HHI", buffers[0])
        answer = {self.GET_DIRECTION: self._directions[line], self.GET_VALUE: self.levels[line]}
        if kind == self.SET_DIRECTION:
            self._directions[line] = value
        elif kind == self.SET_VALUE:
            self.rises[line] += value > self.levels[line]
            self.levels[line] = value
        elif kind == self.SET_EDGES:
            self._edges[line] = value
            if not value:
                self._interrupt(line, real=False)
        buffers[1][:2] = bytes([0, answer.get(kind, 0)])
        self.give_back(0, head, 2)

    def _interrupt(self, line, *, real=True):
        self._unheard.discard(line)
        if line in self._listening:
            head, status = self._listening.pop(line)
            status[0] = real
            self.give_back(1, head, 1)
        elif real:
            self._unheard.add(line)

    def drive(self, line, level):
        with self.lock:
            changed, self.levels[line] = self.levels[line] != level, level
            if changed and self._memory and self._edges[line] & (1 if level else 2):
                self._interrupt(line)


class I2c(Backend):
    _READ = 2

    def __init__(self, path, panel):
        self.panel, self.busy_at = panel, 0.0
        super().__init__(path)

    def request(self, ring, head, buffers):
        address, _, flags = struct.unpack("HHI", buffers[0])
        self.busy_at = time.monotonic()
        try:
            if flags & self._READ:
                buffers[1][0] = self.panel.status(address >> 1)
            else:
                self.panel.receive(address >> 1, b"".join(buffers[1:-1]))
            buffers[-1][0] = 0
        except OSError:
            buffers[-1][0] = 1
        self.give_back(0, head, 1)
