"""The one path from flags to a running device, for real parts, the emulator and the mock rig."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple

from companion.editions import load_edition
from companion.errors import AkakabutoError, FileError
from companion.records.write import fresh_seed
from companion.rules.edition import Edition
from companion.rules.events import JsonObject
from companion.words import Text, _
from firmware.box import Box
from firmware.drawing.frame import Frame, draw
from firmware.drivers.oled import Oled, OledSettings
from firmware.drivers.parts import Parts
from firmware.drivers.pins import PinsError
from firmware.loop.device import Device
from firmware.saves.store import Store
from firmware.screens.scenes import Page, Scene
from firmware.screens.screen import Hardware
from firmware.settings import settings_from
from firmware.start import owner_files
from firmware.start.boot_files import find_boot_files
from firmware.start.config import load_config
from firmware.wiring import Config

log = logging.getLogger(__name__)
CRASHED = Page(_("Something went wrong"), (_("The box will start again by itself."),))


class Flags(NamedTuple):
    state_dir: Path | None = None
    edition_file: Path | None = None
    config_file: Path | None = None
    boot_dir: Path | None = None
    seed: int | None = None
    lang: str | None = None


class Startup:
    """`device()` opens the saves, the config and the parts, and then the device on them.

    The device's first screen reads the edition and resumes the game, in slices, by `Box.open`.
    """

    def __init__(self, flags: Flags, connect: Callable[[Config], Parts]) -> None:
        self._flags = flags
        self._connect = connect
        self._config = Config()
        self._settings = settings_from({})
        self._notices: list[Scene] = []

    @contextmanager
    def device(
        self,
        hardware: Hardware,
        notices: Sequence[Scene] = (),
        listener: Callable[[JsonObject], object] | None = None,
    ) -> Iterator[Device]:
        """Open everything, and yield the device.

        `notices` come before the game, and `listener` is told of each event in it.
        """
        flags = self._flags
        self._notices += notices
        with closing(Store(flags.state_dir)) as store:
            self._settings = settings_from(store.kept.get("settings", {}))
            files = find_boot_files(flags.boot_dir, self._report)
            with closing(self._open_parts(store, files.get("config"))) as parts:
                seeds = iter(fresh_seed, None) if flags.seed is None else count(flags.seed)
                edition = self._edition(store, files.get("edition"))
                box = Box(store, edition, seeds, flags.lang, listener)
                try:
                    yield Device(box, parts, hardware, self._notices)
                finally:
                    self._settings = {**box.settings, "language": box.language}

    @contextmanager
    def showing_failure(self) -> Iterator[None]:
        """On real parts, leave the cause of a failure on the screen.

        Any other `AkakabutoError` is a refusal, of a flag or of a second instance. Whoever typed
        the command reads it, and the screen may belong to a game that is running.
        """
        try:
            yield
        except PinsError as error:
            self.leave_lit(Page(_("Fault in the pins"), (error.on_screen,)))
            raise
        except AkakabutoError:
            raise
        except Exception:
            self.leave_lit(CRASHED)
            raise

    def leave_lit(self, page: Page) -> None:
        """Show a page that stays after the process has ended."""
        settings = OledSettings.of(self._settings)
        oled = Oled(self._config)
        oled.show(draw(Frame(page, None, None, self._language)).pixels.columns(), settings)
        oled.close(lit=True)

    @property
    def _language(self) -> str:
        return self._flags.lang or str(self._settings["language"])

    def _report(self, error: FileError, instead: Text) -> None:
        log.error("%s", error)
        self._notices += owner_files.fault_pages(error, instead, self._language)

    def _open_parts(self, store: Store, boot_file: Path | None) -> Parts:
        flags = self._flags
        if flags.config_file or not boot_file:
            if flags.boot_dir and not flags.config_file:
                store.keep("boot config", None)
            self._config = load_config(flags.config_file)
            return self._connect(self._config)
        last_good = owner_files.last_good_config(store)
        self._config, is_good = owner_files.boot_config(boot_file, last_good, self._report)
        try:
            parts = self._connect(self._config)
        except PinsError as error:
            return self._open_other_pins(boot_file, last_good, error)
        if is_good:
            store.keep("boot config", {"mark": None, "value": self._config._asdict()})
        return parts

    def _open_other_pins(self, file: Path, last_good: Config, error: PinsError) -> Parts:
        """A config may be well written, and still name a driver, chip or pin that cannot be had."""
        for other in (last_good, Config()):
            config = self._config.with_pins_of(other)
            if config == self._config:
                continue
            try:
                parts = self._connect(config)
            except PinsError:
                continue
            log.error("%s", error)
            self._report(owner_files.file_error(file, error.on_screen), _("Using other pins."))
            return parts
        raise error

    def _edition(self, store: Store, boot_file: Path | None) -> Callable[[], Edition]:
        if self._flags.edition_file:
            return owner_files.named_edition(self._flags.edition_file, store)
        if boot_file:
            return owner_files.boot_edition(boot_file, store, self._report)
        if self._flags.boot_dir:
            store.keep("boot edition", None)
        return load_edition
