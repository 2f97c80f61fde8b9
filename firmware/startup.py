"""From the command line's flags to a box that is ready to play."""

import logging
import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple

from companion.cli.options import fresh_seed
from companion.editions import BUILT_IN_FILE, load_edition
from companion.errors import FileError
from companion.forms.toml import read_bytes
from companion.rules.edition import Edition
from companion.rules.events import Event
from companion.words import Text, _
from firmware.config import Config, load_config, read_config
from firmware.saves.box import Box
from firmware.saves.store import Store
from firmware.screens.scenes import Page, Printout, Scene

log = logging.getLogger(__name__)
_PRINTOUT = 21  # letters to a line


class Flags(NamedTuple):
    state_dir: Path | None = None
    edition_file: Path | None = None
    config_file: Path | None = None
    boot_dir: Path | None = None
    seed: int | None = None
    lang: str | None = None


class Started(NamedTuple):
    box: Box
    config: Config
    notices: list[Scene]


def boot_file(folder: Path | None, name: str) -> Path | None:
    """Notepad adds .txt, and Windows hides it."""
    endings = (".toml", ".toml.txt") if folder else ()
    files = (Path(folder or "", f"akakabuto-{name}{ending}") for ending in endings)
    return next((file for file in files if os.path.exists(file)), None)


def _config(flags: Flags, store: Store, notices: list[Scene]) -> Config:
    """A wrong flag stops the command. A wrong boot file gives way to the last good one."""
    if flags.config_file or not flags.boot_dir:
        return load_config(flags.config_file)
    if not (file := boot_file(flags.boot_dir, "config")):
        store.keep("boot config", None)
        return Config()
    good = store.kept.get("boot config")
    config, faults = read_config(file, Config(**good["value"]) if good else Config())
    if faults:
        notices += fault_pages(FileError(file, faults), _("Its good lines are in use."))
    else:
        store.keep("boot config", {"mark": None, "value": config._asdict()})
    return config


def _edition(flags: Flags, store: Store, notices: list[Scene]) -> Edition:
    file = flags.edition_file or boot_file(flags.boot_dir, "edition")
    slot = "edition" if flags.edition_file else "boot edition"
    if file is None:
        if flags.boot_dir:
            store.keep(slot, None)
        return load_edition()
    good = store.kept.get(slot)
    try:
        # An unchanged file is not checked again: a large board takes long to search.
        mark = zlib.crc32(read_bytes(file) + BUILT_IN_FILE.read_bytes())
        if not good or good["mark"] != mark:
            good = {"mark": mark, "value": load_edition(file).to_dict()}
            store.keep(slot, good)
    except FileError as error:
        if flags.edition_file:
            raise
        instead = _("Using the last good one.") if good else _("Using the built-in one.")
        notices += fault_pages(error, instead)
    return Edition.from_dict(good["value"]) if good else load_edition()


@contextmanager
def start(flags: Flags, listener: Callable[[Event], object] | None = None) -> Iterator[Started]:
    with closing(Store(flags.state_dir)) as store:
        notices: list[Scene] = []
        config = _config(flags, store, notices)
        edition = _edition(flags, store, notices)
        seeds = iter(fresh_seed, None) if flags.seed is None else count(flags.seed)
        box = Box(store, edition, seeds, flags.lang, listener)
        if box.play.setup.edition != box.settings.over(edition):
            log.info("The game in play keeps its own edition. New game, in More…, takes this one.")
        yield Started(box, config, notices)


def fault_pages(error: FileError, instead: Text) -> Iterator[Scene]:
    from textwrap import wrap

    log.error("%s", error)
    title = _("Fault in a file")
    lines = [line for fault in error.faults[:3] for line in wrap(str(fault), _PRINTOUT)][:17]
    name = Path(error.file).name.removeprefix("akakabuto-")
    lines = [name, *lines]
    for first in range(0, len(lines), 5):
        yield Printout(title, tuple(lines[first : first + 5]))
    yield Page(title, (name, instead))
