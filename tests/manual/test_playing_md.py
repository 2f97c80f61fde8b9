"""What playing.md promises, in its own order, where no test of a feature already states it."""

import re
from collections import Counter
from pathlib import Path
from unittest.mock import ANY

import pytest
from PIL import Image
from pypdf import PdfReader

from companion import load_edition
from companion.rules.pieces import CELLS
from companion.words import say
from firmware import tunes
from firmware.drawing.font import BODY, SMALL
from firmware.drawing.sprites import art
from firmware.mock.demo import ENDINGS, begin, glowing
from firmware.mock.rig import switched_on
from firmware.start.startup import Flags
from tests.support.device import (
    ROOT,
    SLOW_BUS,
    carry_on,
    config,
    device,
    drop,
    finds,
    hertz,
    more,
    play_until,
    record,
    win,
)
from tests.support.site_screens import SiteWithoutABrowser

MANUAL = (ROOT / "docs/playing.md").read_text("utf-8")


def ginga(*arguments, **more):
    return device(*arguments, edition_file=Path("ginga"), **more)


def first_column(heading):
    """The first cell of each row of the table that has this first heading."""
    table = MANUAL.split(f"\n| {heading} |")[1].split("\n\n")[0]
    return re.findall(r"(?m)^\| (.*?) \|", table)[1:]


def labels(screen):
    return [say(screen.option(id).label, "en") for id in screen.options]


def value(rig, option):
    return say(rig.screen.option(option).value, "en")


def rules(rig):
    return rig.device.box.sitting.setup.edition


def help_on(rig, topic):
    """Read a topic of Help to its end, and give its title and its words."""
    more(rig, "help", topic)
    title, said = rig.text[0], []
    while rig.screen.id == "help_topic":
        assert rig.device.canvas.misfits == []
        said += rig.text[1:-2]
        rig.tap()
    assert rig.screen.selected == topic
    rig.choose("back")
    return title, " ".join(said)


# A first evening, and table mode


def test_a_first_evening_word_for_word_with_the_printed_guide_beside_it():
    pages = PdfReader(ROOT / "hardware/print/print-and-play.pdf").pages
    guide = " ".join(" ".join(page.extract_text() for page in pages[:4]).split())
    evening = " ".join(MANUAL.split("## A first evening")[1].split("\n## ")[0].split())
    for text in (guide, evening):
        assert "the weakness and attack cards stay in the packet" in text.lower()
    assert "Hold, tap to your power, and hold. Tap to drop Gin, and tap to see" in guide
    with device(edition_file=None, seed=2) as rig:
        said = []
        rig.watchers.append(lambda: said.extend(rig.text))
        for picture, words, gestures, screen, line in (
            ("title", "Plug the box in", "", "spinner", ["Spin", "Menu"]),
            ("spin", "**On your turn, tap.**", "tap", "spinner", ["Spin", "Menu"]),
            ("power", "**hold**. Add up", "hold tap tap", "menu", ["Next", "Choose"]),
            ("aim", "tap to that power, and hold", "hold", "aim", ["Drop Gin", "Back"]),
            ("landed", "**Tap** when it is", "tap", "landed", ["Hit or Miss?", "Power"]),
            ("miss", "**Tap** to see what he found", "tap", "miss", ["Bear strikes", "Menu"]),
            ("attack", "on your right **taps**", "tap", "verdict", ["Spin", "Menu"]),
        ):
            evening = evening[evening.index(words) :]
            for gesture in gestures.split():
                getattr(rig, gesture)()
            assert (rig.screen.id, rig.text[-2:]) == (screen, line)
            with Image.open(ROOT / f"docs/first-evening/{picture}.png") as in_the_manual:
                assert in_the_manual.tobytes() == glowing(rig.panel.image(), 2).tobytes()
        assert sum("cards in the packet" in line for line in dict.fromkeys(said)) == 1
        assert not re.search(r"(?i)turn (the |its )?card|draws?\b(?! a Nag)", " ".join(said))
        win(rig)
        assert rig.text[-2:] == ["Grid", "New game"]


