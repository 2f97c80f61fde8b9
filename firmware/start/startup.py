"""The one path from flags to a running device, whatever its parts are."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

from companion.errors import FileError
from companion.forms.text import file_error
from companion.records.write import fresh_seed
from companion.rules.events import JsonObject
from companion.words import Text, _
from firmware.box import Box, OwnEdition
from firmware.loop.device import Device
from firmware.parts import Parts, Store
from firmware.saves.store import SqliteStore
from firmware.screens.notices import fault_notices
from firmware.screens.scenes import Scene
from firmware.screens.surroundings import Hardware
from firmware.settings import settings_from
from firmware.start import owner_files
from firmware.start.boot_files import find_boot_files
from firmware.start.config import load_config
from firmware.start.migration import migrate
from firmware.wiring import Config, PinsError

log = logging.getLogger(__name__)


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

    def __init__(
        self,
        flags: Flags,
        connect: Callable[[Config], Parts],
        open_store: Callable[[Path | None], Store] = SqliteStore,
    ) -> None:
        self._open_store = open_store
        self._flags = flags
        self._connect = connect
        self.config = Config()
        self.settings = settings_from({})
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
        with closing(self._open_store(flags.state_dir)) as store:
            self.settings = settings_from(store.kept.get("settings", {}))
            files = find_boot_files(flags.boot_dir, self._report)
            with closing(self._open_parts(store, files.get("config"))) as parts:
                seeds = iter(fresh_seed, None) if flags.seed is None else count(flags.seed)
                read_edition = self._edition(store, files.get("edition"))

                @cache
                def own_edition() -> OwnEdition:
                    migrate(store, own := read_edition(), is_named=bool(flags.edition_file))
                    return own

                box = Box(store, own_edition, seeds, flags.lang, listener, self.config.names)
                try:
                    yield Device(box, parts, hardware, self._notices)
                finally:
                    self.settings = {**box.settings, "language": box.language}

    @property
    def language(self) -> str:
        return self._flags.lang or str(self.settings["language"])

    def _report(self, error: FileError, instead: Text) -> None:
        log.error("%s", error)
        name = Path(error.file).name.removeprefix("akakabuto-")  # The whole would not fit a line.
        self._notices += fault_notices(name, error, instead)

    def _open_parts(self, store: Store, boot_file: Path | None) -> Parts:
        flags = self._flags
        if flags.config_file or not boot_file:
            if flags.boot_dir and not flags.config_file:
                store.keep_all({"boot config": None})
            self.config = load_config(flags.config_file)
            return self._connect(self.config)
        self.config, mark = owner_files.boot_config(boot_file, store, self._report)
        try:
            parts = self._connect(self.config)
        except PinsError as error:
            return self._open_other_pins(boot_file, owner_files.last_good_config(store), error)
        if mark is not None:
            value = self.config._asdict() | {"names": list(self.config.names)}  # as it is read back
            store.keep_all({"boot config": {"mark": mark, "value": value}})
        return parts

    def _open_other_pins(self, file: Path, last_good: Config, error: PinsError) -> Parts:
        """Open the parts on the last good or default pins, since the config's cannot be had."""
        for other in (last_good, Config()):
            config = self.config.with_pins_of(other)
            if config == self.config:
                continue
            try:
                parts = self._connect(config)
            except PinsError:
                continue
            log.error("%s", error)
            self._report(file_error(file, error.on_screen), _("Using other pins."))
            return parts
        raise error

    def _edition(self, store: Store, boot_file: Path | None) -> Callable[[], OwnEdition]:
        if self._flags.edition_file:
            return owner_files.named_edition(self._flags.edition_file, store)
        if boot_file:
            return owner_files.boot_edition(boot_file, store, self._report)
        if self._flags.boot_dir:
            store.keep_all({"boot edition": None})
        return owner_files.built_in_as_own
