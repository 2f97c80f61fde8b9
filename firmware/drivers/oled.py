"""The screen, which may be missing at start-up, or be unplugged and come back."""

import logging
from contextlib import suppress
from typing import Any

from luma.core.error import DevicePermissionError, Error
from luma.core.interface.serial import i2c
from luma.oled import device as controllers
from PIL import Image

from firmware.config import Config

log = logging.getLogger(__name__)
_NOP, _SET_CONTRAST, _OFF, _ON = 0xE3, 0x81, 0xAE, 0xAF


class _Link(i2c):  # type: ignore[misc]
    """Remembers the driver's first command, which holds the controller's whole set-up."""

    setup: tuple[int, ...] = ()

    def command(self, *command: int) -> None:
        if command[0] == _OFF and len(command) > 1:
            self.setup = command[1:]
        super().command(*command)


class Oled:
    def __init__(self, config: Config) -> None:
        self.fault = ""
        self._config = config
        self._link: _Link | None = None
        self._device: Any = None
        self._ready = False
        self._pixels: bytes | None = None
        self._contrast: int | None = None

    def doubt(self) -> None:
        """Set the controller up again with the next frame: it may have lost power unnoticed."""
        self._ready = False

    def show(self, image: Image.Image, contrast: int | None) -> bool:
        """Send what has changed; a contrast of None blanks. False if the screen does not answer."""
        try:
            self._send(image, contrast)
        except (OSError, Error) as error:
            self._ready = False
            if not self.fault:
                self.fault = self._advice(error)
                log.error("%s", self.fault)
            return False
        if self.fault:
            self.fault = ""
            log.info("The screen is back.")
        return True

    def _send(self, image: Image.Image, contrast: int | None) -> None:
        config = self._config
        self._link = link = self._link or _Link(port=config.bus, address=config.address)
        if self._device is None:
            # Every driver that luma builds lives until exit, so build one only once it will work.
            link.command(_NOP)
            self._device = getattr(controllers, config.controller)(
                link, rotate=config.rotation // 90
            )
            self._device.persist = True
        elif not self._ready:
            link.command(*link.setup)
        fresh, self._ready = not self._ready, True
        pixels = image.tobytes()
        if fresh:
            self._pixels = None
        if contrast is not None and pixels != self._pixels:
            self._device.display(image)
            self._pixels = pixels
        if fresh or contrast != self._contrast:
            link.command(*((_OFF,) if contrast is None else (_SET_CONTRAST, contrast, _ON)))
            self._contrast = contrast

    def _advice(self, error: Exception) -> str:
        bus, address = f"/dev/i2c-{self._config.bus}", f"0x{self._config.address:02X}"
        if isinstance(error, DevicePermissionError):
            return f"No permission to open {bus}. Add this user to the group i2c."
        if self._link is None:
            return (
                f"{bus} cannot be opened. Check dtparam=i2c_arm=on in config.txt, and display.bus."
            )
        return (
            f"No screen answers at {address} on {bus}. Check header pins 1 (VCC), 3 (SDA), "
            "5 (SCL) and 6 (GND), and display.address."
        )

    def close(self) -> None:
        if self._link:
            with suppress(OSError, Error):
                if self._device:
                    self._device.hide()
                    self._device.clear()
            self._link.cleanup()
