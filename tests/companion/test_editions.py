"""Editions as people really type them."""

import json
import tomllib
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion import FileError, load_edition, play
from companion.editions import BUILT_IN, playable
from companion.editions.schema import check_edition
from companion.forms.text import decode
from tests.samples import samples
from tests.support.device import FIXTURES, akakabuto
from tests.support.games import OHU

CLEAN = (FIXTURES / "edition-1.toml").read_text(encoding="utf-8")
SPURS = [["pass", key] for key in OHU.territories]


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "box.toml").write_bytes(
            text if isinstance(text, bytes) else text.encode(encoding)
        )
        return load_edition(tmp_path / "box.toml")

    return load


@pytest.fixture
def faults(load):
    def faults(text):
        with pytest.raises(FileError) as raised:
            load(text)
        assert all("box.toml: " in line for line in str(raised.value).splitlines())
        return [str(fault) for fault in raised.value.faults]

    return faults


def board(roads, more=""):
    return f"{more}\n[board]\nroads = {json.dumps(roads)}"


def test_the_built_in_edition_passes_the_check_that_it_skips():
    assert load_edition(BUILT_IN["ohu"]) == OHU
    assert OHU.to_dict() == tomllib.loads(BUILT_IN["ohu"].read_text())


def test_a_format_1_edition_opens_whole_over_the_built_in_one(load):
    expected = tomllib.loads(CLEAN)
    for table in ("nagareboshi", "rules", "akakabuto"):
        expected[table] = OHU.to_dict()[table] | expected[table]
    assert load(CLEAN).to_dict() == expected


@settings(max_examples=samples(200))
@given(st.text("aMk äöÅÄé–“”€", max_size=12), st.sampled_from(["name=", "# Oma\r\nname = "]))
def test_a_file_of_one_short_name_reads_the_same_in_each_encoding(name, start):
    text = f'{start}"{name}"'
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"):
        data = text.encode(encoding)
        # A file of Windows-1252 may happen to be good UTF-8 too, and then it may be either.
        if encoding != "cp1252" or data.isascii() or "\ufffd" in data.decode("utf-8", "replace"):
            assert decode(data) == text.replace("\r", "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_notepads_encodings_read_the_same(load, encoding, line_end):
    mark = "\ufeff" if "16" in encoding else ""
    assert load(mark + CLEAN.replace("\n", line_end), encoding) == load(CLEAN)
    assert load(mark, encoding) == OHU


@pytest.mark.parametrize(
    "data",
    [
        'name = "Ours"'.encode("utf-16-le"),
        'name = "Ours"'.encode("utf-16")[:-1],
        b'{\\rtf1\\ansi name = "Ours"}',
    ],
)
def test_a_file_that_is_not_plain_text_is_refused_with_what_to_do(faults, data):
    (fault,) = faults(data)
    assert fault.endswith("save it as plain text in UTF-8")


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("[spinner]\nfaces", "[Spinner]\nFACES"),
        ('6, "star"', '"6", "Tähdenlento"'),
        ('c = "star"', 'C = "STAR"'),
        ("danger = 7", 'danger = " 7 "'),
        ("danger = 7", "danger = 7.0"),
        ('g = "star"', 'g = "\uff53\uff54\uff41\uff52"'),
        ("danger = 7", "danger\xa0= 7"),
        ("0.25", '"0,25"'),
        ('"head", "groin"', '"Pää", "HAAROVÄLI"'),
        ('"head", "groin"', '"Pa\u0308a\u0308", "groin"'),
        ('"left_arm"', '"vasen käsi"'),
        ('"right_leg"', '"Right Leg"'),
        ("exact_landing = true", "Exact-Landing = True"),
        ("exact_landing = true", 'exact_landing = "TRUE"'),
        ('["pass", "a"', '["Futago-sola", "A"'),
        ("saari = {", "SAARI = {"),
    ],
)
def test_other_spellings_read_the_same(load, clean, typed):
    assert clean in CLEAN
    assert load(CLEAN.replace(clean, typed)) == load(CLEAN)


def test_a_key_may_have_finnish_letters_and_a_name_keeps_its_case(load):
    edition = load(CLEAN.replace("suo", "lätäkkö").replace("Mökin peli", "True # False"))
    assert edition.territories["lätäkkö"].name == "Suo"
    assert edition.name == "True # False"


