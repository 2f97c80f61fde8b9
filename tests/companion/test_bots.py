from dataclasses import replace
from functools import cache

import pytest

from companion import Action, Cell, IllegalActionError, load_edition, make_bot, play
from companion.bots import BOTS
from companion.bots.odds import Odds
from companion.lab.deadlines import Deadlines
from companion.lab.simulate import Experiment, batches
from companion.lab.totals import Totals, interval
from companion.rules.chance import Chance
from companion.rules.pieces import CELLS
from tests.samples import samples
from tests.support.games import (
    IGA,
    KAI,
    MOSS,
    OHU,
    challenge_in_kai,
    drop,
    edition,
    fighter,
    game_with,
    only,
)


def summary(bots, games, rules=OHU, **more):
    totals = Totals()
    for batch in batches(Experiment((rules,), tuple(bots), games, seed=1, **more)):
        totals.merge(batch.totals[0])
    return totals.summary(len(bots))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_greedy_games_all_end_and_take_30_to_60_minutes(players):
    result = summary(["greedy"] * players, games := samples(1000))
    assert result["unfinished"] == 0
    assert sum(result["wins"]) + result["akakabuto_wins"] == games
    assert 30 <= result["minutes"]["median"] <= 60


@pytest.mark.parametrize("bot", ["greedy", "expert"])
@pytest.mark.parametrize(
    "changes",
    [
        {"exact_landing": True},
        {"one_ally_per_territory": False, "one_beats_five_in_challenges": True},
        {"accuracy": 0.0, "danger": 3},
        {"accuracy": 1.0, "attacks": ((Cell.GROIN,),), "faces": (1, "star")},
        {"hits": 9, "spirit_cards": (1, 2, 3, 4) * 5},
    ],
)
def test_bots_finish_under_house_rules(bot, changes):
    assert summary([bot] * 4, samples(8), edition(**changes))["unfinished"] == 0


def test_a_game_that_cannot_end_stops_at_the_step_limit():
    result = play(edition(spirit_cards=(3,) * 20), ["greedy", "greedy"], step_limit=2000)
    assert not result.finished
    assert result.steps == 2000
    assert result.winner is None


def test_the_expert_beats_greedy_from_either_seat():
    wins = (
        summary(["expert", "greedy"], 100)["wins"][0]
        + summary(["greedy", "expert"], 100)["wins"][1]
    )
    assert interval(wins, 200)[0] > 0.6


def test_the_expert_spends_its_worst_card_on_a_5_that_it_cannot_beat():
    game = game_with((1, 1, 1, 4, 4), (2, 2, 3, 3, 5))
    game.players[1].shown = (2, 2, 3, 3, 5)
    challenge_in_kai(game)
    choice = make_bot("expert", OHU).choose(game.view(0), game.legal_actions(), lambda: 0)
    assert choice == Action("show", 1)


def test_a_bot_that_cheats_is_stopped():
    class Cheat:
        def choose(self, view, actions, luck):
            return Action("move", "nowhere")

    with pytest.raises(IllegalActionError, match="seat 0"):
        play(OHU, [Cheat(), "greedy"])


