"""Match my game, screen by screen. tests/site/test_matching.py does it by touch."""

import re
import tomllib
from dataclasses import replace

import pytest

from companion import load_edition
from tests.support.device import FIXTURES
from tests.support.site_screens import SiteWithoutABrowser

NAME = "akakabuto-edition.toml"


def value_of(site, option):
    return site.row(option)[0]


def in_play(site):
    return site.box.sitting.setup.edition


def test_the_file_has_only_what_was_entered_and_is_played_at_once():
    site = SiteWithoutABrowser()
    assert "Our spinner and attack cards are stand-ins." in site.said
    site.choose("match")
    assert value_of(site, "attacks") == "Stand-ins"
    site.choose("hits", "hits_2", "attacks", "belly", "head", "next", "groin", "back", "back")
    assert site.choose("use").id == "matched"
    attacks = (("head", "belly"), ("groin",))
    assert in_play(site) == replace(load_edition("ginga"), name="My game", hits=2, attacks=attacks)
    site.choose("download")
    assert tomllib.loads(site.downloads[NAME]) == {
        "format": 1,
        "base": "ginga",
        "name": "My game",
        "akakabuto": {"hits": 2, "attacks": [["head", "belly"], ["groin"]]},
    }
    site.choose("back")
    assert site.said.endswith("Our spinner is a stand-in.")


def test_a_card_can_be_corrected_removed_or_added_also_after_it_has_been_played():
    site = SiteWithoutABrowser()
    site.choose("match", "attacks", "head", "next", "belly", "next", "next", "groin", "next")
    site.choose("back", "back", "use", "back", "match", "attacks")
    assert site.screen.options == ("card_1", "card_2", "card_3", "add", "clear", "back")
    site.choose("card_1", "head", "left_arm", "next", "belly", "next", "right_leg", "back")
    site.choose("add", "head", "back", "back", "use")
    assert in_play(site).attacks == (("left_arm",), ("groin", "right_leg"), ("head",))


def test_nothing_that_was_entered_is_lost_at_a_reload_and_nothing_is_played_unasked():
    site = SiteWithoutABrowser()
    for entry in ("hits hits_4", "attacks head", "faces face_6 copies_2"):
        site.choose("match", *entry.split())
        site.reload()
        assert in_play(site) == load_edition("ginga")
    site.choose("match", "use")
    edition = in_play(site)
    assert (edition.hits, edition.attacks) == (4, (("head",),))
    assert edition.faces == (1, 2, 3, 4, 5, 6, 6, "star", "star")


def test_losses_are_asked_about():
    site = SiteWithoutABrowser()
    site.choose("match", "attacks", "head", "back", "clear", "no", "back", "forget", "no")
    assert value_of(site, "attacks") == "1"
    assert site.choose("attacks", "clear", "yes").scene.points == ()
    site.choose("belly", "back", "back", "forget", "yes")
    assert value_of(site, "attacks") == "Stand-ins"
    assert site.screen.options == ("faces", "hits", "attacks", "back")


def test_a_spinner_that_was_left_half_cleared_is_not_played():
    site = SiteWithoutABrowser()
    site.choose("match", "faces")
    for face in range(1, 6):
        site.choose(f"face_{face}", "copies_0")
    site.reload()
    assert site.choose("match", "use").id == "unplayable"
    assert in_play(site) == load_edition("ginga")


def test_the_owners_file_keeps_its_other_keys_and_its_comments():
    file = "# Mökin peli\r\nname: Mökki\r\n[Akakabuto]\r\nHits = 3\r\naccuracy = 0.9".encode(
        "cp1252"
    )
    site = SiteWithoutABrowser(file=file)
    site.choose("match")
    assert value_of(site, "hits") == "3"
    site.choose("hits", "hits_5", "use", "download")
    assert in_play(site) == replace(load_edition("ohu"), name="Mökki", hits=5, accuracy=0.9)
    assert site.downloads[NAME].startswith("# Mökin peli\n")


