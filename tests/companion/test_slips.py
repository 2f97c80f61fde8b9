"""TOML as people type it: the meaning is taken, or the line is shown mended."""

import random
import re
import sys
import tomllib

import pytest

from companion import FileError, load_edition
from companion.editions import BUILT_IN
from companion.editions.schema import SCHEMA
from companion.forms.toml import read_text
from firmware.start.config import load_config
from tests.samples import samples
from tests.support.device import FIXTURES, akakabuto
from tests.support.games import OHU, edition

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
    number, with_slips_replaced = re.fullmatch(r"line (\d+): .*; type: (.*)", found).groups()
    lines = text.split("\n")
    lines[int(number) - 1] = with_slips_replaced
    file.write_text("\n".join(lines))
    assert load_edition(file) != edition()


def test_each_syntax_fault_has_its_line(tmp_path):
    (tmp_path / "e.toml").write_text('name = "Ours\n[akakabuto]\naccuracy =\nhits = 1\nhits = 2')
    found = faults(tmp_path / "e.toml")
    assert [fault.partition(":")[0] for fault in found] == ["line 1", "line 3", "line 5"]


@pytest.fixture
def file(tmp_path):
    def file(text):
        (tmp_path / "e.toml").write_text(text, encoding="utf-8")
        return tmp_path / "e.toml"

    return file


def with_road(road):
    return f"[board]\nroads = [\n  {['pass', *OHU.territories]},\n  {road},\n]"


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("name = “Our box”", {"name": "Our box"}),
        ("name = ”Meidän”", {"name": "Meidän"}),
        ("name = ‘Gin’s box’", {"name": "Gin’s box"}),
        ("name = Gin's box, again  # a note", {"name": "Gin's box, again"}),
        ('name = "“1-3”: a, b"', {"name": "“1-3”: a, b"}),
        ("name = 1-3", {"name": "1-3"}),
        (r'name = "AC\DC"', {"name": r"AC\DC"}),
        ("riki.danger: 5", {"danger": 5}),
        ("```toml\nriki.danger = 5;\n```", {"danger": 5}),
        ("akakabuto.accuracy = 0,25", {"accuracy": 0.25}),
        ("spinner.faces = 1-6", {"faces": (1, 2, 3, 4, 5, 6)}),
        ("spinner.faces = 1,2", {"faces": (1, 2)}),
        ("spinner.faces = 1-3, shooting star,", {"faces": (1, 2, 3, "star")}),
        ("akakabuto.attacks = [[left arm, pää]]", {"attacks": (("left_arm", "head"),)}),
    ],
)
def test_the_keys_type_decides_what_a_loose_value_means(file, text, meant):
    assert load_edition(file(text)) == edition(**meant)


@pytest.mark.parametrize(
    ("road", "meant"),
    [
        ("[pass, 1-1, 1-2, 1-3, kai]", ("pass", "1-1", "1-2", "1-3", "kai")),
        ('["pass", "Riki’s den", "Gin’s den", kai]', ("pass", "riki’s den", "gin’s den", "kai")),
    ],
)
def test_a_road_has_the_squares_that_were_typed(file, road, meant):
    assert load_edition(file(with_road(road))).roads[1] == meant


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("name = 'Our box", "line 1: a quote is missing; type: name = 'Our box'"),
        ('name = Our box"', 'line 1: a quote is missing; type: name = "Our box"'),
        ('name = """Our box\n[riki]', 'line 1: a quote is missing: name = """Our box'),
        ("name = Box #2", "line 1: the # may be part of the text; use quotes: name = Box #2"),
        ("```riki.danger = 5```", "line 1: cannot be read: ```riki.danger = 5```"),
        ("spinner.faces = 6", "spinner.faces: must be a list"),
        (with_road("[pass, a1 a2, kai]"), "line 4: a comma is missing; type: [pass, a1, a2, kai],"),
        (with_road("[pass, b1-b5, kai]"), "line 4: names have no ranges"),
        ("spinner.faces = [1, 2,\n\n[riki]\ndanger = 4", "line 1: the [ of line 1 is never closed"),
    ],
)
def test_two_readings_are_refused_and_the_line_is_shown(file, text, said):
    assert faults(file(text))[0].startswith(said)


def test_a_header_pin_is_explained(file):
    (found,) = faults(file("[pins]\nbutton = pin 11"), load_config)
    assert found == "pins.button: header pin 11 is GPIO 17; type 17"


def test_the_checks_list_each_slip_that_was_taken(file):
    said = akakabuto("edition", "check", file("name: Ours\n[spinner]\nfaces = 1-3, star")).stdout
    assert said.splitlines()[:4] == [
        "Taken: line 1: : is read as =",
        'Taken: line 1: Ours is read as "Ours"',
        'Taken: line 3: 1-3, star is read as [1, 2, 3, "star"]',
        "Ours: ready to play",
    ]
    said = akakabuto("config", "check", file("display.address = 3D")).stderr
    assert said == 'Taken: line 1: 3D is read as "3D"\n'


GOOD_FILES = [*BUILT_IN.values(), FIXTURES / "edition-1.toml"]
MARKS = "\"'[]{},=#"


@pytest.mark.parametrize("good", GOOD_FILES, ids=lambda file: file.stem)
def test_one_spoiled_mark_gives_the_same_edition_or_a_message(good, file):
    """Unless the result is good TOML, and so really does say something else."""
    text, luck, refused = good.read_text(encoding="utf-8"), random.Random(1), 0
    meant, places = load_edition(good), [at for at, each in enumerate(text) if each in MARKS]
    for _ in range(tries := samples(330)):
        at = luck.choice(places)
        mark = luck.choice(["", "", "", " ", text[at] * 2, *MARKS, *":;.“”’("])
        spoiled = text[:at] + mark + text[at + 1 :]
        try:
            found = load_edition(file(spoiled))
        except FileError:
            refused += 1
            continue
        if found != meant:
            tomllib.loads(spoiled)
    assert 100 * tries / 330 < refused < tries


SHAPES = {
    "spaces": lambda n: "name = a" + " " * 10 * n + "]",
    "escaped quotes": lambda n: 'name = "' + r"\"" * 5 * n,
    "ranges": lambda n: "spinner.faces = [" + "1-20," * n + "]",
    "slips": lambda n: "[board.squares]\n" + "".join(f"s{at}: star\n" for at in range(n)),
    "faults": lambda n: "what\n" * n,
}


@pytest.mark.parametrize("shape", SHAPES)
def test_ten_times_the_text_is_at_most_ten_times_the_work(shape):
    def calls(size):
        counted = []
        sys.setprofile(lambda *_: counted.append(1))
        try:
            read_text(SHAPES[shape](size), SCHEMA)
        finally:
            sys.setprofile(None)
        return len(counted)

    assert calls(2000) <= 10.5 * calls(200)