def test_the_menu_and_a_question_have_the_words_that_their_rows_act_on():
    with device() as rig:
        rig.tap()
        rig.hold()
        spun = f"Undo spin {rig.events[-1]['face']}".replace("star", "★")
        powers = ["Attack power 3", "Attack power 2", "Attack power 1"]
        assert labels(rig.screen) == ["Spin", spun, *powers, "Last chance", "Back", "More…"]
        rig.choose("more", "new_game")
        assert (labels(rig.screen), rig.screen.options) == (["No", "Yes"], ("no", "yes"))


def test_history_counts_every_spin_of_the_game_and_not_only_those_that_it_lists():
    with device() as rig:
        for _ in range(25):
            rig.tap()
        more(rig, "history")
        said = []
        while rig.screen.id == "history":
            said += rig.text
            rig.tap()
    assert sum(map(int, re.findall(r": ×(\d+)", " ".join(said)))) == 25


def test_the_tap_is_on_the_left_of_the_bottom_line_and_the_hold_on_the_right():
    with device() as rig:
        rig.tap()
        left, right = (rig.panel.image().crop((x, 55, x + 64, 64)) for x in (0, 64))
    assert finds(left, SMALL.render("Spin"))
    assert finds(right, SMALL.render("Menu"))


def test_the_number_beside_each_row_is_the_power_that_it_needs():
    with device() as rig:
        drop(rig)
        rows = [rig.panel.image().crop((0, 18 * row, 6, 18 * row + 18)) for row in range(3)]
    assert all(finds(row, BODY.render(power)) for row, power in zip(rows, "321", strict=True))


@pytest.mark.parametrize(
    ("topic", "label", "begins", "ends"),
    [
        ("tie", "A tie", "Our ruling: Pick each card unseen", "nobody wins or loses."),
        ("one_and_five", "A 1 against a 5", "On a number, show a higher", "a 5 beats a 1."),
        ("danger", "Danger", "Whoever brings Riki to Danger", "in the Pass does not count."),
        ("last_chance", "Last chance", "With no allies left, sit out", "Akakabuto wins."),
        ("moving", "Moving", "Spin, and move that far", "Pawns may share a square."),
        ("numbers", "A numbered square", "On a number, show a higher", "and you keep it."),
        ("stars", "Stars and cards", "A star, spun or stopped on", "shuffle all its cards anew."),
        ("challenge", "A challenge", "In a territory, challenge anyone", "there is no challenge."),
        ("fight", "Face Akakabuto", "Bring six allies to the Pass", "leave the game."),
        ("set_up", "Set up", "Put the allies in their territories", "face down on the bear."),
        ("family", "Family game", "Our house rule: Last of all", "with an ally fights too."),
    ],
)
def test_each_topic_of_help_has_its_own_rules(topic, label, begins, ends):
    with device() as rig:
        title, said = help_on(rig, topic)
    assert (title, said[: len(begins)], said[-len(ends) :]) == (label, begins, ends)
    on_the_page = SiteWithoutABrowser().choose("guide").scene.sections
    (part,) = (part for part in on_the_page if part.is_folded and say(part.title, "en") == label)
    assert say(part.lines[0], "en").startswith(begins)


def test_help_follows_the_rules_in_force_and_marks_what_is_ours(tmp_path):
    (tmp_path / "e.toml").write_text("rules.one_beats_five_in_challenges = true")
    with device(edition_file=tmp_path / "e.toml") as rig:
        ours = "up one step. Our ruling: In a challenge too a 1 beats a 5."
        assert help_on(rig, "one_and_five")[1].endswith(ours)
    with ginga() as rig:
        assert "house rule" not in help_on(rig, "challenge")[1] + help_on(rig, "fight")[1]
        more(rig, "rules", "family", "back")
        assert "Our house rule: You may hold four allies" in help_on(rig, "challenge")[1]
        assert "Our house rule: Once anyone has begun to fight" in help_on(rig, "fight")[1]


