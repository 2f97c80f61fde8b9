"""Finding the owner's files on the boot partition, under the names that computers give them."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from companion.errors import FileError
from companion.words import Text, _

# A reporter is told of a fault, and of what is done instead.
FaultReporter = Callable[[FileError, Text], object]
KINDS = ("edition", "config")
_MOST_NOTICES = 3

# Hidden files, an editor's own copies, and what is made from an edition but is not one.
_NEVER_OURS = re.compile(
    r"(?i)^[.~#]|~$|\.(bak|swp|orig|old|pdf|png|jpe?g|gif|svg|webp|bmp|heic|tiff?|html?|jsonl)$"
)
_ANY_TOML = re.compile(r"(?i)\.toml(\.txt)?$")
_RASPBERRY_PI_OS_OWN = "custom.toml"


def boot_kind(file_name: str) -> str | None:
    """Return which of `KINDS` a file in the boot folder is taken for, if either."""
    if _NEVER_OURS.search(file_name):
        return None
    for kind in KINDS:
        if re.search(rf"(?i)akakabuto[\W_]*{kind}|^{kind}(\W.*)?\.toml", file_name):
            return kind
    return None


def _right_name(kind: str) -> str:
    return f"akakabuto-{kind}.toml"


def _report_unused(file_name: str, problem: Text, report: FaultReporter) -> None:
    from companion.forms.spelling import fault

    report(FileError(file_name, [fault("", problem)]), _("This one is not used."))


def find_boot_files(folder: Path | None, report: FaultReporter) -> dict[str, Path]:
    """Return the file of each kind.

    The right name wins, then the shortest, and others are reported.
    """
    if folder is None:
        return {}
    try:
        names = sorted(os.listdir(folder))
    except OSError:
        return {}
    found = {}
    for kind in KINDS:
        right = _right_name(kind)
        candidates = [name for name in names if boot_kind(name) == kind]
        candidates.sort(key=lambda name: (name != right, name != f"{right}.txt", len(name)))
        if candidates:
            found[kind] = folder / candidates[0]
        for other in candidates[1 : 1 + _MOST_NOTICES]:
            problem = _(
                "there is also {file}; keep one, and call it {right}",
                file=candidates[0],
                right=right,
            )
            _report_unused(other, problem, report)
    for name in [name for name in names if _is_stray(name)][:_MOST_NOTICES]:
        edition, config = map(_right_name, KINDS)
        problem = _("to use it, call it {edition} or {config}", edition=edition, config=config)
        _report_unused(name, problem, report)
    return found


def _is_stray(file_name: str) -> bool:
    if _NEVER_OURS.search(file_name) or file_name == _RASPBERRY_PI_OS_OWN:
        return False
    return bool(_ANY_TOML.search(file_name)) and not boot_kind(file_name)
