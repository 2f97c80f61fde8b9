import re
import struct
from collections import Counter
from itertools import product

import numpy
import pytest
from gpiozero.pins.mock import MockFactory
from manifold3d import Manifold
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
    assert set(wiring.FIVE_VOLTS) == {pin for pin, name in header.items() if name == "5V"}
    assert all(header[pin] == f"GPIO{gpio}" for gpio, pin in HEADER_PINS.items())
    for wire in wiring.wires(config):
        assert f"| {wire.pin} | {header[wire.pin]} | {wire.part} {wire.end}".strip() in guide
    assert (ROOT / "hardware/wiring.svg").read_text("utf-8") == wiring.drawing() + "\n"


def test_the_picture_has_a_real_order_of_pins_and_warns_of_the_other():
    screen = sorted((wire.to, wire.end) for wire in wiring.wires(Config()) if wire.part == "Screen")
    assert len({x for (x, _y), _end in screen}) == 1  # one column, down the module's side
    assert [end for _place, end in reversed(screen)] == ["GND", "VCC", "SCL", "SDA"]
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


# From makers' drawings, in millimetres: the holes' spacing, the picture, its rise, and the glass.
MODULES = {
    "0.96": ((23.3, 23.8), (21.74, 10.86), 2.07, (26.7, 19.3)),
    "1.3": ((30.4, 28.5), (29.42, 14.7), 2.05, (34.5, 23)),
    "2.42": ((68, 39), (55.01, 27.49), 2.69, (62.1, 38.8)),
}
WINDOW = numpy.array((0, 81))  # its centre, on the lid


def prism(centre, size, bottom, top):
    return Manifold.cube((*size, top - bottom), center=True).translate(
        (*centre, (bottom + top) / 2)
    )


@pytest.mark.parametrize("screen", ready.SCREENS)
def test_a_real_module_fits_its_lid_though_its_holes_are_a_millimetre_out(screen, tmp_path):
    lid = enclosure(tmp_path, "lid", f"screen={screen}").translate((0, 0, -2.4)).rotate((0, 180, 0))
    nominal, picture, rise, glass = MODULES[screen]
    top_left = WINDOW + numpy.array((-nominal[0] / 2, nominal[1] / 2 - rise))

    def meets(*shape):
        return (lid ^ prism(*shape)).volume()

    for error in product((-1, 0, 1), repeat=2):
        across, down = numpy.add(nominal, error)
        centre = top_left + numpy.array((across, -down)) / 2
        assert meets(centre + numpy.array((0, rise)), picture, -1, 3) < TOUCHING
        assert meets(centre, glass, -1.7, -0.1) < TOUCHING
        for hole in top_left + numpy.array([(0, 0), (across, 0), (0, -down)]):
            assert meets(hole, (1.1, 1.1), -1.7, 1) < TOUCHING  # A screw's core goes in,
            assert meets(hole, (2, 2), -1.7, -0.1) > 0.5  # and its thread bites.


def test_the_shopping_list_gives_those_sizes_and_the_model_hides_none():
    guide = (ROOT / "hardware/README.md").read_text("utf-8")
    for screen, ((across, down), *_rest) in MODULES.items():
        assert re.search(rf"(?m)^\| {screen} \|.* {across} × {down} ", guide)
    shown, _hidden = (ROOT / "hardware/enclosure.scad").read_text("utf-8").split("[Hidden]")
    assert all(f"{size} = [" in shown for size in ("holes_across", "picture_rise", "glass_depth"))


@pytest.mark.parametrize("screen", ready.SCREENS)
def test_the_test_piece_has_the_lids_three_fittings_and_the_pis_corner(screen, tmp_path):
    lid, base, both = (
        enclosure(tmp_path, part, f"screen={screen}") for part in ("lid", "base", "test")
    )
    corner, fittings = sorted(both.decompose(), key=lambda piece: piece.bounding_box()[1])
    assert both.volume() < (lid.volume() + base.volume()) / 5
    assert (fittings - lid).volume() < TOUCHING
    under_the_lid = [each.trim_by_plane((0, 0, 1), 2.5).volume() for each in (lid, fittings)]
    assert under_the_lid[1] == pytest.approx(under_the_lid[0])  # the ring and the four posts
    assert fittings.genus() == 5  # the window, the button's hole and the piezo's three slits
    assert (corner.translate((14, 94, 0)) - base).volume() < TOUCHING
    assert corner.genus() == 2  # the power plug's hole and the card's slot
    posts = [each for each in corner.slice(7).decompose() if each.num_contour() == 2]
    assert len(posts) == 4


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
def test_each_ready_stl_is_fresh_and_closed_and_lies_on_the_bed(part, tmp_path):
    stl = (ready.READY / f"{part}.stl").read_bytes()
    assert stl[:80] == ready.stl_header(), "run make ready"
    triangles = [(n[:3], n[3:6], n[6:]) for n in struct.iter_unpack("<12x9f2x", stl[84:])]
    corners = [corner for triangle in triangles for corner in triangle]
    edges = Counter((t[n], t[n - 1]) for t in triangles for n in range(3))
    assert all(count == edges[b, a] == 1 for (a, b), count in edges.items())
    assert max(abs(n) for corner in corners for n in corner) < 150  # a small printer's bed
    # OpenSCAD made the file by itself, so this shows that the tests of fit see the same shapes.
    name, _, screen = part.partition("-")
    ours = enclosure(tmp_path, name, f"screen={screen or 0.96}")
    lowest = [piece.bounding_box()[2] for piece in ours.decompose()]
    assert lowest == pytest.approx([0, 0] if name == "test" else [0], abs=1e-6)
    assert ours.volume() == pytest.approx(numpy.linalg.det(triangles).sum() / 6, rel=1e-4)
