"""The Family game and open hands, through the button."""

import re
from dataclasses import replace
from pathlib import Path

from companion import load_edition
from companion.rules.edition import FAMILY
from firmware.mock.demo import ENDINGS, begin
from firmware.page.standing import standing
from tests.support.device import SLOW_BUS, carry_on, device, more, play_until, record, shows
from tests.support.games import only

GINGA = load_edition("ginga")


def ginga(folder=None):
    return device(folder, bus=SLOW_BUS, edition_file=Path("ginga"))


def test_one_switch_sets_all_three_rules_and_off_takes_them_back(tmp_path):
    with ginga(tmp_path) as rig:
        more(rig, "rules", "family", "back")
    with ginga(tmp_path) as rig:
        assert rig.device.box.sitting.setup.edition == replace(GINGA, **FAMILY)
        more(rig, "rules", "family", "back")
        assert rig.device.box.sitting.setup.edition == GINGA


def test_the_row_among_the_numbers_of_players_switches_it_off_again():
    with ginga() as rig:
        more(rig, "full_game", "family", "family")
        assert rig.text[rig.text.index("Family game") + 1] == "Off"
        rig.choose("players_2", "person", "greedy")
        assert rig.device.box.sitting.setup.edition == GINGA


def test_off_leaves_the_owners_own_house_rule_alone(tmp_path):
    (tmp_path / "e.toml").write_text("rules.rally = true")
    with device(edition_file=tmp_path / "e.toml") as rig:
        more(rig, "rules", "family", "family", "back")
        assert rig.device.box.sitting.setup.edition.house_rules == {"rally": True}


def test_a_board_with_three_territories_asks_for_three_allies(tmp_path):
    (tmp_path / "e.toml").write_text(
        """rules.allies_needed = 2
        territories = { a.powers = [1, 1], b.powers = [2, 2], c.powers = [3, 3] }
        board = { roads = [["pass", "a", "b", "c", "x", "pass"]], squares.x = "star" }"""
    )
    with device(edition_file=tmp_path / "e.toml") as rig:
        more(rig, "rules", "family", "back")
        assert rig.device.box.sitting.setup.edition.allies_needed == 3


def test_every_screen_counts_allies_towards_four():
    with ginga() as rig:
        more(rig, "rules", "family", "back")
        begin(rig, ("person", "person"))
        seen = set()
        while rig.screen.id not in ENDINGS:
            seen.update(re.findall(r"allies \d/(\d)", " ".join(rig.text)))
            carry_on(rig)
        assert seen == {"4"}


def test_one_changed_card_is_told_to_all_without_its_number_and_costs_no_passing_of_the_box():
    with ginga() as rig:
        more(rig, "rules", "family", "back")
        begin(rig, ("person", "person"))
        while not only(record(rig), "challenge"):
            carry_on(rig)
        told = []
        for _ in range(5):
            told += rig.text
            assert rig.screen.id != "pass_the_box"
            if re.search("Changes the (highest|lowest) card", " ".join(told)):
                return
            carry_on(rig)
        raise AssertionError(told)


def test_the_number_in_force_is_said_and_the_rally_is_announced():
    with ginga() as rig:
        more(rig, "rules", "family", "back")
        begin(rig, ("person", "greedy", "greedy"))
        play_until(rig, "tip")
        assert "Win four allies" in rig.text[1]
        play_until(rig, "joined")
        assert "allies 1/4" in " ".join(rig.text)
        rig.hold()
        rig.choose("status")
        rig.tap()
        assert "You need four allies to fight." in rig.text
        assert not standing(rig.device.home, None)["rally"]
        play_until(rig, "rally")
        rig.wait(60)
        assert "Rally! One ally is now enough to fight." in rig.text
        assert standing(rig.device.home, None)["rally"].startswith("Rally!")
        rig.hold()
        rig.choose("status")
        rig.tap()
        assert rig.screen.id == "goal"
        assert "Rally! Whoever enters the Pass with an ally now fights too." in rig.text


def test_open_hands_is_offered_only_to_several_people():
    with ginga() as rig:
        more(rig, "full_game", "players_2", "person", "greedy")
        assert rig.screen.id == "dealt"
        more(rig, "full_game", "players_2", "person", "person")
        assert shows(rig, "Open hands?")
        rig.choose("yes")
        assert rig.device.box.sitting.setup.open_hands


def test_open_hands_is_announced_shows_each_hand_and_outlasts_a_restart(tmp_path):
    with ginga(tmp_path) as rig:
        more(rig, "full_game", "players_2", "person", "person", "yes")
        assert rig.text[0] == "Open hands"
        hands = [tuple(hand) for hand in record(rig)[0]["hands"]]
        assert [tuple(each["hand"]) for each in standing(rig.device.home, None)["players"]] == hands
        play_until(rig, "move")
        mover = only(record(rig), "spin")[-1]["player"]
        assert rig.screen.scene.moment.hands[mover] == hands[mover]
    with ginga(tmp_path) as rig:
        assert (rig.screen.id, rig.screen.scene.moment.hands[mover]) == ("move", hands[mover])


def test_with_open_hands_the_box_is_never_passed_and_every_round_is_shown():
    with ginga() as rig:
        more(rig, "rules", "family", "open_hands", "back")
        screens = []

        def watch():
            if not screens or screens[-1] != (rig.screen.id, rig.screen.scene):
                screens.append((rig.screen.id, rig.screen.scene))

        rig.watchers.append(watch)
        begin(rig, ("person",) * 3)
        while rig.screen.id not in ENDINGS:
            carry_on(rig)
        assert {id for id, _scene in screens}.isdisjoint({"pass_the_box", "card"})
        shown = {scene.cards for id, scene in screens if id == "round"}
        assert shown == {tuple(each["cards"]) for each in only(record(rig), "round")}
