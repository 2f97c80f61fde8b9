"""An owner's pictures and words in the PDF."""

import io
import re
import struct
import subprocess
import sys
import zlib

import pytest
from PIL import Image
from pypdf import PdfReader

from companion import AkakabutoError, load_edition
from companion.printing.book import print_and_play
from companion.printing.card_pictures import pictures_of
from companion.printing.lettering import PLAIN, wrapped
from tests.support.device import akakabuto
from tests.support.pdf import card_corner, poppler, rendered, titled

GREEN, RED, SKY = (0, 255, 0), (255, 0, 0), (220, 235, 250)
WHOLE = '<rect width="9" height="9" fill="{}"/>'
HUGE = '<rect x="-99" y="-99" width="200" height="200" fill="#0f0"/>'
BOMB = '<g id="0"><rect width="1" height="1"/></g>' + "".join(
    f'<g id="{n + 1}">' + f'<use href="#{n}"/>' * 10 + "</g>" for n in range(12)
)
JAPANESE = "山で大きな雪崩が起きた。リキの傷が二つ進み、あなたは次の番を休まなければならない。"


def svg(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{body}</svg>'.encode()


def nested(depth):
    return svg("<g>" * depth + WHOLE.format("#0f0") + "</g>" * depth)


def huge_png(colour_type, pixel, width=19_000, height=13_000):
    """Return a PNG of one colour, which Pillow could not make in little memory."""

    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    packer, row = zlib.compressobj(1), b"\0" + bytes(pixel) * width
    pixels = b"".join(packer.compress(row) for _ in range(height)) + packer.flush()
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, colour_type, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def saved(image, kind, **options):
    image.save(stream := io.BytesIO(), kind, **options)
    return stream.getvalue()


def with_picture(folder, name, data, copies=1):
    if data and name.endswith(".svg"):
        pytest.importorskip("resvg_py", exc_type=ImportError)  # It does not load under Wine.
    (folder / "e.toml").write_text(
        f'cards.mine = {{ picture = "{name}", riki = 1, copies = {copies} }}'
    )
    if data:
        (folder / name).write_bytes(data)
    return load_edition(folder / "e.toml")


def pdf_of(rules, **options):
    print_and_play(rules, "en", "a4", stream := io.BytesIO(), **options)
    return stream.getvalue()


def on_the_card(rules, **options):
    """A function from millimetres, off the middle of the picture's frame, to the colour there."""
    pdf, place = pdf_of(rules, **options), 25 + rules.nagareboshi_deck.index("mine")
    page = rendered(pdf, titled(pdf, "Mine")[0])
    return lambda at=0: pytest.approx(page(card_corner(place % 16) + 22 + 16.5j + at), abs=12)


@pytest.mark.parametrize(
    ("body", "colour"),
    [
        (WHOLE.format("#0f0"), GREEN),
        (
            '<linearGradient id="g"><stop stop-color="#0f0"/></linearGradient>'
            + WHOLE.format("url(#g)"),
            GREEN,
        ),
        (WHOLE.format("#0f0") + f'<g visibility="hidden">{WHOLE.format("red")}</g>', GREEN),
        (WHOLE.format("#0f0") + f'<g opacity=".5">{WHOLE.format("#000")}</g>', (0, 127, 0)),
        ('<text y="9" font-size="20" font-family="None Such" fill="red">█</text>', RED),
    ],
    ids=["plain", "gradient", "hidden", "shadow", "text"],
)
def test_an_svg_is_drawn_as_a_browser_does(tmp_path, body, colour):
    (picture,) = pictures_of(with_picture(tmp_path, "my art.svg", svg(body)), "mine")
    middle = picture.image.getpixel((picture.image.width // 2, picture.image.height // 2))
    assert middle[:3] == pytest.approx(colour, abs=2)
    assert picture.image.height / (23 / 25.4) >= 300  # dots per inch


def test_a_picture_stays_in_its_frame_and_is_grey_when_ink_is_saved(tmp_path):
    rules = with_picture(tmp_path, "a.svg", svg(HUGE))
    colour_at = on_the_card(rules)
    assert [colour_at(at) for at in (10j, 12.5j, 14)] == [GREEN, SKY, SKY]
    assert on_the_card(rules, colour=False)() == (150, 150, 150)


@pytest.mark.parametrize(("name", "kind"), [("a.PNG", "PNG"), ("a.jpg", "JPEG")])
def test_a_photo_is_the_right_way_up(tmp_path, name, kind):
    on_its_side = Image.new("RGB", (400, 300), GREEN)
    on_its_side.paste(RED, (0, 0, 200, 300))
    (exif := Image.Exif())[0x0112] = 6  # A phone held upright has its left edge at the top.
    colour_at = on_the_card(with_picture(tmp_path, name, saved(on_its_side, kind, exif=exif)))
    assert [colour_at(at) for at in (-8j, 8j, 12)] == [RED, GREEN, SKY]


def test_a_png_of_sixteen_bits_keeps_its_greys(tmp_path):
    data = saved(Image.new("I;16", (9, 9), 0x8000), "PNG")
    (picture,) = pictures_of(with_picture(tmp_path, "a.png", data), "mine")
    assert picture.image.getpixel((4, 4)) == (128, 128, 128, 255)


def test_a_picture_is_stored_once(tmp_path):
    pdf = pdf_of(with_picture(tmp_path, "a.svg", svg(WHOLE.format("red")), copies=20))
    assert len(re.findall(rb"/Subtype /Image", pdf)) == 2  # its colours, and its mask
    assert sum(len(page.images) for page in PdfReader(io.BytesIO(pdf)).pages) >= 2


@pytest.mark.parametrize(
    ("name", "data", "reason"),
    [
        ("a.svg", None, "no such file"),
        ("a.svg", b"<svg", "cannot be used"),
        ("a.svg", svg(""), "nothing to see"),
        ("a.svg", svg(BOMB), "limit of a million elements"),
        ("a.svg", nested(1100), "nested 1,000 deep"),
        ("a.svg", nested(200_000), "nested 1,000 deep"),
        ("a.png", saved(Image.new("1", (1, 70_000)), "PNG"), "limit of 65,535 pixels"),
        ("a.jpg", b"\0\0\0 ftypheic", "no PNG or JPEG inside"),
        ("a.png", saved(Image.effect_noise((99, 99), 50), "PNG")[:500], "cannot be used"),
        ("a.png", huge_png(0, (), 16_000, 16_000), "limit of 250 megapixels"),
        ("a.gif", b"GIF89a", "must be an SVG, PNG or JPEG"),
    ],
    ids=[
        "missing",
        "broken",
        "empty",
        "bomb",
        "deep",
        "deeper",
        "long",
        "heic",
        "cut",
        "huge",
        "gif",
    ],
)
def test_a_bad_picture_is_named(tmp_path, name, data, reason):
    with pytest.raises(AkakabutoError, match=f"cards.mine.picture: .*{reason}"):
        pictures_of(with_picture(tmp_path, name, data), "mine")


def huge_progressive_jpeg():
    data = saved(Image.new("RGB", (999, 999)), "JPEG", progressive=True)
    return data.replace(struct.pack(">HH", 999, 999), struct.pack(">HH", 11_000, 11_000), 1)


def print_in_2_gb(folder):
    command = [sys.executable, "-m", "firmware", "print", "--edition", "e.toml", "--out", "a.pdf"]
    capped = ["sh", "-c", 'ulimit -v 2000000 && exec "$@"', "sh", *command]
    return subprocess.run(capped, cwd=folder, capture_output=True, text=True, check=False)


@pytest.mark.skipif(sys.platform != "linux", reason="The cap is Linux's.")
class TestUnderACapOf2Gb:
    @pytest.mark.parametrize(
        ("name", "make"),
        [("a.png", lambda: huge_png(6, (*GREEN, 255))), ("a.svg", lambda: nested(1000))],
        ids=["247 megapixels", "1,000 groups"],
    )
    def test_a_picture_within_the_limits_prints(self, tmp_path, name, make):
        rules = with_picture(tmp_path, name, make())
        assert print_in_2_gb(tmp_path).returncode == 0
        pdf, place = (tmp_path / "a.pdf").read_bytes(), 25 + rules.nagareboshi_deck.index("mine")
        page = rendered(pdf, titled(pdf, "Mine")[0])
        assert page(card_corner(place % 16) + 22 + 16.5j) == pytest.approx(GREEN, abs=12)

    @pytest.mark.parametrize(
        ("name", "data", "limit"),
        [
            ("a.jpg", huge_progressive_jpeg(), "100 megapixels for a progressive JPEG"),
            ("a.svg", svg('<g opacity=".9">' * 900 + HUGE + "</g>" * 900), "1,500 MB of memory"),
        ],
        ids=["progressive", "layers"],
    )
    def test_a_picture_past_them_is_refused_by_name(self, tmp_path, name, data, limit):
        with_picture(tmp_path, name, data)
        result = print_in_2_gb(tmp_path)
        assert result.returncode == 1
        assert re.search(f"cards.mine.picture: .*{name} cannot be used: .*{limit}", result.stderr)


@pytest.mark.parametrize("mode", ["RGBA", "P", "LA"])
def test_a_large_png_keeps_its_shape_and_its_clear_parts(tmp_path, mode):
    image = Image.new("RGBA", (3001, 4001), (0, 0, 0, 0))
    image.paste((255, 255, 255, 255), (0, 2000, 3001, 4001))
    data = saved(image.convert(mode), "PNG")
    (picture,) = pictures_of(with_picture(tmp_path, "a.png", data), "mine")
    assert picture.image.size == (306, 408)
    opacity = [picture.image.getpixel((150, y))[3] for y in range(408)]
    assert set(opacity[:200]) == {0}
    assert min(opacity[208:]) >= 250


def test_an_svg_that_is_not_drawn_in_time_is_refused_by_name(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.printing.svg._MOST_SECONDS", 0)
    with pytest.raises(AkakabutoError, match=r"a\.svg cannot be used: .*limit of 0 seconds"):
        pictures_of(with_picture(tmp_path, "a.svg", nested(1)), "mine")


def test_edition_check_warns_of_a_bad_picture(tmp_path):
    with_picture(tmp_path, "a.svg", None)
    assert (
        "Warning: cards.mine.picture" in akakabuto("edition", "check", tmp_path / "e.toml").stdout
    )


def test_japanese_is_wrapped_and_no_line_starts_with_punctuation():
    for room in range(4, 14):
        lines = wrapped(JAPANESE, PLAIN, room)
        assert "".join(lines) == JAPANESE
        assert max(map(len, lines)) <= room
        assert {line[0] for line in lines}.isdisjoint("、。")


def test_print_keeps_line_breaks_and_names_what_it_cannot_show(tmp_path):
    (tmp_path / "e.toml").write_text(
        f'''cards.lines.text = "Choose:\\n- bark\\n- howl"
        cards.snow.text = "{JAPANESE}"
        cards.bear = {{ name = "Bear 🐻", riki = 1 }}
        cards.hebrew = {{ name = "דוב", riki = 1 }}
        cards.long.text = "{"Awoo " * 59}"
        cards.umlaut = {{ name = "Hyo\\u0308kka\\u0308ys", riki = 1 }}''',
        encoding="utf-8",
    )
    said = akakabuto("print", "--edition", tmp_path / "e.toml", "--out", tmp_path / "a.pdf").stderr
    letters = [
        "Warning: cards.bear.name: the box cannot show 🐻, and the PDF cannot show 🐻",
        "Warning: cards.hebrew.name: the box cannot show דוב, and the PDF cannot show דוב",
        "Warning: cards.snow.text: the box cannot show 山で大きな雪崩が起た。リ",
    ]
    *warnings, too_small = said.splitlines()
    assert warnings == letters
    assert re.match(r"Warning: 'Awoo .* is printed at [45]\.\d pt", too_small)
    assert akakabuto("edition", "check", tmp_path / "e.toml").stdout.splitlines()[-3:] == letters
    text = poppler("pdftotext", (tmp_path / "a.pdf").read_bytes(), "-raw", "-", "-").decode()
    assert "Choose:\n- bark\n- howl" in text.replace("\r", "")
    assert "Hyökkäys" in text
