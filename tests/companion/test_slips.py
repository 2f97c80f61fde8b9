"""TOML as people type it: the meaning is taken, or the line is shown mended."""

import re

import pytest

from companion import FileError, load_edition
from firmware.config import load_config
from tests.support.device import FIXTURES
from tests.support.games import edition

TYPED = FIXTURES / "typed"


def faults(file, load=load_edition):
    with pytest.raises(FileError) as raised:
        load(file)
    return [str(fault) for fault in raised.value.faults]


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("bare-star", {"faces": (1, 2, 3, "star")}),
        ("comma-after-value", {"danger": 8}),
        ("no-brackets", {"faces": (1, 2, 3)}),
        ("percent", {"accuracy": 0.5}),
        ("range", {"faces": (1, 2, 3, 4, 5)}),
        ("space-in-key", {"exact_landing": True}),
        ("yes", {"exact_landing": True}),
    ],
)
def test_a_slip_with_one_meaning_is_taken(name, meant):
    assert load_edition(TYPED / f"{name}.toml") == edition(**meant)


def test_so_are_those_of_a_config():
    assert load_config(TYPED / "config-bare-hex.toml").address == 0x3C
    assert load_config(TYPED / "config-trailing-comma.toml").controller == "sh1106"
    assert "save it as plain text" in faults(TYPED / "rich-text.toml", load_config)[0]


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("missing-comma", 'line 3: a comma is missing at the end; type: ["head", "belly"],'),
        ("open-quote", 'line 1: a quote is missing; type: name = "Oma"'),
        ("multiline-table", "territories: too few allies"),
    ],
)
def test_any_other_gets_one_fault_in_plain_words(name, fault):
    (found,) = faults(TYPED / f"{name}.toml")
    assert found.startswith(fault)


@pytest.mark.parametrize(
    "text",
    ["[riki\ndanger = 4", "[riki]\ndanger 4", "spinner.faces = [1 2 3]", "spinner.faces = [1, 2"],
)
def test_typing_what_the_fault_says_mends_the_file(tmp_path, text):
    (file := tmp_path / "e.toml").write_text(text)
    (found,) = faults(file)
    number, mended = re.fullmatch(r"line (\d+): .*; type: (.*)", found).groups()
    lines = text.split("\n")
    lines[int(number) - 1] = mended
    file.write_text("\n".join(lines))
    assert load_edition(file) != edition()


def test_each_syntax_fault_has_its_line(tmp_path):
    (tmp_path / "e.toml").write_text('name = "Ours\n[akakabuto]\naccuracy =\nhits = 1\nhits = 2')
    found = faults(tmp_path / "e.toml")
    assert [fault.partition(":")[0] for fault in found] == ["line 1", "line 3", "line 5"]
