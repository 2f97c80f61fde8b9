"""A full game among people: prompts, tips, and open hands."""

from collections import Counter

import pytest

from companion.rules import effort
from companion.rules.events import FacedSquare, Rallied, Redrew, RikiMoved, Showed, Started, Swapped
from companion.rules.pieces import CELLS
from companion.rules.steps import Step
from companion.sitting.full import FullSitting
from companion.sitting.setup import Mode, Prompt, Setup
from companion.sitting.topics import Tip, Topic, tips_due
from tests.support.games import (
    IGA,
    MOSS,
    OHU,
    SIX,
    do,
    edition,
    engine_of,
    fighter,
    first_choice,
    game_with,
    only,
    played,
    walk,
)

TWO = ("person", "person")


def until(step, seats=TWO, rules=OHU, seed=1, **setup):
    steps = played(Setup(Mode.FULL, seed, rules, seats, **setup))
    return next(it for it in steps if (prompt := it.prompt()) and prompt.step is step)


def test_a_prompt_names_the_player_and_the_distance():
    it = until(Step.MOVE)
    spin = only(it.record(), "spin")[-1]
    prompt = it.prompt()
    assert prompt.seat == spin["player"]
    assert prompt.distance == spin["face"]
    it.undo()
    assert it.prompt() == Prompt(Step.SPIN, spin["player"], stands=True)
    it.go_on()
    assert it.passage == 0
    assert FullSitting(it.setup).prompt() == Prompt(Step.SPIN, it.record()[0]["first"])
    assert until(Step.SHOW).prompt().distance == 0


def test_the_aim_is_asked_of_the_fighter():
    it = until(Step.AIM)
    assert it.prompt()[:2] == (Step.AIM, it.view(None).player)
    assert [offer.value for offer in it.prompt().offers] == list(CELLS)


@pytest.mark.parametrize(
    ("seats", "step", "open_hands", "sees_the_hand"),
    [
        (TWO, Step.MOVE, False, False),
        (TWO, Step.MOVE, True, True),
        (TWO, Step.SHOW, False, True),
        (("person", "greedy"), Step.MOVE, False, True),
    ],
)
def test_a_menu_that_others_see_is_ordered_without_the_hand(
    seats, step, open_hands, sees_the_hand, monkeypatch
):
    it, hands = until(step, seats, open_hands=open_hands), []
    monkeypatch.setattr(
        "companion.bots.adviser.Adviser.rank", lambda _, view, them: hands.append(view.hand) or them
    )
    it.prompt()
    assert bool(hands[0]) == sees_the_hand


def test_a_swap_is_told_in_full_to_those_who_made_it():
    steps = played(Setup(Mode.FULL, 1, OHU, TWO))
    it = next(it for it in steps if any(isinstance(each, Swapped) for each in it.events_for(None)))
    for seat, knows in ((0, True), (None, False)):
        swap = next(each for each in it.events_for(seat) if isinstance(each, Swapped))
        assert bool(swap.gave) == knows


def test_a_random_bots_choices_differ_with_the_seed_and_the_moment():
    def choices(seed):
        it = FullSitting(Setup(Mode.FULL, seed, edition(faces=(1,)), ("random", "random")))
        for _ in range(2):
            it.go_on()
        return tuple(move["to"] for move in only(it.record(), "move"))

    firsts, seconds = zip(*map(choices, range(12)), strict=True)
    assert len(set(firsts)) > 1
    assert firsts != seconds


def test_a_step_that_runs_out_of_effort_leaves_the_last_one_to_be_told(monkeypatch):
    it = FullSitting(Setup(Mode.FULL, 1, OHU, ("greedy", "greedy")))
    it.go_on()
    before = it.events_for(None), it.moment(1)
    monkeypatch.setattr("companion.bots.greedy.GreedyBot.choose", lambda *_: effort.spend(2))
    with pytest.raises(effort.OutOfEffortError), effort.limited(1):
        it.go_on()
    assert (it.events_for(None), it.moment(1)) == before
    assert FullSitting(it.setup, it.steps, it.position).moment(1) == before[1]


