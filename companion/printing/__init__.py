"""The print-and-play PDF."""
