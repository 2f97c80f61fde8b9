"""Writing keys into an edition: `edition new --set`, and the writer that the site shares."""

import json
import re

import pytest
import tomli
import tomlkit
from hypothesis import given
from hypothesis import strategies as st

from companion import load_edition
from companion.editions import BUILT_IN
from companion.editions.writing import with_keys
from companion.forms.text import decode
from tests.support.device import FIXTURES, akakabuto, device, json_lines
from tests.support.site_screens import SiteWithoutABrowser

CHANGES = [(("akakabuto", "attacks"), [["head"], ["belly", "groin"]]), (("akakabuto", "hits"), 3)]


@pytest.mark.parametrize(
    "text",
    [
        'base = "gajo"\nname = "Mökki"\nriki.danger = 7',
        'base = "gajo"\nakakabuto.hits = 2\nname = "Mökki"\n[riki]\ndanger = 7\n',
        'base = "gajo"\nakakabuto.hits=2\nname="Mökki"\nakakabuto.accuracy=1\nriki.danger=7',
        "Base: gajo\nname = “Mökki”\n[Akakabuto]\nHITS: 2,\n[riki]\ndanger = 7\n",
        '```toml\nbase = "gajo"\nname = Mökki\nriki = {danger = 7}\nakakabuto = {hits = 2}\n```',
        'base = "gajo"\nname = "M\\xf6kki"\nriki.danger = 7\nakakabuto = {\n  hits = 2,  # two\n}',
    ],
)
def test_a_file_however_it_is_typed_keeps_its_other_keys_and_its_comments(text, tmp_path):
    written = with_keys(f"# From the attic\n{text}", CHANGES)
    (tmp_path / "mine.toml").write_text(written, "utf-8")
    edition = load_edition(tmp_path / "mine.toml")
    assert (edition.hits, edition.attacks) == (3, (("head",), ("belly", "groin")))
    assert (edition.name, edition.danger) == ("Mökki", 7)
    assert edition.roads == load_edition("gajo").roads
    assert written.startswith("# From the attic\n")
    assert with_keys(written, CHANGES) == written


@pytest.mark.parametrize("base", BUILT_IN)
def test_a_new_file_is_the_game_that_the_laboratory_plays_with_the_same_flags(base, tmp_path):
    rules = (
        "hits=2", "rally=yes", "faces=1-4, tähti", "name=Gin's own", "cards.swap.copies=9",
        "cards.flood.riki=2", "cards.flood.name={en='Flood', fi='Tulva'}",
        "attacks=[[pää], [vatsa, groin]]", "territories.kai.powers=[3,3,3,3]",
        "territories.kai.name=K",
    )  # fmt: skip
    flags = [f"--set={rule}" for rule in rules]
    file = tmp_path / "mine.toml"
    assert akakabuto("edition", "new", file, "--base", base, *flags).returncode == 0
    edition = load_edition(file)
    assert (edition.hits, edition.rally, edition.faces) == (2, True, (1, 2, 3, 4, "star"))
    played = akakabuto("simulate", "--edition", base, *flags, "--games=1", "--record=-")
    assert edition.to_dict() == json_lines(played.stdout)[0]["edition"]
    assert "hits = 2  # Hit cards among the nine" in file.read_text("utf-8")


def test_a_rule_from_the_laboratory_goes_onto_the_box(tmp_path):
    akakabuto("edition", "new", tmp_path / "akakabuto-edition.toml", "--set", "riki.danger=22")
    with device(boot_dir=tmp_path) as rig:
        assert (rig.screen.id, rig.device.box.sitting.setup.edition.danger) == ("spinner", 22)


def test_a_wrong_rule_writes_no_file(tmp_path):
    refused = akakabuto("edition", "new", tmp_path / "mine.toml", "--set", "hits=10")
    assert refused.returncode == 1
    assert "from 1 to 9" in refused.stderr
    assert list(tmp_path.iterdir()) == []


# What people put between a list's entries, and after its last one.
BETWEEN = st.sampled_from([", ", ",\n  ", ',  # a "note", [1]\n', "\n # it's torn\n ,", ",\r\n"])
AFTER = st.sampled_from(["", ",", "  # last\n", ",  # last\n", "\n  # missing\n", ",\n# a\n# a\n"])
FACES = st.lists(st.sampled_from([1, 2, 3, 7, "star"]), max_size=6).map(lambda it: [*it, 1])
CARDS = st.lists(st.sampled_from([["head"], ["belly"], ["head", "groin"]]), min_size=1, max_size=4)
SHAPES = st.sampled_from(
    [
        "[spinner]\nfaces = {}\n[akakabuto]\nattacks = {}  # ours\n",
        "spinner.faces = {}  # red\nAkakabuto.Attacks = {}",
        "spinner = {{faces = {}}}\nakakabuto = {{hits = 1, attacks = {}}}\n",
    ]
)


@st.composite
def typed(draw, lists):
    first, *rest = map(json.dumps, draw(lists))
    return f"[{first}{''.join(draw(BETWEEN) + entry for entry in rest)}{draw(AFTER)}]"


@given(SHAPES, typed(FACES), typed(CARDS), FACES, CARDS)
def test_a_list_reads_back_as_entered_and_loses_no_comment(shape, old, old_cards, faces, attacks):
    text = shape.format(old, old_cards)
    changes = [(("spinner", "faces"), faces), (("akakabuto", "attacks"), attacks)]
    written = with_keys(decode(text.encode()), changes)
    keys = load_edition(tomli.loads(written)).to_dict()
    assert (keys["spinner"]["faces"], keys["akakabuto"]["attacks"]) == (faces, attacks)
    assert sorted(re.findall("#.*", written)) == sorted(re.findall("#[^\r\n]*", text))


def test_a_lists_comments_stand_above_its_new_entries():
    text = (FIXTURES / "commented-lists.toml").read_text()
    written = with_keys(text, [(("spinner", "faces"), [1, 7, "star"])])
    assert 'faces = [\n  # red\n  # blue\n  # the comet\n  1, 7, "star",\n]\n' in written


def test_match_my_game_adds_a_face_and_a_card_to_lists_that_end_in_comments():
    site = SiteWithoutABrowser(file=(FIXTURES / "comment-after-faces.toml").read_bytes())
    site.choose("match", "faces", "face_4", "copies_1", "back", "use")
    assert site.box.sitting.setup.edition.faces == (1, 2, 3, 4)
    site = SiteWithoutABrowser(file=(FIXTURES / "comment-under-cards.toml").read_bytes())
    site.choose("match", "attacks", "add", "groin", "back", "back", "use")
    assert site.box.sitting.setup.edition.attacks == (("head",), ("belly",), ("groin",))


def test_a_file_that_does_not_read_back_as_entered_is_refused(monkeypatch):
    file = (FIXTURES / "comment-after-faces.toml").read_bytes()
    site, dumps = SiteWithoutABrowser(file=file), tomlkit.dumps
    monkeypatch.setattr(tomlkit, "dumps", lambda it: dumps(it).replace("4,", "# 4,"))
    site.choose("match", "faces", "face_4", "copies_1", "back", "use")
    assert "what was entered cannot be written into it" in site.said
    assert (site.site.file, site.site.draft) == (file, {"faces": [1, 2, 3, 4]})
