"""Packs the firmware and the standard library. This runs under Pyodide, while the site is built.

Compiling takes most of a start, so whatever the firmware imports is shipped as bytecode.
"""

import importlib
import marshal
import sys
from collections.abc import Iterable
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

SOURCES = Path("/sources")
_STARTING_POINTS = (
    "firmware.hosts.worker",
    "firmware.screens.on_site.matching",
    "bs4",
    "polib",
    "encodings.cp437",
    "encodings.cp1252",
)
_NEVER_NEEDED = (
    "_pydatetime", "_pydecimal", "_pyio", "_pyrepl/", "argparse", "configparser", "doctest",
    "email/", "encodings/cp", "encodings/iso", "encodings/koi", "encodings/mac", "ftplib", "http/",
    "imaplib", "mailbox", "multiprocessing/", "optparse", "pdb", "pickletools", "pydoc", "smtplib",
    "tarfile", "unittest/", "wsgiref/", "xml",
)  # fmt: skip
# These header bytes of a .pyc tell Python not to look for its source.
_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)
_WITHOUT_DOCSTRINGS = 2  # a level of optimisation


def compiled(name: str, source: bytes, optimize: int = 0) -> tuple[str, bytes]:
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    return f"{name}c", MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)


def write_zip(path: str, files: Iterable[tuple[str, bytes]]) -> None:
    """Write a zip whose entries have no date, so that the same sources give the same bytes."""
    with ZipFile(path, "w") as archive:
        for name, data in sorted(files):
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED, 9)


def main() -> None:
    sys.path.append(str(SOURCES))
    for name in _STARTING_POINTS:
        importlib.import_module(name)
    in_use = {getattr(module, "__file__", None) for module in sys.modules.values()}

    library = next(path for path in sys.path if path.endswith(".zip"))
    with ZipFile(library) as whole:
        names = (
            name
            for name in whole.namelist()
            if f"{library}/{name}" in in_use or not name.startswith(_NEVER_NEEDED)
        )
        files = [(name, whole.read(name)) for name in names]
    write_zip(
        "/out/python_stdlib.zip",
        (compiled(*file) if f"{library}/{file[0]}" in in_use else file for file in files),
    )
    paths = (path for path in SOURCES.rglob("*") if path.is_file())
    files = [(str(path.relative_to(SOURCES)), path.read_bytes()) for path in paths]
    write_zip(
        "/out/firmware.zip",
        (
            compiled(*file, _WITHOUT_DOCSTRINGS) if file[0].endswith(".py") else file
            for file in files
        ),
    )


if __name__ == "__main__":
    main()
