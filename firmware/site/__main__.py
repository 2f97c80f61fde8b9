"""`make site` runs this, and names the PDFs that the site offers."""

import sys
from pathlib import Path

from firmware.site.build import build_site
from firmware.site.tools import PROJECT, BuildError

if __name__ == "__main__":
    try:
        build_site(PROJECT / "dist/site", map(Path, sys.argv[1:]))
    except BuildError as error:
        sys.exit(f"make site: {error}")
