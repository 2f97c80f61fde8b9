"""Table mode among people: what is offered, and what an undo leaves behind."""

import json

import pytest

from companion import IllegalActionError
from companion.rules.events import Attacked, Started
from companion.rules.pieces import CELLS, Cell
from companion.rules.steps import Action, Step
from companion.rules.table import GiveTurn
from companion.sitting.setup import Doubt, Mode, Prompt, SeenDrop, Setup, Undone
from companion.sitting.sitting import ALL_TOLD
from companion.sitting.table import TableSitting
from tests.support.games import OHU, edition, only

MISS = Cell.GROIN
CLAIMS = ("power_3", "power_2", "power_1", "last_chance")
TO_THE_ATTACK = ("power_3", MISS, "turn_card")
EVERY_ALLY_LOST = (*TO_THE_ATTACK, None, False)


def sitting(*choices, players=0, drop_only=False, seed=1, **rules):
    """Seat 0 starts, and the Hit is not at MISS. By default every aim and every attack lands."""
    rules = edition(**{"accuracy": 1.0, "attacks": (CELLS,)} | rules)
    set_up = [("first", 0)] * bool(players) + [("hide", Cell.HEAD)] * (not drop_only)
    setup = Setup(Mode.TABLE, seed, rules, (), drop_only, players)
    return do(TableSitting(setup, [tuple(set_up)], 1), *choices)


def do(it, *choices):
    for choice in choices:
        it.undo() if choice == "undo" else it.go_on(choice)
    return it


def offers(step, *values):
    return tuple(Action(step, value) for value in values)


def restarted(it):
    steps = it.steps
    return TableSitting(it.setup, steps, **json.loads(json.dumps(it.progress())))


def test_each_step_of_a_drop_has_its_prompt():
    it = sitting("spin", players=2)
    turn = offers("turn", "spin", *CLAIMS, 0, 1)
    assert it.prompt() == Prompt(Step.TURN, 1, turn, turn[0])
    assert do(it, "power_3").prompt() == Prompt(
        Step.AIM, 1, offers("aim", *CELLS), Action("aim", CELLS[0])
    )
    corrections = offers("landed", *CLAIMS)
    assert do(it, MISS).prompt() == Prompt(
        Step.LANDED, 1, corrections, Action("landed", "turn_card")
    )
    assert do(it, "turn_card").prompt() == Prompt(Step.ATTACK, 1)
    assert do(it, None).prompt() == Prompt(Step.COUNT, 1, offers("count", True, False))
    assert do(it, True, "spin").prompt() == Prompt(Step.TURN, 1, turn, usual=None)
    assert Action("aim", MISS) not in do(it, "power_3").prompt().offers
    assert do(it, Cell.HEAD, "turn_card").prompt() is None


def test_without_players_a_turn_offers_a_spin_or_a_power():
    turn = offers("turn", "spin", *CLAIMS)
    assert sitting().prompt() == Prompt(Step.TURN, -1, turn, turn[0])


@pytest.mark.parametrize(("claim", "first"), [("power_2", 3), ("power_1", 6), ("drop", 0)])
def test_the_aim_starts_at_the_first_card_that_the_power_can_turn(claim, first):
    assert sitting(claim, drop_only=claim == "drop").prompt().usual.value == CELLS[first]


def test_with_no_card_in_reach_the_aim_starts_at_the_top():
    low_row = [step for cell in CELLS[6:] for step in ("power_1", cell, "turn_card", None)]
    assert sitting(*low_row, "power_1").prompt().usual.value == CELLS[0]


def test_whatever_lets_a_player_off_r17_is_irregular():
    it = sitting(*EVERY_ALLY_LOST, players=2)
    assert it.prompt().irregular == offers("turn", 0)
    prompt = do(it, "spin", "spin").prompt()
    assert prompt.usual == Action("turn", "last_chance")
    assert prompt.irregular == offers("turn", "spin", *CLAIMS[:3])
    assert do(it, "last_chance", MISS).prompt().irregular == offers("landed", *CLAIMS[:3])
    assert do(it, "turn_card").prompt().irregular == offers("turn", 0)


