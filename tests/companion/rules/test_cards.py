"""Nagareboshi cards and dogs that an edition describes."""

import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion import Ally, Edition, FileError, load_edition, play
from companion.editions.hazards import hazards
from companion.editions.schema import SCHEMA
from companion.records.replay import checked_events, told
from companion.records.write import json_lines
from companion.rules.cards import BUILT_IN_CARDS, EFFECTS, Card
from companion.rules.events import plain
from companion.words import say
from companion.words.cards import card_name, card_sentences, card_text
from tests.support.games import KAI, OHU, SIX, do, draw, edition, game_with, kinds, only

GINGA = load_edition("ginga")


def drawing(at="a1", **setup):
    """A game with the one card, and the events of drawing it."""
    effects = {key: setup.pop(key) for key in Card._fields if key in setup and key != "riki"}
    effects["riki"] = setup.pop("steps", 0)
    game = game_with(at=at, nagareboshi={}, cards={"it": Card(**effects)}, **setup)
    return game, draw(game, "it")[2:]


@pytest.mark.parametrize(
    ("riki", "steps", "levels"),
    [(0, 2, [2]), (9, 5, [10]), (5, -2, [3]), (1, -3, [0]), (0, -1, [])],
)
def test_riki_goes_up_or_down_within_the_meter(riki, steps, levels):
    _game, events = drawing(riki=riki, steps=steps)
    assert [event["level"] for event in only(events, "riki")] == levels


def test_a_move_is_as_a_spun_one_even_with_no_such_face():
    game, _events = drawing(move=7)
    assert game.step == "move"
    assert game.options == edition(faces=(7,)).board["a1"][7]


@pytest.mark.parametrize(
    ("square", "follows", "step"),
    [("kai", [], "challenge"), ("a2", [], "nagareboshi"), ("a3", ["square", "turn"], "spin")],
)
def test_a_named_square_is_arrived_at_as_by_a_move(square, follows, step):
    game, events = drawing(go_to=square)
    assert kinds(events) == ["move", *follows]
    assert game.step == step
    assert kinds(drawing(at=square, go_to=square)[1]) == ["turn"]


def test_a_chosen_territory_is_challenged_and_a_chosen_star_draws_nothing():
    game, _events = drawing(at="kai", go_to="territory")
    assert {*game.options} == {*OHU.territories} - {"kai"}
    do(game, ("warp", "iga"))
    assert game.step == "challenge"
    game, _events = drawing(go_to="star")
    assert kinds(do(game, ("warp", "a2"))) == ["move", "turn"]


def test_effects_come_in_their_order_and_wait_for_each_other():
    every = {"swap": True, "redraw": True, "lose_turn": True, "spin_again": True}
    game, events = drawing(steps=10, number=2, go_to="a4", move=1, allies=[KAI], **every)
    for _ in range(30):
        if game.step != "spin":
            events += map(plain, game.apply(game.legal_actions()[0]))
    assert kinds(events) == ["riki", "ally", "square", "redraw", "swap", "move", "move"]
    assert game.player.seat == 0
    assert game.player.loses_turn


def test_no_card_takes_a_new_fighter_out_of_the_pass():
    game, events = drawing(go_to="pass", move=1, spin_again=True, allies=SIX)
    assert kinds(events) == ["move", "turn"]
    assert game.players[0].fighting


def test_cards_that_loop_end_after_ten_moves():
    cards = {"there": Card(go_to="a2"), "back": Card(go_to="b3")}
    game, moves = game_with(nagareboshi={}, cards=cards), 0
    events = do(game, ("spin", "star"))
    while "turn" not in kinds(events):
        events = do(game, ("nagareboshi", "back" if game.player.square == "a2" else "there"))
        moves += kinds(events).count("move")
    assert moves == 10
    assert any("cards can loop" in warning for warning in hazards(game.edition))


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "e.toml").write_text(text, encoding="utf-8")
        return load_edition(tmp_path / "e.toml")

    return load


def test_the_built_in_cards_are_written_as_an_owners_are(load):
    text = "[nagareboshi]\n" + "".join(f"{key} = 0\n" for key in BUILT_IN_CARDS)
    effects = {"warp": 'go_to = "star"', "wound": "riki = 1"}
    for key, copies in OHU.nagareboshi.items():
        text += f"[cards.{key}_too]\ncopies = {copies}\n{effects.get(key, f'{key} = true')}\n"
    ours, theirs = (play(each, ["greedy", "expert"], 3).events[1:] for each in (OHU, load(text)))
    assert json.dumps(theirs).replace("_too", "") == json.dumps(ours)


