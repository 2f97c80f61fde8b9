"""What a tinkerer is told of a changed edition, and of a file that is not Unicode."""

import re
from dataclasses import fields, replace
from io import BytesIO
from statistics import stdev

import pytest
from pypdf import PdfReader

from companion import load_edition, simulate
from companion.printing.changes import changes
from companion.rules.edition import Edition
from tests.support.device import FIXTURES, akakabuto, device, more, shows
from tests.support.tools import not_on_windows

GINGA = load_edition("ginga")
NOTE = "was read as Windows-1252. If its letters look wrong, save it as UTF-8."


def test_a_good_windows_file_whose_bytes_look_partly_like_utf_8_is_taken():
    said = akakabuto("edition", "check", FIXTURES / "windows-1252.toml").stdout
    assert "Mökki: ready to play" in said
    assert NOTE in said


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("edition check", 'name = "Väinö"'),
        ("config check", 'players.names = ["Väinö"]'),
        ("odds --allies 1 --edition", 'name = "Väinö"'),
        ("simulate --games 1 --compare", 'name = "Väinö"'),
    ],
)
def test_only_a_file_that_is_not_unicode_is_said_to_be_read_as_windows(command, text, tmp_path):
    for encoding in ("mac-roman", "utf-8", "utf-16"):
        (tmp_path / "file.toml").write_bytes(text.encode(encoding))
        result = akakabuto(*command.split(), tmp_path / "file.toml")
        assert result.returncode == 0
        assert (NOTE in result.stdout + result.stderr) == (encoding == "mac-roman")


def test_a_byte_that_windows_lacks_reads_the_same_on_every_computer(tmp_path):
    (tmp_path / "file.toml").write_bytes('name = "Oma" # Åke'.encode("mac-roman"))
    said = akakabuto("edition", "check", tmp_path / "file.toml").stdout
    assert "was read as Latin-1" in said
    assert "Oma: ready to play" in said


@pytest.mark.parametrize(
    ("keys", "name"),
    [("", "Ginga"), ("--set hits=2", "Ginga, changed"), ("--set hits=2 --set name=Ours", "Ours")],
)
def test_an_edition_is_called_changed_only_if_it_differs_from_its_namesake(keys, name, tmp_path):
    file = tmp_path / "tuned.toml"
    file.write_text(akakabuto("edition", "new", "-", *keys.split()).stdout, "utf-8")
    assert akakabuto("edition", "check", file).stdout.startswith(f"{name}: ready")
    played = akakabuto("simulate", "--games", 1, "--edition", file, "--record", "-")
    assert re.search(f"intervals +{name}\n", played.stderr)
    assert f"edition {name}\n" in akakabuto("replay", "-", stdin=played.stdout).stdout
    with device(edition_file=file) as rig:
        assert name in rig.text
        assert shows(rig, name)


def test_a_rule_that_is_set_on_the_box_changes_the_name_too():
    with device(edition_file=None) as rig:
        more(rig, "rules", "hits", "hits_2", "back")
        assert shows(rig, "Ginga, changed")


def test_the_cover_lists_the_differences_and_each_page_says_changed(tmp_path):
    keys = ("--set", "hits=2", "--set", "rally=true", "--set", 'attacks=[["head"]]')
    akakabuto("print", "--out", tmp_path / "game.pdf", *keys)
    pages = PdfReader(BytesIO((tmp_path / "game.pdf").read_bytes())).pages
    assert "Hits: 2 (was 1). Rally: on (was off). Other attack cards." in pages[0].extract_text()
    assert all("Ginga, changed: an unofficial" in page.extract_text() for page in pages)


def test_no_difference_is_left_off_the_cover():
    for field in fields(Edition):
        if field.name not in ("name", "folder"):
            was = getattr(GINGA, field.name)
            other = (not was) if isinstance(was, int | float) else type(was)()
            assert len([*changes(replace(GINGA, **{field.name: other}), GINGA)]) == 1, field.name


@not_on_windows
@pytest.mark.parametrize("flag", ["name=\udce4", "cards.\udce4.copies=1"])
def test_bytes_that_are_not_text_get_a_message_and_write_no_file(flag, tmp_path):
    for command in (("edition", "new", tmp_path / "f", "--set"), ("simulate", "--vary")):
        result = akakabuto(*command, flag)
        assert (result.returncode, result.stderr.count("\n")) == (1, 1)
        assert "not UTF-8" in result.stderr
    assert [*tmp_path.iterdir()] == []


def test_a_measure_has_one_unit_in_both_tables_of_a_comparison():
    flags = "--games", 40, "--players", 2, "--seed", 1, "--set", "hits=2", "--compare", "ginga"
    said = akakabuto("simulate", *flags).stdout
    above, below = re.findall(r"(?m)^players who drop Gin\D+([\d.]+)", said)
    assert float(above) == pytest.approx(float(below), abs=0.06)
    assert float(above) >= 50


def test_a_sweep_gives_every_share_its_margin():
    flags = "--games", 20, "--players", 2, "--seed", 1, "--vary", "hits=1,2"
    said = akakabuto("simulate", *flags).stdout.split("akakabuto.hits  ")[1]
    shares = re.findall(r"\d%(.{0,2})", said)
    assert len(shares) == 22
    assert set(shares) == {" ±"}


def test_a_margin_is_about_twice_the_spread_of_its_figure_between_runs():
    runs = [simulate("ginga", ["greedy", "greedy"], games=30, seed=seed) for seed in range(40)]
    for name in ("quiet_turns", "drops_as_aimed", "drops_on_struck", "drops_per_game"):
        margin = sum(run["margins"][name] for run in runs) / len(runs)
        assert margin == pytest.approx(1.96 * stdev(run[name] for run in runs), rel=0.3), name