def test_what_was_set_under_rules_goes_into_the_file_and_no_longer_overrides_it():
    site = SiteWithoutABrowser()
    site.box.set(edition="gajo", hits=7, faces=(1, 2, 3))
    site.choose("match", "hits", "hits_2", "use")
    assert in_play(site) == replace(load_edition("gajo"), name="My game", hits=2, faces=(1, 2, 3))
    site.box.set(hits=7)
    site.choose("back", "match", "hits", "hits_2", "use")
    assert in_play(site).hits == 2


def test_a_game_that_has_begun_ends_only_if_its_owner_says_so():
    site = SiteWithoutABrowser()
    site.screen.tap.next_screen()
    for answer, hits, games in (("no", 1, [1]), ("yes", 2, [1, 2])):
        assert site.more("my_game", "match", "hits", "hits_2", "use").id == "new_game"
        assert site.choose(answer).id == "matched"
        assert (in_play(site).hits, site.store.numbers()) == (hits, games)


def stand_ins(site):
    """What the first screen and Match my game say of them, which must be the same."""
    site.screen = site.home.current()
    on_the_title = re.findall(r"Our .*?stand-ins?\.", site.said)
    site.choose("match")
    assert re.findall(r"Our .*?stand-ins?\.", site.said) == on_the_title
    return on_the_title


def test_only_what_has_not_been_matched_is_called_a_stand_in():
    site = SiteWithoutABrowser()
    site.choose("match", "hits", "hits_3", "use")
    assert stand_ins(site) == ["Our spinner and attack cards are stand-ins."]
    site.choose("faces", "highest", "highest_6", "use")
    assert stand_ins(site) == ["Our attack cards are stand-ins."]
    site.choose("attacks", "head", "back", "back", "use")
    assert stand_ins(site) == []


def test_with_every_attack_card_removed_it_says_why_they_stay():
    site = SiteWithoutABrowser()
    site.choose("match", "attacks", "head", "back", "back", "use", "back", "match")
    site.choose("attacks", "clear", "yes", "back")
    value, detail = site.row("attacks")
    assert (value, "needs an attack card" in detail) == ("1", True)


def test_the_download_says_which_rules_it_leaves_out():
    site = SiteWithoutABrowser()
    site.choose("match", "hits", "hits_3", "use")
    assert "leaves out" not in site.row("download")[1]
    site.more("rules", "family", "back")
    site.more("my_game", "match")
    assert site.row("download")[1].endswith("leaves out what is set under Rules…: Family game.")


def test_comments_inside_the_lists_are_kept():
    file = (FIXTURES / "commented-lists.toml").read_bytes()
    site = SiteWithoutABrowser(file=file)
    site.choose("match", "attacks", "add", "groin", "back", "back")
    site.choose("faces", "face_2", "copies_0", "face_5", "copies_1", "back", "use", "download")
    comments = (sorted(re.findall("#.*", it)) for it in (file.decode(), site.downloads[NAME]))
    assert next(comments) == next(comments)
    assert in_play(site).faces == (1, 3, 5, "star")


def test_a_spinner_set_under_rules_does_not_override_the_one_just_entered():
    site = SiteWithoutABrowser()
    site.box.set(faces=(1, 2, 3))
    site.choose("match", "faces", "highest", "highest_6", "use")
    assert in_play(site).faces == (1, 2, 3, 4, 5, 6)


@pytest.mark.parametrize(("encoding", "is_noted"), [("mac-roman", True), ("utf-8", False)])
def test_a_chosen_file_that_is_not_unicode_is_said_to_be_read_as_windows(encoding, is_noted):
    site = SiteWithoutABrowser()
    site.more("my_game")
    site.give("choose_edition", 'name = "Väinö"'.encode(encoding))
    assert "It is copied." in str(site.said)
    assert ("read as Windows-1252" in str(site.said)) == is_noted
