"""Set-up, moving, numbered squares and Nagareboshi cards."""

import pytest

from companion import (
    CHANCE,
    Action,
    AkakabutoError,
    Cell,
    Game,
    IllegalActionError,
    InvalidActionError,
)
from companion.rules.spirit import beats_square
from tests.support.games import (
    OHU,
    do,
    draw,
    edition,
    game_with,
    idle_turn,
    kinds,
    only,
    state,
    walk,
)


def test_r1_everyone_starts_at_the_pass_with_five_cards_and_the_grid_unseen():
    view = game_with(players=4).view(0)
    assert [player.square for player in view.players] == ["pass"] * 4
    assert len(view.hand) == 5
    assert view.riki == 0
    assert view.turned == ()
    assert view.hits == ()
    assert [token.territory for token in view.tokens["kai"]] == ["kai"] * 4


def test_r1_riki_is_at_the_foot_and_no_two_hits_share_a_cell():
    game = Game(edition(hits=9), 2)
    assert game.view(None).riki == 0
    while game.view(None).step != "spin":
        events = game.apply(game.legal_actions()[0])
    assert sorted(events[0]["hits"]) == sorted(Cell)


def test_r2_a_random_player_starts_and_turns_go_clockwise():
    assert Game(OHU, 4).chance_outcomes() == [(Action("first", seat), 0.25) for seat in range(4)]
    game = game_with(players=3, first=2)
    assert [idle_turn(game)[-1]["player"] for _ in range(3)] == [0, 1, 2]


def test_r3_a_spin_moves_that_many_squares_in_any_direction():
    game = game_with(at="a2")
    do(game, ("spin", 2))
    assert set(game.options) == {"a4", "f3", "b1", "x1"}


def test_r4_a_star_square_draws_a_nagareboshi_card():
    game = game_with()
    walk(game, "a1", "a2")
    assert game.step == "nagareboshi"
    assert game.actor == CHANCE


def test_j1_a_spun_star_is_a_card_and_no_move():
    game = game_with(at="b1")
    assert kinds(draw(game, "wound")) == ["spin", "nagareboshi", "riki", "turn"]
    assert game.players[0].square == "b1"


def test_j2_a_move_never_visits_a_square_twice_its_start_included():
    game = game_with(at="kai")
    do(game, ("spin", 2))
    assert game.options == ("a1",)


@pytest.mark.parametrize(("exact", "can_enter"), [(False, True), (True, False)])
def test_j2_a_territory_is_entered_with_steps_to_spare_unless_landing_is_exact(exact, can_enter):
    game = game_with(at="a1", exact_landing=exact)
    do(game, ("spin", 5))
    assert ("kai" in game.options) is can_enter


@pytest.mark.parametrize("exact", [False, True])
def test_j2_nobody_walks_through_the_pass(exact):
    game = game_with(at="x1", exact_landing=exact)
    do(game, ("spin", 2))
    assert "y1" not in game.options


def test_j2_with_no_legal_move_the_pawn_stays_and_nothing_happens():
    game = game_with(at="a", roads=(("pass", "a", "kai"),), squares={"a": 5}, exact_landing=True)
    assert kinds(do(game, ("spin", 3))) == ["spin", "turn"]
    assert game.players[0].square == "a"


def test_j3_a_deck_that_runs_out_is_reshuffled_whole():
    game = game_with(nagareboshi={"wound": 1, "spin_again": 1})
    draw(game, "spin_again")
    do(game, ("spin", "star"))
    assert game.options == ("wound",)
    do(game, ("nagareboshi", "wound"), ("spin", "star"))
    assert set(game.options) == {"wound", "spin_again"}


def test_r5_a_higher_card_beats_a_square_and_only_a_1_beats_a_5():
    beaten_by = {n: [card for card in range(1, 6) if beats_square(card, n)] for n in range(1, 6)}
    assert beaten_by == {1: [2, 3, 4, 5], 2: [3, 4, 5], 3: [4, 5], 4: [5], 5: [1]}


