"""The full game, through the button and the pixels."""

import io
import random
import statistics
from collections import Counter
from contextlib import contextmanager

import pytest

from benchmarks.device import gestures_per_turn
from companion.records.replay import checked_events
from companion.records.write import json_lines, with_setup
from companion.rules.chance import Chance
from companion.rules.events import Moved
from companion.rules.game import FullGame
from companion.rules.machine import CHANCE
from companion.rules.pieces import CELLS
from firmware.drawing.pieces import small_hand
from firmware.mock.demo import ENDINGS, begin
from firmware.screens.scenes import Hand, Status, Told
from tests.support.device import (
    SLOW_BUS,
    carry_on,
    device,
    drawn,
    finds,
    more,
    pixels,
    play_until,
    record,
    saved_games,
    shows,
    undo,
)
from tests.support.games import OHU, engine_of, kinds, only

SECRETS = ("seed", "hands", "hits", "gave", "got", "hand")
SEATS = [("person", "expert"), ("person", "greedy", "person"), ("person",) * 4]


def by_the_engine(play):
    """The same choices on a bare engine, with chance drawn afresh from the seed."""
    game, chance = FullGame(OHU, len(play.setup.seats)), Chance(play.setup.seed)
    events = []
    for action in (action for step in play.steps for action in step):
        events += game.apply(chance.draw(game) if game.actor == CHANCE else action)
    return with_setup(events, OHU, play.setup.seed)


@pytest.mark.parametrize("language", ["en", "fi"])
@pytest.mark.parametrize("seats", SEATS, ids=len)
def test_a_whole_game_matches_the_engine_and_keeps_hands_secret(seats, language):
    luck = random.Random(language)
    with device(bus=SLOW_BUS, lang=language, seed=len(seats) + 10 * (language == "fi")) as rig:
        rig.events.clear()
        begin(rig, seats)
        play, holder = rig.device.box.sitting, None
        while rig.screen.id not in ENDINGS:
            screen = rig.screen
            assert rig.device.canvas.misfits == []
            assert rig.panel.image() == drawn(rig)
            if screen.id == "pass_the_box":
                holder = int("".join(filter(str.isdigit, rig.text[1]))) - 1
            elif screen.id == "round" and screen.scene.next_look:
                holder = int("".join(filter(str.isdigit, rig.text[-3]))) - 1
            elif isinstance(screen.scene, Hand) and seats.count("person") > 1:
                assert Counter(screen.scene.cards) <= Counter(engine_of(play).players[holder].hand)
            elif screen.id == "turn":
                holder = None
            if screen.id == "card" and len(screen.options) > 2 and luck.random() < 0.3:
                rig.tap()
            carry_on(rig)
        events = record(rig)
        assert events == by_the_engine(play)
        assert rig.events == [{k: v for k, v in e.items() if k not in SECRETS} for e in events]
        assert len([*checked_events(io.StringIO(json_lines(events)), "-")]) == len(events)
        assert events[-1]["event"] == "end"


@pytest.mark.parametrize("seats", SEATS[:2], ids=len)
def test_a_persons_turn_takes_a_median_of_six_gestures_or_fewer(seats):
    with device(bus=SLOW_BUS) as rig:
        assert 2 <= statistics.median(gestures_per_turn(rig, seats)) <= 6


@pytest.fixture
def solo():
    with device(bus=SLOW_BUS) as rig:
        begin(rig, ("person", "greedy"))
        yield rig


@pytest.fixture
def pair():
    with device(bus=SLOW_BUS) as rig:
        begin(rig, ("person", "person"))
        yield rig


def test_it_offers_the_squares_within_reach_by_name_and_kind(solo):
    play_until(solo, "move")
    face = only(solo.events, "spin")[-1]["face"]
    squares = {f"to_{square}" for square in OHU.board["pass"][face]}
    assert set(solo.screen.options) == {*squares, "menu"}
    assert shows(solo, solo.screen.scene.rows[0].label)
    assert all(row.value for row in solo.screen.scene.rows[:-1])


