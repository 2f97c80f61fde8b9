"""The public API, as a program uses it."""

import copy
import json
import pickle
import random
from dataclasses import replace
from typing import get_args

import pytest

from companion import (
    CHANCE,
    AkakabutoError,
    EventDict,
    Game,
    PlayerView,
    Step,
    Summary,
    load_edition,
    make_bot,
    play,
    simulate,
)
from companion.editions import BUILT_IN


def dealt_game():
    game = Game("ginga", 2)
    while game.view(None).step != Step.SPIN:
        game.apply(game.legal_actions()[0])
    return game


def test_chance_sees_no_hand():
    game = dealt_game()
    assert game.actor == CHANCE
    assert game.view(game.actor).hand == ()
    assert len(game.view(1).hand) == 5
    assert game.view(CHANCE) == game.view(None)
    assert isinstance(game.view(None).players[0], PlayerView)
    with pytest.raises(AkakabutoError, match="no seat -2"):
        game.view(-2)


@pytest.mark.parametrize(
    "table", "nagareboshi territories squares positions cards cards_in_deck tokens".split()
)
def test_an_edition_cannot_be_changed(table):
    mapping = getattr(load_edition("ginga"), table)
    for change in (lambda: mapping.__setitem__("swap", 99), mapping.clear, mapping.popitem):
        with pytest.raises(TypeError, match="replace"):
            change()


def test_an_edition_can_be_copied_and_keeps_no_callers_dict():
    counts = {"swap": 3}
    edition = replace(load_edition("ohu"), nagareboshi=counts)
    counts["swap"] = 99
    assert json.dumps(edition.nagareboshi) == '{"swap": 3}'
    assert pickle.loads(pickle.dumps(edition)) == copy.deepcopy(edition) == edition


@pytest.mark.parametrize("source", ["gajo", BUILT_IN["gajo"], str(BUILT_IN["gajo"])])
def test_a_name_or_a_path_stands_for_an_edition(source):
    gajo, bots = load_edition("gajo"), ["greedy", "random"]
    assert play(source, [make_bot("greedy", source), "random"]) == play(gajo, bots)
    assert simulate(source, bots, games=2) == simulate(gajo, bots, games=2)
    assert Game(source, 2).view(None).edition == gajo


def test_a_game_says_where_it_stands():
    game = dealt_game()
    assert repr(game.copy()) == "<Game of 'Ginga', 2 players: chance to act at 'spin'>"
    assert type(game.copy()) is Game


def test_a_game_shows_only_the_names_that_are_documented():
    documented = "actor apply chance_outcomes copy legal_actions over view winner".split()
    assert [name for name in dir(Game("ginga", 2)) if not name.startswith("_")] == documented


@pytest.mark.parametrize(
    "twin_of", [Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_copy_of_a_game_goes_its_own_way(twin_of):
    game = dealt_game()
    twin = twin_of(game)
    assert twin.apply(twin.legal_actions()[0]) == [{"event": "spin", "player": 0, "face": 1}]
    assert (game.view(None).step, twin.view(None).step) == ("spin", "move")


def test_ginga_is_the_default_but_a_file_with_no_base_is_ohu():
    assert load_edition().name == "Ginga"
    assert load_edition({"riki": {"danger": 10}}) == load_edition("ohu")


def test_events_and_the_summary_have_the_keys_that_their_types_say():
    types = {
        name: kind
        for kind in get_args(EventDict)
        for name in get_args(kind.__annotations__["event"])
    }
    rallying = replace(load_edition("ginga"), rally=True)
    games = (play(rallying, ["random"] * 4, seed) for seed in range(10))
    events = [event for game in games for event in game.events]
    for event in events:
        kind = types[event["event"]]
        assert kind.__required_keys__ <= event.keys() <= kind.__annotations__.keys()
    assert {event["event"] for event in events} == types.keys()
    assert simulate("ginga", ["random"] * 2, games=1).keys() == Summary.__annotations__.keys()


def test_a_program_that_changes_what_it_was_given_changes_no_later_game():
    def played():
        game, seen, luck = Game("ginga", 2), [], random.Random(1)
        for _ in range(400):
            outcomes, actions = game.chance_outcomes(), game.legal_actions()
            events = game.apply(luck.choice(actions))
            seen.append(repr((outcomes, actions, events)))
            lists = [it for event in events for it in event.values() if isinstance(it, list)]
            for each in (*lists, *events, outcomes, actions):
                each.clear()
        return seen

    assert played() == played()
