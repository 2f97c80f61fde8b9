"""Every passage of the story, on the box and on the page, against the table that it shows."""

import re
from collections import Counter
from pathlib import Path

import pytest

from companion.rules.events import (
    AllyMoved,
    Drew,
    FacedSquare,
    Moved,
    Redrew,
    RikiMoved,
)
from companion.rules.pieces import Cell
from companion.words import languages, say
from firmware.mock.demo import ENDINGS
from firmware.page.news import news_of
from firmware.page.voice import seconds_to_read
from firmware.screens.scenes import Notice, Told
from firmware.screens.screen import Screen
from tests.support.device import SLOW_BUS, carry_on, device, more
from tests.support.gallery import gallery
from tests.support.site_screens import SiteWithoutABrowser


class Table:
    """Cardboard, kept up by someone who hears the record's events one by one."""

    def __init__(self, start):
        self.hands = list(map(Counter, start["hands"]))
        self.squares, self.allies = ["pass"] * len(self.hands), [0] * len(self.hands)
        self.riki = 0

    def follow(self, event):
        match event:
            case {"event": "move", "player": seat, "to": square}:
                self.squares[seat] = square
            case {"event": "riki", "level": level}:
                self.riki = level
            case {"event": "ally", "player": seat, "change": change}:
                self.allies[seat] += 1 if change in ("won", "taken") else -1
            case {"event": "redraw", "player": seat, "hand": hand}:
                self.hands[seat] = Counter(hand)
            case {"event": "swap", "player": seat, "other": other, "gave": gave, "got": got}:
                self.hands[seat] += Counter(got)
                self.hands[seat] -= Counter(gave)
                self.hands[other] += Counter(gave)
                self.hands[other] -= Counter(got)


def table_after(sitting, passage):
    record = sitting.record()
    table = Table(record[0])
    for event in record[: len(record) - len(sitting.events_for(None)) + passage.events]:
        table.follow(event)
    return table


@pytest.mark.parametrize("seed", [7, 11])
def test_on_the_box_each_passage_has_the_table_just_after_its_own_facts(seed):
    kinds = set()
    with device(bus=SLOW_BUS, seed=seed, edition_file=Path("ginga")) as rig:
        more(rig, "full_game", "family", "players_2", "person", "person", "yes")
        while rig.screen.id not in ENDINGS:
            if isinstance(scene := rig.device.whole_screen.scene, Told):
                table = table_after(rig.device.box.sitting, scene.passage)
                seat, view, hands, _moves = scene.passage.moment
                assert [player.square for player in view.players] == table.squares
                assert [len(player.allies) for player in view.players] == table.allies
                assert (view.riki, list(map(Counter, hands))) == (table.riki, table.hands)
                for fact, before, after in scene.passage.beats:
                    kinds.add(type(fact))
                    assert getattr(fact, "player", seat) == seat
                    if isinstance(fact, RikiMoved):
                        assert fact.level == after.view.riki != before.riki
            carry_on(rig)
    assert kinds >= {AllyMoved, Drew, FacedSquare, Redrew, RikiMoved}


@pytest.mark.parametrize("other", ["person", "greedy"])
def test_on_the_page_the_words_the_pawn_and_the_cards_are_of_one_player(visit, other):
    checked = Counter()
    with visit(seed=7) as page:
        page.choose("full_game", "family", "players_2", "person", other)
        if other == "person":
            page.choose("yes")
        while page.screen["id"] not in ENDINGS:
            if isinstance(scene := page.device.whole_screen.scene, Told):
                table = table_after(page.device.box.sitting, scene.passage)
                standing, said = page.known["standing"], page.screen["said"]
                seat, players = standing["seat"], standing["players"]
                assert seat == page.screen["scene"]["seat"], (page.screen["id"], said)
                assert [player["road"][-1] for player in players] == table.squares
                assert [len(player["allies"]) for player in players] == table.allies
                assert standing["riki"]["level"] == table.riki
                assert Counter(players[0]["hand"]) == table.hands[0]
                subjects = re.findall(r"(?:^|[.!] )((?:Player|Bot) \d)", said)
                assert set(subjects) <= {players[seat]["name"]}
                assert subjects or said.startswith("Riki"), said
                for got in re.findall(r"changes a \d for a (\d)", said):
                    assert int(got) in players[seat]["hand"]
                    checked["changes"] += 1
                for move in (fact for fact in scene.passage.facts if isinstance(fact, Moved)):
                    assert move.to in page.screen["scene"]["squares"]
                checked["passages"] += 1
            page.carry_on()
    assert checked["changes"] > 3
    assert checked["passages"] > 30


def captions(language):
    scenes = [
        news["screen"]["scene"] for news in gallery(language) if not news["screen"]["is_sheet"]
    ]
    return [line for scene in scenes if not scene.get("card") for line in scene["lines"]]


@pytest.mark.parametrize("language", languages())
def test_every_line_of_the_game_is_a_whole_sentence(language):
    assert [line for line in captions(language) if not re.fullmatch(r"\w.* .*[.!?]", line)] == []


def test_a_phone_is_not_called_the_box_and_no_small_square_is_named():
    said = " ".join(news["screen"]["said"] for news in gallery("en") if news["board"])
    assert not re.search(r"\b(box|gake|biwa|torii|hora|sawa|matsu)\b", said)


def test_no_menu_has_only_more_and_none_is_a_fights_while_it_lists_settings():
    menus = [news["screen"] for news in gallery("en") if news["screen"]["scene"]["kind"] == "list"]
    for menu in menus:
        rows = [option["id"] for option in menu["options"] if option["place"] == "scene"]
        assert rows != ["more"]
        if menu["scene"]["title"] == "Face Akakabuto":
            assert all(row.startswith(("power", "last_chance", "drop")) for row in rows)


