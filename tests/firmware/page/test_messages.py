"""What the page is told, and what its touches do, with no browser."""

import json
import re
from collections import Counter
from itertools import pairwise

import pytest

from companion import load_edition
from companion.picture.walks import walk
from companion.rules.pieces import CELLS
from firmware.mock.demo import ENDINGS
from tests.support.games import engine_of, only

GINGA = load_edition("ginga")


def test_a_family_game_for_three_is_seven_touches_from_the_first_screen(visit):
    with visit() as page:
        page.choose("full_game", "family", "players_3", "person", "person", "person", "yes")
        assert page.screen["id"] == "dealt"
        assert page.known["standing"]["allies_needed"] == 4


def test_a_touch_counts_only_when_a_press_would_and_only_for_its_own_question(visit):
    with visit() as page:
        first = page.screen["question"]
        page.send("tap")
        page.send("tap")  # The wheel is still turning.
        page.wait(5)
        page.send("tap", question=first)
        for wrong in ("power_3", "head", "nonsense"):
            page.send("choose", wrong)
        assert len(only(page.device.box.sitting.record(), "spin")) == 1
        assert page.screen["id"] == "spinner"


def test_with_the_box_hidden_no_frame_is_drawn_and_no_cursor_sweeps(visit):
    with visit() as page:
        page.touch("tap")
        page.choose("fight", "power_2")
        page.touch("tap")
        told, cursor = len(page.heard), page.device.screen.scene.cursor
        page.wait(30)
        assert (len(page.heard), page.device.screen.scene.cursor) == (told, cursor)
        assert not any(news.get("pixels") for news in page.heard)
        page.host.obey(page.tab, {"do": "box", "is_in_sight": True})
        page.wait(2)
        assert page.device.screen.scene.cursor != cursor
        assert {key for news in page.heard[told:] for key in news} == {"pixels", "contrast"}
        page.choose("right_leg")
        assert page.screen["scene"]["aim"] == "right_leg"


def test_no_menu_closes_by_itself_but_a_secret_hand_hides(visit):
    with visit() as page:
        page.touch("hold")
        for option in ("more", "settings"):
            page.choose(option)
            page.wait(80)
            assert page.screen["id"] == option
        page.touch("close")
        page.choose("full_game", "players_2", "person", "person", "no")
        while page.screen["id"] != "card":
            page.carry_on()
        page.wait(31)
        assert page.screen["id"] == "pass_the_box"


def test_a_new_language_is_shown_at_once(visit):
    with visit() as page:
        page.touch("hold")
        page.choose("more", "settings", "language")
        assert (page.known["language"], page.screen["scene"]["title"]) == ("fi", "Asetukset")


def test_typed_names_are_used_whole_in_any_letters(visit):
    with visit() as page:
        page.choose("full_game", "players_2")
        for name in ("  甲斐 ", "<b>{0}</b>"):
            page.send("type", name)
            page.choose("person")
        page.choose("yes")
        assert [it["name"] for it in page.known["standing"]["players"]] == ["甲斐", "<b>{0}</b>"]
        assert "甲斐" not in json.dumps(page.device.box.sitting.record(), ensure_ascii=False)


def test_with_open_hands_a_touch_turns_a_round_or_it_turns_by_itself(visit):
    with visit() as page:
        page.choose("full_game", "players_2", "person", "person", "yes")
        while page.screen["id"] != "round":
            page.carry_on()
        for turn_it in (lambda: page.send("tap"), lambda: page.wait(15)):
            asked = page.screen["question"]
            turn_it()
            assert page.screen["question"] > asked


def cards_in(value, key=""):
    """Every list of cards in a message, after its key."""
    if isinstance(value, dict):
        return [found for name, each in value.items() for found in cards_in(each, name)]
    if not isinstance(value, list) or not value:
        return []
    if all(isinstance(each, int) for each in value):
        return [(key, Counter(value))]
    return [found for each in value for found in cards_in(each, key)]


@pytest.mark.parametrize("seats", [("person", "person"), ("person", "greedy", "person")])
def test_no_message_of_a_whole_game_with_closed_hands_holds_a_secret(visit, seats):
    with visit() as page:
        page.choose("full_game", "family", f"players_{len(seats)}", *seats, "no")
        sitting, listen = page.device.box.sitting, page.listen
        checked = Counter(secret=0, open=0)
        holder = None

        def check(news):
            nonlocal holder
            screen, game = news.get("screen"), engine_of(sitting)
            assert not cards_in(news.get("standing"))
            if not screen:
                return
            if screen["scene"]["kind"] == "hand" and screen["scene"]["cards"]:
                assert screen["scene"]["seat"] == holder
                assert not re.search(r"\d", screen["aloud"].replace(f"Player {holder + 1}", ""))
                hand = Counter(game.players[holder].hand)
                assert all(cards <= hand for key, cards in cards_in(screen) if key != "raised")
                checked["secret"] += 1
                return
            named = re.search(r"Only Player (\d) may look next", screen["said"])
            holder = named and int(named[1]) - 1
            seen = [Counter(player.known) for player in sitting.view(None).players]
            assert all(cards in seen for _key, cards in cards_in(screen))
            assert not re.search(
                r"and gets \d|new hand: \d|changes a \d|Hand \d", json.dumps(screen)
            )
            hits = [it["id"] for it in screen["scene"].get("cells", ()) if it["is_hit"]]
            assert not hits or screen["id"] in ("hit", *ENDINGS)
            checked["open"] += 1

        def listen_and_check():
            told = len(page.heard)
            sleep = listen()
            for news in page.heard[told:]:
                check(news)
            return sleep

        page.listen = listen_and_check
        while page.screen["id"] not in ENDINGS:
            page.carry_on()
        assert min(checked.values()) > 50


