"""Setting a game up, the players' names, Help, and taps that come in twos."""

import json

import pytest

from companion.rules.edition import FAMILY
from firmware.mock.demo import ENDINGS, begin, open_more
from tests.support.device import (
    SLOW_BUS,
    akakabuto,
    carry_on,
    config,
    device,
    drop,
    more,
    play_until,
    record,
    shows,
)
from tests.support.games import only

NAMES = '[players]\nnames = ["Äiti", "甲斐 犬", "Aino 🐕", "Ukki", "Eero"]'


def test_the_family_game_is_a_row_where_the_number_of_players_is_asked(rig):
    more(rig, "full_game")
    assert shows(rig, "Family game")
    rig.choose("family")
    assert rig.text[rig.text.index("Family game") + 1] == "On"
    rig.choose("players_2", "person", "greedy")
    assert rig.device.box.sitting.setup.edition.house_rules == FAMILY


def test_table_mode_for_three_takes_ten_gestures_at_most_and_then_a_tap_spins(rig):
    presses = []
    press = rig.press
    rig.press = lambda seconds: (presses.append(seconds), press(seconds))
    rig.hold()
    rig.choose("players", "players_3")
    assert len(presses) <= 10
    rig.tap()
    assert record(rig)[0]["players"] == 3
    assert len(only(record(rig), "spin")) == 1


def test_open_hands_does_not_stay_on_for_someone_who_plays_alone():
    with device(bus=SLOW_BUS) as rig:
        more(rig, "full_game", "players_2", "person", "person", "yes")
        play_until(rig, "move")
        more(rig, "full_game", "players_2", "person", "greedy", "no")
        assert rig.device.box.next_rules.open_hands  # Declining changes nothing.
        more(rig, "full_game", "players_2", "person", "greedy", "yes")
        play_until(rig, "card")
        more(rig, "new_game", "yes")
        assert not rig.device.box.sitting.setup.open_hands


@pytest.mark.parametrize(
    "path",
    [
        "full_game family",
        "full_game players_3 person",
        "full_game players_2 person person",
        "full_game players_2 person greedy",
        "rules faces face_1 copies_0",
        "rules faces face_1 copies_0 face_2",
        "rules faces highest",
    ],
)
def test_a_menu_with_something_half_made_waits(rig, path):
    rig.tap()
    more(rig, *path.split())
    waiting = rig.screen
    rig.wait(3600)
    assert rig.screen is waiting


def double_tap(rig, gap):
    for down, seconds in ((True, 0.08), (False, gap), (True, 0.08), (False, 2)):
        rig.wire.push(down)
        rig.wait(seconds)


@pytest.mark.parametrize("gap", [0.1, 0.25, 0.4])
def test_what_a_tap_has_just_opened_takes_no_second_tap(tmp_path, gap):
    cells = "left_arm head right_arm left_flank belly right_flank left_leg groin right_leg".split()
    (tmp_path / "e.toml").write_text(f"[akakabuto]\nattacks = {[cells]}")
    with device(edition_file=tmp_path / "e.toml", seed=2) as rig:

        def lose_allies():
            drop(rig, "power_1")
            rig.tap()
            rig.tap()
            double_tap(rig, gap)
            assert (rig.screen.id, rig.screen.selected) == ("allies_left", "yes")

        rig.hold()
        rig.choose("players", "players_2")
        lose_allies()
        rig.choose("yes")
        rig.tap()  # The other player spins.
        double_tap(rig, gap)
        assert (rig.screen.id, rig.screen.selected) == ("menu", "power_3")
        rig.choose("back")
        lose_allies()
        rig.choose("no")
        rig.tap()
        double_tap(rig, gap)
        assert rig.screen.id == "lost_turn"


def test_tapping_along_a_list_stays_quick(rig):
    open_more(rig)
    double_tap(rig, 0.06)
    assert rig.screen.selected == "rules"


def test_names_from_the_config_go_to_the_people_in_order_and_stay_out_of_records(tmp_path):
    with device(tmp_path, bus=SLOW_BUS, config_file=config(tmp_path, NAMES)) as rig:
        begin(rig, ("person", "greedy", "person", "person"))
        said = set()
        while rig.screen.id not in ENDINGS:
            assert rig.device.canvas.misfits == []
            said |= set(rig.text)
            carry_on(rig)
    everything = " ".join(said)
    assert {"For Äiti only.", "For Player 3 only.", "For Aino only.", "Bot 2"} <= said
    assert "Player 1" not in everything
    assert "Player 4" not in everything
    exported = akakabuto("export", "--state-dir", tmp_path).stdout
    assert '"end"' in exported
    assert [name for name in ("Aino", "iti") if f'{name}"' in exported] == []


def test_table_mode_uses_the_names_and_they_can_be_chosen_from_the_list(tmp_path):
    with device(tmp_path, config_file=config(tmp_path, NAMES)) as rig:
        rig.hold()
        rig.choose("players", "players_2")
        more(rig, "settings", "names", "seat_2", "name_1", "seat_1", "name_5", "back", "back")
    with device(tmp_path, config_file=tmp_path / "config.toml") as rig:
        rig.tap()
        rig.tap()
        more(rig, "history")
        assert {line.split(":")[0] for line in rig.text[1:3]} == {"Eero", "Äiti"}
    with device(tmp_path, config_file=config(tmp_path, 'players.names = ["Moss"]')) as rig:
        more(rig, "history")
        assert {line.split(":")[0] for line in rig.text[1:3]} == {"Moss", "Player 2"}


def test_config_check_lists_the_names_and_says_what_is_wrong_with_them(tmp_path):
    checked = akakabuto("config", "check", config(tmp_path, NAMES))
    assert json.loads(checked.stdout)["names"][0] == "Äiti"
    assert "the screen lacks letters of 甲斐 犬" in checked.stderr
    assert "Aino" not in checked.stderr
    twice = akakabuto("config", "check", config(tmp_path, "players.names = [Gin, Ben, Gin]"))
    assert "players.names: Gin is there twice" in twice.stderr
