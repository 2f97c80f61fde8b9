"""The screen, which may be missing at start-up, or be unplugged and come back.

luma.oled knows how to set each controller up. Its frames are always whole, so they are sent from
here instead: the changed columns of each page, in page mode, which all three controllers have. So a
wrong guess at the controller shifts the picture by two pixels, and does not scramble it.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from types import SimpleNamespace

from luma.core.error import DevicePermissionError, Error
from luma.core.interface.serial import i2c
from luma.oled import device as controllers

from companion.callbacks import do_nothing
from firmware.parts import Clock, OledSettings
from firmware.wiring import ADDRESSES, Config

_NOP = 0xE3
_CONTRAST = 0x81
_VCOMH = 0xDB
DISPLAY_OFF = 0xAE
DISPLAY_ON = 0xAF
SET_PAGE = 0xB0
_PAGE_MODE = (0x20, 0x02)
_PAGES = 8
_TRIES = 3
_HUNG = 0.5  # seconds; only a bus that has hung takes so long to fail
# Up to 20 unchanged columns are sent along, since a transfer of its own would take about as long.
_RUN = re.compile(rb"[^\0]+(?:\0{1,20}[^\0]+)*")
_UPSIDE_DOWN = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


OpenLink = Callable[..., i2c]  # from a `port` and an `address`


@cache
def set_up_commands(controller: str) -> tuple[int, ...]:
    heard: list[tuple[int, ...]] = []
    listener = SimpleNamespace(
        command=lambda *said: heard.append(said), data=do_nothing, cleanup=do_nothing
    )
    getattr(controllers, controller)(listener).persist = True
    _blank, *set_up = heard[0]
    # luma's level is in neither SSD's data sheet, and narrows the range of brightness. An SSD1309
    # is taken for an SSD1306, which lists other levels, so each chip keeps its own from its reset.
    if _VCOMH in set_up:
        at = set_up.index(_VCOMH)
        del set_up[at : at + 2]
    return (*set_up, *_PAGE_MODE)


def pages_of(columns: bytes) -> list[bytes]:
    """Return each band of eight rows, a byte to a column, as the controllers hold them."""
    return [columns[page::_PAGES] for page in range(_PAGES)]


def _changed(old: bytes, new: bytes) -> list[slice]:
    if old == new:
        return []
    differences = (int.from_bytes(old) ^ int.from_bytes(new)).to_bytes(len(new))
    return [slice(*run.span()) for run in _RUN.finditer(differences)]


class I2cOled:
    """An OLED on the I2C bus.

    Nothing is sent while the box is idle, so a module that was unplugged is noticed only at a
    press, which sets it up again. A module that lost power in between gives no sign of it, so each
    press also sends everything again.
    """

    def __init__(self, config: Config, clock: Clock, open_link: OpenLink = i2c) -> None:
        self.fault = ""  # why the last call failed
        self.address = ADDRESSES[0]
        self.controller = ""
        self._clock = clock
        self._open_link = open_link
        self._config = config
        self._found = ""
        self._link: i2c | None = None
        self._sent_pages: list[bytes] = []  # what the controller holds; empty if unknown
        self._contrast: int | None = None
        self._shift = 0
        self._pages_to_refresh: list[int] = []  # pages to send again

    def __str__(self) -> str:
        return f"{self.controller.upper()} 0x{self.address:02X}"

    def show(self, columns: bytes, settings: OledSettings) -> bool:
        if settings.turned != bool(self._config.rotation):
            columns = columns[::-1].translate(_UPSIDE_DOWN)
        return self._with_retries(lambda: self._send(pages_of(columns), settings))

    def schedule_refresh(self) -> None:
        self._pages_to_refresh = list(range(len(self._sent_pages)))

    @property
    def refresh_pending(self) -> bool:
        return bool(self._pages_to_refresh)

    def refresh_next_page(self) -> bool:
        return self._with_retries(self._send_next_page_again)

    def _with_retries(self, send: Callable[[], object]) -> bool:
        give_up_at = self._clock() + _HUNG
        for _ in range(_TRIES):
            try:
                send()
            except (OSError, Error) as error:
                fault = self._advice(error)
                self.schedule_refresh()
                if self._clock() >= give_up_at:
                    break
            else:
                self.fault = ""
                return True
        self.fault = fault
        self._disconnect()  # What comes back may be another module.
        return False

    def _send_next_page_again(self) -> None:
        assert self._link
        if len(self._pages_to_refresh) == _PAGES:
            self._link.command(*set_up_commands(self.controller))
        self._write(self._pages_to_refresh[0], 0, self._sent_pages[self._pages_to_refresh[0]])
        if len(self._pages_to_refresh) == 1:
            self._set_contrast(self._contrast)
        del self._pages_to_refresh[0]

    def _send(self, pages: list[bytes], settings: OledSettings) -> None:
        self._link = self._link or self._find()
        controller = settings.controller or self._config.controller or self._found
        usual_shift = 2 if controller == "sh1106" else 0
        shift = usual_shift if settings.shift is None else settings.shift
        if fresh := not self._sent_pages or (controller, shift) != (self.controller, self._shift):
            self.controller = controller
            self._shift = shift
            self._sent_pages = []
            self._pages_to_refresh = []
            self._link.command(*set_up_commands(controller))
            for page, columns in enumerate(pages):
                self._write(page, 0, columns)
            self._sent_pages = pages
        for page, (old, new) in enumerate(zip(self._sent_pages, pages, strict=True)):
            for window in _changed(old, new):
                self._write(page, window.start, new[window])
            self._sent_pages[page] = new
        if fresh or settings.contrast != self._contrast:
            self._set_contrast(settings.contrast)

    def _write(self, page: int, column: int, data: bytes) -> None:
        assert self._link
        column += self._shift
        self._link.command(SET_PAGE + page, column & 0x0F, 0x10 | column >> 4)
        self._link.data(data)

    def _set_contrast(self, contrast: int | None) -> None:
        assert self._link
        # The value is stored before it is sent, so that `refresh_next_page` resends it after a
        # failure.
        self._contrast = contrast
        self._link.command(
            *((DISPLAY_OFF,) if contrast is None else (_CONTRAST, contrast, DISPLAY_ON))
        )

    def _addresses(self) -> tuple[int, ...]:
        return (self._config.address,) if self._config.address else ADDRESSES

    def _find(self) -> i2c:
        for address in self._addresses():
            link = self._open_link(port=self._config.bus, address=address)
            try:
                link.command(_NOP)
            except (OSError, Error):
                link.cleanup()
                continue
            self.address = address
            self._found = self._config.controller or self._guess(link)
            return link
        raise OSError("no answer")

    def _guess(self, link: i2c) -> str:
        """Guess the controller by its status byte, whose low bits differ by make in practice."""
        kinds = [-1]
        with suppress(OSError):  # Some modules cannot be read.
            while len(kinds) < 5 and kinds.count(kinds[-1]) < 2:
                kinds.append(link._bus.read_byte_data(self.address, 0) & 0x0F)
        return "sh1106" if kinds[-1] in (0, 8) else "ssd1306"

    def _advice(self, error: Exception) -> str:
        bus = f"/dev/i2c-{self._config.bus}"
        if isinstance(error, DevicePermissionError):
            return f"No permission to open {bus}. Add this user to the group i2c."
        if bus in str(error):
            return (
                f"{bus} cannot be opened. Check dtparam=i2c_arm=on in config.txt, and display.bus."
            )
        where = " or ".join(f"0x{address:02X}" for address in self._addresses())
        named = ", and display.address" if self._config.address else ""
        return (
            f"No screen answers at {where} on {bus}. Check header pins 1 (VCC), 3 (SDA), "
            f"5 (SCL) and 6 (GND){named}."
        )

    def _disconnect(self) -> None:
        if self._link:
            self._link.cleanup()
        self._link = None
        self._sent_pages = []
        self._pages_to_refresh = []

    def close(self, *, lit: bool = False) -> None:
        if self._link and not lit:
            with suppress(OSError, Error):
                self._set_contrast(None)
        self._disconnect()