def test_a_bots_turn_says_where_its_pawn_goes_and_passes_by_itself_or_is_hurried(solo):
    def shows_a_move():
        scene = solo.screen.scene
        return isinstance(scene, Told) and isinstance(scene.passage.facts[scene.shown], Moved)

    while not (shows_a_move() and solo.screen.timer and solo.text[0] == "Bot 2"):
        solo.wait(0.2) if solo.screen.timer else carry_on(solo)
    solo.wait(0.5)
    square = only(solo.events, "move")[-1]["to"]
    assert shows(solo, f"Moves to {OHU.territories[square].name if len(square) > 2 else square}.")
    assert shows(solo, "Hurry")
    solo.wait(20)
    assert solo.screen.timer is None
    assert solo.text[-2] in ("Player 1", "Go on", "Next")


def test_a_double_press_on_a_page_does_not_spin_for_the_next_player():
    with device() as rig:
        begin(rig, ("person", "person"))
        for down in (True, False, True, False):
            rig.wire.push(down)
            rig.wait(0.08)
        rig.wait(5)
        assert rig.screen.id == "tip"
        assert only(rig.events, "spin") == []


def test_the_status_has_every_square_the_hand_and_riki(solo):
    play_until(solo, "card")
    solo.choose("menu", "status")
    game = engine_of(solo.device.box.sitting)
    assert f"Player 1's hand {' '.join(map(str, game.players[0].hand))}" in solo.text
    assert finds(solo.panel.image(), small_hand(game.players[0].hand))
    assert shows(solo, f"Riki {game.riki}/10")
    assert shows(solo, OHU.territories[game.player.square].name)


def test_with_several_people_the_status_shows_a_hand_only_behind_the_pass_screen(pair):
    pair.hold()
    pair.choose("status")
    assert pair.screen.scene.hand == ()
    pair.hold()
    pair.hold()
    pair.choose("hand_2")
    assert "For Player 2 only." in pair.text
    pair.tap()
    assert isinstance(pair.screen.scene, Status)
    assert pair.screen.scene.hand == engine_of(pair.device.box.sitting).players[1].hand


def test_a_hand_left_on_the_screen_hides_itself(pair):
    play_until(pair, "card")
    pair.tap()
    pair.wait(31)
    assert pair.screen.id == "pass_the_box"


def test_a_move_can_be_changed_until_something_new_is_seen(solo):
    play_until(solo, "move")
    first, second = solo.screen.options[:2]
    solo.choose(first)
    undo(solo)
    solo.choose(second)
    assert only(record(solo), "move")[-1]["to"] == second[3:]


def test_a_card_cannot_be_changed_once_the_other_has_been_seen(solo):
    play_until(solo, "round")
    seen = record(solo)
    more(solo, "undo")
    assert shows(solo, "Seen: it will repeat.")
    solo.choose("undo", "back")
    assert solo.screen.id == "stands"
    assert solo.screen.options == ()
    solo.tap()
    assert record(solo) == seen


def test_after_a_long_undo_and_a_restart_the_game_repeats_itself(tmp_path):
    with device(tmp_path, bus=SLOW_BUS) as rig:
        begin(rig, ("person", "expert"))
        play_until(rig, "round")
        seen, steps = record(rig), rig.device.box.sitting.position
        undo(rig, steps - 1)
    with device(tmp_path, bus=SLOW_BUS) as rig:
        assert kinds(record(rig)) == ["start", "turn"]
        while len(record(rig)) < len(seen):
            assert not rig.screen.options
            rig.tap()
        assert record(rig) == seen


def test_it_resumes_on_the_screen_where_it_stood_but_covers_a_hand(tmp_path):
    with device(tmp_path, bus=SLOW_BUS) as rig:
        begin(rig, ("person", "greedy", "person"))
    stood, screens = None, set()
    for _ in range(70):
        with device(tmp_path, bus=SLOW_BUS) as rig:
            if rig.screen.id == "pass_the_box" and stood != pixels(rig):
                rig.tap()
            assert stood in (None, pixels(rig))
            carry_on(rig)
            stood = pixels(rig)
            screens.add(rig.screen.id)
    assert screens >= {"turn", "move", "told", "pass_the_box", "card", "round"}


