"""The print-and-play PDF, and the board's layout, which the emulator shares."""

from pathlib import Path

ART = Path(__file__).with_name("art")
