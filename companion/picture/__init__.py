"""The board's layout and the art, which the PDF and the emulator's page share."""

from pathlib import Path

ART = Path(__file__).with_name("art")