def test_the_seats_signs_are_a_heart_a_moon_a_bolt_and_a_fish():
    signs = {}
    with device() as rig:
        rig.hold()
        rig.choose("players", "players_4")
        for _ in range(4):
            line = rig.panel.image().crop((0, 55, 64, 64))
            names = ("heart", "moon", "bolt", "fish")
            signs[rig.text[-2]] = [name for name in names if finds(line, art(f"{name}_small"))]
            rig.tap()
    assert signs == {
        "Player 1": ["heart"],
        "Player 2": ["moon"],
        "Player 3": ["bolt"],
        "Player 4": ["fish"],
    }


@pytest.mark.parametrize("path", ["", "more", "more help", "more undo", "more new_game"])
def test_a_menu_closes_after_15_seconds_and_not_before(path):
    with device() as rig:
        rig.hold()
        rig.choose(*path.split())
        opened = rig.screen.id
        rig.wait(14)
        assert rig.screen.id == opened
        rig.wait(1.1)
        assert rig.screen.id == "spinner"


@pytest.mark.parametrize(("pause", "spins"), [(0.35, 0), (0.55, 1)])
def test_a_screen_that_a_tap_has_opened_ignores_presses_for_half_a_second(pause, spins):
    with device() as rig:
        win(rig)
        for down, seconds in ((True, 0.05), (False, pause), (True, 0.05), (False, 1)):
            rig.wire.push(down)
            rig.wait(seconds)
        assert rig.screen.id == ("grid", "victory")[spins]


# Names


def test_on_the_box_a_name_with_letters_that_it_lacks_shows_as_its_seat(tmp_path):
    listed = config(tmp_path, 'players.names = ["Aino", "ギン", "Väinö"]')
    with device(config_file=listed) as rig:
        rig.hold()
        rig.choose("players", "players_3")
        called = set()
        for _ in range(3):
            called.add(rig.text[-2])
            rig.tap()
    assert called == {"Aino", "Player 2", "Väinö"}


def test_names_that_were_given_out_last_until_the_list_changes(tmp_path):
    def first_seat(*path):
        with device(tmp_path, config_file=tmp_path / "config.toml") as rig:
            more(rig, "settings", "names", *path)
            return value(rig, "seat_1")

    config(tmp_path, 'players.names = ["Aino", "Eino"]')
    assert first_seat("seat_1", "name_2") == "Eino"
    assert first_seat() == "Eino"
    config(tmp_path, 'players.names = ["Aino", "Eino", "Veikko"]')
    assert first_seat() == "Aino"


# Full game


def test_each_seat_takes_a_person_or_a_bot_and_the_strong_one_is_the_expert():
    with ginga() as rig:
        more(rig, "full_game")
        assert labels(rig.screen) == ["2 players", "3 players", "4 players", "Family game", "Back"]
        rig.choose("players_3")
        assert dict(zip(labels(rig.screen), rig.screen.options, strict=True)) == {
            "Person": "person",
            "Easy bot": "greedy",
            "Strong bot": "expert",
            "Back": "back",
        }


def wording_of(id):
    """The label and the value that an option with this id must have, if the id tells."""
    kind, _, what = id.partition("_")
    match kind:
        case "card":
            return f"Show {what}", ""
        case "give":
            return f"Give {' '.join(what)}", ""
        case "seat":
            return f"Player {what}", ANY
        case "hand":
            return f"Hand of Player {what}", ""
        case "send":
            power = min(3, sum(map(int, what)))
            return "+".join(what) if what[1:] else ANY, f"Power {power}"
        case "to":
            return "Futago Pass" if what == "pass" else ANY, ANY


def test_every_choice_of_a_whole_game_says_what_it_does():
    seen = set()
    with device(edition_file=Path("gajo"), bus=SLOW_BUS) as rig:
        more(rig, "full_game", "family", "players_3", "person", "person", "person", "no")
        rig.hold()
        while rig.screen.id not in ENDINGS:
            for id, label in zip(rig.screen.options, labels(rig.screen), strict=True):
                if wanted := wording_of(id):
                    assert (label, value(rig, id)) == wanted
                    seen.add(id.split("_")[0])
            if rig.screen.id == "menu":
                rig.choose("back")
            carry_on(rig)
    assert seen == {"card", "give", "seat", "hand", "send", "to"}


