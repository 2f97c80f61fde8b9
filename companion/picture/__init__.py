"""The board's layout, the art and its colours, which the PDF and the page share.

A point is a complex number, across and down, and one step along a road is about 1 long. Start with
`lay_out` in `layout.py`.
"""

from functools import cache
from pathlib import Path

ART = Path(__file__).with_name("art")
SIGNS = ("heart", "moon", "bolt", "fish")  # by seat; nothing else in the game may look like one


@cache
def drawing_names() -> dict[str, Path]:
    return {file.stem: file for file in sorted(ART.glob("*.svg"))}
