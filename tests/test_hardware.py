import re
import subprocess
from collections import Counter

import pytest
import yaml
from wireviz import wireviz

from firmware.config import ADDRESSES, HEADER_PINS, Config
from tests.support.device import ROOT
from tests.support.tools import tool

WIRING = ROOT / "hardware" / "wiring.yml"


def test_the_diagram_has_the_firmwares_default_pins():
    diagram, config = yaml.safe_load(WIRING.read_text()), Config()
    pi = diagram["connectors"]["Pi"]
    labels = dict(zip(pi["pins"], pi["pinlabels"], strict=True))
    wired = {
        (part, end): labels[pin]
        for header, _, ends in diagram["connections"]
        for part in ends
        for pin, end in zip(header["Pi"], ends[part], strict=True)
    }
    assert wired == {
        ("OLED", "VCC"): "3.3 V",
        ("OLED", "SDA"): "GPIO2 (SDA)",
        ("OLED", "SCL"): "GPIO3 (SCL)",
        ("OLED", "GND"): "Ground",
        ("Button", "NO"): f"GPIO{config.button}",
        ("Button", "COM"): "Ground",
        ("Piezo", "plus"): f"GPIO{config.buzzer}",
        ("Piezo", "minus"): "Ground",
    }
    assert f"0x{ADDRESSES[0]:X}" in diagram["connectors"]["OLED"]["notes"]

    from gpiozero.pins.mock import MockFactory

    header = {n: pin.name for n, pin in MockFactory().board_info.headers["J8"].pins.items()}
    names = {"3.3": "3V3", "Ground": "GND"}
    assert all(
        header[n] == names.get(label.split()[0], label.split()[0]) for n, label in labels.items()
    )
    assert all(header[pin] == f"GPIO{gpio}" for gpio, pin in HEADER_PINS.items())


def test_the_diagram_renders():
    tool("dot")
    assert "GPIO17" in wireviz.parse(WIRING, return_types="svg")


def clashes(tmp_path, *settings):
    command = [tool("openscad"), "-D", 'part="clashes"', *(f"-D{each}" for each in settings)]
    command += ["-o", tmp_path / "clashes.stl", ROOT / "hardware" / "enclosure.scad"]
    log = subprocess.run(command, capture_output=True, text=True).stderr
    assert not re.search("WARNING|ERROR", log)
    return "top level object is empty" not in log


@pytest.mark.parametrize("screen", [0.96, 1.3, 2.42])
def test_no_part_meets_the_shell_or_another(screen, tmp_path):
    assert not clashes(tmp_path, f"screen={screen}")


@pytest.mark.parametrize("mistake", ["card_slot=[10,11]", "button_depth=48", "piezo_at=[-20,60]"])
def test_a_part_that_does_not_fit_is_found(mistake, tmp_path):
    assert clashes(tmp_path, mistake)


@pytest.fixture(scope="module")
def stls(tmp_path_factory):
    tool("openscad")
    (folder := tmp_path_factory.mktemp("stl")).joinpath("hardware").symlink_to(ROOT / "hardware")
    subprocess.run(["make", "-f", ROOT / "Makefile", "stl"], cwd=folder, check=True)
    return folder / "dist"


@pytest.mark.parametrize("part", ["base", "lid"])
def test_each_stl_is_one_closed_solid_that_lies_on_the_bed(part, stls):
    corners = re.findall(r"vertex (\S+) (\S+) (\S+)", (stls / f"{part}.stl").read_text())
    triangles = [corners[at : at + 3] for at in range(0, len(corners), 3)]
    edges = Counter((t[n], t[n - 1]) for t in triangles for n in range(3))
    assert all(count == edges[b, a] == 1 for (a, b), count in edges.items())
    joined, size = {corners[0]}, 0
    while len(joined) > size:
        size = len(joined)
        joined |= {b for a, b in edges if a in joined}
    assert joined == set(corners)
    assert min(float(z) for *_, z in corners) == pytest.approx(0, abs=1e-6)
    assert max(abs(float(n)) for corner in corners for n in corner) < 150  # a small printer's bed
