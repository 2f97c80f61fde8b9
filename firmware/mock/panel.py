"""An OLED module on an I2C bus. It turns bytes back into pixels, as strictly as its data sheet."""

import errno
import sys
from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any

from luma.core.interface.serial import i2c
from PIL import Image, ImageOps

from companion.callbacks import do_nothing

WIDTH = 128
HEIGHT = 64
_PAGES = 8
_HORIZONTAL, _VERTICAL, _PAGE_MODE = range(3)
# How many bytes follow a command. The SH1106 has no addressing modes, and so no 0x20 to 0x22.
_SHARED = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
_SSD = _SHARED | {0x20: 1, 0x21: 2, 0x22: 2}
_ARGUMENTS = {"sh1106": _SHARED | {0xAD: 1}, "ssd1306": _SSD | {0x8D: 1}, "ssd1309": _SSD}
_VCOMH_LEVELS = {"sh1106": range(256), "ssd1306": (0, 0x20, 0x30), "ssd1309": (0, 0x34, 0x3C)}
_IS_OFF = 0x40  # a bit of the status byte
_STATUS = {"sh1106": 0x08, "ssd1306": 0x03}  # The SSD1309 stands for modules that cannot be read.
# luma.oled looks this error's number up, and only Linux has it.
_NO_ACKNOWLEDGE = vars(errno).setdefault("EREMOTEIO", 121)


