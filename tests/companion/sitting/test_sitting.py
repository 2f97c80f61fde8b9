"""A game among people: undo, and thinking in slices."""

from dataclasses import replace

from companion import load_edition
from companion.rules import effort
from companion.rules.game import FullGame
from companion.rules.pieces import CELLS
from companion.rules.player import Standing
from companion.rules.steps import Action, Step
from companion.rules.table import Table
from companion.sitting.full import FullSitting
from companion.sitting.setup import Mode, Setup
from companion.sitting.table import TableSitting
from tests.support.device import FIXTURES
from tests.support.games import OHU, first_choice, only, played, unsearched

SEEN = ("spin", "nagareboshi", "deal", "draw", "take", "answer", "land", "attack")


def test_every_step_is_carried_out_by_one_of_the_machines():
    assert {*FullGame.handlers, *Table.handlers, Step.OVER} == {*Step}


def test_a_step_can_be_chosen_again_only_if_it_showed_nothing_new():
    alone, free = set(), set()
    for seed in range(3):
        for sitting in played(Setup(Mode.FULL, seed, OHU, ("person", "person"))):
            shown = {action.step for action in sitting.steps[-1]} & {*SEEN}
            assert sitting.can_redecide == (not shown)
            alone |= shown if len(shown) == 1 else set()
            free |= set() if shown else {sitting.last_decision or Step.SHOW}
    assert alone >= {*SEEN} - {"deal", "draw"}  # These come only with their causes.
    assert [step for step in Step if step.reveals and step not in SEEN] == []
    assert Step.DEAL.reveals
    assert Step.DRAW.reveals
    assert free >= {"move", "show", "send"}


def test_undoing_every_step_and_going_on_gives_the_same_game():
    *_, sitting = played(Setup(Mode.FULL, 1, replace(OHU, hits=9), ("person", "greedy")))
    record = sitting.record()
    while sitting.position > 1:
        sitting.undo()
    while sitting.view(None).step is not Step.OVER:
        sitting.go_on()
    assert sitting.record() == record


def test_allies_are_in_the_attack_only_while_it_lasts():
    attacks = 0
    for sitting in played(Setup(Mode.FULL, 2, replace(OHU, accuracy=0.1), ("person", "greedy"))):
        view = sitting.view(None)
        attacks += view.step is Step.ATTACK
        assert not view.sent or view.step in (Step.AIM, Step.ATTACK, Step.OVER)
    assert attacks


def test_table_mode_shows_the_hits_only_at_the_end():
    sitting = TableSitting(Setup(Mode.TABLE, 1, replace(OHU, accuracy=1.0, hits=2)))
    hits = sitting.record()[0]["hits"]
    for choice in ("spin", "power_3", hits[0], "turn_card"):
        assert sitting.view().hits == ()
        assert "hits=(" not in repr(sitting.view().last)
        sitting.go_on(choice)
    assert [*sitting.view().hits] == hits
    assert sitting.steps[-2][0] == Action("aim", hits[0])


def test_thinking_in_slices_gives_the_game_that_thinking_at_once_does(tmp_path):
    def game(units):
        rules = load_edition(unsearched(FIXTURES / "slow/one-card-less.toml", tmp_path))
        sitting, slices = FullSitting(Setup(Mode.FULL, 1, rules, ("expert", "expert"))), 0
        while sitting.view(None).step is not Step.OVER:
            try:
                with effort.limited(units):
                    sitting.go_on(first_choice(sitting))
            except effort.OutOfEffortError:
                slices += 1
        return sitting.steps, slices

    (whole, none), (sliced, many) = game(float("inf")), game(3000)
    assert sliced == whole
    assert none == 0
    assert many > 30


def test_resuming_at_any_step_gives_the_game_that_playing_on_does():
    setup = Setup(Mode.FULL, 3, replace(OHU, hits=9), ("person", "random"))
    whole, resumed = FullSitting(setup), FullSitting(setup)
    for _ in range(60):
        stored = Setup.from_dict(resumed.setup.to_dict())
        resumed = FullSitting(stored, resumed.steps, **resumed.progress())
        assert resumed.events_for(0) == whole.events_for(0)
        assert resumed.tips() == whole.tips()
        for each in (whole, resumed):
            each.go_on(first_choice(each))
    assert resumed.record() == whole.record()
    assert resumed.record()[0]["seed"] == 3


def test_the_allies_offered_are_each_useful_mix_of_powers_and_everyone():
    setup = Setup(Mode.FULL, 1, OHU, ("person", "person"))
    prompts = (sitting.prompt() for sitting in played(setup))
    send = next(prompt for prompt in prompts if prompt and prompt.step is Step.SEND)
    offered = sorted(sorted(ally.power for ally in offer.value) for offer in send.offers)
    assert offered == [[1], [1, 1], [1, 1, 2, 2, 3, 3], [1, 2], [2], [2, 2], [3]]


def test_each_seed_has_its_own_spins_and_drops_and_keeps_them():
    def game(seed):
        sitting = TableSitting(Setup(Mode.TABLE, seed, replace(OHU, accuracy=0.0), (), True, 2))
        for choice in ["spin", "drop", None] * 6:
            sitting.go_on(choice)
        return sitting.record()[1:]

    assert game(1) == game(1) != game(2)
    assert len({drop["cell"] for drop in only(game(1), "drop")}) > 2


def test_an_undone_drop_stands_until_a_spin_and_again_when_that_is_undone():
    def landings(seed):
        sitting = TableSitting(Setup(Mode.TABLE, seed, replace(OHU, accuracy=0.0)))
        for choice in ("spin", "power_3", None):
            sitting.go_on(choice)
        first = sitting.view().cell
        for choice in ("undo", "undo", "spin", "power_3", None):
            sitting.undo() if choice == "undo" else sitting.go_on(choice)
        second = sitting.view().cell
        for _ in range(3):
            sitting.undo()
        sitting.go_on("power_3")
        assert sitting.prompt().seen_drop[:2] == (None, first)
        return first, second

    assert any(first != second for first, second in map(landings, range(4)))


def test_giving_the_turn_to_one_who_sits_out_is_their_last_chance():
    rules = replace(OHU, accuracy=1.0, attacks=(CELLS,))
    sitting = TableSitting(Setup(Mode.TABLE, 1, rules, players=3))
    start = sitting.record()[0]
    seat, miss = start["first"], next(cell for cell in CELLS if cell not in start["hits"])
    for choice in ("power_3", miss, "turn_card", None, False, seat):
        sitting.go_on(choice)
    *_, drop, attack, _count, _next, given = sitting.record()
    assert drop["player"] == seat
    assert "changed_from" not in drop
    assert attack["landed"]
    assert given == {"event": "turn", "player": seat, "given": True}
    assert sitting.view().standings[seat] is Standing.LAST_CHANCE


def test_a_move_onto_a_star_can_be_undone_until_its_card_is_drawn():
    sitting = FullSitting(Setup(Mode.FULL, 1, load_edition("gajo"), ("person", "person")))
    while not (sitting.view(None).step is Step.NAGAREBOSHI and sitting.steps[-1][0].step == "move"):
        sitting.go_on(first_choice(sitting))
    assert sitting.can_redecide
