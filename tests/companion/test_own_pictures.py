"""An owner's pictures and words in the PDF."""

import io
import re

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
BOMB = '<g id="0"><rect width="1" height="1"/></g>' + "".join(
    f'<g id="{n + 1}">' + f'<use href="#{n}"/>' * 10 + "</g>" for n in range(12)
)
JAPANESE = "山で大きな雪崩が起きた。リキの傷が二つ進み、あなたは次の番を休まなければならない。"


def svg(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{body}</svg>'.encode()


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
    huge = '<rect x="-99" y="-99" width="200" height="200" fill="#0f0"/>'
    rules = with_picture(tmp_path, "a.svg", svg(huge))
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
        ("a.svg", svg(BOMB), "cannot be used"),
        ("a.jpg", b"\0\0\0 ftypheic", "no PNG or JPEG inside"),
        ("a.png", saved(Image.effect_noise((99, 99), 50), "PNG")[:500], "cannot be used"),
        ("a.png", saved(Image.new("1", (16_000, 16_000)), "PNG"), "limit of 250 megapixels"),
        ("a.gif", b"GIF89a", "must be an SVG, PNG or JPEG"),
    ],
    ids=["missing", "broken", "empty", "bomb", "heic", "cut", "huge", "gif"],
)
def test_a_bad_picture_is_named(tmp_path, name, data, reason):
    with pytest.raises(AkakabutoError, match=f"cards.mine.picture: .*{reason}"):
        pictures_of(with_picture(tmp_path, name, data), "mine")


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