def test_the_tips_have_the_numbers_of_the_edition(tmp_path):
    (tmp_path / "e.toml").write_text("riki.danger = 7\nakakabuto.hits = 3\nrules.allies_needed = 2")
    tips = []
    with device(edition_file=tmp_path / "e.toml", bus=SLOW_BUS) as rig:
        begin(rig, ("person", "greedy"))
        while rig.screen.id not in ENDINGS:
            tips += rig.text[1:-2] if rig.screen.id == "tip" else []
            carry_on(rig)
    for words in ("Win two allies", "At 7 Riki costs an ally", "There are 3."):
        assert words in " ".join(" ".join(tips).split())


def test_a_hand_hides_after_30_seconds_and_not_before():
    with ginga() as rig:
        begin(rig, ("person", "person"))
        rig.hold()
        rig.choose("hand_1")
        assert rig.screen.id == "pass_the_box"
        rig.tap()
        rig.wait(29)
        assert rig.screen.id == "status"
        rig.wait(1.1)
        assert rig.screen.id != "status"


def test_status_leads_on_to_each_players_allies_by_name():
    with ginga() as rig:
        begin(rig, ("person", "greedy"))
        while not rig.device.box.sitting.view(None).players[0].allies or rig.screen.options:
            carry_on(rig)
        play_until(rig, "spinner", "turn")
        (ally, *_) = rig.device.box.sitting.view(None).players[0].allies
        rig.hold()
        rig.choose("status")
        rig.tap()
        assert rig.text[:3] == ["Player 1", ally.name, str(ally.power)]


# Settings


def test_the_tables_of_settings_and_rules_are_the_menus(tmp_path):
    with device(config_file=config(tmp_path, 'players.names = ["Aino"]')) as rig:
        more(rig, "settings")
        assert [it for it in labels(rig.screen) if it != "Rules…"] == [
            *first_column("setting"),
            "Back",
        ]
        rig.choose("rules")
        assert labels(rig.screen) == [*first_column("rule"), "Back"]
    with device() as rig:
        more(rig, "settings")
        assert "Names…" not in labels(rig.screen)


@pytest.mark.parametrize(
    ("menu", "option", "values"),
    [
        ("settings", "sound", ["All", "Results", "Off"]),
        ("settings", "brightness", ["Medium", "High", "Low"]),
        ("settings", "sweep", ["Normal", "Fast", "Slow"]),
        ("settings", "tips", ["On", "Off"]),
        ("settings", "controller", ["Auto", "SSD1306", "SH1106", "SSD1309"]),
        ("settings", "shift", ["Auto", "0", "2", "4"]),
        ("rules", "players", ["Off", "2", "3", "4"]),
        ("rules", "edition", ["Ohu", "Gajo", "Ginga"]),
        ("rules", "aim", ["On", "Off", "Good", "Very good", "Never strays"]),
        ("rules", "scatter", ["Anywhere", "Near"]),
    ],
)
def test_a_hold_goes_round_a_settings_values(menu, option, values):
    with device() as rig:
        more(rig, menu)
        for wanted in (*values, values[0]):
            assert value(rig, option) == wanted
            rig.choose(option)


def test_brightness_and_sweep_go_the_way_that_their_names_say():
    contrast, cells_passed = {}, {}
    with device() as rig:
        for _ in range(3):
            more(rig, "settings", "brightness", "sweep")
            brightness, sweep = value(rig, "brightness"), value(rig, "sweep")
            contrast[brightness] = rig.panel.contrast
            rig.choose("back")
            rig.hold()
            rig.choose("power_3")
            rig.tones.clear()
            rig.wait(5)
            cells_passed[sweep] = len(rig.tones)
            rig.hold()
    assert contrast["Low"] < contrast["Medium"] < contrast["High"]
    assert cells_passed["Slow"] < cells_passed["Normal"] < cells_passed["Fast"]


