"""`drive`, `demo` and `screens`, and what any command says to a mistake."""

from pathlib import Path

import pytest
from PIL import Image

from tests.support.device import akakabuto, device, json_lines
from tests.support.games import kinds


def test_drive_prints_a_line_and_a_frame_for_each_gesture(tmp_path):
    script = "tap\n\nHOLD  # the menu\ndown\nwait 100\nup\nwait 50\n"
    lines = json_lines(
        akakabuto("drive", "--seed", 1, "--frames", tmp_path / "f", stdin=script).stdout
    )
    assert [line["screen"] for line in lines] == ["spinner"] * 2 + ["menu"] * 5
    assert lines[0].keys() == {"screen", "text", "options", "selected", "tones", "events"}
    assert lines[0]["options"] == []
    assert lines[0]["selected"] is None
    assert lines[0]["events"][0].keys() == {"event", "format", "mode", "edition"}
    assert kinds(lines[1]["events"]) == ["spin"]
    assert lines[1]["tones"]
    assert lines[2]["options"] == "spin undo power_3 power_2 power_1 last_chance back more".split()
    assert lines[-1]["selected"] == "undo"
    frames = sorted((tmp_path / "f").iterdir())
    with device() as rig, Image.open(frames[1]) as frame:
        rig.tap()
        assert len(frames) == 7
        assert frame.tobytes() == rig.panel.image().tobytes()
    assert not (tmp_path / "home").exists()  # nothing was saved


@pytest.mark.parametrize("mode", [("--table",), ("--players", "3")])
def test_demo_plays_to_the_end_narrates_and_records(tmp_path, mode):
    recorder = ("--gif", tmp_path / "g") if "--table" in mode else ()
    result = akakabuto(
        "demo", *mode, "--seed", 4, "--lang", "fi", "--record", tmp_path / "r", *recorder
    )
    assert result.stdout.splitlines()[-1].startswith("victory")
    assert "Pyöräytä" in result.stdout
    assert kinds(json_lines((tmp_path / "r").read_text()))[-1] == "end"
    assert akakabuto("replay", tmp_path / "r").returncode == 0
    if recorder:
        with Image.open(tmp_path / "g") as gif:
            assert gif.n_frames > 100


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("simulate --players 5", "--players"),
        ("simulate --games 0", "--games"),
        ("simulate --bots greedy,clever", "'clever'"),
        ("simulate --bots greedy,random --players 3", "--bots"),
        ("simulate --seconds nap=3", "--seconds"),
        ("simulate --record nowhere/r.jsonl", str(Path("nowhere/r.jsonl"))),
        ("simulate --edition nowhere.toml", "nowhere.toml"),
        ("odds --allies 4", "--allies"),
        ("odds --allies 1,1,1,1,1,1,1", "--allies"),
        ("odds --turned nose", "--turned"),
        ("replay nowhere.jsonl", "nowhere.jsonl"),
        ("replay README.md", "line 1"),
        ("print --out nowhere/g.pdf", "--out"),
        ("drive --lang xx", "--lang"),
        ("drive --config nowhere.toml", "nowhere.toml"),
        ("drive --state-dir README.md/x", "--state-dir"),
        ("drive", "line 2"),
        ("export --state-dir nowhere", "nowhere"),
        ("fly", "fly"),
    ],
)
def test_a_mistake_gets_one_plain_line_that_names_it(arguments, named):
    result = akakabuto(*arguments.split(), stdin="tap\nwait -1\n")
    assert result.returncode in (1, 2)
    assert result.stderr.count("\n") == 1
    assert named in result.stderr


def test_drive_chooses_by_id_and_names_the_options_when_it_cannot():
    script = "hold\nchoose more\nchoose Version\ntap\nhold\nchoose nothing\n"
    result = akakabuto("drive", stdin=script)
    screens = [line["screen"] for line in json_lines(result.stdout)]
    assert screens == ["spinner", "menu", "more", "version", "spinner", "menu"]
    assert "line 6: the screen menu has no option 'nothing': spin, family_game" in result.stderr


def test_drive_refuses_a_line_past_its_limit():
    result = akakabuto("drive", stdin=f"tap #{'x' * 9993}\n" + "\0" * 10_001)
    assert (result.returncode, len(result.stdout.splitlines())) == (1, 2)
    assert "line 2: a line may have 10,000 bytes at most" in result.stderr
