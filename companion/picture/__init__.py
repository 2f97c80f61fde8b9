"""The board's layout and the art, which the PDF and the emulator's page share.

A point is a complex number, across and down, and one step along a road is about 1 long. Start with
`lay_out` in `layout.py`.
"""

from pathlib import Path

ART = Path(__file__).with_name("art")