def test_cards_go_over_the_bases_key_by_key_and_survive_a_save(load):
    rules = load(
        'base = "ginga"\n[cards]\nraid.riki = 3\nhowl.copies = 0\n'
        'wound = { name = { fi = "Ai" }, riki = 0, move = 1, copies = 2 }'
    )
    assert rules.cards["raid"] == GINGA.cards["raid"]._replace(riki=3)
    assert "howl" not in rules.nagareboshi_deck
    assert rules.nagareboshi["wound"] == 2
    assert rules.card_effects["wound"] == (("move", 1),)
    assert Edition.from_dict(json.loads(json.dumps(rules.to_dict()))) == rules
    assert say(card_name(rules, "wound"), "en") == "Ai"


def test_a_cards_words_follow_from_its_effects_unless_it_has_text(load):
    rules = load('[cards.big_snow]\nlose_turn = true\nriki = 2\n[cards.howl]\ntext = "Howl {now}!"')

    def words(key, language):
        said = (card_name(rules, key), *card_sentences(rules, key))
        return " ".join(say(each, language) for each in said)

    assert words("big_snow", "en") == "Big snow Riki goes up 2 steps. Sit out your next turn."
    assert words("big_snow", "fi") == "Big snow Riki nousee 2 askelta. Menetät seuraavan vuorosi."
    assert words("howl", "fi") == "Howl Howl {now}!"
    assert kinds(drawing(text="Howl!")[1]) == ["turn"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('cards.a.go_to = "kay"', "cards.a.go_to: 'kay' is on no road; did you mean 'kai'?"),
        ("cards.a.move = 21", "cards.a.move: must be a whole number from 0 to 20"),
        ("cards.a.ricki = 1", "did you mean 'riki'?"),
        ('cards.a.name = { sv = "Lavin" }', "'sv' is not one of en, fi"),
        ("cards.swap.copies = 2\nnagareboshi.swap = 3", "given twice"),
        ("".join(f"cards.c{n}.riki = 1\n" for n in range(101)), "limit is 100"),
        ("".join(f"cards.c{n}.copies = 100\n" for n in range(10)), "limit is 1000"),
        ("[territories]\nkai = { allies = [Akatora], powers = [1, 2] }", "1 names for 2 powers"),
    ],
    ids=["go_to", "move", "key", "language", "twice", "kinds", "copies", "names"],
)
def test_a_wrong_card_or_dog_is_named(load, text, reason):
    with pytest.raises(FileError) as raised:
        load(text)
    assert reason in str(raised.value.faults[0])


@pytest.mark.parametrize(("text", "loops"), [("copies = 20", True), ("copies = 3", False)])
def test_a_deck_that_mostly_leads_to_another_card_is_warned_of(load, text, loops):
    assert any("loop" in each for each in hazards(load(f"[cards.run]\nmove = 1\n{text}"))) == loops


def test_each_dog_keeps_its_name_though_equal_to_the_rules():
    assert [(ally.name, ally) for ally in GINGA.tokens["kai"][:2]] == [
        ("Akatora", Ally("kai", 2)),
        ("Chutora", Ally("kai", 2)),
    ]
    for seed in range(6):
        events, held = play(GINGA, ["random"] * 4, seed).events, [set() for _ in range(4)]
        for event in events:
            if event.get("change") in ("won", "taken"):
                assert not any(event["name"] in names for names in held)
                held[event["player"]].add(event["name"])
            elif "change" in event:
                held[event["player"]].remove(event["name"])
            elif event["event"] == "drop":
                assert {ally["name"] for ally in event["allies"]} <= held[event["player"]]


cards = st.builds(
    lambda **keys: Card(**keys),
    text=st.sampled_from(["", "Woof!"]),
    riki=st.integers(-3, 3),
    number=st.integers(0, 5),
    redraw=st.booleans(),
    swap=st.booleans(),
    go_to=st.sampled_from(["", "", "star", "territory", "pass", "kai", "a2", "a3"]),
    move=st.sampled_from([0, 0, 1, 7]),
    lose_turn=st.booleans(),
    spin_again=st.booleans(),
)


@given(st.lists(cards, min_size=1, max_size=3), st.integers(0, 99))
def test_the_three_bots_play_any_cards_and_replay_agrees(cards, seed):
    rules = edition(cards={f"c{n}": card._replace(copies=5) for n, card in enumerate(cards)})
    events = play(rules, ["random", "greedy", "expert"], seed, step_limit=600).events
    lines = [*told(checked_events(io.StringIO(json_lines(events)), "-"), "en")]
    assert lines[-1].endswith("No rule was broken.")
    with_text = [
        each for each in only(events, "nagareboshi") if rules.cards_in_deck[each["card"]].text
    ]
    assert lines.count("    Woof!") == len(with_text)


