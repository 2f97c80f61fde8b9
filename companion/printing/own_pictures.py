"""An owner's picture file, as pixels for a card."""

import sys
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageOps, UnidentifiedImageError

from companion.printing.lettering import FONTS

SUFFIXES = (".svg", ".png", ".jpg", ".jpeg")
_MOST_MEGABYTES = 100
_MOST_MEGAPIXELS = 250
_FRAME = (603, 408)  # pixels: a card's 34 × 23 mm, at 450 dpi
_OUR_FAMILY = "DejaVu Sans"


class Picture(NamedTuple):
    file: Path
    image: Image.Image


def read_picture(file: Path) -> Picture:
    """Raise `ValueError` or `OSError`, with the reason, if the file cannot be used."""
    if not file.is_file():
        raise ValueError("there is no such file")
    if file.stat().st_size > _MOST_MEGABYTES * 10**6:
        raise ValueError(f"it is larger than the limit of {_MOST_MEGABYTES} MB")
    image = _fitted(_rendered(file) if file.suffix.lower() == ".svg" else file)
    if not image.getchannel("A").getbbox():
        raise ValueError("there is nothing to see in it")
    return Picture(file.resolve(), image)


def _rendered(svg: Path) -> BytesIO:
    try:
        from resvg_py import svg_to_bytes
    except ImportError:
        command = f'"{sys.executable}" -m pip install resvg-py'
        raise ValueError(f"an SVG file needs a renderer. Run: {command}") from None
    return BytesIO(
        svg_to_bytes(
            svg_path=str(svg),
            resources_dir=str(svg.parent),
            width=_FRAME[0],
            height=_FRAME[1],
            dpi=96,
            font_dirs=[str(FONTS)],
            font_family=_OUR_FAMILY,
            serif_family=_OUR_FAMILY,
            sans_serif_family=_OUR_FAMILY,
        )
    )


def _fitted(source: Path | BytesIO) -> Image.Image:
    Image.MAX_IMAGE_PIXELS = None  # Pillow's own limit is below what some phones take.
    try:
        image: Image.Image = Image.open(source, formats=("PNG", "JPEG"))
    except UnidentifiedImageError:
        raise ValueError("it is no PNG or JPEG inside; save it as one") from None
    with image:
        if image.width * image.height > _MOST_MEGAPIXELS * 10**6:
            raise ValueError(f"it is larger than the limit of {_MOST_MEGAPIXELS} megapixels")
        image.draft(None, (2 * _FRAME[0],) * 2)  # A JPEG is then decoded at a part of its size.
        upright = ImageOps.exif_transpose(image)
    if upright.mode == "I;16":  # Pillow would clip such greys to white.
        upright = upright.point(lambda grey: grey / 256)
    fitted = upright.convert("RGBA")
    fitted.thumbnail(_FRAME, Image.Resampling.LANCZOS)
    return fitted
