"""Writing keys into an edition: `edition new --set`, and the writer that the site shares."""

import re
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion import load_edition
from companion.editions import BUILT_IN
from companion.editions.writing import with_keys
from tests.support.device import FIXTURES, akakabuto, device, json_lines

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


@given(
    st.lists(st.sampled_from([1, 2, 3, 7, "star"]), min_size=1, max_size=6),
    st.lists(st.sampled_from([["head"], ["belly"], ["head", "groin"]]), min_size=1, max_size=4),
)
def test_no_change_to_a_list_loses_a_comment_in_it(faces, attacks):
    text = (FIXTURES / "commented-lists.toml").read_text()
    changes = [(("spinner", "faces"), faces), (("akakabuto", "attacks"), attacks)]
    written = with_keys(text, changes)
    keys = tomllib.loads(written)
    assert (keys["spinner"]["faces"], keys["akakabuto"]["attacks"]) == (faces, attacks)
    assert sorted(re.findall("#.*", written)) == sorted(re.findall("#.*", text))


def test_a_comment_stays_by_its_entry():
    text = (FIXTURES / "commented-lists.toml").read_text()
    written = with_keys(text, [(("spinner", "faces"), [1, 7, 3, 4, "star"])])
    assert '1,  # red\n  7,  # blue\n  3,\n  4,\n  "star",  # the comet\n' in written