def test_a_card_and_the_schema_have_a_key_for_each_effect():
    keys = {"name", "text", "picture", "copies", *EFFECTS}
    assert set(Card._fields) == keys
    assert SCHEMA["cards"]["*"].keys() == keys


@pytest.mark.parametrize(
    ("effect", "said"),
    [
        ({"riki": 1}, "Riki goes up one step."),
        ({"riki": 2}, "Riki goes up 2 steps."),
        ({"riki": -1}, "Riki goes down one step."),
        ({"riki": -3}, "Riki goes down 3 steps."),
        ({"number": 4}, "Show a card higher than 4, or Riki goes up one step."),
        ({"number": 5}, "Show a 1, or Riki goes up one step."),
        ({"redraw": True}, "Shuffle your hand into the deck and draw five."),
        ({"swap": True}, "Swap 1-3 spirit cards with another player, unseen."),
        ({"go_to": "star"}, "Move to another star square. Draw nothing there."),
        ({"go_to": "territory"}, "Go to a territory of your choice."),
        ({"go_to": "kai"}, "Go to Kai."),
        ({"go_to": "pass"}, "Go to Futago Pass."),
        ({"move": 1}, "Move one square."),
        ({"move": 2}, "Move 2 squares."),
        ({"lose_turn": True}, "Sit out your next turn."),
        ({"spin_again": True}, "Spin once more."),
        ({}, "Nothing happens."),
    ],
)
def test_what_each_effect_says(effect, said):
    (sentence,) = card_sentences(edition(cards={"it": Card(**effect)}), "it")
    assert say(sentence, "en") == said


@pytest.mark.parametrize(
    ("card", "text"),
    [
        (Card(riki=1, spin_again=True), "Riki nousee askeleen. Pyöräytä vielä kerran."),
        (Card(text=(("en", "Howl!"), ("fi", "Ulvo!\nKovaa!"))), "Ulvo!\nKovaa!"),
    ],
)
def test_a_cards_text_joins_its_sentences_and_keeps_the_owners_line_breaks(card, text):
    assert card_text(edition(cards={"it": card}), "it", "fi") == text


def test_a_built_in_card_has_a_name_of_its_own():
    assert say(card_name(OHU, "wound"), "en") == "Riki is hurt"


def test_j17_the_ten_moves_by_cards_are_counted_anew_in_each_turn():
    game = game_with(nagareboshi={}, cards={"there": Card(go_to="a4")})
    for _ in range(12):
        game.player.square = "a1"
        assert kinds(draw(game, "there")) == ["spin", "nagareboshi", "move", "turn"]


def test_a_built_in_card_that_is_renamed_keeps_its_effect(load):
    assert load('cards.wound.name = "Ouch"').card_effects["wound"] == (("riki", 1),)


def test_j17_a_card_that_another_leads_to_is_obeyed_before_the_rest_of_the_first():
    cards = {"first": Card(go_to="a2", spin_again=True), "second": Card(riki=1)}
    game = game_with(at="a1", nagareboshi={}, cards=cards)
    draw(game, "first")
    assert kinds(do(game, ("nagareboshi", "second"))) == ["nagareboshi", "riki"]
    assert (game.step, game.player.seat) == ("spin", 0)


def moves_in_a_turn(card):
    """Count the moves in a turn's first 90 steps, on a road of stars that draw card after card."""
    stars = {"s1": "star", "s2": "star", "s3": "star"}
    board = {"roads": (("pass", "kai"), ("s1", "s2", "s3")), "squares": stars}
    game = game_with(at="s1", nagareboshi={}, cards={"it": card}, **board)
    events = draw(game, "it")
    for _ in range(90):
        if game.player.seat != 0:
            break
        value = "star" if game.step == "spin" else game.options[0]
        events += do(game, (game.step, value))
    return len(only(events, "move"))


def test_j17_cards_move_a_pawn_ten_times_in_a_turn_and_no_more():
    assert moves_in_a_turn(Card(move=1)) == 10


def test_j17_a_chosen_star_is_not_among_the_ten_moves():
    assert moves_in_a_turn(Card(go_to="star", spin_again=True)) == 30


def test_j6_j17_a_card_that_moves_six_allies_into_the_pass_costs_no_turn_after_that():
    game, _events = drawing(at="x1", allies=SIX, move=1, lose_turn=True)
    do(game, ("move", "pass"))
    assert (game.players[0].fighting, game.players[0].loses_turn) == (True, False)
