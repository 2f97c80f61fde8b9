"""A full game wastes no press, leaves no fact untold, and never shows more than it has told."""

import json
import re
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest

from benchmarks.device import presses_in_a_game
from companion.sitting.story import why_no_challenge
from companion.words.facts import Remark
from firmware import tunes
from firmware.box import resumed
from firmware.drawing.bitmap import Rect
from firmware.drawing.screenfuls import screenfuls
from firmware.drawing.sprites import art
from firmware.mock.demo import ENDINGS
from firmware.mock.rig import TAP
from firmware.saves.copy import saved_games
from tests.samples import samples
from tests.support.device import (
    FIXTURES,
    SLOW_BUS,
    akakabuto,
    carry_on,
    device,
    finds,
    hertz,
    json_lines,
    more,
    play_until,
    record,
    undo,
)
from tests.support.games import game_with, only

THREE = ("person",) * 3


def ginga(folder=None, seed=1):
    return device(folder, bus=SLOW_BUS, seed=seed, edition_file=Path("ginga"))


def family_game(rig, seats=THREE):
    more(rig, "rules", "family", "back")
    more(rig, "full_game", f"players_{len(seats)}", *seats)
    if rig.screen.id == "open_hands":
        rig.choose("yes")
    if rig.screen.id == "new_game":
        rig.choose("yes")


def pages_of(rig):
    """Plays to the end, and gives each screen once it stands still, passing ones too."""
    seen = []

    def watch():
        shown = rig.device.whole_screen, rig.text
        is_still = rig.device.drawn and not rig.device.animating
        if is_still and (not seen or seen[-1][0].scene is not shown[0].scene):
            seen.append(shown)

    rig.watchers.append(watch)
    while rig.screen.id not in ENDINGS:
        carry_on(rig)
    return seen


def test_a_quarter_of_a_family_games_presses_at_most_do_nothing_in_it():
    with ginga() as rig:
        more(rig, "rules", "family", "open_hands", "back")
        for _ in range(3):
            presses, idle = presses_in_a_game(rig, THREE)
            assert idle <= presses / 4


@pytest.fixture(scope="module")
def family():
    with ginga() as rig:
        family_game(rig)
        return pages_of(rig), record(rig)


def test_every_fact_is_told_as_often_as_it_happened(family):
    pages, events = family
    said = Counter(line for _screen, text in pages for line in text)
    facts = Counter()
    for event in events:
        match event:
            case {"event": "square", "card": None, "number": number}:
                facts[f"No card beats the {number}."] += 1
            case {"event": "square", "card": card, "number": number}:
                facts[f"A {card} beats the {number}."] += 1
            case {"event": "challenge", "result": "won", "opponent": seat}:
                facts[f"Beats Player {seat + 1}."] += 1
            case {"event": "challenge", "result": "lost", "opponent": seat}:
                facts[f"Loses to Player {seat + 1}."] += 1
            case {"event": "riki", "level": level} if 0 < level < 18:
                facts[f"Riki is {'down' if 'lowered' in event else 'up'} to {level}/18."] += 1
            case {"event": "redraw", "gave": [gave], "got": [got]}:
                same = f"The same card came back: {got}."
                facts[same if gave == got else f"Changes a {gave} for a {got}."] += 1
            case {"event": "redraw", "hand": hand}:
                facts[f"Draws {' '.join(map(str, hand))}."] += 1
            case {"event": "ally", "change": "won" | "taken", "name": name, "power": power}:
                facts[f"{name} ({power}) joins."] += 1
    assert len(facts) > 30
    assert {fact: said[fact] for fact in facts} == facts
    cards = [s for s, _text in pages if s.id == "nagareboshi"]
    assert len(cards) == len(only(events, "nagareboshi"))


def test_a_chosen_move_is_not_told_back_and_an_open_hand_has_no_page(family):
    pages, _events = family
    moves = [line for _screen, text in pages for line in text if line.startswith("Moves to")]
    assert moves == ["Moves to Futago Pass."]  # A card sent the pawn there.
    assert "new_hand" not in {screen.id for screen, _text in pages}


