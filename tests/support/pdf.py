"""Reading a PDF as a printer would."""

import io
import subprocess
from functools import cache

from PIL import Image

from tests.support.tools import tool


def poppler(program, pdf, *flags):
    return subprocess.run([tool(program), *map(str, flags)], input=pdf, capture_output=True).stdout


@cache
def texts(pdf):
    """Each page's words, in the order in which they were drawn."""
    pages = poppler("pdftotext", pdf, "-raw", "-", "-").decode().split("\f")[:-1]
    return [" ".join(page.split()) for page in pages]


def titled(pdf, title):
    """The numbers, from 1, of the pages after the guide that have these words."""
    return [number for number, text in enumerate(texts(pdf), 1) if number > 4 and title in text]


def rendered(pdf, number):
    """A function from millimetres on the page to the colour there."""
    png = poppler("pdftoppm", pdf, "-f", number, "-l", number, "-r", 50.8, "-png", "-")
    image = Image.open(io.BytesIO(png)).convert("RGB")
    return lambda at: image.getpixel((round(2 * at.real), round(2 * at.imag)))


def card_corner(place):
    """Of one of the sixteen places on a page of cards."""
    return complex(17 + 44 * (place % 4), 23 + 62 * (place // 4))