def test_each_tip_comes_once_and_again_if_its_step_is_undone():
    setup = Setup(Mode.FULL, 1, OHU, ("person", "greedy"))
    assert FullSitting(setup).tips() == [Tip(Topic.GOAL)]
    tips = Counter(tip.topic for it in played(setup) for tip in it.tips())
    assert set(tips.values()) == {1}
    it = next(it for it in played(setup._replace(seats=TWO)) if Tip(Topic.CHALLENGE) in it.tips())
    it.undo()
    it.go_on(it.prompt().offers[-1].value)
    assert Tip(Topic.CHALLENGE).key not in it.progress()["firsts"]


@pytest.mark.parametrize(
    ("event", "topics"),
    [
        (Started("full"), [Topic.GOAL]),
        (FacedSquare(0, 3, None), [Topic.SQUARE]),
        (FacedSquare(1, 3, None), []),
        (Showed(1, 0, (1, 2)), [Topic.CHALLENGE]),
        (Showed(1, 2, (1, 2)), []),
        (Redrew(1, changed="lowest"), [Topic.HANDS]),
        (Redrew(0), []),
        (RikiMoved(1, 1), [Topic.RIKI]),
    ],
)
def test_an_event_brings_its_tip_if_it_matters_to_a_person(event, topics):
    assert [tip.topic for tip in tips_due([event], game_with().view(None), [0])] == topics


def due(game, people=(0, 1)):
    return list(tips_due([], game.view(None), people))


def test_what_a_person_must_do_next_brings_its_tip():
    assert due(game_with(allies=SIX)) == [Tip(Topic.PACK, 0)]
    assert due(game_with(allies=SIX), people=[1]) == []
    game = game_with(allies=SIX)
    do(game, ("spin", 1))
    assert due(game) == []
    game = game_with()
    walk(game, "a4", "kai")
    assert due(game) == [Tip(Topic.CHALLENGE)]
    game = fighter()
    assert due(game) == [Tip(Topic.GRID), Tip(Topic.RISK)]
    do(game, ("send", (IGA,)), ("aim", "head"), ("land", "head"))
    assert list(tips_due([RikiMoved(0, 1)], game.view(None), [0])) == []


def test_in_a_rally_one_ally_brings_the_tip_to_go_to_the_pass():
    game = game_with(allies=SIX, rally=True)
    walk(game, "x1", "pass")
    assert due(game) == []
    game.player.allies = (MOSS,)
    assert due(game) == [Tip(Topic.PACK, 1)]


def test_with_open_hands_everyone_sees_every_hand_and_nobody_picks_a_challenges_card():
    asked = set()
    for it in played(Setup(Mode.FULL, 1, edition(hits=9), TWO, open_hands=True)):
        asked |= {prompt.step} if (prompt := it.prompt()) else set()
        if it.position < 30:
            hands = [player.hand for player in engine_of(it).players]
            assert [player.known for player in it.view(None).players] == hands
    assert only(it.record(), "round")
    assert asked.isdisjoint({Step.SHOW, Step.ANSWER})


@pytest.mark.parametrize("seats", [TWO, ("person", "expert")])
def test_with_open_hands_each_card_is_as_likely_on_either_side(seats):
    deal = [("first", 0), *(("deal", card) for card in (1, 2, 3, 4, 5) * 2), ("hide", "head")]
    rules = edition(faces=(1,), roads=(("pass", "kai"),))
    pairs = Counter()
    for seed in range(500):
        it = FullSitting(Setup(Mode.FULL, seed, rules, seats, open_hands=True), [tuple(deal)], 1)
        it.go_on(first_choice(it))
        pairs[next(each.cards for each in it.events_for(None) if isinstance(each, Showed))] += 1
    assert len(pairs) == 25
    assert sum((n - 20) ** 2 / 20 for n in pairs.values()) < 51  # chi-squared, at 1 in 1,000


