"""The whole site, in one folder that any static host can serve under any path."""

import hashlib
import json
import shutil
from collections.abc import Iterable
from pathlib import Path

from firmware.site import npm
from firmware.site.page import SITE, index_page, write_page_files
from firmware.site.python import write_python

_LICENCES = f"""\
Akakabuto is unofficial, and is under the MIT licence.
Pyodide {npm.version("pyodide")} (pyodide.org) is under the Mozilla Public License 2.0, and the
Python in it under the Python Software Foundation's. firmware.zip holds each library's own licence.
"""


def build_site(site: Path, pdfs: Iterable[Path]) -> None:
    shutil.rmtree(site, ignore_errors=True)
    (draft := site / "draft").mkdir(parents=True)
    write_page_files(draft)
    write_python(draft)
    for pdf in pdfs:
        shutil.copyfile(pdf, site / pdf.name)
    version = finish_site(site)
    print(f"Wrote {site}, as {version}.")


def _described(file: Path) -> dict[str, object]:
    return {"integrity": npm.integrity(file.read_bytes()), "size": file.stat().st_size}


def finish_site(site: Path) -> str:
    """Name the folder `draft` for its content, write what leads to it, and return the name."""
    draft = site / "draft"
    files = {file.name: _described(file) for file in sorted(draft.iterdir())}
    script = (SITE / "service-worker.js").read_text("utf-8")
    digest = hashlib.sha256((index_page({"version": "", "files": files}) + script).encode())
    version = f"v-{digest.hexdigest()[:12]}"
    folder = draft.rename(site / version)
    # The copy is not called .html, since some hosts redirect such a name.
    for page in (site / "index.html", folder / "page.txt"):
        page.write_text(index_page({"version": version, "files": files}), "utf-8")
    build = {"version": version, "files": files | {"page.txt": _described(folder / "page.txt")}}
    (site / "service-worker.js").write_text(
        f"const BUILD = {json.dumps(build)};\n{script}", "utf-8"
    )
    (site / "licences.txt").write_text(_LICENCES)
    return version
