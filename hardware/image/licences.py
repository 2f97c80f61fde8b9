"""The list of all the software on the card, and the terms of each."""

import re
from collections.abc import Iterator
from importlib.metadata import distributions
from typing import NamedTuple

from firmware import VERSION
from firmware.site.tools import PROJECT
from hardware.image.kernel import Kernel
from hardware.image.pins import pinned
from hardware.image.system import LIB, base

_NAMES = r"\b(?:[AL]?GPL(?:-[\d.]*\d)?|Apache-2\.0|BSD|MIT|PSF|[Pp]ublic domain)\b"


class Software(NamedTuple):
    name: str
    version: str
    licences: str
    terms: str


def _named_in(terms: str) -> str:
    """Return Debian's machine-readable licence names, or else those found in the text."""
    readable = re.search(r"^Format: ", terms, re.M)
    names = re.findall(r"(?m)^License: *(\S.*)" if readable else _NAMES, terms)
    return ", ".join(dict.fromkeys(name.strip() for name in names)) or "see its terms"


def software(kernel: Kernel) -> Iterator[Software]:
    ours = (PROJECT / "LICENSE", PROJECT / "firmware/drawing/fonts/LICENSE.txt")
    yield Software("akakabuto", VERSION, "MIT", "\n".join(file.read_text() for file in ours))
    used = {*(base() / "used").read_text().split(), "busybox-static", "raspi-firmware"}
    for name, version, _ in pinned():
        if name in used or name.startswith("linux-image"):
            doc = (base() / name if name in used else kernel.root) / "usr/share/doc" / name
            if doc.is_symlink():  # to a sibling package's
                doc = base() / doc.readlink() / "usr/share/doc" / doc.readlink()
            terms = (doc / "copyright").read_text(errors="replace")
            yield Software(name, version, _named_in(terms), terms)
    for wheel in sorted(distributions(path=[str(base() / "root" / LIB)]), key=lambda w: w.name):
        about = wheel.metadata.json
        files = [file for file in wheel.files or () if re.search("LICEN|COPYING", file.name)]
        terms = "\n".join(file.read_text() for file in files)
        classified = re.findall(
            r"License :: (?:OSI Approved :: )?([^']+)", str(about.get("classifier"))
        )
        named = about.get("license_expression") or ", ".join(classified) or about.get("license")
        yield Software(wheel.name, wheel.version, str(named or _named_in(terms)), terms)


def listing(everything: list[Software]) -> str:
    lines = (f"{each.name}\t{each.version}\t{each.licences}\n" for each in everything)
    return "".join(("package\tversion\tlicences\n", *lines))


def full_terms(everything: list[Software]) -> str:
    source = "Debian keeps the source of each of its packages: apt-get source NAME=VERSION\n"
    terms = (f"\n{'=' * 20} {each.name} {each.version}\n\n{each.terms}" for each in everything)
    return "".join((source, "\n", listing(everything), *terms))