def test_the_first_fighter_shows_as_one_only_once_the_rally_is_told():
    steps = played(Setup(Mode.FULL, 1, edition(allies_needed=1, rally=True), ("greedy",) * 2))
    it = next(it for it in steps if Rallied in map(type, it.events_for(None)))
    at = list(map(type, it.events_for(None))).index(Rallied)
    seat = it.events_for(None)[at].player
    assert [it.moment(told).view.players[seat].fighting for told in (at, at + 1)] == [False, True]


def test_with_open_hands_each_challenge_has_a_new_draw():
    deal = (("first", 0), *(("deal", card) for card in (1, 2, 3, 4, 5) * 2), ("hide", "head"))
    only_kai = {"territories": {"kai": OHU.territories["kai"]._replace(powers=(1,) * 9)}}
    rules = edition(faces=(1,), roads=(("pass", "kai"),), one_ally_per_territory=False, **only_kai)
    it = FullSitting(Setup(Mode.FULL, 1, rules, TWO, open_hands=True), [deal], 1)
    firsts = []
    while len(firsts) < 4:
        it.go_on(first_choice(it))
        firsts += [each.cards for each in it.events_for(None) if isinstance(each, Showed)][:1]
    assert len(set(firsts)) > 1


def test_a_bot_with_two_ways_is_asked_which():
    rules = edition(faces=(1,), roads=(("a", "pass", "b"),))
    sittings = [FullSitting(Setup(Mode.FULL, seed, rules, ("random",) * 2)) for seed in range(9)]
    for it in sittings:
        it.go_on()
    assert {only(it.record(), "move")[0]["to"] for it in sittings} == {"a", "b"}


def test_a_spun_star_brings_its_card_with_the_same_press():
    it = FullSitting(Setup(Mode.FULL, 1, edition(faces=("star",)), TWO))
    it.go_on()
    assert [action.step for action in it.steps[-1][:2]] == ["spin", "nagareboshi"]


def test_when_the_next_point_lost_would_end_it_the_first_card_offered_can_win():
    hopeless = 0
    for seed in range(12):
        for it in played(Setup(Mode.FULL, seed, OHU, TWO)):
            prompt, challenge = it.prompt(), it.view(None).challenge
            if prompt and challenge and challenge.score[challenge.seats[0] == prompt.seat]:
                cards = [offer.value for offer in prompt.offers]
                assert cards[0] > 1 or cards == [1]
                hopeless += 1 in cards[1:]
    assert hopeless > 20


def in_a_second_round():
    """The challenger has picked, the opponent has answered, and the challenge goes on."""
    it = until(Step.SHOW)
    seats = it.view(None).challenge.seats
    it.go_on(first_choice(it))
    it.go_on(first_choice(it))
    return it, seats


def test_whoever_picked_last_picks_first_and_the_record_has_the_challenger_first():
    it, (challenger, opponent) = in_a_second_round()
    assert it.prompt()[:2] == (Step.ANSWER, opponent)
    answer, seen = it.prompt().offers[-1].value, it.record()
    it.go_on(answer)
    assert (it.record(), it.events_for(challenger)) == (seen, [])
    assert it.prompt()[:2] == (Step.SHOW, challenger)
    card = it.prompt().offers[-1].value
    it.go_on(card)
    assert only(it.record(), "round")[1]["cards"] == [card, answer]


def test_an_early_pick_outlasts_a_restart_and_can_be_changed_until_it_has_been_seen():
    it, (challenger, opponent) = in_a_second_round()
    first, *_others, last = (offer.value for offer in it.prompt().offers)
    it.go_on(first)
    it.undo()
    it.go_on(last)
    it = FullSitting(it.setup, it.steps, **it.progress())
    assert it.asked == challenger
    it.go_on(first_choice(it))
    seen = it.record()
    assert only(seen, "round")[1]["cards"][1] == last
    it.undo()
    it.undo()
    for seat in (opponent, challenger):
        assert (it.asked, it.prompt().stands) == (seat, True)
        it.go_on()
    assert it.record() == seen


def test_an_early_pick_that_a_damaged_save_has_lost_is_asked_for_again():
    it, (_challenger, opponent) = in_a_second_round()
    it.go_on(first_choice(it))
    assert FullSitting(it.setup, it.steps, it.position).prompt()[:2] == (Step.ANSWER, opponent)