def test_r5_failing_a_square_raises_riki_one_step():
    game = game_with((1, 1, 2, 2, 3))
    assert only(walk(game, "b1", "b2"), "square")[0]["card"] is None
    assert game.riki == 1


def test_j4_a_player_who_can_beat_a_square_does_and_keeps_the_card():
    game = game_with((1, 1, 2, 4, 5))
    assert only(walk(game, "b1", "b2"), "square")[0]["card"] == 4
    assert game.view(0).hand == (1, 1, 2, 4, 5)
    assert game.riki == 0
    assert game.view(1).players[0].known == (4,)


def test_r6_a_swap_is_one_to_three_cards_with_a_chosen_player():
    game = game_with(players=3)
    draw(game, "swap")
    assert game.options == (1, 2)
    do(game, ("swap", 2))
    assert {len(cards) for cards in game.options} == {1, 2, 3}


def test_j5_the_cards_that_come_back_are_drawn_from_the_other_hand_as_it_was():
    game = game_with((1, 1, 2, 2, 2), (4, 4, 5, 5, 5), (3, 3, 3, 3, 3))
    draw(game, "swap")
    do(game, ("swap", 1), ("give", (1, 1)))
    assert game.chance_outcomes() == [
        (Action("take", 4), pytest.approx(0.4)),
        (Action("take", 5), pytest.approx(0.6)),
    ]
    do(game, ("take", 5), ("take", 4))
    assert [game.view(seat).hand for seat in (0, 1)] == [(2, 2, 2, 4, 5), (1, 1, 4, 5, 5)]
    assert game.view(0).players[1].known == (1, 1)
    assert game.view(2).players[1].known == ()


def test_j6_a_redraw_shuffles_the_hand_in_before_drawing_five():
    game = game_with((1, 1, 1, 1, 1), (2, 2, 2, 2, 2))
    draw(game, "redraw")
    events = do(game, *(("deal", card) for card in (5, 1, 5, 3, 5)))
    assert events[0] == {"event": "redraw", "player": 0, "hand": [1, 3, 5, 5, 5]}


def test_j6_a_warp_goes_to_another_star_and_draws_nothing_there():
    game = game_with(at="a2")
    draw(game, "warp")
    assert game.options == ("b3", "d2", "f2")
    assert kinds(do(game, ("warp", "d2"))) == ["move", "turn"]


def test_j6_a_warp_with_no_other_star_does_nothing():
    game = game_with(at="a2", squares={"a2": "star"})
    assert kinds(draw(game, "warp")) == ["spin", "nagareboshi", "turn"]


def test_j6_spin_again_is_the_same_turn():
    game = game_with()
    draw(game, "spin_again")
    assert game.step == "spin"
    assert game.player.seat == 0


def test_j6_a_lost_turn_is_skipped_once():
    game = game_with()
    draw(game, "lose_turn")
    assert [(e["event"], e["player"]) for e in idle_turn(game)[2:]] == [("skip", 0), ("turn", 1)]
    assert idle_turn(game)[-1] == {"event": "turn", "player": 0}


@pytest.mark.parametrize(
    ("action", "error"),
    [
        (Action("move", "kai"), IllegalActionError),
        (Action("spin", 1), IllegalActionError),
        (Action("move", ["x1"]), IllegalActionError),
        (Action("fly", "x1"), InvalidActionError),
        ("x1", InvalidActionError),
    ],
)
def test_an_illegal_action_is_refused_and_changes_nothing(action, error):
    game = game_with()
    do(game, ("spin", 1))
    before = state(game)
    with pytest.raises(error):
        game.apply(action)
    assert state(game) == before


@pytest.mark.parametrize("players", [1, 5])
def test_the_game_is_for_two_to_four(players):
    with pytest.raises(AkakabutoError, match="2 to 4"):
        Game(OHU, players)