def test_a_turn_given_back_over_a_lost_turn_is_in_doubt():
    doubt = sitting(*EVERY_ALLY_LOST, "spin", "spin", players=3).prompt().doubt
    assert doubt == Doubt(Action("turn", 2), (0,), Action("turn", GiveTurn("onward", 2)))


def test_an_extra_turn_for_one_of_two_players_leaves_the_others_lost_turn_to_come():
    it = sitting(*EVERY_ALLY_LOST, "spin", players=2)
    assert it.prompt().seat == 1
    assert do(it, 1, "spin").prompt().seat == 1
    assert do(it, "spin").prompt().seat == 0


@pytest.mark.parametrize("players", [0, 2])
def test_an_undone_drop_stands_and_a_new_power_counts_as_a_correction(players):
    it = sitting("power_1", MISS, "undo", "undo", "power_1", players=players)
    seen = SeenDrop(MISS, MISS, 0, 0, 0 if players else None, "power_1")
    assert it.prompt() == Prompt(Step.AIM, 0 if players else -1, stands=True, seen_drop=seen)
    assert do(it, Cell.HEAD).steps[-1] == (("aim", MISS), ("land", MISS))
    do(it, "undo", "undo", "power_3", Cell.HEAD)
    assert it.steps[1:] == [
        (("turn", "power_1"),),
        (("aim", MISS), ("land", MISS), ("landed", "power_3")),
    ]


def test_with_players_an_undone_drop_waits_for_its_own_player():
    it = sitting("power_3", MISS, "undo", "undo", "spin", "power_3", players=2)
    assert not it.prompt().stands
    assert do(it, "undo", "spin", "power_3").prompt().stands


@pytest.mark.parametrize(("first", "second"), [(MISS, Cell.BELLY), (Cell.BELLY, MISS)])
def test_of_two_undone_drops_the_one_before_the_undone_spin_stands(first, second):
    it = sitting("power_3", first, "undo", "undo", "spin", "power_3", second, *["undo"] * 3)
    assert do(it, "power_3").prompt().seen_drop.cell == first


def attack_cards(it):
    return [attack["points"] for attack in only(it.record(), "attack")]


@pytest.mark.parametrize("players", [0, 2])
def test_an_undone_attack_card_comes_again_with_its_drop(players):
    for seed in range(1, 6):
        it = sitting(*TO_THE_ATTACK, None, players=players, seed=seed, attacks=OHU.attacks)
        seen = attack_cards(it)
        it = restarted(do(it, *["undo"] * 4))
        assert [list(landing.attack) for landing in it.progress()["landings"]] == seen
        assert attack_cards(do(it, *TO_THE_ATTACK, None)) == seen


def test_an_undone_attack_card_comes_to_its_drop_though_another_player_has_drawn_it():
    misses = tuple((cell,) for cell in CELLS if cell != MISS)
    for seed in range(1, 5):
        it = sitting(*TO_THE_ATTACK, None, players=2, seed=seed, attacks=misses)
        (seen,) = attack_cards(it)
        it = restarted(do(it, *["undo"] * 4))
        do(it, 1, *TO_THE_ATTACK, None, *TO_THE_ATTACK, None)
        assert attack_cards(it) == [seen, seen]
        assert only(it.record(), "attack")[-1]["again"]


def test_each_attack_card_is_a_new_draw_from_the_whole_deck():
    attacks = tuple((cell,) for cell in CELLS[:3])
    orders = {
        str(attack_cards(sitting(*(*TO_THE_ATTACK, None) * 2, seed=seed, attacks=attacks)))
        for seed in range(1, 40)
    }
    assert len(orders) == 6


def test_history_keeps_what_was_seen_and_undone_in_its_place():
    it = sitting("spin", *TO_THE_ATTACK, None, *["undo"] * 4, "spin", players=2)
    undone = [
        Undone(2, Step.LAND, 1, MISS),
        Undone(2, Step.LANDED, 1, MISS, "miss"),
        Undone(2, Step.ATTACK, 1, MISS, allies_lost=True),
    ]
    history = restarted(it).history()
    assert history[0] == Started("table", 2, 0)
    assert [each._replace(points=()) for each in history[3:6]] == undone
    assert MISS in history[5].points
    assert len(history) == 8