def test_bots_alone_play_to_the_end_with_no_press():
    with device(bus=SLOW_BUS) as rig:
        begin(rig, ("greedy", "expert"))
        rig.wait(3600)
        assert rig.screen.id in ENDINGS


def screens_of_a_game(rig, seats):
    begin(rig, seats)
    while rig.screen.id not in ENDINGS:
        yield rig.screen.id, rig.text
        carry_on(rig)


@pytest.mark.parametrize("on", [True, False])
def test_each_thing_is_explained_once_unless_tips_are_off(on):
    with device(bus=SLOW_BUS) as rig:
        more(rig, "settings", *["tips"] * (not on), "back")
        tips = [text[0] for id, text in screens_of_a_game(rig, ("person", "greedy")) if id == "tip"]
    topics = ["A challenge", "A numbered square", "Facing Akakabuto", "His weak spot", "Riki"]
    topics += ["Six allies!", "The goal"]
    assert sorted(tips) == topics * on


def test_a_bots_fight_names_it_and_its_win_is_not_cheered():
    with device(bus=SLOW_BUS) as rig:
        seen = [*screens_of_a_game(rig, ("greedy", "greedy"))]
        fights = [text for id, text in seen if id in ("miss", "verdict")]
        assert fights
        assert all({"Bot 1", "Bot 2"} & {*text} for text in fights)
        assert rig.screen.id == "victory"
        assert "wins!" in rig.text[0]
        assert not shows(rig, "Victory!")


def test_a_tip_for_a_person_comes_when_it_is_theirs_to_act_on_and_waits():
    bot_was_first = 0
    for seed in range(4, 8):
        with device(bus=SLOW_BUS, seed=seed) as rig:
            for _id, text in screens_of_a_game(rig, ("greedy", "person", "greedy")):
                if text[0] == "Six allies!":
                    assert not rig.screen.timer
                    view = rig.device.box.sitting.view(None)
                    assert view.player == 1
                    assert len(view.players[1].allies) == 6
                    assert text[1].startswith("Player 2: go to the Pass")
                    bot_was_first += any(
                        p.fighting or len(p.allies) == 6 for p in view.players[::2]
                    )
                    break
    assert bot_was_first


def test_losing_the_last_ally_is_told_to_its_end_under_the_right_name(tmp_path):
    (tmp_path / "e.toml").write_text(f"[akakabuto]\nattacks = {[[*map(str, CELLS)]]}")
    with device(bus=SLOW_BUS, seed=1, edition_file=tmp_path / "e.toml") as rig:
        begin(rig, ("person", "greedy", "greedy"))
        play_until(rig, "send")
        rig.choose(max(rig.screen.options, key=len))
        for screen, words in (
            ("no_allies", "has a last chance"),
            ("lost_turn", "Has no allies"),
            ("last_chance", "Only a Hit will do"),
            ("out", "Out of the game"),
            ("still_answers", "Is out, but"),
        ):
            while (rig.screen.id, rig.text[0]) != (screen, "Player 1"):
                assert rig.screen.id not in ENDINGS
                assert screen != "still_answers" or rig.screen.id != "card"
                carry_on(rig)
            assert words in rig.text[1]
            assert rig.screen.timer is None


def test_it_says_who_challenges_whom_whose_hand_it_is_and_what_danger_costs():
    with device(bus=SLOW_BUS) as rig:
        seen = [*screens_of_a_game(rig, ("person", "greedy"))]
    hands = [text for id, text in seen if id in ("card", "give")]
    assert all(text[0].startswith("Player 1's hand") for text in hands)
    said = {line for _id, text in seen for line in text}
    assert said >= {"You challenge Bot 2", "Bot 2 challenges you", "Challenges Player 1."}
    assert "Land Gin on the Hit, and you win. It is one of nine." in said
    costs = sum("Danger costs an ally." in text for _id, text in seen)
    assert costs == sum(event["change"] == "sent" for event in only(rig.events, "ally")) > 0


