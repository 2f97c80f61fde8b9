"""Table mode with Players on: the box follows the turn, and never the board."""

import io
import shutil
from contextlib import contextmanager
from pathlib import Path

from companion.records.replay import checked_events
from companion.records.write import json_lines
from companion.rules.pieces import CELLS
from tests.support.device import (
    FIXTURES,
    SLOW_BUS,
    aim_at,
    akakabuto,
    device,
    drop,
    more,
    record,
    shows,
    undo,
)
from tests.support.games import kinds, only


@contextmanager
def table(tmp_path, players, seed=1):
    """Gin lands as aimed, and the bear always strikes back."""
    (tmp_path / "e.toml").write_text(f"[akakabuto]\naccuracy = 1\nattacks = {[[*map(str, CELLS)]]}")
    with device(bus=SLOW_BUS, seed=seed, edition_file=tmp_path / "e.toml") as rig:
        more(rig, "rules", *["players"] * (players - 1), "back")
        yield rig
        events = record(rig)
        assert len([*checked_events(io.StringIO(json_lines(events)), "-")]) == len(events)


def to_play(rig):
    """By the bottom line."""
    return int(rig.text[-2].removeprefix("Player ")) - 1


def drop_on_a_miss(rig):
    start, turned = record(rig)[0], [drop["cell"] for drop in only(record(rig), "drop")]
    cell = next(cell for cell in CELLS if cell not in (*start["hits"], *turned))
    aim_at(rig, cell.replace("_", " ").capitalize())
    rig.tap()
    rig.tap()


def lose_allies(rig, *, any_left):
    rig.choose("power_3")
    drop_on_a_miss(rig)
    rig.tap()
    rig.tap()
    assert rig.screen.id == "allies_left"
    rig.choose("yes" if any_left else "no")


def test_it_draws_who_starts_and_names_each_turn_at_one_tap(tmp_path):
    starters = set()
    for seed in range(8):
        with table(tmp_path, 3, seed) as rig:
            first = record(rig)[0]["first"]
            assert f"Player {first + 1} starts." in rig.text
            for turn in range(first, first + 4):
                assert to_play(rig) == turn % 3
                rig.tap()
                assert only(rig.events, "spin")[-1]["player"] == turn % 3
            starters.add(first)
    assert starters == {0, 1, 2}


def test_a_fighters_turn_opens_at_the_attack_and_the_neighbour_on_the_right_draws(tmp_path):
    with table(tmp_path, 3) as rig:
        fighter = to_play(rig)
        rig.hold()
        lose_allies(rig, any_left=True)
        rig.tap()
        rig.tap()
        assert to_play(rig) == fighter
        rig.tap()
        assert rig.screen.selected == "power_3"
        rig.hold()
        drop_on_a_miss(rig)
        assert f"Player {(fighter - 1) % 3 + 1} taps" in rig.text


def test_with_no_allies_left_come_a_lost_turn_the_last_chance_and_the_bears_victory(tmp_path):
    with table(tmp_path, 2) as rig:
        first = to_play(rig)
        for _ in range(2):
            rig.hold()
            lose_allies(rig, any_left=False)
        rig.tap()
        assert {f"Player {n} loses a turn." for n in (1, 2)} <= {*rig.text}
        for seat in (first, 1 - first):
            assert to_play(rig) == seat
            rig.tap()
            assert rig.screen.id == "aim"
            assert "Last chance" in rig.text
            drop_on_a_miss(rig)
        assert rig.screen.id == "defeat"
        assert shows(rig, "Defeat")
        assert kinds(record(rig))[-2:] == ["eliminated", "end"]


def test_the_winner_is_named(tmp_path):
    with table(tmp_path, 4) as rig:
        rig.tap()
        winner = to_play(rig)
        rig.hold()
        rig.choose("power_3")
        aim_at(rig, record(rig)[0]["hits"][0].replace("_", " ").capitalize())
        rig.tap()
        rig.tap()
        assert f"Player {winner + 1} wins!" in rig.text
        assert record(rig)[-1]["winner"] == winner


def test_one_menu_line_gives_the_turn_to_anyone_and_can_be_undone(tmp_path):
    with table(tmp_path, 4) as rig:
        spinner = to_play(rig)
        rig.tap()
        rig.hold()
        rig.choose("give_turn")
        rig.hold()  # the likeliest is the same player again
        assert to_play(rig) == spinner
        undo(rig)
        assert to_play(rig) == (spinner + 1) % 4


def test_a_travellers_menu_is_not_titled_attack(tmp_path):
    with table(tmp_path, 2) as rig:
        name = f"Player {to_play(rig) + 1}"
        rig.hold()
        assert rig.text[0] == f"{name}'s turn"
        lose_allies(rig, any_left=True)
        rig.tap()
        rig.tap()
        assert rig.text[0] == f"{name}: attack"


def test_a_player_who_is_out_gets_no_more_turns(tmp_path):
    with table(tmp_path, 3) as rig:
        out = to_play(rig)
        rig.hold()
        rig.choose("last_chance")
        drop_on_a_miss(rig)
        for _ in range(6):
            rig.tap()
        assert [spin["player"] for spin in only(rig.events, "spin")] == [
            (out + step) % 3 for step in (1, 2) * 3
        ]


def test_a_fighter_who_spins_instead_is_a_traveller_again(tmp_path):
    with table(tmp_path, 2) as rig:
        fighter = to_play(rig)
        rig.hold()
        lose_allies(rig, any_left=True)
        rig.tap()
        rig.tap()
        rig.choose("spin")
        rig.tap()
        rig.tap()
        assert rig.screen.id == "spinner"
        assert only(rig.events, "spin")[-1]["player"] == fighter