class Panel:
    def __init__(self, controller: str, address: int) -> None:
        self.bytes_received = 0
        self.glitches = 0  # how many of the next messages will fail
        self.on_bytes: Callable[[int], object] = do_nothing
        self.fit(controller, address)

    def fit(self, controller: str, address: int, first_column: int = 2) -> None:
        self.controller = controller
        self.vcomh_levels = {*_VCOMH_LEVELS[controller]}
        self.address = address
        # The SH1106 has 132 columns of memory, and most of its modules show them from the third.
        self._columns, self._first = (132, first_column) if controller == "sh1106" else (WIDTH, 0)
        self.plug_in()

    def unplug(self) -> None:
        self.plugged = False

    def plug_in(self) -> None:
        """Power the module up. It is then dark, in page mode, with noise in its memory."""
        self.plugged = True
        self.contrast = 0x7F
        self._on = False
        # Only the SSD1306 starts with its charge pump off.
        self._pumping = self.controller != "ssd1306"
        self._memory = bytearray(at * 89 % 251 for at in range(self._columns * _PAGES))
        self._mode = _PAGE_MODE
        self._page = 0
        self._column = 0
        self._across = (0, WIDTH - 1)
        self._down = (0, _PAGES - 1)
        self._mirrored = self._flipped = False
        self._command: list[int] = []  # one may span messages

    @property
    def lit(self) -> bool:
        return self.plugged and self._on and self._pumping

    def _answer(self, address: int, size: int, able: bool = True) -> None:
        glitch = self.glitches
        self.glitches = max(0, self.glitches - 1)
        if glitch or not able or not self.plugged or address != self.address:
            raise OSError(_NO_ACKNOWLEDGE, "Remote I/O error")
        self.bytes_received += size + 1  # and the address

    def status(self, address: int) -> int:
        self._answer(address, 1, self.controller in _STATUS)
        self.on_bytes(2)
        return _STATUS[self.controller] if self._on else _STATUS[self.controller] | _IS_OFF

    def receive(self, address: int, message: bytes) -> None:
        self._answer(address, len(message))
        rest = message
        while rest:  # A control byte's top bit says that another follows after one byte.
            end = 2 if rest[0] & 0x80 else len(rest)
            if rest[0] & 0x40:
                self._data(rest[1:end])
            else:
                self._commands(rest[1:end])
            rest = rest[end:]
        self.on_bytes(len(message) + 1)

    def _commands(self, stream: bytes) -> None:
        for byte in stream:
            self._command.append(byte)
            if len(self._command) > _ARGUMENTS[self.controller].get(self._command[0], 0):
                command = self._command
                self._command = []
                self._obey(command)

    def _obey(self, command: list[int]) -> None:
        paged = self._mode == _PAGE_MODE
        match command:
            case [0x81, level]:
                self.contrast = level
            case [0xDB, level] if level not in self.vcomh_levels:
                raise ValueError(f"the {self.controller}'s data sheet has no VCOMH of {level:#x}")
            case [0x8D, pump]:
                self._pumping = bool(pump & 4)
            case [0x20, mode]:
                self._mode = min(mode & 3, _PAGE_MODE)
            case [0x21, first, last] if not paged:
                self._across = (first & 0x7F, last & 0x7F)
                self._column = first & 0x7F
            case [0x22, first, last] if not paged:
                self._down = (first & 7, last & 7)
                self._page = first & 7
            case [0xAE | 0xAF as code]:
                self._on = code == 0xAF
            case [0xA0 | 0xA1 as code]:
                self._mirrored = code == 0xA1
            case [0xC0 | 0xC8 as code]:
                self._flipped = code == 0xC8
            case [code] if paged and code < 0x10:
                self._column = self._column & 0xF0 | code
            case [code] if paged and code < 0x20:
                self._column = self._column & 0x0F | (code & (0x0F if self._first else 7)) << 4
            case [code] if paged and 0xB0 <= code < 0xB0 + _PAGES:
                self._page = code - 0xB0

    def _data(self, data: bytes) -> None:
        if self._mode != _PAGE_MODE:
            for byte in data:
                self._memory[self._page * WIDTH + self._column] = byte
                self._advance()
            return
        at = self._page * self._columns + self._column
        fitting = data[: max(0, self._columns - self._column)]
        self._memory[at : at + len(fitting)] = fitting
        self._column += len(fitting)
        if self._column == WIDTH and not self._first:  # An SSD goes round; an SH1106 stops.
            self._column = 0
            self._data(data[len(fitting) :])

    def _advance(self) -> None:
        row_ends = self._column == self._across[1]
        column_ends = self._page == self._down[1]
        if self._mode == _HORIZONTAL or column_ends:
            self._column = self._across[0] if row_ends else (self._column + 1) % WIDTH
        if self._mode == _VERTICAL or row_ends:
            self._page = self._down[0] if column_ends else (self._page + 1) % _PAGES

    def image(self) -> Image.Image:
        """Return what a person would see."""
        columns = bytearray(WIDTH * _PAGES)
        for page in range(_PAGES if self.lit else 0):
            at = page * self._columns + self._first
            columns[page::_PAGES] = self._memory[at : at + WIDTH]
        on_its_side = Image.frombytes("1", (HEIGHT, WIDTH), columns, "raw", "1;R")
        image = on_its_side.transpose(Image.Transpose.TRANSPOSE)
        # Modules are built so that the picture is upright with both remaps on.
        image = image if self._mirrored else ImageOps.mirror(image)
        return image if self._flipped else ImageOps.flip(image)

    def open_link(self, port: int, address: int) -> i2c:
        """Return luma's own link, on a bus that has this module on it."""
        # A bus that luma is given is sent to in another way than on a Pi. So it must open its own,
        # and the whole of smbus2 is replaced meanwhile, since that cannot be imported on Windows.
        stand_in: Any = SimpleNamespace(
            SMBus=lambda port: _Bus(self),
            i2c_msg=SimpleNamespace(write=lambda address, data: (address, data)),
        )
        before = sys.modules.get("smbus2")
        sys.modules["smbus2"] = stand_in
        try:
            return i2c(port=port, address=address)
        finally:
            del sys.modules["smbus2"]
            if before:
                sys.modules["smbus2"] = before


class _Bus:
    """The calls of `smbus2.SMBus` that the firmware makes on a Pi."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel

    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int]) -> None:
        if len(data) > 32:
            raise ValueError("Data length cannot exceed 32 bytes")
        self._panel.receive(address, bytes([register, *data]))

    def read_byte_data(self, address: int, register: int) -> int:
        self._panel.receive(address, bytes([register]))
        return self._panel.status(address)

    def i2c_rdwr(self, *messages: tuple[int, Sequence[int]]) -> None:
        for address, data in messages:
            self._panel.receive(address, bytes(data))

    def close(self) -> None:
        self._panel = Panel("ssd1306", 0)  # Nothing answers on a closed bus.
