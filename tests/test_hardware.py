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


@pytest.mark.parametrize("part", ["base", "lid"])
def test_the_enclosure_is_one_closed_solid_that_lies_on_the_bed(part, tmp_path):
    command = [tool("openscad"), "-D", f'part="{part}"', "-D", "inside=[90,120,40]"]
    command += ["-o", tmp_path / "part.stl", ROOT / "hardware" / "enclosure.scad"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "WARNING" not in log
    corners = re.findall(r"vertex (\S+) (\S+) (\S+)", (tmp_path / "part.stl").read_text())
    triangles = [corners[at : at + 3] for at in range(0, len(corners), 3)]
    edges = Counter((t[n], t[n - 1]) for t in triangles for n in range(3))
    assert all(count == edges[b, a] == 1 for (a, b), count in edges.items())
    joined, size = {corners[0]}, 0
    while len(joined) > size:
        size = len(joined)
        joined |= {b for a, b in edges if a in joined}
    assert joined == set(corners)
    assert min(float(z) for *_, z in corners) == pytest.approx(0, abs=1e-6)
    assert max(float(x) for x, *_ in corners) == pytest.approx(90 / 2 + 2.4, abs=0.1)
