"""What your-game.md promises, where no test of a feature already states it."""

import re
import shlex
import subprocess
import textwrap
from dataclasses import replace

import pytest
import tomlkit
from pypdf import PdfReader

from companion import load_edition
from companion.picture.layout import lay_out
from tests.support.device import COMMAND, ROOT, akakabuto, device, more, shows
from tests.support.site_screens import SiteWithoutABrowser

MANUAL = (ROOT / "docs/your-game.md").read_text("utf-8")
NAME = "akakabuto-edition.toml"
GINGA = load_edition("ginga")


def in_play(rig):
    return rig.device.box.sitting.setup.edition


def edit(file, example):
    """Types an example into a file. Its keys replace those there, and its squares all of them."""
    document, typed = tomlkit.parse(file.read_text("utf-8")), tomlkit.parse(example)
    for table, keys in typed.items():
        for key, value in keys.items():
            document[table][key] = value
    file.write_text(tomlkit.dumps(document), "utf-8")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A folder in which each of the page's steps has been taken as it is written, in turn."""
    folder = tmp_path_factory.mktemp("your-game")
    for language, block in re.findall(r"(?s)```(\w+)\n(.*?) *```", MANUAL):
        if language == "toml":
            edit(folder / NAME, textwrap.dedent(block))
            continue
        for program, *arguments in map(shlex.split, block.splitlines()):
            assert program == "akakabuto"
            done = subprocess.run([*COMMAND, *arguments], cwd=folder, capture_output=True)
            assert (done.returncode, done.stderr) == (0, b""), arguments
            if "check" in arguments:
                assert b"ready to play" in done.stdout
                assert f"akakabuto edition layout {NAME}".encode() in done.stdout
    return folder


def test_the_box_then_has_the_map_that_was_printed(folder):
    edition = load_edition(folder / NAME)
    printed = lay_out(replace(edition, positions={})).centres
    assert all(abs(complex(*edition.positions[it]) - at) < 0.01 for it, at in printed.items())
    before = (folder / NAME).read_bytes()
    assert "left as it is" in akakabuto("edition", "layout", folder / NAME).stdout
    assert (folder / NAME).read_bytes() == before
    assert b"# steps from the bottom of the meter" in before
    assert "layout" not in akakabuto("edition", "check", folder / NAME).stdout
    assert load_edition(folder / "tuned.toml") == replace(GINGA, danger=22, rally=True)


def test_the_print_commands_give_the_paper_the_language_and_the_ink_that_they_name(folder):
    english, finnish = (PdfReader(folder / name).pages for name in ("game.pdf", "peli.pdf"))
    sizes = [
        (round(it[0].mediabox.width), round(it[0].mediabox.height)) for it in (english, finnish)
    ]
    assert sizes == [(595, 842), (612, 792)]
    assert "To make it" in english[0].extract_text()
    assert "Näin teet pelin" in finnish[0].extract_text()
    has_colour = [b" rg" in it[0].get_contents().get_data() for it in (english, finnish)]
    assert has_colour == [True, False]
    page_3 = " ".join(english[2].extract_text().split())
    assert "Family game" in page_3  # That is where playing.md sends people.


def test_the_examples_of_cards_territories_and_a_board_mean_what_they_say(folder):
    edition = load_edition(folder / NAME)
    deck = edition.cards_in_deck
    assert (deck["swap"].copies, "warp" in deck) == (4, False)
    assert (deck["blizzard"].copies, deck["blizzard"].riki, deck["blizzard"].lose_turn) == (3, 2, 1)
    assert [edition.dog_of(it) for it in edition.tokens["kai"]] == [
        "Akatora",
        "Chutora",
        "Kurotora",
        "Hyena",
    ]
    assert set(edition.board.neighbours["fork"]) == {"bridge", "cave", "lake"}
    assert edition.squares == {"bridge": 3, "lake": "star"}


def test_ginga_has_a_different_dog_on_each_token_and_no_card_that_changes_the_turn_order():
    dogs = [GINGA.dog_of(ally) for pile in GINGA.tokens.values() for ally in pile]
    assert len(set(dogs)) == len(dogs) == 24
    assert not any(card.spin_again or card.lose_turn for card in GINGA.cards_in_deck.values())


def test_match_my_game_is_on_the_first_screen_and_under_my_game():
    site = SiteWithoutABrowser()
    assert site.choose("match").id == site.more("my_game", "match").id == "match"


def test_the_download_plays_the_same_game_on_a_box(tmp_path):
    site = SiteWithoutABrowser()
    site.choose("match", "faces", "highest", "highest_4", "hits", "hits_3")
    site.choose("attacks", "head", "belly", "belly", "groin")
    assert "Attack card 1" in site.said
    site.choose("back", "back", "use", "download")
    (tmp_path / NAME).write_text(site.downloads[NAME], "utf-8")
    with device(boot_dir=tmp_path) as rig:
        matched = replace(GINGA, faces=(1, 2, 3, 4, "star", "star"), attacks=(("head", "groin"),))
        assert in_play(rig) == replace(matched, name="My game", hits=3)
        assert in_play(rig) == site.box.sitting.setup.edition


def test_with_no_file_the_box_plays_ginga_and_a_game_in_play_keeps_its_edition(tmp_path):
    boot, saves = tmp_path / "boot", tmp_path / "saves"
    boot.mkdir()
    with device(saves, boot_dir=boot) as rig:
        assert shows(rig, "Ginga")
        more(rig, "rules", "hits", "hits_5", "back")
        rig.tap()
    (boot / NAME).write_text('name = "Ours"\nakakabuto.hits = 2')
    with device(saves, boot_dir=boot) as rig:
        assert in_play(rig).name == "Ginga"
        more(rig, "new_game", "yes")
        assert (in_play(rig).name, in_play(rig).hits) == ("Ours", 5)
        more(rig, "rules", "reset", "yes")
        assert in_play(rig).hits == 2


def test_on_a_phone_a_wrong_file_is_not_kept_and_removing_one_brings_ginga_back():
    site = SiteWithoutABrowser(file=b'name = "Ours"')
    site.more("my_game")
    site.give("choose_edition", b"akakabuto.hits = 10")
    assert "akakabuto.hits" in str(site.said)
    site.reload()
    assert site.box.sitting.setup.edition.name == "Ours"
    site.more("my_game", "remove_edition", "yes")
    assert site.box.next_edition == GINGA