def test_each_undo_is_listed_once_and_after_those_before_it():
    it = sitting(*TO_THE_ATTACK, "undo")
    assert it.history()[1:] == [Undone(3, Step.LANDED, -1, MISS, "miss")]
    do(it, "turn_card", None, "undo", "undo")
    assert [each.step for each in it.history()[1:]] == [Step.LANDED, Step.ATTACK]


def test_with_drop_only_history_keeps_an_undone_landing():
    it = sitting("spin", "drop", MISS, "undo", players=2, drop_only=True)
    assert it.history()[-1] == Undone(3, Step.LAND, 1, MISS)


def test_history_has_an_undone_spin_but_no_undone_choice_that_showed_nothing():
    it = sitting("spin", "undo", "power_3", MISS, "power_2", "undo")
    assert it.history() == [Started("table"), Undone(1, Step.SPIN, -1, None, face=2)]


def test_a_landing_as_the_first_release_stored_it_still_stands():
    it = sitting("spin", *TO_THE_ATTACK, None, "power_3")
    landings = [["groin", "groin"], [None, "belly"]]
    old = TableSitting(it.setup, it.steps, it.position, landings=landings)
    assert old.prompt().seen_drop == SeenDrop(None, Cell.BELLY, 1, 1)


def test_a_restart_keeps_the_page_and_the_last_steps_events():
    it = sitting(*TO_THE_ATTACK, None)
    assert it.passage == 0
    it.passage = 2
    assert restarted(it).passage == 2
    assert restarted(it).events_for(None) == [Attacked(-1, CELLS, True)]
    assert do(it, "undo").passage == ALL_TOLD
    assert TableSitting(it.setup, it.steps, it.position).passage == 0


def test_with_nothing_to_hide_the_start_is_told_though_it_needs_no_step():
    assert restarted(sitting(drop_only=True)).events_for(None) == [Started("table", drop_only=True)]
    assert len(restarted(sitting("spin", drop_only=True)).events_for(None)) == 1


def test_steps_that_are_not_of_this_game_are_refused():
    with pytest.raises(IllegalActionError, match="at step 'hide', not 'spin'"):
        TableSitting(sitting().setup, [(("spin", 1),), ()], 2)


@pytest.mark.parametrize(
    "setup",
    [
        Setup(Mode.TABLE, 7, OHU, (), drop_only=True, players=3),
        Setup(Mode.FULL, 8, OHU, ("person", "greedy"), open_hands=True),
    ],
)
def test_a_setup_is_read_as_it_was_stored(setup):
    assert Setup.from_dict(json.loads(json.dumps(setup.to_dict()))) == setup


@pytest.mark.parametrize(("seats", "mode"), [([], Mode.TABLE), (["person"] * 2, Mode.FULL)])
def test_a_setup_of_the_first_release_has_its_mode_from_its_seats(seats, mode):
    stored = {"seed": 1, "edition": OHU.to_dict(), "seats": seats, "drop_only": False}
    setup = Setup.from_dict(stored)
    assert setup == Setup(mode, 1, OHU, tuple(seats))
    assert setup.to_dict() == stored | {"mode": mode, "players": 0}


def test_at_a_last_chance_it_is_irregular_to_let_another_off_too():
    it = sitting(*EVERY_ALLY_LOST, *EVERY_ALLY_LOST, players=2)
    assert it.prompt().irregular == offers("turn", 1, "spin", *CLAIMS[:3])


def test_two_undos_at_one_place_are_listed_in_their_order():
    it = sitting("power_3", MISS, "turn_card", None, "undo", "undo", "undo", MISS, "undo")
    assert [each.step for each in it.history()[1:]] == [*(Step.LAND, Step.LANDED, Step.ATTACK)]
