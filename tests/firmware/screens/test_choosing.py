"""Where a cursor starts and which way it goes, in setting up and in a full game."""

from cmath import phase
from math import tau
from pathlib import Path

import pytest

from companion import load_edition
from firmware.mock.demo import ENDINGS, begin
from tests.support.device import SLOW_BUS, carry_on, device, more, shows

GINGA = load_edition("ginga")


def presses_for(rig, *path):
    presses = 0
    for option in path:
        options = rig.screen.options
        presses += 1 + (options.index(option) - options.index(rig.screen.selected)) % len(options)
        rig.choose(option)
    return presses


def test_a_family_game_for_three_takes_nine_presses_on_a_new_box():
    with device(edition_file=None) as rig:
        rig.hold()
        assert 1 + presses_for(rig, "family_game", "players_3", *["person"] * 3, "yes") == 9
        setup = rig.device.box.sitting.setup
        assert (rig.screen.id, setup.open_hands, setup.edition.allies_needed) == ("dealt", True, 4)


def test_players_for_three_takes_six():
    with device(edition_file=None) as rig:
        rig.hold()
        assert 1 + presses_for(rig, "players", "players_3") == 6


def test_a_family_game_that_is_not_begun_changes_no_rule(rig):
    rig.hold()
    rig.choose("family_game", "players_2", "back", "back")
    assert rig.device.box.next_edition.allies_needed == 6


def test_the_questions_start_on_the_last_games_answers(rig):
    seats = ("person", "expert", "person")
    begin(rig, seats)
    more(rig, "full_game")
    assert presses_for(rig, "players_3", *seats, "no") == 5


@pytest.mark.parametrize(("rule", "says"), [("family", "four allies"), ("open_hands", "face up")])
def test_a_rule_that_the_table_must_keep_says_so_when_it_is_turned_on(rig, rule, says):
    said = []
    rig.watchers.append(lambda: said.extend(rig.text))
    more(rig, "rules", rule)
    assert says in " ".join(said)
    assert (rig.screen.id, rig.screen.selected, shows(rig, "On")) == ("rules", rule, True)


def goes_round_once(numbers):
    """Whether they rise, but for one step back to the start."""
    return (
        sum(one > other for one, other in zip(numbers, numbers[1:] + numbers[:1], strict=True)) <= 1
    )


def test_the_cursor_starts_on_the_advice_and_goes_the_way_that_the_eye_expects():
    seen = set()
    with device(bus=SLOW_BUS, seed=3, edition_file=Path("ginga")) as rig:
        begin(rig, ("person",) * 4)
        while rig.screen.id not in ENDINGS:
            screen, ids = rig.screen, [it.partition("_")[2] for it in rig.screen.options[:-1]]
            if screen.id == "card":
                assert ids[0] == str(rig.device.box.sitting.prompt().offers[0].value)
            if screen.id in ("card", "challenge", "swap"):
                assert goes_round_once(ids)
            elif screen.id == "give":
                assert ids[1:] == sorted(ids[1:], key=int)
            elif screen.id in ("move", "warp"):
                assert ids[0] == rig.device.box.sitting.prompt().offers[0].value
                places = [complex(*GINGA.positions[square]) for square in ids]
                middle = sum(places) / len(places)
                assert goes_round_once([phase(it - middle) % tau for it in places])
            seen |= {screen.id} if len(ids) > 2 else set()
            carry_on(rig)
    assert seen >= {"card", "challenge", "give", "move"}
