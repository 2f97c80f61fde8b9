"""The full game and table mode, given the same chance, have the same turns and fates."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st

from companion import Action, Cell
from companion.rules.chance import Chance
from companion.rules.events import plain
from companion.rules.fight import attack_power
from companion.rules.game import FullGame
from companion.rules.pieces import CELLS
from companion.rules.table import Table
from tests.samples import samples
from tests.support.games import OHU, SIX, do, edition, kinds

SHARED = ("turn", "skip", "spin", "drop", "attack", "eliminated", "end")
FIELDS = (
    "event",
    "player",
    "face",
    "power",
    "aim",
    "cell",
    "outcome",
    "points",
    "landed",
    "winner",
)


def shared(events):
    """Table mode's `eliminated` repeats the outcome of the drop, so that is left out."""
    events = [e | {"outcome": None} if e["event"] == "eliminated" else e for e in events]
    return [[event.get(field) for field in FIELDS] for event in events if event["event"] in SHARED]


def in_table_mode(game, action):
    """What people do with the box when they see this action on their own board."""
    match action.step:
        case "first" | "hide" | "land" | "attack":
            yield action
            yield from [("landed", "turn_card")] if action.step == "land" else ()
        case "spin":
            yield from (("turn", "spin"), action)
        case "aim":
            power = attack_power(ally.power for ally in game.sent)
            yield from (("turn", f"power_{power}" if game.sent else "last_chance"), action)


def play_both(rules, players, fighters, seed):
    game, table = FullGame(rules, players), Table(rules, players=players)
    for player in game.players[:fighters]:
        player.allies, player.fighting = SIX[: 1 + seed % 6], True
    chance, luck, full, beside = Chance(seed), random.Random(seed), [], []
    game.tokens = {}  # Nobody gathers allies, so a traveller's turn is a spin and a move.
    while not game.over and len(full) < 300:
        action = chance.draw(game) if game.actor < 0 else luck.choice(game.legal_actions())
        fighter = game.player
        beside += do(table, *in_table_mode(game, action))
        full += map(plain, game.apply(action))
        if table.step == "count":
            beside += map(plain, table.apply(Action("count", bool(fighter.allies))))
        if game.step == "spin" or game.over:
            assert [p.out for p in table.players] == [p.out for p in game.players]
            assert [p.loses_turn for p in table.players] == [p.loses_turn for p in game.players]
    assert shared(full)[1 : len(shared(beside)) + 1] == shared(beside)[: len(shared(full)) - 1]
    assert table.over == game.over
    assert table.winner == game.winner
    return kinds(full)


def plain_board(**changes):
    return edition(faces=(1, 2, 3), squares={}, **changes)


@settings(max_examples=samples(100))
@given(
    st.builds(
        plain_board,
        hits=st.integers(1, 2),
        accuracy=st.sampled_from([0.0, 0.6, 1.0]),
        scatter=st.sampled_from(["near", "anywhere"]),
        attacks=st.sampled_from([OHU.attacks, (CELLS,), ((Cell.BELLY,), CELLS)]),
    ),
    st.integers(2, 4),
    st.integers(1, 4),
    st.integers(0, 2**32),
)
def test_the_same_chance_gives_the_same_turns_and_fates(rules, players, fighters, seed):
    assert "drop" in play_both(rules, players, fighters, seed)


def test_that_reaches_lost_turns_and_going_out():
    seen = {
        kind for seed in range(6) for kind in play_both(plain_board(attacks=(CELLS,)), 3, 2, seed)
    }
    assert seen >= {*SHARED}