def test_no_page_of_words_passes_by_itself_among_people(family):
    pages, _events = family
    timed = [(it, after) for (it, _), (after, _) in pairwise(pages) if it.timer]
    passing = {it.id for it, after in timed if not getattr(after.scene, "card", "")}
    assert passing - {"thinking"} == {"spin", "round", "aim", "landed", "hit"}


def test_a_challenge_shows_its_score_after_each_round(family):
    pages, events = family
    scores, score = [], [0, 0]
    for event in events:
        if event["event"] == "round":
            card, answer = event["cards"]
            score = [score[0] + (card > answer), score[1] + (answer > card)]
            scores.append("{}-{}".format(*score))
        elif event["event"] == "challenge":
            score = [0, 0]
    assert [text[-1] for screen, text in pages if screen.id == "round"] == scores
    assert {"2-1", "0-2"} <= set(scores)
    for scene in (screen.scene for screen, _text in pages if screen.id == "round"):
        assert scene.won == (scene.cards[0] > scene.cards[1], scene.cards[1] > scene.cards[0])


def test_everyone_who_begins_to_fight_is_told_so_once(family):
    pages, events = family
    told = [text[0] for screen, text in pages if screen.id in ("rally", "fights")]
    after_the_rally = events[events.index(only(events, "rally")[0]) :]
    later = [move["player"] for move in only(after_the_rally, "move") if move["to"] == "pass"]
    assert later
    assert told == [f"Player {seat + 1} fights!" for seat in (after_the_rally[0]["player"], *later)]


def test_a_dog_joins_with_his_picture_and_a_tune_and_the_next_tap_is_the_next_spin():
    with ginga() as rig:
        family_game(rig)
        play_until(rig, "joined")
        assert rig.text[0] == "Akame (2) joins."
        assert finds(rig.panel.image(), art("white").crop(Rect(3, 0, 32, 38)))
        assert rig.tones[-len(tunes.JOINED) :] == hertz(tunes.JOINED)
        rig.wait(60)
        assert (rig.screen.id, rig.text[-2]) == ("joined", "Player 2")
        rig.events.clear()
        rig.tap()
        assert (rig.events[0]["event"], rig.events[0]["player"]) == ("spin", 1)


def test_a_card_shares_a_page_with_what_it_did_or_with_the_choice_that_it_asks_for(family):
    texts = [text for _screen, text in family[0]]
    assert ["The bears raid", "Riki is up to 14/18."] in [text[:2] for text in texts]
    assert ["Gin's dash", "Player 1: move 2"] in [text[:2] for text in texts]


class Listener:
    """Follows a game by its words alone, as someone at the table would."""

    def __init__(self, hands):
        self.riki, self.allies, self.hands = 0, [0] * len(hands), list(map(Counter, hands))

    def hear(self, seat, text):
        hand = self.hands[seat]
        for line in text:
            cards = [Counter(map(int, run.split())) for run in re.findall(r"\b\d(?: \d)*", line)]
            if level := re.match(r"Riki is (?:up|down) to (\d+)", line):
                self.riki = int(level[1])
            elif line in ("Riki recovers.", "Riki is in Danger!"):
                self.riki = 18 * ("Danger" in line)
            elif line.startswith("Changes a"):
                self.hands[seat] = hand = hand - cards[0] + cards[1]
            elif line.startswith("Draws"):
                self.hands[seat] = hand = cards[0]
            elif line.startswith("Swaps"):
                (other,), gave, got = cards
                self.hands[seat] = hand = hand - gave + got
                self.hands[other - 1] = self.hands[other - 1] - got + gave
            elif count := re.search(r": allies (\d)/", line):
                self.allies[seat] = int(count[1])
            elif line.endswith(("goes to the Pass.", "is lost.")):
                self.allies[seat] -= 1


