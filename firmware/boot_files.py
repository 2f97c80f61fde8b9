"""Finding the owner's files on the boot partition, under the names that computers give them."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from companion.errors import FileError
from companion.words import Text, _

Report = Callable[[FileError, Text], object]  # a fault, and what is done instead
_BACKUP = r"(~|\.(bak|swp|orig|old))$"  # an editor's own copy


def _meant_as(name: str, file: str) -> bool:
    if file.startswith((".", "~")) or re.search(_BACKUP, file):  # macOS adds ._NAME
        return False
    return bool(re.search(rf"(?i)akakabuto[\W_]*{name}|^{name}(\W.*)?\.toml", file))


def boot_file(folder: Path | None, name: str, report: Report) -> Path | None:
    """The right name wins, then the shortest. Each other candidate is reported."""
    try:
        listed = os.listdir(folder) if folder else []
    except OSError:
        return None
    right = f"akakabuto-{name}.toml"
    found = [file for file in listed if _meant_as(name, file)]
    found.sort(key=lambda file: (file != right, file != f"{right}.txt", len(file), file))
    for other in found[1:4]:
        from companion.forms.spelling import fault

        problem = _(
            "there is also {file}; keep one, and call it {right}", file=found[0], right=right
        )
        report(FileError(other, [fault("", problem)]), _("This one is not used."))
    return Path(folder or "", found[0]) if found else None