def test_giving_the_turn_back_keeps_the_next_players_lost_turn_and_history_tells_it(tmp_path):
    with table(tmp_path, 3) as rig:
        resting = to_play(rig)
        before = (resting + 2) % 3
        rig.hold()
        lose_allies(rig, any_left=False)
        rig.tap()
        rig.tap()
        rig.hold()
        rig.choose("give_turn", f"seat_{before + 1}", "yes")
        rig.tap()
        rig.tap()
        assert f"Player {resting + 1} loses a turn." in rig.text
        assert to_play(rig) == (resting + 1) % 3
        more(rig, "history")
        assert rig.text[3] == f"Turn given to Player {before + 1}"
        lost_turns = rig.text.count(f"Player {resting + 1} loses a turn.")
        rig.tap()
        assert lost_turns + rig.text.count(f"Player {resting + 1} loses a turn.") == 1
        assert rig.text[-5:-2] == [
            f"Player {resting + 1} dropped Gin.",
            "Power 3",
            "Left arm: Miss",
        ]


def test_an_undone_drop_waits_for_its_own_player(tmp_path):
    with table(tmp_path, 2) as rig:
        rig.tap()
        rig.hold()
        rig.choose("power_1")
        rig.tap()
        landed_on = rig.text[0]
        undo(rig, 3)
        rig.hold()
        rig.choose("power_3")
        assert rig.text[0] == "Aim"
        rig.hold()
        for _ in range(3):  # Spinning is no way round it.
            rig.tap()
        rig.hold()
        rig.choose("power_3")
        assert rig.text[0] == "Seen before"
        rig.tap()
        assert {landed_on, "Power 3, was 1"} <= {*rig.text}


def test_the_last_chance_is_not_changed_to_a_power_unasked(tmp_path):
    with table(tmp_path, 2) as rig:
        rig.hold()
        lose_allies(rig, any_left=False)
        while rig.screen.id != "landed":
            rig.tap()
        rig.hold()
        rig.choose("power_3")
        assert rig.screen.id == "irregular"
        assert rig.screen.selected == "no"
        rig.choose("yes")
        assert "Power 3, was last chance" in rig.text


def test_given_turns_that_an_earlier_release_stored_mean_what_they_did(tmp_path):
    shutil.copy(FIXTURES / "given-turns-1.sqlite3", tmp_path / "akakabuto.sqlite3")
    with device(tmp_path) as rig:
        assert json_lines(record(rig)) == (FIXTURES / "given-turns-1.jsonl").read_text()
        rig.hold()
        rig.choose("power_2", "yes")
        assert rig.text[0] == "Seen before"
    told = akakabuto("replay", FIXTURES / "given-turns-1.jsonl").stdout.splitlines()
    assert told[1][-8:] == " starts."
    assert told[-1][-19:] == "No rule was broken."


def test_a_whole_evening_from_the_first_spin_to_a_fair_win(tmp_path):
    """Three people play Gajo beside their own board, and count their allies as they would."""
    with device(tmp_path, bus=SLOW_BUS, seed=2, edition_file=Path("gajo")) as rig:
        rig.hold()
        rig.choose("rules", "players", "players", "back")
        spins_to_go, packs = [12, 12, 14], [[1, 2, 3], [3], [2, 3]]
        seat = None
        while rig.screen.id != "victory":
            if rig.screen.id == "allies_left":
                packs[seat].pop()
                rig.choose("yes" if packs[seat] else "no")
            elif not rig.text[-2].startswith("Player"):
                rig.tap()
            elif spins_to_go[seat := to_play(rig)] or not packs[seat]:
                spins_to_go[seat] -= bool(spins_to_go[seat])
                rig.tap()
            else:
                rig.hold()
                rig.choose(f"power_{packs[seat][-1]}")
        events = record(rig)
        assert f"Player {seat + 1} wins!" in rig.text
    drops = only(events, "drop")
    assert drops[-1]["player"] == seat
    assert [drops[-1]["cell"]] == events[0]["hits"]
    assert len({drop["player"] for drop in drops}) > 1
    assert not any("given" in event or "changed_from" in event for event in events)
    exported = akakabuto("export", "--state-dir", tmp_path).stdout
    assert "No rule was broken." in akakabuto("replay", "-", stdin=exported).stdout


def test_with_drop_only_the_landing_names_who_dropped(tmp_path):
    with table(tmp_path, 2) as rig:
        more(rig, "rules", "drop_only", "back")
        fighter = to_play(rig)
        drop(rig, "drop")
        assert f"Player {fighter + 1}" in rig.text[:-2]


def test_undo_names_the_answer_about_allies(tmp_path):
    with table(tmp_path, 2) as rig:
        fighter = to_play(rig)
        rig.hold()
        lose_allies(rig, any_left=False)
        more(rig, "undo")
        assert f"Player {fighter + 1}: Has no allies left." in rig.text


def test_giving_the_turn_past_a_player_who_has_sat_out_costs_them_no_second_turn(tmp_path):
    with table(tmp_path, 3) as rig:
        resting = to_play(rig)
        third = (resting + 2) % 3
        rig.hold()
        lose_allies(rig, any_left=False)
        rig.tap()
        rig.tap()
        rig.hold()
        rig.choose("give_turn", f"seat_{third + 1}")
        assert rig.text[0] == f"Player {third + 1}: extra turn?"
        assert f"to come for Player {resting + 1}." in rig.text[1]
        rig.choose("no")
        rig.tap()
        assert to_play(rig) == resting
        rig.tap()
        assert "Last chance" in rig.text
        assert len(only(record(rig), "skip")) == 1
