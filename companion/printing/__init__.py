"""The print-and-play PDF.

A *sheet* draws in millimetres from the paper's top left corner. An *ink* is a colour, with the grey
that stands for it when ink is saved. Start with `book.py`, which lists the pages.
"""
