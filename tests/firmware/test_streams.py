"""Where commands write: never over their own inputs, and to pipes that may close."""

import subprocess

import pytest

from tests.support.device import COMMAND, ROOT, akakabuto, device
from tests.support.tools import not_on_windows


@pytest.mark.parametrize(
    "command",
    [
        "print --edition {} --out {}",
        "print --edition {} --out {}.link",
        "simulate --games 1 --edition {} --record {}",
        "simulate --games 1 --compare ohu --compare {} --report {}",
        "screens --edition {} --out {}",
        "demo --edition {} --gif {}",
        "demo --config {} --record {}",
    ],
)
@not_on_windows
def test_no_output_replaces_an_input(command, tmp_path):
    (mine := tmp_path / "mine.toml").write_text("format = 1")
    (tmp_path / "mine.toml.link").symlink_to(mine)
    result = akakabuto(*command.replace("{}", str(mine)).split())
    assert result.returncode > 0
    assert "uses that file" in result.stderr
    assert mine.read_text() == "format = 1"


def test_no_output_replaces_the_saves_or_another_output(tmp_path):
    with device(tmp_path) as rig:
        rig.tap()
    saves = tmp_path / "akakabuto.sqlite3"
    before = saves.read_bytes()
    assert "uses that file" in akakabuto("demo", "--state-dir", tmp_path, "--record", saves).stderr
    assert saves.read_bytes() == before
    both = akakabuto(
        "simulate", "--games", 1, "--record", tmp_path / "a", "--report", tmp_path / "a"
    )
    assert "uses that file" in both.stderr


@pytest.mark.parametrize("command", ["", "simulate", "edition check"])
def test_h_is_help(command):
    assert akakabuto(*command.split(), "-h").stdout.startswith("Usage:")


@pytest.mark.parametrize("command", ["simulate --games 2", "demo --table"])
def test_a_record_pipes_into_replay(command):
    record = akakabuto(*command.split(), "--seed", 1, "--record", "-").stdout
    assert "No rule was broken" in akakabuto("replay", "--quiet", "-", stdin=record).stdout
    assert not (ROOT / "-").exists()


@pytest.mark.parametrize(
    "line",
    [
        "simulate --games 50 --record - | head -c 1",
        "odds --allies 1 >&-",
        "simulate --games 1 2>&-",
        "simulate --games 1 --record - >&-",
        "replay - <&-",
        "drive <&-",
        "odds --allies 1 >/dev/full",
    ],
)
@not_on_windows
def test_a_closed_stream_gives_no_traceback(line):
    # Before Python 3.13, only development mode reports a stream that was closed twice.
    command = f"PYTHONDEVMODE=1 {' '.join(COMMAND)} {line}"
    result = subprocess.run(command, shell=True, cwd=ROOT, capture_output=True, text=True)
    for word in ("Traceback", "Exception", "Usage"):
        assert word not in result.stdout + result.stderr


@pytest.mark.parametrize(
    "command",
    [
        "print --out",
        "edition check",
        "edition new",
        "replay",
        "drive --state-dir",
        "drive --config",
        "export --state-dir",
        "simulate --games 1 --record",
    ],
)
@not_on_windows
def test_a_looping_link_is_named(command, tmp_path):
    (tmp_path / "loop").symlink_to(tmp_path / "loop")
    result = akakabuto(*command.split(), tmp_path / "loop")
    assert "loop" in result.stderr
    assert "Traceback" not in result.stderr
