"""Undo in table mode changes no result, and hides nothing that was seen."""

import io
import re
from contextlib import contextmanager
from pathlib import Path

import pytest

from companion.records.replay import checked_events
from companion.records.write import json_lines
from tests.support.device import SLOW_BUS, device, drop, more, record, undo
from tests.support.games import only


@contextmanager
def three_players(state_dir=None, seed=30, edition="ginga"):
    with device(state_dir, bus=25 * SLOW_BUS, seed=seed, edition_file=Path(edition)) as rig:
        if "players" not in record(rig)[0]:
            more(rig, "rules", "players", "players", "back")
        yield rig
        events = record(rig)
        assert len([*checked_events(io.StringIO(json_lines(events)), "-")]) == len(events)


def attack(rig, power="power_3"):
    """Drop Gin, turn the card and draw Akakabuto's answer. Return that event."""
    drop(rig, power)
    rig.tap()
    rig.tap()
    assert rig.screen.id == "verdict"
    return only(record(rig), "attack")[-1]


def give_turn(rig, seat):
    if "Go on" in rig.text:
        rig.tap()
        rig.choose("yes")
    rig.hold()
    rig.choose("give_turn", f"seat_{seat + 1}")


def history(rig):
    more(rig, "history")
    lines = []
    while rig.text[0].startswith("History"):
        lines += rig.text[1:-2]
        rig.tap()
    return lines


@pytest.mark.parametrize("deck", [None, "[['head'], ['belly']]"], ids=["ginga", "two cards"])
@pytest.mark.parametrize("seed", [30, 31, 32])
def test_an_undone_attack_card_comes_again_though_another_player_attacks(tmp_path, deck, seed):
    file = tmp_path / "e.toml"
    file.write_text('base = "ginga"\n' + (f"akakabuto.attacks = {deck}" if deck else ""))
    with three_players(tmp_path, seed, file) as rig:
        first = attack(rig, "power_1")
        undo(rig, 4)
    with three_players(tmp_path, seed, file) as rig:
        give_turn(rig, (first["player"] + 1) % 3)
        attack(rig, "power_1")
        give_turn(rig, first["player"])
        second = attack(rig, "power_1")
        assert second["points"] == first["points"]
        assert second["landed"] == first["landed"]


def test_history_lists_all_that_was_seen_and_undone_however_long_ago(tmp_path):
    with three_players(tmp_path) as rig:
        rig.hold()
        rig.choose("power_3")
        rig.wait(4)
        for _ in range(3):
            rig.tap()
        assert rig.text[0] == "Allies lost"
        undo(rig, 4)
    undone = ["Player 1: Attack undone", "Groin", "Right leg", "Allies lost"]
    undone += ["Player 1: Result undone", "Groin: Miss"]
    undone += ["Player 1: Drop undone", "Gin: Groin"]
    with three_players(tmp_path) as rig:
        assert history(rig) == undone
        rig.hold()
        for _ in range(20):
            rig.tap()
        lines = history(rig)
        assert all("Spin" in line for line in lines[:15])
        assert lines[15:] == undone


def test_history_lists_a_changed_power_however_long_ago():
    with device(bus=SLOW_BUS, seed=2) as rig:
        drop(rig, "power_1")
        rig.hold()
        rig.choose("power_3")
        for _ in range(20):
            rig.tap()
        assert history(rig)[15:17] == ["Gin was dropped.", "Power 3, was 1"]


@pytest.mark.parametrize("language", ["en", "fi"])
@pytest.mark.parametrize("players", [0, 2])
@pytest.mark.parametrize("first", ["power_1", "last_chance"])
def test_a_drop_that_stands_and_its_victory_say_who_changed_the_power(
    tmp_path, language, players, first
):
    (tmp_path / "e.toml").write_text("akakabuto.hits = 9\nakakabuto.accuracy = 1")
    with device(bus=SLOW_BUS, edition_file=tmp_path / "e.toml", lang=language) as rig:
        more(rig, "rules", *["players"] * (players // 2), "back")
        drop(rig, first)
        undo(rig, 2)
        rig.hold()
        rig.choose("power_3")
        for screen in ("aim", "landed", "victory"):
            assert rig.screen.id == screen
            assert rig.device.canvas.misfits == []
            assert any(re.match("Power 3, was|Voima 3, ", line) for line in rig.text)
            assert any(re.match("Player|Pelaaja", line) for line in rig.text) == bool(players)
            rig.tap()
