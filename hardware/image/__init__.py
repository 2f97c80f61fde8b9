"""Building the SD card's image.

The *system* is the read-only file system that holds the firmware, and an *upgrade* is a copy of it
in one file. `init` is the card's first program. Start with `__main__.py`.
"""