def test_the_guide_is_on_every_screen_and_has_helps_answers_before_the_rules():
    screens = [news["screen"] for news in gallery("en")]
    assert all("guide" in [option["id"] for option in it["options"]] for it in screens)
    parts = next(it for it in screens if it["id"] == "guide")["scene"]["sections"]
    titles = [part["title"] for part in parts]
    assert titles[0] == "A tie"
    assert titles.index("Last chance") < titles.index("The goal") < titles.index("Your turn")


def test_reading_the_guide_stops_the_bots_and_leads_back_to_where_it_was_opened(visit):
    with visit() as page:
        page.choose("full_game", "players_2")
        page.send("type", "Aino")
        page.choose("guide")
        page.touch("close")
        assert (page.screen["id"], page.screen["field"]["text"]) == ("seat", "Aino")
        page.choose("greedy", "greedy")
        page.wait(20)
        page.wait(page.known["gate"]["seconds"])
        said, position = page.screen["said"], page.device.box.sitting.position
        page.choose("guide")
        page.wait(60)
        assert (page.screen["id"], page.device.box.sitting.position) == ("guide", position)
        page.send("close")
        assert page.screen["said"] == said


def test_a_sheet_keeps_in_sight_what_it_is_about(visit):
    with visit() as page:
        page.choose("fight", "power_1")
        page.touch("tap")
        page.choose("left_leg", "undo")
        assert page.screen["behind"]["gin"]
        assert "Undo takes this back: Gin lands on the " in page.screen["said"]


@pytest.mark.parametrize(("text", "seconds"), [("It is a Miss.", 3.0), ("熊" * 60, 5.7)])
def test_a_text_with_no_spaces_is_given_time_by_its_length(text, seconds):
    screen = Screen("told", Notice("", (text,)))
    assert seconds_to_read(screen.passing(lambda: screen, is_read=True), text) == seconds


def test_history_is_one_list_of_sentences(visit):
    with visit() as page:
        for _ in range(8):
            page.touch("tap")
        page.touch("hold")
        page.choose("more", "history")
        entries, _faces = page.screen["scene"]["sections"]
        assert len(entries["rows"]) == 8
        assert all(row["label"].startswith("The spinner shows ") for row in entries["rows"])


def test_history_says_what_was_undone(visit, tmp_path):
    (tmp_path / "e.toml").write_text('[akakabuto]\naccuracy = 1\nattacks = [["belly"]]')
    with visit(edition=tmp_path / "e.toml") as page:
        page.choose("fight", "power_3")
        page.touch("tap")
        page.choose("head")
        for _ in range(2):
            page.touch("tap")
        page.choose("undo", "undo", "undo", "back")
        page.touch("hold")
        page.choose("more", "history")
        entries, _faces = page.screen["scene"]["sections"]
        assert [row["label"] for row in entries["rows"]] == [
            "This was undone: Akakabuto strikes the belly. The allies are safe.",
            "This was undone: Gin lands on the head. It is a Miss.",
        ]


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("hands", ["yes", "no"])
def test_a_listener_hears_who_is_to_do_what_and_never_two_numbers_side_by_side(
    visit, language, hands
):
    heard = set()
    with visit(seed=3, lang=language) as page:
        page.choose("full_game", "family", "players_3", "person", "greedy", "person", hands)
        while page.screen["id"] not in ENDINGS:
            page.carry_on()
    for screen in (news["screen"] for news in page.heard[8:] if "screen" in news):
        assert not re.search(r"\d,? \d", screen["aloud"]), screen["aloud"]
        if screen["seconds_to_read"] is None and screen["aloud"] and not screen["is_sheet"]:
            heard.add(cue := re.split(r"(?<=[.!?]) ", screen["aloud"])[-1])
            if screen["tap"] and (named := re.match(r"(?:Player|Pelaaja) (\d),", cue)):
                assert screen["tap"]["seat"] == int(named[1]) - 1
    asks = (
        "[Tt]ouch|spin|move|[Cc]hoose|[Pp]ick|\\?"
        if language == "en"
        else "(?i)koske|siirr|pyöräytä|valitse|\\?"
    )
    assert len(heard) > 10
    assert [cue for cue in heard if not re.search(asks, cue)] == []


def test_the_game_goes_on_only_once_the_page_has_finished_telling(visit):
    with visit() as page:
        page.choose("full_game", "players_2", "greedy", "greedy")
        page.seconds_to_tell = lambda _screen: 40
        page.wait(20)
        page.heard.clear()
        page.wait(200)
        assert sum("screen" in news for news in page.heard) == 5


def test_while_attack_cards_are_entered_there_is_only_one_bear():
    site = SiteWithoutABrowser()
    for choice in ("power_3", Cell.HEAD):
        site.box.go_on(choice)
    assert news_of(site.more(), site.home)["screen"]["behind"]["kind"] == "bear"
    screen = site.choose("my_game", "match", "attacks")
    assert news_of(screen, site.home)["screen"]["behind"] is None


def test_undo_says_who_chose_what_and_no_secret(visit):
    said = {}
    with visit(seed=3) as page:
        page.choose("full_game", "family", "players_3", "person", "person", "person", "no")
        while page.screen["id"] not in ENDINGS:
            asked = page.screen["id"]
            page.carry_on()
            if asked in ("challenge", "card", "send"):
                said.setdefault(asked, set()).add(say(page.device.home.game().last_step(), "en"))
    assert all(re.match(r"Player \d.* challenges? Player \d", it) for it in said["challenge"]), said
    assert all(re.match(r"Player \d sends", it) for it in said["send"]), said
    assert not [it for it in said["card"] if re.search(r"\ba \d", it) and it.count("shows") < 2]
