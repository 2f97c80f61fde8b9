"""An OLED module on an I2C bus: it turns the bytes that it is sent back into pixels."""

import errno
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import smbus2
from PIL import Image, ImageOps

from firmware.drawing.canvas import HEIGHT, WIDTH

_PAGES = HEIGHT // 8
# How many bytes follow a command. The SH1106 has no addressing modes, and so no 0x20 to 0x22.
_SH1106 = dict.fromkeys((0x81, 0xA8, 0xAD, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
_SSD = _SH1106 | {0x8D: 1, 0x20: 1, 0x21: 2, 0x22: 2}


class Panel:
    def __init__(self, controller: str, address: int) -> None:
        self.address = address
        self.bytes_received = self.frames = 0
        self.on_bytes: Callable[[int], object] = int
        self._arguments = _SH1106 if controller == "sh1106" else _SSD
        # The SH1106 has 132 columns of memory, and its glass starts at the third.
        self._columns, self._first = (132, 2) if controller == "sh1106" else (WIDTH, 0)
        self.plug_in()

    def unplug(self) -> None:
        self.plugged = self.lit = False

    def plug_in(self) -> None:
        """As at power-up: dark, in page mode, with noise in its memory."""
        self.plugged, self.lit, self.contrast = True, False, 0x7F
        self._memory = bytearray(at * 89 % 251 for at in range(self._columns * _PAGES))
        self._page = self._column = 0
        self._wraps = self._mirrored = self._flipped = False

    def receive(self, address: int, message: bytes) -> None:
        if not self.plugged or address != self.address:
            raise OSError(errno.EREMOTEIO, "Remote I/O error")
        if message[0] == 0x40:
            self._data(message[1:])
        else:
            self._commands(iter(message[1:]))
        self.bytes_received += len(message) + 1  # and the address
        self.on_bytes(len(message) + 1)

    def _commands(self, stream: Iterator[int]) -> None:
        for command in stream:
            arguments = [next(stream, 0) for _ in range(self._arguments.get(command, 0))]
            match command, arguments:
                case 0x81, [level]:
                    self.contrast = level
                case 0x20, [mode]:
                    self._wraps = mode == 0
                case 0x21, [first, _]:
                    self._column = first
                case 0x22, [first, _]:
                    self._page = first
                case 0xAE | 0xAF, _:
                    self.lit = command == 0xAF
                case 0xA0 | 0xA1, _:
                    self._mirrored = command == 0xA1
                case 0xC0 | 0xC8, _:
                    self._flipped = command == 0xC8
                case _ if command < 0x10:
                    self._column = self._column & 0xF0 | command
                case _ if command < 0x20:
                    self._column = self._column & 0x0F | (command & 0x0F) << 4
                case _ if 0xB0 <= command < 0xB0 + _PAGES:
                    self._page = command - 0xB0

    def _data(self, data: bytes) -> None:
        while data:
            self._column %= self._columns
            part, data = data[: self._columns - self._column], data[self._columns - self._column :]
            at = self._page * self._columns + self._column
            self._memory[at : at + len(part)] = part
            self._column += len(part)
            self.frames += self._page == _PAGES - 1 and self._column >= WIDTH
            if self._wraps and self._column == self._columns:
                self._page = (self._page + 1) % _PAGES

    def image(self) -> Image.Image:
        """What a person would see."""
        image = Image.new("1", (WIDTH, HEIGHT))
        for page in range(_PAGES if self.lit else 0):
            at = page * self._columns + self._first
            strip = Image.frombytes("1", (8, WIDTH), self._memory[at : at + WIDTH], "raw", "1;R")
            image.paste(strip.transpose(Image.Transpose.TRANSPOSE), (0, page * 8))
        # Modules are built so that the picture is upright with both remaps on.
        image = image if self._mirrored else ImageOps.mirror(image)
        return image if self._flipped else ImageOps.flip(image)

    @contextmanager
    def on_the_bus(self) -> Iterator[None]:
        """While this lasts, whoever opens an I2C bus finds this module on it."""
        real = smbus2.SMBus
        smbus2.SMBus = lambda port: _Bus(self)  # type: ignore[assignment, misc]
        try:
            yield
        finally:
            smbus2.SMBus = real  # type: ignore[misc]


class _Bus:
    """The calls of `smbus2.SMBus` that luma makes on a Pi."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel

    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int]) -> None:
        self._panel.receive(address, bytes([register, *data]))

    def i2c_rdwr(self, *messages: Any) -> None:
        for message in messages:
            self._panel.receive(message.addr, bytes(message))

    def close(self) -> None:
        self._panel = Panel("ssd1306", 0)  # nothing answers on a closed bus
