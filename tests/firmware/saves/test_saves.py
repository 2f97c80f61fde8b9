"""Pulling the plug, and every way in which a disk or a file can be wrong."""

import json
import random
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from companion import AkakabutoError
from firmware.drawing import frame
from firmware.mock.demo import begin
from firmware.saves.file import NAME
from tests.samples import samples
from tests.support.device import (
    COMMAND,
    FIXTURES,
    ROOT,
    SLOW_BUS,
    akakabuto,
    cells_with,
    device,
    drop,
    json_lines,
    more,
    pixels,
    play_until,
    record,
    saved_games,
    shows,
    sure_aim,
    undo,
)
from tests.support.games import kinds, only
from tests.support.site_screens import SiteWithoutABrowser
from tests.support.tools import not_on_windows, tool


@pytest.fixture
def played(tmp_path):
    """A state directory with two games in it."""
    with device(tmp_path, bus=SLOW_BUS) as rig:
        rig.tap()
        more(rig, "new_game", "yes")
        rig.tap()
        drop(rig)
    return tmp_path


@contextmanager
def full_disk(room=0):
    """The kernel refuses every write that goes past `room` bytes into a file."""
    resource = pytest.importorskip("resource", reason="Windows has no limit on a file's size")
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.getsignal(signal.SIGXFSZ)
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


def test_each_screen_of_a_fight_comes_back_with_no_question(tmp_path):
    stood = None
    for gestures in ("tap", "hold tap tap hold", "tap", "tap", "tap", "tap", ""):
        with device(tmp_path, seed=1 if stood is None else 99) as rig:
            if shows(rig, "under way"):
                rig.wait(4.1)  # it takes turns with the screen where the game stood
            assert stood in (None, pixels(rig))
            for gesture in gestures.split():
                getattr(rig, gesture)()
            stood, events = pixels(rig), record(rig)
    assert events[0]["seed"] == 1
    assert kinds(events) == ["start", "spin", "drop", "attack", "spin"]


def test_a_page_that_was_turned_stays_turned(tmp_path):
    with device(tmp_path, bus=SLOW_BUS) as rig:
        more(rig, "full_game", "players_2", "person", "greedy")
        assert rig.screen.id == "dealt"
        rig.tap()
        assert rig.screen.id == "tip"
    with device(tmp_path, bus=SLOW_BUS) as rig:
        assert rig.screen.id == "tip"


def test_restarting_re_rolls_nothing(tmp_path):
    with device() as rig:
        for _ in range(6):
            rig.tap()
        straight = record(rig)
    for _ in range(6):
        with device(tmp_path) as rig:
            rig.tap()
            assert record(rig) == straight[: len(record(rig))]


def test_a_landing_stands_through_an_undo_and_a_restart(tmp_path):
    with device(tmp_path, edition_file=sure_aim(tmp_path)) as rig:
        drop(rig)
        undo(rig, 2)
    with device(tmp_path) as rig:  # the game also keeps its own edition
        rig.hold()
        rig.choose("power_3")
        assert shows(rig, "Seen")
        rig.tap()
        assert cells_with(rig, "gin") == {"left_arm"}
        assert record(rig)[0]["edition"]["akakabuto"]["accuracy"] == 1


def test_a_result_is_on_the_disk_before_its_first_pixel(tmp_path):
    with device(tmp_path) as rig:
        rig.wire.push(True)
        rig.wait(0.1)
        on_disk = []
        rig.panel.on_bytes = lambda _: on_disk.append(next(saved_games(tmp_path)).position)
        rig.wire.push(False)
        rig.wait(0.031)
    assert set(on_disk) == {2}


