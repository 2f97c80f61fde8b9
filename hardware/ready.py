"""The files that people print: the game's PDFs and the enclosure's STLs. `make ready` runs this."""

import hashlib
import subprocess
from pathlib import Path

from companion.editions import READY_PDFS, built_in
from companion.printing.book import print_and_play

_HERE = Path(__file__).parent
READY = _HERE / "print"
SCREENS = ("0.96", "1.3", "2.42")
_STL_HEADER = 80  # bytes, which may hold anything


def write_pdfs(folder: Path, paper: str = "a4") -> None:
    ending = ".pdf" if paper == "a4" else f"-{paper}.pdf"
    for language, name in READY_PDFS.items():
        with (folder / f"{name}{ending}").open("wb") as stream:
            print_and_play(built_in("ginga"), language, paper, stream)


def stl_header() -> bytes:
    """Return an STL header with the model's checksum, by which a stale file is found."""
    model = b"".join(file.read_bytes() for file in sorted(_HERE.glob("*.scad")))
    return f"Akakabuto {hashlib.sha256(model).hexdigest()}".encode().ljust(_STL_HEADER)


def write_stl(file: Path, part: str, screen: str) -> None:
    if file.exists() and file.read_bytes().startswith(stl_header()):
        return
    command = ["openscad", "--export-format=binstl", f'-Dpart="{part}"', f"-Dscreen={screen}"]
    subprocess.run([*command, "-o", file, _HERE / "enclosure.scad"], check=True)
    file.write_bytes(stl_header() + file.read_bytes()[_STL_HEADER:])


if __name__ == "__main__":
    READY.mkdir(exist_ok=True)
    write_pdfs(READY)
    write_stl(READY / "base.stl", "base", SCREENS[0])  # One base takes any of the lids.
    for size in SCREENS:
        for part in ("lid", "test"):
            write_stl(READY / f"{part}-{size}.stl", part, size)
