"""Python for the browser: Pyodide, and the firmware compiled for it."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware.site.npm import package, program
from firmware.site.tools import PACKAGES, PIP, PROJECT, cached, run

_HERE = Path(__file__).parent
_WHEELS = _HERE / "wheels.lock"
_RUNTIME = {  # Some hosts do not know that .mjs is JavaScript.
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
}
_NOT_FOR_A_BROWSER = shutil.ignore_patterns(
    "__pycache__", ".*", "*.pcf", "bin", "cli", "cli.py", "drivers", "mock", "printing", "site",
    "static", "appliance.py", "openspiel.py", "report.py", "server.py", "RECORD",
)  # fmt: skip


def _libraries() -> Path:
    def fetch(folder: Path) -> None:
        pure = ("--only-binary=:all:", "--implementation=py", "--platform=any", "--no-deps")
        pinned = ("--no-compile", "--require-hashes", "--requirement", _WHEELS)
        run(*PIP, "install", "--target", folder / "lib", *pure, *pinned)

    return cached("site-wheels", _WHEELS.read_text(), fetch) / "lib"


def write_python(folder: Path) -> None:
    """Write the runtime, `python_stdlib.zip` and `firmware.zip`."""
    pyodide = package("pyodide")
    for name, served_as in _RUNTIME.items():
        shutil.copyfile(pyodide / name, folder / served_as)
    with TemporaryDirectory() as work:
        sources = Path(work, "sources")
        shutil.copytree(_libraries(), sources, ignore=_NOT_FOR_A_BROWSER)
        for name in PACKAGES:
            shutil.copytree(PROJECT / name, sources / name, ignore=_NOT_FOR_A_BROWSER)
        # Only Pyodide's own Python can make bytecode that it will take.
        script = _HERE / "in_pyodide.py"
        run(program("node"), _HERE / "run-python.mjs", pyodide, script, sources, folder)
