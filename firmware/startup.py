"""From the command line's flags to a box that is ready to play."""

import logging
import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple, TypeVar

from companion.cli.options import fresh_seed
from companion.editions import BUILT_IN_FILE, load_edition
from companion.errors import FileError
from companion.forms.toml import read_bytes
from companion.rules.edition import Edition
from companion.rules.events import Event
from companion.words import _
from firmware.config import Config, load_config
from firmware.saves.box import Box
from firmware.saves.store import Store
from firmware.screens.scenes import Page, Printout

log = logging.getLogger(__name__)
T = TypeVar("T", Edition, Config)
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
    notices: list[Page | Printout]


def boot_file(folder: Path | None, name: str) -> Path | None:
    """Notepad adds .txt, and Windows hides it."""
    endings = (".toml", ".toml.txt") if folder else ()
    files = (Path(folder or "", f"akakabuto-{name}{ending}") for ending in endings)
    return next((file for file in files if os.path.exists(file)), None)


@contextmanager
def start(flags: Flags, listener: Callable[[Event], object] | None = None) -> Iterator[Started]:
    with closing(Store(flags.state_dir)) as store:
        notices: list[Page | Printout] = []

        def owners(name: str, given: Path | None, load: Callable[[Path | None], T]) -> T:
            """A wrong flag stops the command. A wrong boot file gives way to the last good one."""
            default, file = load(None), given or boot_file(flags.boot_dir, name)
            slot = name if given else f"boot {name}"
            good = store.kept.get(slot)
            if file is None:
                if flags.boot_dir:
                    store.keep(slot, None)
                return default
            try:
                # An unchanged file is not checked again: the validator is slow to import.
                mark = zlib.crc32(read_bytes(file) + BUILT_IN_FILE.read_bytes())
                if not good or good["mark"] != mark:
                    good = {"mark": mark, "value": load(file).to_dict()}
                    store.keep(slot, good)
            except FileError as error:
                if given:
                    raise
                log.error("%s", error)
                notices.extend(fault_pages(error, had_good=bool(good)))
            return default.from_dict(good["value"]) if good else default

        config = owners("config", flags.config_file, load_config)
        edition = owners("edition", flags.edition_file, load_edition)
        seeds = iter(fresh_seed, None) if flags.seed is None else count(flags.seed)
        box = Box(store, edition, seeds, flags.lang, listener)
        if box.play.setup.edition != box.settings.over(edition):
            log.info("The game in play keeps its own edition. New game, in More…, takes this one.")
        yield Started(box, config, notices)


def fault_pages(error: FileError, *, had_good: bool) -> Iterator[Page | Printout]:
    from textwrap import wrap

    title = _("Fault in a file")
    instead = _("Using the last good one.") if had_good else _("Using the built-in one.")
    lines = [line for fault in error.faults[:3] for line in wrap(str(fault), _PRINTOUT)][:17]
    name = Path(error.file).name.removeprefix("akakabuto-")
    lines = [name, *lines]
    for first in range(0, len(lines), 5):
        yield Printout(title, tuple(lines[first : first + 5]))
    yield Page(title, (name, instead))
