"""Measurements for docs/figures.md. Run them with `make bench`."""