def test_a_killed_process_loses_nothing_that_it_showed(tmp_path):
    luck, shown = random.Random(1), []
    for _ in range(kills := samples(10)):
        command = [*COMMAND, "drive", "--state-dir", tmp_path, "--seed", "5"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(command, cwd=ROOT, text=True, **pipes) as box:
            box.stdin.write("tap\n" * 200)
            box.stdin.flush()
            lines = [box.stdout.readline() for _ in range(luck.randint(1, 6))]
            box.kill()
            lines += [line for line in box.stdout if line.endswith("\n")]
        assert json.loads(lines[0])["screen"] == "spinner"
        spins = [e for line in lines for e in json.loads(line)["events"] if e["event"] == "spin"]
        saved = only(next(saved_games(tmp_path)).record(), "spin")
        assert saved[: len(shown) + len(spins)] == shown + spins
        shown = saved
    assert len(shown) > kills


@pytest.mark.parametrize("mode", ["WAL", "TRUNCATE"])  # the second is the first release's
def test_a_process_killed_inside_a_write_leaves_the_game_before_it(played, mode):
    before = [play.record() for play in saved_games(played)]
    script = (
        "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1]);"
        f"db.execute('PRAGMA journal_mode={mode}'); db.execute('PRAGMA cache_size=1');"
        "db.execute('DELETE FROM steps'); db.execute('UPDATE games SET setup = zeroblob(900000)');"
        "os.kill(os.getpid(), 9)"
    )
    subprocess.run([COMMAND[0], "-c", script, played / NAME], check=False)
    assert (played / f"{NAME}-{'wal' if mode == 'WAL' else 'journal'}").stat().st_size
    with device(played) as rig:
        assert rig.screen.id == "landed"
        assert record(rig) == before[-1]


def test_a_file_cut_short_anywhere_is_kept_aside_and_the_device_starts(played, tmp_path_factory):
    whole = (played / NAME).read_bytes()
    for size in (*range(0, len(whole), 509), 16, 99, 100, 4096, 8192, len(whole) - 1):
        folder = tmp_path_factory.mktemp("cut")
        (folder / NAME).write_bytes(whole[:size])
        with device(folder, bus=SLOW_BUS) as rig:
            assert shows(rig, "Damaged save"), size
            rig.tap()
            rig.tap()
            played = record(rig)
        assert (folder / f"{NAME}.damaged-1").read_bytes() == whole[:size]
        assert [*saved_games(folder)][-1].record() == played


@pytest.mark.parametrize("by_a_setting", [False, True])
def test_damage_found_in_play_loses_nothing_of_the_game_in_play(played, by_a_setting):
    with device(played) as rig:
        if by_a_setting:
            more(rig, "settings", "sound")
        (played / NAME).write_bytes(b"x" * 9000)
        rig.hold() if by_a_setting else rig.tap()
        assert shows(rig, "Damaged save")
        assert [play.record() for play in saved_games(played)][-1] == record(rig)
    assert (played / f"{NAME}.damaged-1").read_bytes() == b"x" * 9000


def test_a_second_damaged_save_does_not_replace_the_first(tmp_path):
    for junk in (b"one", b"two"):
        (tmp_path / NAME).write_bytes(junk)
        with device(tmp_path):
            pass
    assert [file.read_bytes() for file in sorted(tmp_path.glob("*.damaged-?"))] == [b"one", b"two"]


def test_a_newer_save_is_left_untouched(played):
    with closing(sqlite3.connect(played / NAME)) as db:
        db.execute("PRAGMA user_version = 2")
    before = {file: file.read_bytes() for file in played.glob("akakabuto*")}
    with device(played) as rig:
        assert shows(rig, "Newer save")
        rig.tap()
        rig.tap()
        assert kinds(rig.events)[-1] == "spin"
        assert shows(rig, "NOT SAVING")
    assert {file: file.read_bytes() for file in played.glob("akakabuto*")} == before
    assert "newer" in akakabuto("export", "--state-dir", played).stderr


def test_on_a_full_disk_play_goes_on_under_a_warning_and_is_saved_later(tmp_path, caplog):
    with device(tmp_path) as rig:
        rig.tap()
        with full_disk():
            rig.tap()
            more(rig, "new_game", "yes")
            rig.tap()
            assert shows(rig, "NOT SAVING")
        rig.tap()
        assert not shows(rig, "NOT SAVING")
    assert [len(only(play.record(), "spin")) for play in saved_games(tmp_path)] == [2, 2]
    assert len(caplog.records) == 1


def test_undo_brings_a_game_back_on_a_disk_with_no_room_even_to_read_it(tmp_path):
    shutil.copy(FIXTURES / "four-games.sqlite3", tmp_path / NAME)
    with device(tmp_path, bus=SLOW_BUS, lang="en") as rig, full_disk(room=16384):
        before = record(rig)
        more(rig, "new_game", "yes")
        undo(rig)
        assert record(rig) == before
        assert shows(rig, "NOT SAVING")


@pytest.mark.parametrize("has_a_save", [False, True])
def test_it_starts_on_a_disk_that_takes_no_writes(played, has_a_save):
    with full_disk(), device(played if has_a_save else played / "new") as rig:
        assert rig.screen.id == ("landed" if has_a_save else "spinner")
        rig.tap()
        assert shows(rig, "NOT SAVING")


def test_a_second_instance_is_refused_but_export_works(played):
    with device(played) as rig:
        with pytest.raises(AkakabutoError, match="another akakabuto"), device(played):
            pass
        rig.tap()
        exported = json_lines(akakabuto("export", "--state-dir", played).stdout)
    assert kinds(exported) == ["start", "spin", "start", "spin", "drop"]
    assert [start["seed"] for start in only(exported, "start")] == [1, 2]


def test_export_passes_over_a_damaged_game_and_says_so(played):
    with closing(sqlite3.connect(played / NAME)) as db, db:
        db.execute("DELETE FROM steps WHERE game = 1 AND step = 1")
    result = akakabuto("export", "--state-dir", played)
    assert result.returncode == 1
    assert "game 1 was left out" in result.stderr
    assert kinds(json_lines(result.stdout)) == ["start", "start", "spin"]


def test_a_press_costs_one_sync_before_its_answer(tmp_path):
    def syncs(taps):
        trace = [tool("strace"), "-f", "-e", "trace=fsync,fdatasync", "-o", tmp_path / "trace"]
        drive = [*COMMAND, "drive", "--state-dir", tmp_path / str(taps)]
        subprocess.run([*trace, *drive], input=b"tap\n" * taps, check=True, capture_output=True)
        return (tmp_path / "trace").read_text().count("sync(")

    assert syncs(15) - syncs(5) == 10


def test_a_new_file_is_whole_on_the_disk_before_it_has_its_name(tmp_path):
    folder = tmp_path.resolve() / "state"
    trace = [tool("strace"), "-y", "-e", "trace=write,fsync,/^rename", "-o", tmp_path / "trace"]
    write = f"write_durably(Path({str(folder / 'save')!r}), b'small')"
    imports = "from pathlib import Path; from firmware.saves.file import write_durably"
    folder.mkdir()
    subprocess.run([*trace, sys.executable, "-c", f"{imports}; {write}"], check=True)
    traced = (tmp_path / "trace").read_text()
    assert re.findall(
        rf'(?m)^(write|fsync|rename).*?{re.escape(str(folder))}(.*?)[>"]', traced
    ) == [
        ("write", "/save.new"),
        ("fsync", "/save.new"),
        ("rename", "/save.new"),
        ("fsync", ""),
    ]
    assert (folder / "save").read_bytes() == b"small"


def test_a_bug_in_the_program_leaves_the_file_as_it_is_and_the_box_starts(played, monkeypatch):
    def files():
        return {file.name: file.read_bytes() for file in played.glob("akakabuto*")}

    before = files()
    with monkeypatch.context() as bad_upgrade:
        bad_upgrade.setattr("firmware.box.resumed", lambda game: {}["oops"])
        with device(played) as rig:
            assert shows(rig, "Game set aside")
            rig.tap()
            assert shows(rig, "Tap to spin")
    assert files() == before
    with device(played) as rig:
        assert rig.screen.id == "landed"


def test_a_game_whose_screen_cannot_be_drawn_is_set_aside_and_undo_leaves_it_there(
    tmp_path, monkeypatch
):
    def out_of_memory(*_given):
        raise MemoryError

    with device(tmp_path, seed=77) as rig:
        begin(rig, ("person", "greedy"))
        play_until(rig, "move")
    with monkeypatch.context() as bad_upgrade:
        bad_upgrade.setattr("firmware.drawing.choices.draw_choice", out_of_memory)
        frame._without_bar.cache_clear()  # noqa: SLF001
        with device(tmp_path) as rig:
            assert shows(rig, "Game set aside")
            rig.tap()
            more(rig, "undo", "undo")
            assert shows(rig, "Game set aside")
            assert rig.device.box.sitting.setup.seats == ()
    with device(tmp_path) as rig:
        assert rig.screen.id == "move"


def test_a_game_that_the_page_cannot_show_is_set_aside(monkeypatch):
    site = SiteWithoutABrowser()
    site.choose("full_game", "players_2", "person", "greedy")
    monkeypatch.setattr("firmware.page.pictures.board", lambda *_given: {}["oops"])
    site.reload()
    assert "Game set aside" in site.said


@not_on_windows
def test_a_game_that_gets_the_box_killed_twice_running_is_set_aside(played):
    killed = "import os; from firmware import box, cli; resume = box.resumed;"
    killed += "die = lambda: os.kill(os.getpid(), 9);"
    killed += "box.resumed = lambda game: die() if game.number == 2 else resume(game);"
    killed += "cli.main()"
    command = [COMMAND[0], "-c", killed, "drive", "--state-dir", played]
    starts = [subprocess.run(command, input=b"tap\ntap", capture_output=True) for _ in range(4)]
    assert [start.returncode for start in starts] == [-9, -9, 0, 0]
    assert [b"Game set aside" in start.stdout for start in starts[2:]] == [True, False]
    with device(played) as rig:
        undo(rig, len(only(record(rig), "spin")) + 1)
        assert rig.screen.id == "landed"


def test_a_format_1_save_opens_whole(tmp_path):
    shutil.copy(FIXTURES / "save-1.sqlite3", tmp_path / NAME)
    exported = akakabuto("export", "--state-dir", tmp_path).stdout
    assert json_lines(exported) == json_lines((FIXTURES / "record-1.jsonl").read_text())
    with device(tmp_path) as rig:
        settings = rig.device.box.settings
        assert rig.screen.id == "stands"
        assert settings["language"] == "fi"
        assert settings["hits"] == 2