class TestOdds:
    """The hand-worked cases use the built-in deck, where every cell is on 3 cards of 9."""

    def test_the_last_chance_is_one_in_nine(self):
        assert Odds(OHU).value([]) == pytest.approx(1 / 9)

    def test_the_last_card_is_hit_as_aimed_or_by_luck(self):
        assert Odds(OHU).value([], CELLS[1:]) == pytest.approx(1 / 2 + 1 / 2 * 1 / 9)

    def test_power_1_wins_only_on_the_bottom_row(self):
        assert next(Deadlines(OHU, [1]).chances(1)) == pytest.approx((1 / 2 + 1 / 2 * 3 / 9) / 9)

    def test_one_ally_against_the_last_card(self):
        # Win 5/9; or else keep the ally (2/3) and try again, or lose it and have 5/9 once more.
        expected = (5 / 9 + 4 / 9 * 1 / 3 * 5 / 9) / (1 - 4 / 9 * 2 / 3)
        assert Odds(OHU).value([3], CELLS[1:]) == pytest.approx(expected)

    def test_the_last_chance_comes_after_a_lost_turn(self):
        deadlines = Deadlines(edition(accuracy=1.0, attacks=(CELLS,)), [3])
        assert list(deadlines.chances(3)) == pytest.approx([1 / 9, 1 / 9, 2 / 9])

    def test_it_aims_where_the_bear_never_strikes(self):
        best = Odds(edition(accuracy=1.0, attacks=(CELLS[:8],))).plans([3])[0]
        assert best.aim is Cell.RIGHT_LEG

    @pytest.mark.parametrize("scatter", ["anywhere", "near"])
    def test_it_agrees_with_fights_in_the_engine(self, scatter):
        rules = edition(attacks=OHU.attacks[:4], scatter=scatter)
        odds, wins, fights = Odds(rules), 0, 3000
        start = fighter([IGA, KAI, MOSS], attacks=rules.attacks, scatter=scatter)
        start.players[1].out = True
        best_plan = cache(lambda allies, turned: odds.plans([a.power for a in allies], turned)[0])
        for seed in range(fights):
            game, chance = start.copy(), Chance(seed)
            game.fight.hits = (CELLS[seed % 9],)
            while not game.over:
                game.fight.deck = rules.attacks  # the stated assumption: a full deck for each draw
                if game.step not in ("send", "aim"):
                    game.apply(chance.draw(game))
                    continue
                plan = best_plan(game.player.allies, frozenset(game.fight.turned))
                sent = tuple(ally for ally in game.player.allies if ally.power in plan.send)
                game.apply(Action(game.step, sent if game.step == "send" else plan.aim))
            wins += game.winner == 0
        assert wins / fights == pytest.approx(odds.value([3, 2, 1]), abs=0.025)


@pytest.mark.parametrize("name", ["ohu", "gajo"])
@pytest.mark.parametrize("bot", BOTS)
def test_no_bot_aims_at_a_turned_card(bot, name):
    rules, later_drops = replace(load_edition(name), accuracy=0.2), 0
    for seed in range(4):
        turned = set()
        for each in only(play(rules, [bot] * 2, seed).events, "drop"):
            assert each["aim"] not in turned
            later_drops += bool(turned)
            turned |= {each["cell"]} if each["outcome"] == "miss" else set()
    assert later_drops


def test_the_odds_aim_only_at_face_down_cards_though_the_api_may_not():
    odds = Odds(edition(accuracy=0.2, scatter="near"))
    assert {plan.aim for plan in odds.plans([3], CELLS[1:])} == {CELLS[0]}
    assert odds.value([], CELLS[1:]) == pytest.approx(0.2)
    game = fighter()
    game.fight.turned = (Cell.BELLY,)
    drop(game, [IGA], Cell.BELLY)
    assert game.step == "attack"


@pytest.mark.parametrize("bot", ["greedy", "expert"])
def test_the_quick_way_of_asking_a_built_in_bot_gives_the_choices_of_the_public_one(bot):
    class Wrapped:
        def choose(self, view, actions, luck):
            return inner.choose(view, actions, luck)

    rules = load_edition("ginga")
    inner = make_bot(bot, rules)
    assert play(rules, [Wrapped()] * 3, 1) == play(rules, [bot] * 3, 1)


def test_the_expert_plays_the_same_game_however_python_adds_floats(monkeypatch):
    def games():
        return [play(OHU, ["expert"] * 3, seed).events for seed in range(4)]

    def no_floats(numbers, start=0):
        total = built_in_sum(numbers, start)
        assert not isinstance(total, float)
        return total

    before, built_in_sum = games(), sum
    monkeypatch.setattr("builtins.sum", no_floats)
    assert games() == before


@pytest.mark.parametrize("scatter", ["near", "anywhere"])
@pytest.mark.parametrize("attacks", [OHU.attacks, (CELLS[:4], CELLS[2:])])
def test_with_time_enough_the_two_ways_of_working_out_the_odds_agree(scatter, attacks):
    rules = edition(accuracy=0.6, scatter=scatter, attacks=attacks, hits=2)
    *_, in_the_end = Deadlines(rules, [2, 1, 1], CELLS[::3]).chances(200)
    assert in_the_end == pytest.approx(Odds(rules).value([2, 1, 1], CELLS[::3]), abs=1e-9)
