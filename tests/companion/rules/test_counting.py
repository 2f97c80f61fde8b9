"""What the rules draw and count, beside what they allow."""

import json
import math
import zlib
from collections import Counter

import pytest

from companion import Cell, play
from companion.lab.tally import GameTally
from companion.rules.chance import pick
from companion.rules.events import KINDS
from companion.rules.pieces import CELLS
from tests.support.games import (
    IGA,
    KAI,
    MOSS,
    OHU,
    challenge_in_kai,
    do,
    draw,
    drop,
    fighter,
    game_with,
    idle_turn,
    kinds,
    walk,
)


@pytest.mark.parametrize(
    ("bots", "seed", "checksum"),
    [
        (["random"] * 2, 1, 3057737630),
        (["random"] * 4, 2, 1800407763),
        (["greedy"] * 3, 3, 417677002),
    ],
)
def test_a_seed_gives_the_game_that_it_gave_in_the_first_release(bots, seed, checksum):
    start, *events = play(OHU, bots, seed).events
    if "random" in bots:  # After the first drop it used to aim at turned cards too.
        events = events[: kinds(events).index("drop") + 1]
    del start["edition"]
    assert zlib.crc32(json.dumps([start, *events], sort_keys=True).encode()) == checksum


def test_chance_gives_each_outcome_its_share_of_the_numbers():
    game = fighter(accuracy=0.55)
    do(game, ("send", (IGA,)), ("aim", Cell.BELLY))
    landings = Counter(pick(game, (n + 0.5) / 100) for n in range(100))
    assert landings == {cell: 60 if cell is Cell.BELLY else 5 for cell in Cell}


@pytest.mark.parametrize(
    ("number", "cell"),
    [(0.0, Cell.BELLY), (0.3, CELLS[0]), (math.nextafter(1, 0), CELLS[-1])],
    ids=["the lowest", "the first past the aim", "the highest, which rounding leaves over"],
)
def test_the_edges_of_a_landings_share(number, cell):
    game = fighter(accuracy=0.3)
    do(game, ("send", (IGA,)), ("aim", Cell.BELLY))
    assert pick(game, number) == cell


def test_the_tally_is_of_the_events():
    def turns(game):
        return [*draw(game, "wound"), *draw(game, "wound"), *idle_turn(game), *draw(game, "wound")]

    game = game_with(danger=2)
    events, tally = turns(game.copy()), GameTally(game)
    turns(game)
    counted = {KINDS[kind]: count for kind, count in tally.event_counts.items() if count}
    assert counted == Counter(kinds(events))
    assert tally.times_in_danger == 1


def test_the_books_count_lively_turns_and_each_players_own_drought():
    game = game_with()
    tally = GameTally(game)
    for _ in range(7):
        idle_turn(game)
    assert tally.lively_turns == 0
    challenge_in_kai(game, (5, 1), (4, 2))
    assert tally.lively_turns == 1
    assert tally.longest_drought == 4  # The other's fourth has begun.
    draw(game, "spin_again")
    draw(game, "wound")
    walk(game, "x1", "pass")
    walk(game, "a2", "a3")
    assert tally.lively_turns == 3
    assert tally.numbered_squares == 1
    assert tally.fighters == []


def test_a_fighter_counts_once_however_often_they_drop():
    game = fighter()
    tally = GameTally(game)
    for cell in (Cell.BELLY, Cell.GROIN):
        drop(game, [IGA], cell)
        do(game, ("attack", next(points for points in game.options if cell not in points)))
        idle_turn(game)
    assert tally.fighters == [0]
    assert tally.drops_as_aimed == 2
    assert tally.drops_on_struck == 0


def test_r10_allies_gather_in_the_pass():
    game = game_with(allies=[IGA, MOSS], riki=OHU.danger)
    game.in_pass = (KAI,)
    challenge_in_kai(game, (1, 5), (2, 4))
    do(game, ("leave", MOSS))
    assert sorted(game.view(1).in_pass) == sorted((KAI, MOSS))


def test_a_view_says_who_fights_is_out_or_loses_a_turn():
    game = fighter(players=3)
    game.players[1].out, game.players[2].loses_turn = True, True
    flags = [(p.fighting, p.out, p.loses_turn) for p in game.view(0).players]
    assert flags == [(True, False, False), (False, True, False), (False, False, True)]
    assert game.view(0).swapping_with is None


def test_steps_are_counted_by_road():
    steps = OHU.board.steps_from("pass")
    assert [steps[square] for square in ("pass", "x1", "a3", "a1", "kai")] == [0, 1, 2, 4, 6]


def test_a_losing_run_is_one_players_and_ends_only_with_their_win():
    game = game_with()
    tally, win, lose = GameTally(game), ((5, 1), (4, 2)), ((1, 5), (2, 4))
    for pairs in (lose, lose, lose, win, lose):
        challenge_in_kai(game, *pairs)
    assert tally.worst_losing_run == 3
    assert tally.have_had_an_ally == {1}
