"""Keeping games and settings on the disk, whatever is wrong with it.

A save is one SQLite file and its write-ahead *log*. Every value has a checksum, so that *salvage*
can find what is whole in a damaged one. Nothing here runs the rules. Start with `store.py`.
"""
