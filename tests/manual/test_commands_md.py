"""What commands.md promises, where no test of a feature already states it."""

import json
import re
import socket
import subprocess
import tomllib
from contextlib import suppress

import click
import pytest
from PIL import Image

from companion import load_edition
from firmware import cli
from firmware.mock.sheet import contact_sheet
from tests.support.device import COMMAND, ROOT, akakabuto, config, json_lines

MANUAL = (ROOT / "docs/commands.md").read_text("utf-8")
SHARED = {"--edition", "--config", "--boot-dir", "--state-dir", "--seed", "--lang"}


def commands(group=cli.akakabuto, words=()):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from commands(command, (*words, name))
        else:
            yield " ".join((*words, name)), command


def flags_in(text):
    return set(re.findall(r"--[a-z-]+", text))


def last_line(*flags, script=""):
    return json_lines(akakabuto("drive", *flags, stdin=script).stdout)[-1]


def test_the_page_has_every_command_with_just_the_flags_that_it_takes():
    firsts = re.findall(r"(?m)^\| `([a-z].*?)` \|", MANUAL.split("## The device")[1])
    written = {re.match(r"[a-z]+( new| check| layout)?", it)[0]: flags_in(it) for it in firsts}
    shared = MANUAL.split("All four take")[1].split("##")[0]
    assert flags_in(" ".join(re.findall(r"(?m)^\| `.*?`", shared))) == SHARED
    for name in ("run", "emulate", "drive", "demo"):
        written[name] |= SHARED
    of_simulate = MANUAL.split("| flag of `simulate`")[1]
    written["simulate"] = flags_in(" ".join(re.findall(r"(?m)^\| `.*? \|", of_simulate)))
    taken = {
        name: flags_in(" ".join(flag for each in command.params for flag in each.opts))
        for name, command in commands()
    }
    assert written == taken


def test_the_extras_are_the_projects_and_add_what_the_page_says():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = {name: " ".join(it) for name, it in project["optional-dependencies"].items()}
    adds = {"report": "matplotlib", "openspiel": "open_spiel", "site": "resvg", "pi": "gpiod"}
    adds |= {"lgpio": "akakabuto[pi] lgpio", "rpigpio": "akakabuto[pi] rpi-lgpio"}
    table = MANUAL.split("| extra |")[1].split("##")[0]
    assert set(re.findall(r"`(\w+)`(?=,| \|)", table)) == set(adds)
    assert [name for name, added in adds.items() if added not in extras[name]] == []


def test_run_looks_on_the_boot_partition():
    (option,) = (each for each in cli.run.params if each.name == "boot_dir")
    assert option.default.as_posix() == "/boot/firmware"


def test_emulate_takes_another_port_when_8765_is_busy(tmp_path):
    with socket.socket() as holder:
        with suppress(OSError):  # It is as busy if another test has it.
            holder.bind(("127.0.0.1", 8765))
            holder.listen()
        command = [*COMMAND, "emulate", "--no-browser", "--state-dir", tmp_path]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=ROOT) as emulator:
            address = emulator.stdout.readline()
            emulator.terminate()
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\n", address)
    assert ":8765/" not in address


def test_the_flags_for_an_edition_and_a_config_win_over_the_boot_folder(tmp_path):
    (boot := tmp_path / "boot").mkdir()
    (boot / "akakabuto-edition.toml").write_text('name = "Ours"')
    (boot / "akakabuto-config.toml").write_text('players.names = ["Aino", "Eino"]')
    players = "hold\nchoose players\nchoose players_2\n"
    found = last_line("--boot-dir", boot, script=players)["text"]
    assert (found[2], found[-2] in ("Aino", "Eino")) == ("Ours", True)
    flags = "--edition", "gajo", "--config", config(tmp_path, 'players.names = ["Oili", "Olli"]')
    named = last_line("--boot-dir", boot, *flags, script=players)["text"]
    assert (named[2], named[-2] in ("Oili", "Olli")) == ("Gajo", True)


def test_each_new_game_has_the_next_seed_a_resumed_one_its_own_and_export_is_oldest_first(tmp_path):
    new_game = "hold\nchoose more\nchoose new_game\nchoose yes\n"
    last_line("--state-dir", tmp_path, "--seed", 7, script=f"tap\n{new_game}tap\n")
    last_line("--state-dir", tmp_path, "--seed", 30, script=f"tap\n{new_game}tap\n")
    events = json_lines(akakabuto("export", "--state-dir", tmp_path).stdout)
    assert [event["seed"] for event in events if event["event"] == "start"] == [7, 8, 30]
    assert [event["event"] for event in events].count("spin") == 4


def test_demo_is_one_person_against_bots_and_saves_nothing(tmp_path):
    said = akakabuto("demo", "--players", 3, "--seed", 4, "--edition", "gajo").stdout
    assert {*re.findall(r"Bot \d", said)} == {"Bot 2", "Bot 3"}
    assert not (tmp_path / "home").exists()