def test_pawns_walk_along_roads_and_only_as_their_moves_are_told(visit):
    with visit() as page:
        page.choose("full_game", "players_2", "greedy", "greedy")
        squares, walks = ["pass", "pass"], 0
        while page.screen["id"] not in ENDINGS:
            said = page.screen["said"]
            for seat, player in enumerate(page.known["standing"]["players"]):
                road = player["road"]
                if road[-1] != squares[seat]:
                    assert "moves to" in said
                if spin := re.search(r"spins a (\d)\. Bot \d moves to [\w ]+\.$", said):
                    assert all(b in GINGA.board.neighbours[a] for a, b in pairwise(road))
                    walks += len(road) - 1 == int(spin[1])
                squares[seat] = road[-1]
            page.touch("tap")
        assert walks > 3
        assert squares == [player.square for player in page.device.box.sitting.view(None).players]


def test_a_walk_takes_the_whole_count_unless_a_territory_stops_it():
    assert walk(GINGA, "pass", "tsuki", 3) == ["torii", "fubuki", "tsuki"]
    assert walk(GINGA, "pass", "kai", 5) == ["hora", "gake", "kai"]
    assert walk(GINGA, "pass", "kai", 0) == ["kai"]


@pytest.mark.parametrize("do", ["tap", "early"])
def test_touches_that_go_on_never_say_i_have_it(visit, do):
    with visit() as page:
        page.choose("full_game", "players_3", "greedy", "person", "person", "no")
        while page.screen["id"] != "pass_the_box":
            hurried = page.screen["question"]
            page.wait(2)
            page.send("choose", page.ways[0]) if page.ways else page.send("tap")
        for question in (hurried, None) * 6:
            page.wait(0.5)
            page.send(do, question=question)
            assert (page.screen["id"], page.known["gate"]["seconds"]) == ("pass_the_box", 1)
        page.wait(1.01)
        page.send("tap")
        assert page.screen["scene"]["kind"] == "hand"


def with_only_one_card_raised(page, *seats):
    """Plays to a swap, and leaves only the last card raised. Returns that card."""
    page.choose("full_game", "players_2", *seats)
    while page.screen["id"] != "give":
        page.carry_on()
    for place in {*page.screen["scene"]["raised"]} - {4}:
        page.choose(f"place_{place + 1}")
    if not page.screen["scene"]["raised"]:
        assert main_buttons(page) == []
        page.choose("place_5")
    return page.screen["scene"]["cards"][4]


def main_buttons(page):
    return [it["label"] for it in page.screen["options"] if it["place"] == "main"]


def test_a_swap_has_one_pick_on_the_page_and_on_the_box(visit):
    with visit(edition="gajo") as page:
        page.host.obey(page.tab, {"do": "box", "is_in_sight": True})
        card = with_only_one_card_raised(page, "person", "greedy")
        assert main_buttons(page) == [f"Give {card}"]
        assert f"Give {card}" in page.device.canvas.said
        page.host.obey(page.tab, {"do": "down"})
        page.wait(1)
        assert only(page.device.box.sitting.record(), "swap")[-1]["gave"] == [card]


@pytest.mark.parametrize("seats", [("person", "greedy"), ("person", "person", "no")])
@pytest.mark.parametrize("away", ["guide", "menu"])
def test_a_swaps_pick_outlasts_a_sheet_and_has_three_cards_at_most(visit, seats, away):
    with visit(edition="gajo") as page:
        with_only_one_card_raised(page, *seats)
        page.choose(away)
        page.touch("close")
        if page.screen["id"] == "pass_the_box":
            page.touch("tap")
        assert page.screen["scene"]["raised"] == [4]
        page.choose("place_1", "place_2", "place_3")
        assert page.screen["scene"]["raised"] == [0, 1, 4]
        page.wait(31)
        assert page.screen["id"] == ("pass_the_box" if "no" in seats else "give")


def names_in_sight(page):
    """The players who are named, but for on the button of whoever is next."""
    shown = page.known["standing"]["title"], page.screen["scene"]
    return set(re.findall(r"Player \d", json.dumps(shown)))


def test_a_sheet_or_a_notice_names_only_the_player_whom_it_is_about(visit, tmp_path):
    (tmp_path / "e.toml").write_text(f"akakabuto.attacks = [{[*map(str, CELLS)]}]")
    with visit(edition=tmp_path / "e.toml") as page:
        page.touch("hold")
        page.choose("players", "players_2")
        first = page.device.box.sitting.view().seat
        spinner, fighter = f"Player {first + 1}", f"Player {2 - first}"
        page.touch("tap")
        assert names_in_sight(page) == {spinner}
        page.choose("fight")
        assert names_in_sight(page) == {fighter}
        page.choose("power_1")
        while page.screen["id"] != "lost_turn":
            page.choose("no") if "no" in page.ways else page.carry_on()
        assert names_in_sight(page) == {fighter}
        assert {"fight", "undo"} <= {option["id"] for option in page.screen["options"]}
