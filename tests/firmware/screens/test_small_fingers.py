"""Someone who presses too slowly gets on with the game, and loses nothing."""

from pathlib import Path

import pytest

from firmware import tunes
from firmware.mock.demo import ENDINGS, begin
from tests.support.device import SLOW_BUS, device, drop, hertz, more, pixels, record, shows
from tests.support.games import kinds, only

SLOW = 0.8  # seconds


def with_players(rig, count):
    rig.hold()
    rig.choose("players", f"players_{count}")


def test_two_slow_presses_are_a_spin_and_no_child_wins_on_the_second_turn():
    with device(seed=7, edition_file=Path("ginga")) as rig:
        for seconds in (0.08, SLOW, SLOW, 0.08, 0.08):
            rig.press(seconds)
        assert kinds(record(rig)) == ["start", *["spin"] * 4]


@pytest.mark.parametrize("players", [0, 3])
def test_slow_presses_alone_spin_from_the_first_screen_on(rig, players):
    if players:
        with_players(rig, players)
    for _ in range(12):
        rig.press(SLOW)
    assert len(only(record(rig), "spin")) == 6


def test_with_players_only_a_fighters_menu_opens_on_a_power(rig):
    with_players(rig, 2)
    drop(rig, "power_1")
    rig.tap()
    opened_on = []
    for _ in range(3):
        rig.press(SLOW)
        opened_on.append(rig.screen.selected)
        rig.press(SLOW)
    assert opened_on == ["go_on", "spin", "power_3"]


def test_the_first_attack_costs_two_taps_more_than_later_ones_and_undo_is_near(rig):
    rig.tap()
    rig.hold()
    assert rig.screen.options[:5] == ("spin", "undo", "power_3", "power_2", "power_1")
    rig.choose("power_1")
    for _ in range(4):  # the drop, the result, the bear's answer, and a spin
        rig.tap()
    rig.hold()
    assert rig.screen.options[:4] == ("power_3", "power_2", "power_1", "undo")
    assert (rig.screen.selected, "spin" in rig.screen.options) == ("power_3", True)


@pytest.mark.parametrize("seats", [("person", "greedy"), ("person", "person")])
def test_slow_presses_alone_play_a_full_game_to_its_end(seats):
    with device(bus=SLOW_BUS, edition_file=Path("ginga")) as rig:
        more(rig, "rules", "family", "back")
        begin(rig, seats)
        game, position = rig.device.box.sitting, 0
        for _ in range(2000):
            if rig.screen.id in ENDINGS:
                break
            rig.press(SLOW)
            assert rig.device.box.sitting is game
            assert game.position >= position
            position = game.position
        assert rig.screen.id in ENDINGS


def test_a_longer_hold_makes_a_tap_of_a_slow_press_and_outlasts_a_restart(tmp_path):
    with device(tmp_path) as rig:
        more(rig, "settings", "hold_length")
        assert shows(rig, "Long")
    with device(tmp_path) as rig:
        rig.press(1.2)
        assert (rig.screen.id, kinds(record(rig))) == ("spinner", ["start", "spin"])
        rig.press(1.4)
        assert rig.screen.id == "menu"


def test_a_cursor_that_has_paused_says_so_and_the_press_that_wakes_it_is_answered(rig):
    rig.hold()
    rig.choose("power_3")
    rig.wait(92)
    assert (shows(rig, "Paused"), shows(rig, "Wake up"), shows(rig, "Drop Gin")) == (1, 1, 0)
    paused = pixels(rig)
    rig.tones.clear()
    rig.tap()
    assert (rig.screen.id, rig.tones[:2]) == ("aim", hertz(tunes.CHOOSE))
    assert (pixels(rig) != paused, shows(rig, "Drop Gin")) == (True, True)
    rig.tap()
    assert rig.screen.id == "landed"