def test_every_fault_is_reported_at_once_with_a_suggestion(faults):
    text = 'hits = 2\n[spiner]\n[riki]\ndanger = true\n[akakabuto]\nattacks = [["haed"]]\n'
    found = faults(text + '[board]\nroads = [["pass", "kay"]]')
    assert found[:4] == [
        "hits: unknown key; did you mean to put it under [akakabuto]?",
        "spiner: unknown key; did you mean 'spinner'?",
        "riki.danger: must be a whole number from 1 to 100, not true",
        found[3],
    ]
    assert found[3].startswith("akakabuto.attacks, entry 1, entry 1: 'haed'")
    assert found[3].endswith("did you mean 'head'?")
    assert (
        found[4]
        == "territories.kai: unreachable: no road joins it to the Pass; did you mean 'kay'?"
    )


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("spinner.faces = []", "no faces"),
        ("akakabuto.hits = 0", "needs a Hit"),
        ("spirit.cards = [1, 2, 3]", "too few cards to deal"),
        ("format = 2\nwhatever = 1", "newer"),
        ("[territories]\nkai = {powers = [1]}", "too few allies to ever fight"),
        ("[territories]\nkai = {name = 'Kai'}", "territories.kai.powers: is missing"),
        ("[board.squares]\na1 = 1", "board.roads: is missing"),
        ('spinner.faces = ["star"]', "no run of spins"),
        ("spinner.faces = [2]\nrules.exact_landing = true\n" + board(SPURS), "no run of spins"),
        ("[nagareboshi]\n" + "".join(f"{card} = 0\n" for card in OHU.nagareboshi), "deck is empty"),
        (board([*SPURS, ["a", "a"]]), "joins 'a' to itself"),
        (board(SPURS) + "\nsquares = {kai = 3}", "takes no number"),
        (board(SPURS) + "\npositions = {pass = [0, 0]}", "every square or none"),
        ("[riki]\ndanger = 5\nDanger = 6", "given twice"),
        ('riki.danger = "1,000"', "whole number"),
        ("akakabuto.accuracy = nan", "from 0 to 1"),
        (b"PK\x03\x04\x00\x00", "plain text"),
        (b"#" * 300_000, "limit of 256 KiB"),
        ("a = " + "[" * 5000, "limit of 16"),
        ("a." * 50_000 + "a = 1", "limit of 16"),
        ("riki.danger = " + "9" * 5000, "too long"),
        ("riki.danger = 0x" + "f" * 5000, "line 1: a key or number is too long"),
        (f"spinner.faces = {[1] * 101}", "limit is 100"),
        (f"spirit.cards = {[1] * 501}", "limit is 500"),
        ("nagareboshi.swap = 1000000000", "0 to 100"),
        (board([*SPURS, ["pass", *map(str, range(600))]]), "limit is 500"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_what_cannot_be_played_or_is_unclear_is_refused_with_the_reason(faults, text, reason):
    assert reason in faults(text)[0]


@pytest.mark.parametrize(
    "roads",
    [
        [["pass", *(f"s{n}" for n in range(340)), "pass"]],
        [*map(list, combinations(["pass", *(f"s{n}" for n in range(60))], 2))],
        [["pass", "s0"], *([f"s{a}", f"t{b}"] for a in range(5) for b in range(40))],
    ],
    ids=["ten times the size", "all joined to all", "two-sided"],
)
def test_a_large_or_dense_board_loads_within_the_search_limit_and_plays(load, roads):
    edition = load(board(roads + SPURS, "spinner.faces = [1, 3, 6, 9, 12]"))
    assert play(edition, ["greedy", "expert"]).finished


def test_a_search_that_passes_its_limit_is_refused(faults, monkeypatch):
    monkeypatch.setattr(playable, "MAX_SEARCH_STEPS", 100)
    assert "too tangled" in faults("")[0]


junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.dates(),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3)
    ),
    max_leaves=6,
)


@settings(max_examples=samples(250))
@given(st.data(), junk)
def test_any_value_anywhere_is_refused_or_plays(data, value):
    whole = place = OHU.to_dict()
    while True:
        key = data.draw(st.sampled_from([*place] if isinstance(place, dict) else range(len(place))))
        if not isinstance(place[key], dict | list) or data.draw(st.booleans()):
            break
        place = place[key]
    place[key] = value
    try:
        edition = check_edition(whole, OHU, "box.toml")
    except FileError:
        return
    assert play(edition, ["random"] * 4, step_limit=200).steps == 200


def test_new_writes_a_good_edition_and_never_overwrites(tmp_path):
    file = tmp_path / "box.toml"
    assert akakabuto("edition", "new", file).returncode == 0
    assert "37 squares: 6 territories" in akakabuto("edition", "check", file).stdout
    file.write_text("riki.danger = 4")
    assert "already exists" in akakabuto("edition", "new", file).stderr
    complete = json.loads(akakabuto("edition", "check", file, "--json").stdout)
    assert complete == OHU.to_dict() | {"riki": {"danger": 4}}