def test_the_alarm_for_a_missing_screen_sounds_with_the_sound_off(tmp_path):
    with device(tmp_path) as rig:
        more(rig, "settings", "sound", "sound")
    with switched_on(Flags(tmp_path)) as rig:
        rig.panel.unplug()
        rig.wait(3)
        assert rig.tones == hertz(tunes.NO_SCREEN)


def test_the_spinner_takes_six_copies_of_the_star_and_of_1_to_12_and_hits_go_to_9():
    with device() as rig:
        more(rig, "rules", "faces")
        faces = {option.removeprefix("face_") for option in rig.screen.options}
        assert faces == {"highest", "back", "star", *map(str, range(1, 13))}
        rig.choose("face_12")
        assert labels(rig.screen) == [*(f"×{copies}" for copies in range(7)), "Back"]
        rig.choose("copies_6")
        assert 12 not in rules(rig).faces  # It is stored only on leaving.
        rig.choose("back", "hits")
        assert Counter(rules(rig).faces)[12] == 6
        assert labels(rig.screen) == [*"123456789", "Back"]


@pytest.mark.parametrize(("holds", "accuracy"), [(1, 0), (2, 0.6), (3, 0.8), (4, 1), (5, 0.25)])
def test_each_level_of_aiming_has_its_chance(holds, accuracy, tmp_path):
    (tmp_path / "e.toml").write_text("akakabuto.accuracy = 0.25")
    with device(edition_file=tmp_path / "e.toml") as rig:
        more(rig, "rules", *["aim"] * holds)
        assert rules(rig).accuracy == accuracy


def test_as_the_edition_forgets_five_rules_and_keeps_the_others():
    with ginga() as rig:
        more(rig, "rules", "faces", "highest", "highest_3", "hits", "hits_4", "drop_only")
        rig.choose("players", "aim", "scatter", "family", "open_hands", "reset", "yes")
        assert rules(rig) == load_edition("ginga")
        kept = [value(rig, option) for option in ("drop_only", "players", "open_hands")]
        assert kept == ["On", "2", "On"]


def test_rules_take_precedence_over_the_file(tmp_path):
    (tmp_path / "e.toml").write_text("akakabuto.hits = 3\nriki.danger = 7")
    with device(edition_file=tmp_path / "e.toml") as rig:
        more(rig, "rules", "hits", "hits_9", "back")
        assert set(record(rig)[0]["hits"]) == set(CELLS)
        assert rules(rig).danger == 7


def test_shut_down_says_whether_the_game_is_saved(monkeypatch):
    with device() as rig:
        more(rig, "shut_down")
        assert "The game is saved." in rig.text
        rig.choose("no")
        monkeypatch.setattr(type(rig.device.box), "saving", False)
        more(rig, "shut_down")
        assert "The game is not saved!" in rig.text


# Undo


def test_undo_says_when_what_it_takes_back_will_happen_again():
    with ginga() as rig:
        begin(rig, ("person", "greedy", "greedy"))
        play_until(rig, "move")
        rig.choose("menu", "more", "undo")
        assert "Seen: it will repeat." in rig.text
        rig.choose("back")
        play_until(rig, "challenge")
        rig.choose("menu", "more", "undo")
        assert "Seen: it will repeat." not in rig.text


# On a phone


@pytest.mark.parametrize(
    "path", [path.split(" → ") for path in re.findall(r"\*\*More… → (.*?)\*\*", MANUAL)], ids=str
)
def test_each_path_under_more_that_the_page_names_is_there(path):
    site = SiteWithoutABrowser()
    screen = site.more()
    for label in path:
        (id,) = (option.id for option in screen.choices if say(option.label, "en") == label)
        if label != path[-1]:
            screen = site.choose(id)


def test_each_ready_pdf_is_in_the_language_that_its_row_names():
    rows = SiteWithoutABrowser().more("my_game").choices
    files = {say(row.label, "en"): row.file for row in rows if row.id.startswith("print")}
    assert files == {
        "Print the board game, in English": "print-and-play.pdf",
        "Print the board game, in Finnish": "tulosta-ja-pelaa.pdf",
    }
