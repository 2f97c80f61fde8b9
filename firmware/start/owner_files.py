"""Reading the owner's config and edition at start-up.

A wrong file that a flag names stops the command, since someone is at the terminal. A wrong boot
file never does, whatever reading it raises: it is reported, and the last good one is used.
"""

import json
import logging
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any

from companion.editions import BUILT_IN, DEFAULT, base_of, built_in, built_in_name, read_edition
from companion.errors import FileError
from companion.forms.text import file_error, is_empty, read_bytes
from companion.rules.edition import Edition
from companion.rules.effort import OutOfEffortError
from companion.words import _
from firmware import VERSION
from firmware.box import OwnEdition
from firmware.parts import Store
from firmware.start.boot_files import FaultReporter
from firmware.start.config import read_config
from firmware.wiring import Config

log = logging.getLogger(__name__)


@contextmanager
def _reading_boot_file(file: Path) -> Iterator[None]:
    """Turn any failure into a `FileError`."""
    try:
        yield
    except (FileError, OutOfEffortError):
        raise
    except Exception:
        log.exception("The program failed in reading %s.", file)
        raise file_error(file, _("it could not be read")) from None


def refuse_if_empty(file: Path) -> None:
    if is_empty(file):
        raise file_error(file, _("it is empty; fill it in, or delete it"))


def _mark(*files: Path) -> int:
    """Return a checksum that changes with these files, and with the program that reads them."""
    return zlib.crc32(b"".join(map(read_bytes, files)) + VERSION.encode())


def last_good_config(store: Store) -> Config:
    kept = store.kept.get("boot config")
    config = Config(**kept["value"]) if kept else Config()
    return config._replace(names=tuple(config.names))


def boot_config(file: Path, store: Store, report: FaultReporter) -> tuple[Config, int | None]:
    """Return the config to use, and the file's mark if it had no fault."""
    last_good = last_good_config(store)
    try:
        with _reading_boot_file(file):
            refuse_if_empty(file)
            mark = _mark(file)
            if mark == (store.kept.get("boot config") or {}).get("mark"):
                return last_good, mark  # An unchanged file is not decoded again.
            config, faults = read_config(file, last_good)
    except FileError as error:
        report(error, _("Using the last good one."))
        return last_good, None
    if faults:
        report(FileError(file, faults), _("Its good lines are in use."))
    return config, None if faults else mark


def built_in_as_own(name: str = DEFAULT) -> OwnEdition:
    return OwnEdition(built_in(name), name, name)


def _as_kept(kept: Mapping[str, Any]) -> OwnEdition:
    return OwnEdition(
        Edition.from_dict(kept["value"]), kept.get("written", ""), kept.get("base", "ohu")
    )


def _as_written(edition: Edition, file: Path) -> OwnEdition:
    """Add a checksum of a file's keys, which comments, order and encoding do not change."""
    from companion.editions.schema import SCHEMA
    from companion.forms.toml import read_toml

    keys, _faults = read_toml(file, SCHEMA)
    checksum = zlib.crc32(json.dumps(keys, sort_keys=True).encode())
    return OwnEdition(edition, f"{checksum:08x}", base_of(file) or "ohu")


def _edition_checker(file: Path, store: Store, kept_as: str) -> Callable[[], OwnEdition]:
    """Return a function that reads and checks the edition. It can be called in slices."""
    read = cache(partial(read_edition, file, moves=False))

    def checked() -> OwnEdition:
        mark = _mark(file, *BUILT_IN.values())
        kept = store.kept.get(kept_as)
        if kept and kept["mark"] == mark:  # An unchanged file is not searched again.
            return _as_kept(kept)
        from companion.editions.playable import move_faults

        edition = read()
        if edition not in map(built_in, BUILT_IN) and (faults := move_faults(edition)):
            raise FileError(file, faults)
        own = _as_written(edition, file)
        value = {"value": edition.to_dict(), "written": own.written, "base": own.base}
        store.keep_all({kept_as: {"mark": mark, **value}})
        return own

    return checked


def named_edition(file: Path, store: Store) -> Callable[[], OwnEdition]:
    """Return the edition of `--edition`. Calling the result may raise `FileError`."""
    if name := built_in_name(file):
        return partial(built_in_as_own, name)
    return _edition_checker(file, store, "edition")


def boot_edition(file: Path, store: Store, report: FaultReporter) -> Callable[[], OwnEdition]:
    checked = _edition_checker(file, store, "boot edition")

    def edition() -> OwnEdition:
        try:
            with _reading_boot_file(file):
                refuse_if_empty(file)
                return checked()
        except FileError as error:
            if kept := store.kept.get("boot edition"):
                report(error, _("Using the last good one."))
                return _as_kept(kept)
            report(error, _("Using the built-in one."))
            return built_in_as_own()

    return edition
