"""The site's page, which is the emulator's own with another link, and its icons."""

import json
import re
import shutil
from collections.abc import Mapping
from html import escape
from pathlib import Path
from string import Template
from typing import Any

import resvg_py

from companion.picture import ART
from firmware.page import STATIC
from firmware.page.pictures import with_drawings
from firmware.site.npm import integrity
from firmware.site.splash import splash_words

SITE = Path(__file__).with_name("web")
# The worker counts the bytes of these files, for the progress bar.
_COUNTED = ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json", "firmware.zip")
_ICON_SIZES = (192, 512)
_NIGHT = "#0d1422"


def _icon() -> str:
    """Return the bear before a moon, well inside the circle that a home screen may cut out."""
    bear = re.sub(r"<svg\b", '<svg x="20" y="20" width="60" height="60"', _bear(), count=1)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" aria-hidden="true">'
        '<rect width="100" height="100" fill="#23375a"/>'
        f'<circle cx="50" cy="50" r="39" fill="#fbe3a6"/>{bear}</svg>'
    )


def _bear() -> str:
    return (ART / "bear.svg").read_text()


def write_page_files(folder: Path) -> None:
    """Write all that the page asks for, but Python."""
    for file in (
        *STATIC.glob("*.css"),
        *STATIC.glob("*.js"),
        ART / "paw.svg",
        *SITE.glob("*.js"),
    ):
        if file.name not in ("loader.js", "service-worker.js"):
            shutil.copyfile(file, folder / file.name)
    icons = []
    for size in _ICON_SIZES:
        name = f"icon-{size}.png"
        (folder / name).write_bytes(resvg_py.svg_to_bytes(_icon(), width=size, height=size))
        icons.append({"src": name, "sizes": f"{size}x{size}", "purpose": "any maskable"})
    manifest = {"name": "Akakabuto", "start_url": "../", "scope": "../", "display": "standalone"}
    colours = {"background_color": _NIGHT, "theme_color": _NIGHT}
    (folder / "manifest.json").write_text(json.dumps(manifest | colours | {"icons": icons}))


def index_page(build: Mapping[str, Any]) -> str:
    """Return the page of a build, which has the `version` and each of the `files`."""
    words = splash_words()
    no_script = (f'<p lang="{code}">{escape(words[code]["no_script"])}</p>' for code in words)
    # The link has a query, since the browser's cache may hold the page as it was cut.
    unloaded = (
        f'<span lang="{code}">{escape(its["download_failed"])} '
        f'<a href="../?again">{escape(its["retry"])}</a></span><br>'
        for code, its in words.items()
    )
    loader = (SITE / "loader.js").read_text("utf-8")
    values = {
        "version": build["version"],
        "size": sum(build["files"][name]["size"] for name in _COUNTED),
        "icon": _icon(),
        "loader": loader,
        "loader_integrity": integrity(loader.encode()),
        "loader_data": escape(json.dumps({"build": build, "words": words})),
        "no_script": "".join(no_script),
        "unloaded": "".join(unloaded),
    }

    def part(mark: re.Match[str]) -> str:
        return Template((SITE / f"{mark[1]}.html").read_text("utf-8")).substitute(values)

    page = (STATIC / "index.html").read_text("utf-8")
    page = re.sub(r"(?s)<!-- not on the site.*?<!-- end -->", "", page)
    return with_drawings(re.sub(r"<!-- site: (\w+) -->", part, page))
