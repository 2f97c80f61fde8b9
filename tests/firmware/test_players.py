"""Table mode with Players on: the box follows the turn, and never the board."""

import io
from contextlib import contextmanager

from companion.records.replay import checked_events
from companion.records.write import json_lines
from companion.rules.pieces import CELLS
from tests.support.device import SLOW_BUS, aim_at, device, more, record, shows, undo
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
        assert f"Player {(fighter - 1) % 3 + 1} draws" in rig.text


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
            assert (rig.screen.id, "Last chance" in rig.text) == ("aim", True)
            drop_on_a_miss(rig)
        assert (rig.screen.id, shows(rig, "Defeat")) == ("defeat", True)
        assert kinds(record(rig))[-2:] == ["eliminated", "end"]


def test_the_winner_is_named(tmp_path):
    with table(tmp_path, 4) as rig:
        rig.tap()
        winner = to_play(rig)
        rig.hold()
        rig.hold()
        aim_at(rig, record(rig)[0]["hits"][0].replace("_", " ").capitalize())
        rig.tap()
        rig.tap()
        assert (f"Player {winner + 1} wins!" in rig.text, record(rig)[-1]["winner"]) == (
            True,
            winner,
        )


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
