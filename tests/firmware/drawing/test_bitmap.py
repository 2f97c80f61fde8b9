"""Bitmaps, art and fonts, with Pillow as the second opinion."""

import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageDraw, ImageFont

from firmware.drawing.bitmap import Bitmap, Rect
from firmware.drawing.font import BODY, BOLD, FONTS, SMALL
from firmware.drawing.sprites import art, read_png
from firmware.mock.demo import as_image
from hardware.fonts import as_json
from tests.samples import samples

many = settings(max_examples=samples(200))
inks = st.booleans()
across, down = st.integers(-30, 50), st.integers(-70, 70)


def rects(least=1):
    return st.builds(Rect, across, down, st.integers(least, 50), st.integers(least, 64))


@st.composite
def bitmaps(draw):
    height = draw(st.sampled_from([1, 7, 20, 63, 64]))
    luck = draw(st.randoms(use_true_random=False, note_method_calls=False))
    columns = [luck.getrandbits(height) for _ in range(draw(st.integers(1, 30)))]
    return Bitmap.of_columns(columns, height)


def assert_same(bitmap, image):
    assert (bitmap.width, bitmap.height) == image.size
    assert bitmap.rows() == image.tobytes()
    # Nothing is left outside it, to appear when it is stamped somewhere.
    assert int.from_bytes(bitmap.columns()).bit_count() == image.histogram()[255]


def test_the_lowest_bit_of_a_column_is_its_top_pixel():
    bitmap = Bitmap.of_columns([0b01, 0b10, 0b11], 2)
    assert bitmap.rows() == bytes([0b1010_0000, 0b0110_0000])
    assert bitmap.columns()[::8] == bytes([1, 2, 3])


@many
@given(bitmaps(), bitmaps(), across, down, inks)
def test_stamp(bitmap, picture, x, y, ink):
    image = as_image(bitmap)
    image.paste(255 * ink, (x, y), as_image(picture))
    bitmap.stamp(picture, x, y, ink)
    assert_same(bitmap, image)


@many
@given(bitmaps(), rects(), inks)
def test_fill_invert_and_crop(bitmap, rect, ink):
    image, box = as_image(bitmap), (rect.x, rect.y, rect.x + rect.width, rect.y + rect.height)
    assert_same(bitmap.crop(rect), image.crop(box))
    image.paste(ImageChops.invert(image.crop(box)), box)
    bitmap.invert(rect)
    assert_same(bitmap, image)
    image.paste(255 * ink, box)
    bitmap.fill(rect, ink)
    assert_same(bitmap, image)


@many
@given(bitmaps(), rects(least=9), inks, st.integers(1, 4))
def test_outlines(bitmap, rect, ink, width):
    image = as_image(bitmap)
    ImageDraw.Draw(image).rectangle(rect.corners, outline=255 * ink, width=width)
    bitmap.outline(rect, ink, width)
    assert_same(bitmap, image)
    ImageDraw.Draw(image).rounded_rectangle(rect.corners, 2, fill=255 * ink, outline=255)
    bitmap.rounded_box(rect, inside=ink)
    assert_same(bitmap, image)


@many
@given(bitmaps(), st.tuples(across, down, across, down), inks)
def test_line(bitmap, ends, ink):
    image = as_image(bitmap)
    ImageDraw.Draw(image).line(ends, 255 * ink)
    bitmap.line(*ends, ink)
    assert_same(bitmap, image)


@given(bitmaps(), st.integers(0, 14))
def test_mirror_and_squeeze(bitmap, half):
    image = as_image(bitmap)
    assert_same(bitmap.mirrored(), image.transpose(Image.Transpose.FLIP_LEFT_RIGHT))
    if bitmap.width % 2:  # Otherwise two columns may be equally near.
        assert_same(bitmap.squeezed(2 * half + 1), image.resize((2 * half + 1, image.height)))


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB", "RGBA", "LA"])
def test_art_is_the_same_however_a_paint_program_saves_it(mode):
    for file in FONTS.with_name("art").iterdir():
        with Image.open(file) as image:
            assert_same(art(file.stem), image)
            image.convert(mode).save(saved := io.BytesIO(), "PNG")
            assert_same(read_png(saved.getvalue()), image)


def test_what_is_transparent_is_dark():
    Image.new("RGBA", (2, 2), (255, 255, 255, 0)).save(saved := io.BytesIO(), "PNG")
    assert not any(read_png(saved.getvalue()).columns())


@pytest.mark.parametrize("font", [SMALL, BODY, BOLD], ids=lambda font: font.name)
def test_a_font_has_the_letters_of_its_pcf_file(font):
    assert (FONTS / f"{font.name}.json").read_text() == as_json(font.name), "run make fonts"
    file = str(FONTS / f"{font.name}.pcf")
    face = ImageFont.truetype(file, font.height, layout_engine=ImageFont.Layout.BASIC)

    def by_pillow(letter):
        image = Image.new("1", (12, font.height))
        ImageDraw.Draw(image).text((0, 0), letter, 255, face)
        return image

    missing = by_pillow("\uffff")
    for letter in map(chr, (*range(0x21, 0x500), *range(0x2010, 0x2040))):
        if (image := by_pillow(letter)) == missing:
            assert font.glyph(letter) is None
        elif font is SMALL and letter in ".:":  # The file draws them as plus signs.
            assert (font.glyph(letter).width, font.glyph(letter).bits.bit_count()) == (
                1,
                1 + (letter == ":"),
            )
        elif ink := image.getbbox():
            assert_same(font.glyph(letter), image.crop((ink[0], 0, ink[2], font.height)))


@pytest.mark.parametrize("far", [10**15, -(10**15)])
def test_what_lies_far_outside_takes_no_time_or_memory(far):
    picture, dot = Bitmap(8, 8), Bitmap(1, 1, 1)
    for x, y in ((far, 0), (0, far), (far, far)):
        picture.stamp_with_halo(dot, x, y)
        picture.fill(Rect(x, y, 2, 2))
    assert picture.bits == 0
    picture.line(far, 3, -far, 3)
    picture.line(5, -far, 5, far)
    assert picture.rows() == bytes([4, 4, 4, 255, 4, 4, 4, 4])