def test_the_pipe_at_the_end_works_and_replay_can_be_quiet_or_finnish():
    (line,) = re.findall(r"```sh\n(.*)\n", MANUAL)
    play, tell = (half.split()[1:] for half in line.split("|"))
    game = akakabuto(*play).stdout
    verdict = "Games checked: 1. No rule was broken.\n"
    assert akakabuto(*tell, stdin=game).stdout.endswith(f"\n{verdict}")
    assert akakabuto(*tell, "--quiet", stdin=game).stdout == verdict
    assert akakabuto(*tell, "--lang", "fi", stdin=game).stdout.startswith("Peli 1")


def test_edition_new_takes_a_base_and_never_overwrites(tmp_path):
    file = tmp_path / "mine.toml"
    akakabuto("edition", "new", file, "--base", "gajo")
    again = akakabuto("edition", "new", file, "--set", "hits=2")
    assert (again.returncode, "already exists" in again.stderr) == (1, True)
    whole = json.loads(akakabuto("edition", "check", file, "--json").stdout)
    assert (whole["name"], whole["akakabuto"]["hits"]) == ("Gajo", 1)


@pytest.mark.parametrize(
    ("kind", "slip", "faults"),
    [
        ("edition", "riki.danger: 9", "riki.danger = 0\nakakabuto.hits = 10"),
        ("config", "pins.button: 22", "pins.button = 99\ndisplay.rotation = 7"),
    ],
)
def test_a_check_lists_each_slip_and_every_fault(kind, slip, faults, tmp_path):
    good = akakabuto(kind, "check", config(tmp_path, slip))
    assert "Taken: line 1: : is read as =" in good.stdout + good.stderr
    assert slip.split()[-1] in good.stdout
    bad = akakabuto(kind, "check", config(tmp_path, faults))
    assert bad.returncode == 1
    assert all(line.split()[0] in bad.stderr for line in faults.splitlines())


def test_screens_writes_one_png_of_the_edition_that_is_named(tmp_path):
    akakabuto("screens", "--out", tmp_path / "sheet", "--edition", "gajo")
    with Image.open(tmp_path / "sheet") as sheet:
        assert sheet.format == "PNG"
        assert sheet.tobytes() == contact_sheet(load_edition("gajo")).tobytes()


def test_simulate_plays_1000_games_of_four_greedy_bots_or_a_player_for_each_bot_named():
    usual = json.loads(akakabuto("simulate", "--json", "--step-limit", 100).stdout)
    assert (usual["games"], usual["bots"], usual["step_limit"]) == (1000, ["greedy"] * 4, 100)
    named = akakabuto("simulate", "--json", "--games", 1, "--bots", "random,expert,greedy")
    assert json.loads(named.stdout)["players"] == 3


def test_odds_looks_as_far_ahead_as_it_is_asked_and_knows_the_turned_cards():
    flags = "odds", "--json", "--allies", 3, "--turns", 2
    fresh, late = (
        json.loads(akakabuto(*flags, *more).stdout) for more in ((), ("--turned", "head,belly"))
    )
    assert len(fresh["win_within"]) == 2
    assert late["win_this_drop"] > fresh["win_this_drop"]


def test_seconds_change_the_minutes_and_nothing_else():
    flags = "simulate", "--json", "--games", 1, "--seed", 1
    usual, slow = (
        json.loads(akakabuto(*flags, *more).stdout) for more in ((), ("--seconds", "drop=80"))
    )
    longer = slow["minutes"]["median"] - usual["minutes"]["median"]
    assert longer == pytest.approx(usual["drops_per_game"], abs=0.11)  # a minute for each drop
    assert slow["steps"] == usual["steps"]


@pytest.mark.parametrize(("values", "status"), [(1, 1), (2, 0), (12, 0), (13, 1)])
def test_vary_takes_2_to_12_values(values, status):
    listed = ",".join(str(10 + number) for number in range(values))
    assert akakabuto("simulate", "--games", 1, "--vary", f"danger={listed}").returncode == status


@pytest.mark.parametrize(("arguments", "status"), [("odds --allies 4", 1), ("odds --turns x", 2)])
def test_a_mistake_gives_1_and_a_malformed_flag_2_with_nothing_on_standard_output(
    arguments, status
):
    result = akakabuto(*arguments.split())
    assert (result.returncode, result.stdout) == (status, "")


def test_an_output_is_replaced_only_once_the_new_one_is_complete(tmp_path):
    (tmp_path / "record").write_text("the old one")
    (tmp_path / "bot.py").write_text("class Bad:\n    def choose(self, *_): 1 / 0\n")
    bots = f"{tmp_path / 'bot.py'}:Bad,greedy"
    assert akakabuto("simulate", "--bots", bots, "--record", tmp_path / "record").returncode == 1
    assert (tmp_path / "record").read_text() == "the old one"
    assert [*tmp_path.glob(".*.part")] == []