def status_from(screen, option):
    """What the menu's option would show, without leaving the page."""
    menu = screen.hold.next_screen()
    while menu.selected != option:
        menu = menu.tap.next_screen()
    return menu.hold.next_screen().scene.sections[0]


@pytest.mark.parametrize("seed", range(1, 1 + samples(3)))
def test_status_and_open_hands_show_the_game_as_far_as_it_has_been_told(seed):
    with device(seed=seed, edition_file=Path("ginga")) as rig:
        family_game(rig, ("person", "greedy", "person"))
        listener, last = Listener(record(rig)[0]["hands"]), None
        while rig.screen.id not in ENDINGS:
            screen = rig.screen
            actor = rig.device.box.sitting.moment(0).seat
            if screen.id in ("told", "nagareboshi", "joined", "rally", "fights"):
                listener.hear(actor, rig.text)
            if last == "leave":
                listener.allies[actor] -= 1  # It is not told back to whoever chose it.
            is_part_way = rig.device.whole_screen.tap != screen.tap
            if not screen.options and not is_part_way:
                status = status_from(screen, "status")
                assert status.moment.view.riki == listener.riki
                assert [len(it.allies) for it in status.moment.view.players] == listener.allies
                hands = [status_from(screen, f"hand_{n}").hand for n in (1, 2, 3)]
                assert list(map(Counter, hands)) == listener.hands
            last = screen.id
            carry_on(rig)


def driven(script, *flags):
    lines = (FIXTURES / "gestures" / script).read_text()
    return json_lines(akakabuto("drive", "--edition", "ginga", *flags, stdin=lines).stdout)


def test_a_wrong_territory_can_be_undone_while_no_card_has_shown():
    last = driven("wrong-territory.drive", "--seed", 40)[-1]
    assert last["screen"] == "move"
    assert "to_kai" in last["options"]


def test_once_its_rounds_have_shown_a_territory_stands():
    with ginga(seed=40) as rig:
        family_game(rig, ("person",) * 2)
        while rig.screen.id != "move":
            carry_on(rig)
        rig.choose("to_kai")
        while rig.text[-2] != "Challenge":
            carry_on(rig)
        rig.tap()
        seen = record(rig)
        undo(rig, 2)
        assert rig.screen.id == "stands"
        while len(record(rig)) < len(seen):
            assert not rig.screen.options
            rig.tap()
        assert record(rig) == seen


def test_hands_that_open_hands_showed_are_dealt_anew_when_it_is_switched_off():
    lines = driven("look-at-a-closed-deal.drive", "--seed", 1)
    hands = [line["text"][-3] for line in lines if line["screen"] == "status"]
    assert len(hands) == 2
    assert hands[0].startswith("Player 2's hand")
    assert hands[0] != hands[1]


def test_a_half_cleared_spinner_is_never_stored(tmp_path):
    driven("half-cleared-spinner.drive", "--state-dir", tmp_path)
    with ginga(tmp_path) as rig:
        assert rig.device.box.sitting.setup.edition.faces == (1, 2, 3, 4, 5, "star", "star")


def test_a_step_that_an_earlier_release_was_part_way_through_is_told_again_whole(tmp_path):
    with ginga(tmp_path) as rig:
        family_game(rig)
        play_until(rig, "joined")
        page = rig.device.box.sitting.passage
    (game,) = saved_games(tmp_path)
    assert resumed(game).passage == page > 0
    as_released = {key: value for key, value in game.progress.items() if key != "paging"}
    assert resumed(game._replace(progress=json.loads(json.dumps(as_released)))).passage == 0


def test_a_challenges_score_has_the_challenger_first_on_every_screen():
    with ginga(seed=11) as rig:
        more(rig, "full_game", "players_2", "person", "person", "no")
        checked = 0
        while checked < 12:
            if rig.screen.id == "round":
                score = next(line for line in rig.text if re.fullmatch(r"\d-\d", line))
            elif (
                rig.screen.id == "card" and rig.device.box.sitting.view(None).challenge.set_aside[0]
            ):
                assert rig.text[0].endswith(score)
                checked += score in ("1-0", "0-1")
            carry_on(rig)


