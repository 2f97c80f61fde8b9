"""Table mode's rules: claims, the turn, and what the table is shown."""

import pytest

from companion import CHANCE
from companion.rules.events import NOBODY, Dropped, Skipped, Spun, Started, Turn
from companion.rules.pieces import CELLS, Cell
from companion.rules.player import Standing
from companion.rules.table import ANYONE, GiveTurn, SameAttack, Table
from tests.support.games import do, edition, kinds

HIT, MISS, HIGH = Cell.HEAD, Cell.GROIN, CELLS[0]
LANDS, PASSES = (MISS,), (HIT,)
RULES = edition(accuracy=0.5, attacks=(LANDS, PASSES))


def table(players=0, first=0, **setup):
    it = Table(RULES, players=players, **setup)
    do(it, *([("first", first)] * bool(players)), *([] if setup else [("hide", HIT)]))
    return it


def spin(it, face=1):
    return do(it, ("turn", "spin"), ("spin", face))


def land(it, claim="power_3", cell=MISS):
    return do(it, ("turn", claim), ("aim", cell), ("land", cell))


def lose_every_ally(it):
    land(it)
    do(it, ("landed", "turn_card"))
    return do(it, ("attack", it.choice_to_repeat(LANDS)), ("count", False))


def give(it, seat):
    return do(it, ("turn", it.choice_to_give(seat)))[-1]


def resting(it):
    return [player.seat for player in it.players if player.loses_turn]


@pytest.mark.parametrize(
    ("setup", "steps", "fields"),
    [
        ({}, [("hide", HIT)], {"hits": ["head"]}),
        ({"players": 3, "drop_only": True}, [("first", 2)], {"players": 3, "first": 2}),
    ],
)
def test_the_start_tells_how_the_table_is_set(setup, steps, fields):
    fields |= {"drop_only": True} if "drop_only" in setup else {}
    assert do(Table(RULES, **setup), *steps) == [{"event": "start", "mode": "table", **fields}]


def test_chance_decides_what_no_person_does():
    it, actors = Table(RULES, players=2), []
    for step in [
        *(("first", 0), ("hide", HIT), ("turn", "spin"), ("spin", 1), ("turn", "power_3")),
        *(("aim", MISS), ("land", MISS), ("landed", "turn_card"), ("attack", LANDS)),
        ("count", True),
    ]:
        actors.append(it.actor)
        assert bool(it.chance_outcomes()) == (it.actor == CHANCE)
        do(it, step)
    assert actors[:6] == [CHANCE, CHANCE, ANYONE, CHANCE, ANYONE, ANYONE]
    assert actors[6:] == [CHANCE, ANYONE, CHANCE, ANYONE]


def test_the_view_has_the_last_three_spins_and_the_neighbour_on_the_right():
    it = table(players=4, first=2)
    assert it.view().last == Started("table", 4, 2)
    for face in (1, 2, 3, 4):
        spin(it, face)
    view = it.view()
    assert view.edition == RULES
    assert view.step == "turn"
    assert view.spins == (4, 3, 2)
    assert view.seat == 2
    assert view.bear == 1
    assert view.last == Spun(1, 4)
    assert view.claim == "power_3"
    assert view.aim is None
    assert view.cell is None
    assert not view.turns_card
    assert table().view().bear == NOBODY


def test_a_power_corrected_after_the_landing_is_the_one_that_counts():
    it = table()
    do(it, ("turn", "power_1"), ("aim", MISS), ("land", HIGH))
    assert not it.view().turns_card
    do(it, ("landed", "power_3"))
    view = it.view()
    assert view.claim == "power_3"
    assert view.first_claim == "power_1"
    assert view.aim == MISS
    assert view.cell == HIGH
    assert view.turns_card
    do(it, ("landed", "turn_card"))
    assert it.view().last == Dropped(NOBODY, None, 3, MISS, HIGH, "miss", False, "power_1")
    assert it.view().turned == (HIGH,)
    do(it, ("attack", PASSES))
    land(it, cell=HIGH)
    assert not it.view().turns_card


def test_with_drop_only_a_landing_ends_the_turn_and_names_who_dropped():
    it = table(players=2, first=1, drop_only=True)
    drop = {"event": "drop", "player": 1, "aim": "groin", "cell": "groin"}
    assert land(it, "drop") == [drop, {"event": "turn", "player": 0}]
    assert it.drops == {1: 1}


