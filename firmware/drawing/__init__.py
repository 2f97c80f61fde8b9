"""Scenes as pixels. The art is 1-bit PNG in art/, white on black, for any paint program."""