@pytest.mark.parametrize(
    ("effects", "said"),
    [
        ("riki = -3", ["Riki is well already."]),
        ('go_to = "pass"', ["Is there already."]),
        ("riki = 2", ["Riki is up to 2/10."]),
    ],
)
def test_a_card_tells_only_what_it_changed(tmp_path, effects, said):
    file = tmp_path / "e.toml"
    file.write_text(
        f"base_cards = false\nspinner.faces = {[1, *['star'] * 19]}\n[cards.it]\n{effects}"
    )
    with device(edition_file=file) as rig:
        more(rig, "full_game", "players_2", "person", "person", "yes")
        play_until(rig, "nagareboshi")
        assert rig.text[1:-2] == said


def at_three_facts(rig):
    """Plays until a person's passage of three pictures, which ends a turn, has just begun."""
    family_game(rig)
    while True:
        rig.wait(0.6)
        screen, whole = rig.screen, rig.device.whole_screen
        has_three = len(screenfuls(whole.scene, "en")) == 3
        if has_three and screen.id == "told" and screen.timer and whole.tap.seat is not None:
            return
        if not (screen.timer and screen.timer.purpose != "idle") or screen.id == "aim":
            rig.wire.push(True)
            rig.wait(rig.device.gestures.hold + 0.1 if screen.options else TAP)
            rig.wire.push(False)


def pictures_within(rig, seconds):
    seen = []
    for _ in range(seconds * 10):
        if seen[-1:] != [picture := rig.panel.image().crop((0, 0, 128, 54))]:
            seen.append(picture)
        rig.wait(0.1)
    return seen


def test_a_passages_facts_follow_by_themselves_the_last_waits_and_they_can_be_seen_again():
    with device(edition_file=Path("ginga")) as rig:
        at_three_facts(rig)
        text, before = rig.text, record(rig)
        pictures = pictures_within(rig, 30)
        assert (len(pictures), rig.text[:-2], record(rig)) == (3, text[:-2], before)
        rig.hold()
        while rig.screen.selected != "again":
            rig.tap()
        rig.wire.push(True)
        rig.wait(1)
        rig.wire.push(False)
        assert pictures_within(rig, 30)[-3:] == pictures


@pytest.mark.parametrize("gap", [0.15, 0.3, 0.5])
@pytest.mark.parametrize("late", [0, 0.4, 0.9, 1.3])
def test_taps_that_hurry_a_passage_never_spin(gap, late):
    with device(edition_file=Path("ginga")) as rig:
        at_three_facts(rig)
        before = record(rig)
        rig.wait(late)
        for _ in range(12):
            rig.wire.push(True)
            rig.wait(TAP)
            rig.wire.push(False)
            rig.wait(gap)
        assert record(rig) == before
        rig.wait(3)
        rig.tap()
        assert record(rig) != before


def test_a_tip_comes_before_the_first_fact_that_it_explains(family):
    headings = [text[0] if screen.id == "tip" else screen.id for screen, text in family[0]]
    first_square = next(n for n, (_it, text) in enumerate(family[0]) if "beats the" in str(text))
    assert headings.index("A challenge") < headings.index("round")
    assert headings.index("A numbered square") < first_square


def test_a_territory_with_nothing_to_win_says_why():
    view = game_with().view(None)
    ally, *others = view.tokens["kai"]
    with_one = view._replace(players=(view.players[0]._replace(allies=(ally,)), *view.players[1:]))
    empty = view._replace(tokens={**view.tokens, "kai": ()})
    assert others
    assert why_no_challenge(view, 0, "kai") is None
    assert why_no_challenge(with_one, 0, "kai").remark is Remark.HAS_ONE_FROM_HERE
    assert why_no_challenge(empty, 0, "kai").remark is Remark.NONE_LEFT_HERE
