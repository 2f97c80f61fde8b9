"""What holds at every step of any game, on any edition."""

import itertools
import random
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from companion import CHANCE, Cell, play
from companion.rules.chance import Chance
from companion.rules.edition import Territory
from companion.rules.events import plain
from companion.rules.game import FullGame
from companion.rules.pieces import without_all
from companion.rules.table import Table
from tests.samples import samples
from tests.support.games import OHU, edition, only, state

powers = st.lists(st.integers(1, 3), min_size=1, max_size=4).map(tuple)
editions = st.builds(
    edition,
    danger=st.integers(1, 12),
    hits=st.integers(1, 9),
    accuracy=st.sampled_from([0.0, 0.5, 1.0]),
    one_ally_per_territory=st.booleans(),
    one_beats_five_in_challenges=st.booleans(),
    exact_landing=st.booleans(),
    hands_change=st.booleans(),
    rally=st.booleans(),
    territories=st.fixed_dictionaries(
        {
            key: st.builds(Territory, st.just(key), st.just(key), powers, st.just(()))
            for key in OHU.territories
        }
    ),
)
games = given(editions, st.integers(2, 4), st.integers(0, 2**32))


def random_game(rules, players, seed):
    """Yields the game before each action, with that action. Some players start ready to fight."""
    game, chance, luck = FullGame(rules, players), Chance(seed), random.Random(seed)
    for player in game.players[: seed % 3]:
        if all(game.tokens.values()):
            player.allies = tuple(sorted(tokens[0] for tokens in game.tokens.values()))
            game.tokens = {key: tokens[1:] for key, tokens in game.tokens.items()}
    for _ in range(350):
        if game.over:
            return
        action = chance.draw(game) if game.actor == CHANCE else luck.choice(game.legal_actions())
        yield game, action


@games
def test_cards_and_tokens_are_conserved(rules, players, seed):
    removed, drawn = Counter(), Counter()
    for game, action in random_game(rules, players, seed):
        for event in map(plain, game.apply(action)):
            if event.get("change") == "removed":
                removed[event["territory"], event["power"]] += 1
            if event["event"] == "nagareboshi":
                drawn[event["card"]] += 1
                drawn = drawn if drawn.total() < len(rules.nagareboshi_deck) else Counter()
        hands = [card for player in game.players for card in player.hand]
        assert sorted([*hands, *game.spirit_deck, *game.under_deck]) == sorted(rules.spirit_cards)
        assert Counter(game.nagareboshi_deck) + drawn == Counter(rules.nagareboshi_deck)
        piles = [*game.tokens.values(), game.in_pass, *(player.allies for player in game.players)]
        assert Counter(itertools.chain(*piles)) + removed == Counter(sum(rules.tokens.values(), ()))
        assert 0 <= game.riki <= rules.danger
        for player, seat in itertools.product(game.players, range(players)):
            assert len(player.allies) <= 6
            assert Counter(player.known_to(seat)) <= Counter(player.hand)


@settings(max_examples=samples(12))
@games
def test_a_copy_is_independent_and_a_replay_gives_the_same_state(rules, players, seed):
    replayed = None
    for game, action in random_game(rules, players, seed):
        replayed = replayed or next(random_game(rules, players, seed))[0]
        before, twin = state(game), game.copy()
        events = twin.apply(action)
        assert state(game) == before
        assert game.apply(action) == events == replayed.apply(action)
        assert state(game) == state(twin) == state(replayed)


@games
def test_no_view_changes_when_only_the_secrets_of_others_do(rules, players, seed):
    for game, action in random_game(rules, players, seed):
        game.apply(action)
        seat = seed % players
        twin = game.copy()
        if not game.over:
            twin.fight.hits = (Cell.GROIN,)
        twin.spirit_deck = twin.under_deck = twin.nagareboshi_deck = twin.dealt = ()
        if seat != game.player.seat:
            twin.card, twin.gave, twin.got = 9, (9,), (9,)
        for other in twin.players:
            known = other.known_to(seat)
            if other.seat != seat:
                other.hand = known + (9,) * (len(other.hand) - len(known))
                other.received = other.received if other.giver == seat else (9,)
        if duel := twin.challenge:
            aside = without_all(duel.hands[0], duel.mine), without_all(duel.hands[1], duel.theirs)
            duel.hands = twin.player.hand, twin.players[duel.opponent].hand
            duel.mine, duel.theirs = map(without_all, duel.hands, aside)
        assert twin.view(seat) == game.view(seat)


def test_the_nth_spin_depends_only_on_the_seed():
    def spins(bots):
        return [event["face"] for event in only(play(OHU, bots, seed=7).events, "spin")][:12]

    assert spins(["greedy"] * 2) == spins(["random"] * 4)


def test_chance_is_the_same_in_every_python():
    table, chance = Table(OHU), Chance(2026)
    table.apply(chance.draw(table))
    table.apply(table.legal_actions()[0])
    assert table.fight.hits == ("left_flank",)
    assert [chance.draw(table).value for _ in range(8)] == [3, "star", 5, 3, 1, 2, 1, 2]