def test_r17_from_fighting_to_out():
    it = table(players=2)
    land(it)
    assert it.view().standings == (Standing.FIGHTING, Standing.TRAVELLING)
    do(it, ("landed", "turn_card"))
    counted = do(it, ("attack", LANDS), ("count", False))[1]
    assert counted == {"event": "allies_left", "player": 0, "any": False}
    assert it.view().standings[0] is Standing.RESTING
    assert kinds(spin(it)) == ["spin", "skip", "turn"]
    spin(it)
    land(it, "last_chance")
    assert it.view().standings[0] is Standing.LAST_CHANCE
    drop, out, _turn = do(it, ("landed", "turn_card"))
    assert drop["last_chance"]
    assert out == {"event": "eliminated", "player": 0, "outcome": "struck"}
    assert it.view().standings[0] is Standing.OUT
    give(it, 0)
    assert it.view().standings[0] is Standing.LAST_CHANCE


@pytest.mark.parametrize(
    ("steps", "standing"),
    [
        ([("turn", "spin")], Standing.TRAVELLING),
        ([("turn", "power_2")], Standing.FIGHTING),
        (
            [
                *(("turn", "last_chance"), ("aim", MISS), ("land", MISS)),
                *(("landed", "power_1"), ("landed", "turn_card")),
            ],
            Standing.FIGHTING,
        ),
    ],
)
def test_the_table_may_let_a_player_off_their_last_chance(steps, standing):
    it = table(players=2)
    lose_every_ally(it)
    give(it, 0)
    do(it, *steps)
    assert it.view().standings[0] is standing


@pytest.mark.parametrize(("card", "step"), [(LANDS, "count"), (PASSES, "turn")])
def test_an_attack_card_can_come_again_and_leaves_the_deck_as_it_is(card, step):
    it = table(players=2)
    assert it.choice_to_repeat(card) == card
    it.fight.discard(card)
    deck = it.fight.deck
    land(it)
    do(it, ("landed", "turn_card"))
    assert it.options == (*deck, SameAttack("again", card))
    attack = do(it, ("attack", it.choice_to_repeat(card)))[0]
    fields = {"points": list(card), "landed": card == LANDS, "again": True}
    assert attack == {"event": "attack", "player": 0, **fields}
    assert it.step == step
    assert it.fight.deck == deck


def seat_0_has_just_sat_out():
    it = table(players=3)
    lose_every_ally(it)
    spin(it)
    assert kinds(spin(it)) == ["spin", "skip", "turn"]
    assert not isinstance(it.view().last, Skipped | Turn)
    return it


def test_a_turn_given_out_of_order_is_told_as_given():
    it = table(players=3)
    assert it.choice_to_give(2) == 2
    assert give(it, 2) == {"event": "turn", "player": 2, "given": True}
    assert it.view().last == Turn(2, True)


def test_an_extra_turn_puts_off_a_lost_turn_that_had_just_gone_by():
    it = seat_0_has_just_sat_out()
    assert [it.owes_a_turn(seat) for seat in range(3)] == [True, False, False]
    assert [it.would_sit_out_again(seat) for seat in range(3)] == [(), (), (0,)]
    assert it.choice_to_give(1) == 1
    assert it.choice_to_give(2) == GiveTurn("give", 2)
    assert give(it, 2) == {"event": "turn", "player": 2, "given": True, "resting": [0]}
    assert it.would_sit_out_again(2) == ()
    assert it.owes_a_turn(0)
    assert kinds(spin(it)) == ["spin", "skip", "turn"]


def test_a_turn_given_onward_costs_nobody_a_second_turn():
    it = seat_0_has_just_sat_out()
    (given,) = do(it, ("turn", GiveTurn("onward", 2)))
    assert given == {"event": "turn", "player": 2, "given": True, "resting": [], "onward": True}
    assert spin(it)[1:] == [{"event": "turn", "player": 0}]


def test_a_turn_given_past_one_who_rests_is_their_lost_turn():
    it = table(players=4, first=1)
    it.players[3].loses_turn = True
    spin(it)
    assert give(it, 0)["resting"] == []
    assert it.owes_a_turn(3)
    assert give(it, 2)["resting"] == [3]


def test_a_turn_given_to_one_who_rests_and_taken_back_leaves_them_resting():
    it = table(players=3)
    it.players[2].loses_turn = True
    spin(it)
    assert it.choice_to_give(2) == 2
    give(it, 2)
    assert resting(it) == []
    assert not it.owes_a_turn(2)
    assert it.choice_to_give(2) == 2
    give(it, 1)
    assert resting(it) == [2]
