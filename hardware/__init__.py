"""What it takes to make a box.

`image` builds the SD card, `wiring.py` draws the wiring, and `ready.py` writes the PDFs and STLs.
Start with `release.py`, which gathers what is published.
"""