def test_an_owners_cards_and_dogs_are_told_whole_in_a_game_to_its_end(tmp_path):
    tale = "Snow falls. " * 10 + "W" * 30 + " The end."
    (tmp_path / "e.toml").write_text(
        f'base = "ginga"\n[cards.tale]\ncopies = 9\ntext = {{ en = "{tale}", fi = "Lunta." }}\n'
        "[cards.all]\ncopies = 9\nriki = -1\nswap = true\nredraw = true\nmove = 6"
    )
    with device(tmp_path, bus=5 * SLOW_BUS, edition_file=tmp_path / "e.toml") as rig:
        said = []
        for _id, text in screens_of_a_game(rig, ("person", "greedy")):
            assert rig.device.canvas.misfits == []
            said.append(text)
        events = record(rig)
    read_out = "".join(text[1] for text in said if text[0] == "Tale").replace(" ", "")
    assert read_out == tale.replace(" ", "") * [e.get("card") for e in events].count("tale") != ""
    lines = {line for text in said for line in text}
    assert "Player 1: move 6" in lines
    assert {
        f"{e['name']} ({e['power']}) joins." for e in events if e.get("change") == "won"
    } <= lines
    assert [game.record() for game in saved_games(tmp_path)] == [events]


@contextmanager
def at_a_bots_card(tmp_path, card):
    no_others = "\n".join(f"nagareboshi.{key} = 0" for key in OHU.nagareboshi)
    (tmp_path / "e.toml").write_text(f"{no_others}\n[cards.storm]\n{card}")
    with device(edition_file=tmp_path / "e.toml") as rig:
        begin(rig, ("person", "greedy", "greedy"))
        while rig.screen.id != "nagareboshi" or only(rig.events, "nagareboshi")[-1]["player"] != 1:
            carry_on(rig)
        yield rig


def seconds_until_it_passes(rig):
    began, text = rig.now, rig.text
    while rig.text == text and rig.now < began + 60:
        rig.wait(0.1)
    return rig.now - began


def test_a_long_text_follows_its_card_and_stays_for_as_long_as_its_words_take(tmp_path):
    stays = []
    for words in (12, 18):
        (folder := tmp_path / str(words)).mkdir()
        with at_a_bots_card(folder, f'text = "{"Ice " * words}"\nlose_turn = true') as rig:
            assert shows(rig, "Ice Ice Ice")
            stays.append(seconds_until_it_passes(rig))
    assert stays[1] - stays[0] == pytest.approx(6 * 0.3, abs=0.2)


def test_a_bots_card_with_no_text_says_what_it_does(tmp_path):
    with at_a_bots_card(tmp_path, "lose_turn = true") as rig:
        assert rig.text[:2] == ["Storm", "Sit out your next turn."]


def test_a_bots_card_with_only_text_waits_for_a_press(tmp_path):
    with at_a_bots_card(tmp_path, 'text = "Everybody howls."') as rig:
        assert seconds_until_it_passes(rig) >= 60
        assert not shows(rig, "Hurry")


@pytest.mark.parametrize(
    ("card", "said"),
    [
        ('text = "山で雪崩"\nlose_turn = true', ["Storm", "Sit out your next turn."]),
        ('name = "雪崩"\nlose_turn = true', ["Storm", "Sit out your next turn."]),
        ('name = "Bear 🐻 attack"\nlose_turn = true', ["Bear attack", "Sit out your next turn."]),
        (
            'name = "Hyo\\u0308kka\\u0308ys"\nlose_turn = true',
            ["Hyökkäys", "Sit out your next turn."],
        ),
        ('text = "山"', ["Storm", "The screen lacks this card's letters. Read the printed card."]),
    ],
    ids=["text", "name", "emoji", "decomposed", "only text"],
)
def test_a_card_with_letters_that_the_screen_lacks_is_told_in_other_words(tmp_path, card, said):
    with at_a_bots_card(tmp_path, card) as rig:
        assert rig.text[:2] == said


def test_a_card_keeps_its_line_breaks(tmp_path):
    with at_a_bots_card(tmp_path, 'text = "Choose:\\nbark\\nhowl"') as rig:
        broken = pixels(rig)
    (tmp_path / "other").mkdir()
    with at_a_bots_card(tmp_path / "other", 'text = "Choose: bark howl"') as rig:
        assert pixels(rig) != broken
