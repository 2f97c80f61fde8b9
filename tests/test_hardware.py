import re
import struct
from collections import Counter

import numpy
import pytest
from gpiozero.pins.mock import MockFactory
from pypdf import PdfReader

from companion.editions import READY_PDFS
from firmware.wiring import HEADER_PINS, Config
from hardware import ready, wiring
from tests.support.csg import solid
from tests.support.device import ROOT

TOUCHING = 1e-6  # cubic millimetres, which rounding leaves between faces that touch


def test_the_picture_and_the_guide_have_the_firmwares_default_pins():
    config, guide = Config(), (ROOT / "hardware/README.md").read_text("utf-8")
    header = {n: pin.name for n, pin in MockFactory().board_info.headers["J8"].pins.items()}
    assert [(wire.part, wire.end, header[wire.pin]) for wire in wiring.wires(config)] == [
        ("Screen", "GND", "GND"),
        ("Screen", "VCC", "3V3"),
        ("Screen", "SCL", "GPIO3"),
        ("Screen", "SDA", "GPIO2"),
        ("Button", "", "GND"),
        ("Button", "", f"GPIO{config.button}"),
        ("Piezo", "+", f"GPIO{config.buzzer}"),
        ("Piezo", "–", "GND"),
    ]
    assert all(header[pin] == f"GPIO{gpio}" for gpio, pin in HEADER_PINS.items())
    for wire in wiring.wires(config):
        assert f"| {wire.pin} | {header[wire.pin]} | {wire.part} {wire.end}".strip() in guide
    assert (ROOT / "hardware/wiring.svg").read_text("utf-8") == wiring.drawing() + "\n"


def test_the_picture_has_a_real_order_of_pins_and_warns_of_the_other():
    screen = sorted((wire.to, wire.end) for wire in wiring.wires(Config()) if wire.part == "Screen")
    assert [end for _place, end in screen] == ["GND", "VCC", "SCL", "SDA"]
    assert "never by position" in wiring.drawing()


def test_the_guide_the_model_and_make_agree_on_one_screen():
    def named(pattern, file):
        return set(re.findall(pattern, (ROOT / file).read_text("utf-8")))

    assert named(r"Take the \*\*([\d.]+) inch", "hardware/README.md") == {"2.42"}
    assert named(r"(?m)^screen = ([\d.]+);", "hardware/enclosure.scad") == {"2.42"}
    assert named(r"(?i)screen ?\??= ?([\d.]+)", "Makefile") == {"2.42"}


def test_the_shopping_list_adds_up():
    guide = (ROOT / "hardware/README.md").read_text("utf-8")
    *prices, total = map(int, re.findall(r"(?m)\| \**(\d+)\** \|$", guide))
    assert sum(prices) == total


def enclosure(folder, part, *settings):
    return solid(ROOT / "hardware/enclosure.scad", folder, f'part="{part}"', *settings)


@pytest.mark.parametrize("screen", ready.SCREENS)
def test_no_part_meets_the_shell_or_another(screen, tmp_path):
    assert enclosure(tmp_path, "clashes", f"screen={screen}").volume() < TOUCHING


@pytest.mark.parametrize("mistake", ["card_slot=[10,11]", "button_depth=48", "piezo_at=[-20,60]"])
def test_a_part_that_does_not_fit_is_found(mistake, tmp_path):
    assert enclosure(tmp_path, "clashes", mistake).volume() > 1


@pytest.mark.parametrize("screen", ready.SCREENS)
def test_the_test_piece_is_a_small_part_of_the_lid_with_its_three_fittings(screen, tmp_path):
    lid, piece = (enclosure(tmp_path, part, f"screen={screen}") for part in ("lid", "test"))
    assert (piece - lid).volume() < TOUCHING
    assert piece.volume() < lid.volume() / 4
    under_the_lid = [each.trim_by_plane((0, 0, 1), 2.5).volume() for each in (lid, piece)]
    assert under_the_lid[1] == pytest.approx(under_the_lid[0])  # the ring and the four posts
    assert piece.genus() == 5  # the window, the button's hole and the piezo's three slits


def test_the_guide_gives_the_models_outer_size(tmp_path):
    box = enclosure(tmp_path, "shell").bounding_box()
    size = " × ".join(str(round(box[axis + 3] - box[axis])) for axis in range(3))
    assert f"{size} mm" in (ROOT / "hardware/README.md").read_text("utf-8")


@pytest.mark.parametrize("name", READY_PDFS.values())
def test_the_ready_pdfs_are_not_stale(name, fresh_pdfs):
    """The pages' drawing commands are compared, since the files also name reportlab's version."""
    theirs, ours = (PdfReader(folder / f"{name}.pdf").pages for folder in (ready.READY, fresh_pdfs))
    same = [page.get_contents().get_data() for page in theirs] == [
        page.get_contents().get_data() for page in ours
    ]
    assert same, "run make ready"


@pytest.fixture(scope="module")
def fresh_pdfs(tmp_path_factory):
    ready.write_pdfs(folder := tmp_path_factory.mktemp("pdfs"))
    return folder


@pytest.mark.parametrize(
    "part", ["base", *(f"{part}-{size}" for part in ("lid", "test") for size in ready.SCREENS)]
)
def test_each_ready_stl_is_fresh_and_one_closed_solid_that_lies_on_the_bed(part, tmp_path):
    stl = (ready.READY / f"{part}.stl").read_bytes()
    assert stl[:80] == ready.stl_header(), "run make ready"
    triangles = [(n[:3], n[3:6], n[6:]) for n in struct.iter_unpack("<12x9f2x", stl[84:])]
    corners = [corner for triangle in triangles for corner in triangle]
    edges = Counter((t[n], t[n - 1]) for t in triangles for n in range(3))
    assert all(count == edges[b, a] == 1 for (a, b), count in edges.items())
    joined, size = {corners[0]}, 0
    while len(joined) > size:
        size = len(joined)
        joined |= {b for a, b in edges if a in joined}
    assert joined == set(corners)
    assert min(z for *_, z in corners) == pytest.approx(0, abs=1e-6)
    assert max(abs(n) for corner in corners for n in corner) < 150  # a small printer's bed
    # OpenSCAD made the file by itself, so this shows that the tests of fit see the same shapes.
    name, _, screen = part.partition("-")
    ours = enclosure(tmp_path, name, f"screen={screen or 0.96}")
    assert ours.volume() == pytest.approx(numpy.linalg.det(triangles).sum() / 6, rel=1e-4)
