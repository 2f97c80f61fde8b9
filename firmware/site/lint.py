"""Runs the linter, the formatter and the type checker on the scripts. `make lint` runs this."""

import platform
import subprocess
import sys
from pathlib import Path

from firmware.site.declarations import write_declarations
from firmware.site.npm import package, program

_HERE = Path(__file__).parent
_PROCESSORS = {"x86_64": "x64", "aarch64": "arm64"}


def lint(*biome_flags: str) -> bool:
    """Return whether all is well. With `--write`, Biome formats the files and mends what it can."""
    write_declarations()
    processor = _PROCESSORS.get(platform.machine(), platform.machine())
    biome = package(f"@biomejs/cli-{sys.platform}-{processor}") / "biome"
    tsc = (program("node"), package("typescript") / "lib/tsc.js")
    commands: list[tuple[str | Path, ...]] = [(biome, "check", "--error-on-warnings", *biome_flags)]
    commands += [(*tsc, "--project", file) for file in sorted(_HERE.glob("tsconfig.*.json"))]
    statuses = [subprocess.call(command, cwd=_HERE.parent) for command in commands]
    return not any(statuses)


if __name__ == "__main__":
    sys.exit(not lint(*sys.argv[1:]))
