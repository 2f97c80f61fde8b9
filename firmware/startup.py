"""From the command line's flags to a box that is ready to play."""

import logging
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cache, partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from companion.editions import BUILT_IN, built_in, built_in_name, load_edition, read_edition
from companion.errors import FileError
from companion.records.write import fresh_seed
from companion.rules.edition import Edition
from companion.rules.events import Plain
from companion.words import Text, _, say
from firmware.boot_files import Report, boot_file
from firmware.box import Box
from firmware.config import Config, load_config, read_config
from firmware.saves.store import Store
from firmware.screens.scenes import Page, Printout, Scene
from firmware.settings import settings_from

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


def _config(flags: Flags, store: Store, report: Report) -> Config:
    """A wrong flag stops the command. A wrong boot file gives way to the last good one."""
    if flags.config_file or not flags.boot_dir:
        return load_config(flags.config_file)
    if not (file := boot_file(flags.boot_dir, "config", report)):
        store.keep("boot config", None)
        return Config()
    good = store.kept.get("boot config")
    config, faults = read_config(file, Config(**good["value"]) if good else Config())
    if faults:
        report(FileError(file, faults), _("Its good lines are in use."))
    else:
        store.keep("boot config", {"mark": None, "value": config._asdict()})
    return config


def _edition(flags: Flags, store: Store, report: Report) -> Callable[[], Edition]:
    """The search of a large board is long, so what is returned can be called in slices."""
    file = flags.edition_file or boot_file(flags.boot_dir, "edition", report)
    slot = "edition" if flags.edition_file else "boot edition"
    if file is None:
        if flags.boot_dir:
            store.keep(slot, None)
        return load_edition
    if flags.edition_file and (name := built_in_name(file)):
        return partial(built_in, name)
    read = cache(partial(read_edition, file, moves=False))

    @cache
    def checked() -> Edition:
        from companion.forms.toml import read_bytes

        good = store.kept.get(slot)
        try:
            mark = zlib.crc32(b"".join(map(read_bytes, (file, *BUILT_IN.values()))))
            if not good or good["mark"] != mark:  # an unchanged file is not searched again
                from companion.editions.playable import move_faults

                if read() not in map(built_in, BUILT_IN) and (faults := move_faults(read())):
                    raise FileError(file, faults)
                store.keep(slot, {"mark": mark, "value": read().to_dict()})
                return read()
        except FileError as error:
            if flags.edition_file:
                raise
            instead = _("Using the last good one.") if good else _("Using the built-in one.")
            report(error, instead)
        return Edition.from_dict(good["value"]) if good else load_edition()

    return checked


@contextmanager
def start(flags: Flags, listener: Callable[[Plain], object] | None = None) -> Iterator[Started]:
    with closing(Store(flags.state_dir)) as store:
        notices: list[Scene] = []
        language = flags.lang or settings_from(store.kept.get("settings", {}))["language"]

        def report(error: FileError, instead: Text) -> None:
            notices.extend(fault_pages(error, instead, language))

        config = _config(flags, store, report)
        edition = _edition(flags, store, report)
        seeds = iter(fresh_seed, None) if flags.seed is None else count(flags.seed)
        yield Started(Box(store, edition, seeds, flags.lang, listener), config, notices)


def fault_pages(error: FileError, instead: Text, language: str) -> Iterator[Scene]:
    from textwrap import wrap

    from companion.forms.spelling import in_words

    log.error("%s", error)
    title = _("Fault in a file")
    said = (say(in_words(fault), language) for fault in error.faults[:3])
    lines = [line for each in said for line in wrap(each, _PRINTOUT)][:17]
    name = Path(error.file).name.removeprefix("akakabuto-")
    lines = [name, *lines]
    for first in range(0, len(lines), 5):
        yield Printout(title, tuple(lines[first : first + 5]))
    yield Page(title, (name, instead))
