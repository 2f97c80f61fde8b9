"""On the site, nothing that a family has entered or played goes without a question."""

import io
import json

import pytest

from companion.records.replay import checked_events, told
from firmware.page.news import offered
from firmware.screens.screen import Errand
from tests.support.device import FIXTURES, json_lines
from tests.support.site_screens import SiteWithoutABrowser

EDITION, BACKUP = "akakabuto-edition.toml", "akakabuto-backup.json"
OTHER_FILE = b'base = "gajo"\nname = "Other"'
PLAIN_BACKUP = (FIXTURES / "mid-game/story-backup.json").read_bytes()


def matched():
    site = SiteWithoutABrowser()
    site.choose("match", "hits", "hits_3", "use")
    return site


def remove(site):
    site.more("my_game", "remove_edition")


def replace(site):
    site.more("my_game")
    site.give("choose_edition", OTHER_FILE)


def restore(site):
    site.more("saves")
    site.give("restore", PLAIN_BACKUP)


def download_on_offer(site):
    """Checks that No comes first, and returns the file that the question offers."""
    assert (site.screen.options, site.screen.selected) == (("no", "yes"), "no")
    (keepsake,) = (each for each in site.screen.choices if isinstance(each, Errand))
    return keepsake.text()


@pytest.mark.parametrize("act", [remove, replace, restore])
def test_a_matched_game_is_named_and_offered_before_it_goes(act):
    site = matched()
    stored = site.rows
    act(site)
    assert "Your own game, My game, is lost, with the Hits." in site.said
    kept = download_on_offer(site)
    site.choose("no")
    assert site.rows == stored
    act(site)
    site.choose("yes")
    assert site.box.next_edition.hits == 1

    if act is restore:
        site.more("saves")
        site.give("restore", kept.encode())
    else:
        site.more("my_game")
        site.give("choose_edition", kept.encode())
    if site.screen.options:
        site.choose("yes")
    assert (site.box.next_edition.name, site.box.next_edition.hits) == ("My game", 3)


def test_entries_that_were_never_played_are_named_and_offered_too():
    site = SiteWithoutABrowser()
    site.choose("match", "hits", "hits_3", "forget")
    assert "hits = 3" in download_on_offer(site)
    restore(site)
    assert "What you have entered in Match my game" in site.said


def test_attack_cards_are_counted_and_offered_before_they_are_all_removed():
    site = SiteWithoutABrowser()
    site.choose("match", "attacks", "head", "next", "belly", "back", "clear")
    assert "Your attack cards (2) are lost." in site.said
    assert '["belly"]' in download_on_offer(site)


def test_a_backup_that_has_just_been_made_counts_as_many_games_as_the_phone():
    site = SiteWithoutABrowser()
    for _game in range(2):
        site.choose("tap")
        site.more("new_game", "yes")
    site.more("saves", "backup")
    site.give("restore", site.downloads[BACKUP].encode())
    assert site.said == "Restore the backup? Its games (2) and settings replace those here (2)."


@pytest.mark.parametrize("is_saving", [True, False])
def test_a_new_version_is_taken_at_once_only_if_that_loses_nothing(is_saving):
    site = SiteWithoutABrowser()
    assert not site.more().option("take_version")
    site.choose("back", "tap")
    site.site.has_new_version, site.store.failing = True, not is_saving
    site.more("take_version")
    if not is_saving:
        assert ("is lost" in site.said, site.told) == (True, [])
        assert len(json.loads(download_on_offer(site))["games"][0]["steps"]) == 2
        site.choose("yes")
    assert site.told == [{"must_reload": True}]


def test_rules_that_a_new_file_would_undo_come_first_and_can_be_kept_in_a_backup():
    site = SiteWithoutABrowser()
    site.box.set(hits=4)
    replace(site)
    assert (site.screen.id, site.screen.options) == ("which_rules", ("rules", "file"))
    site.choose("backup", "file")
    assert json.loads(site.downloads[BACKUP])["kept"]["settings"]["hits"] == 4
    assert site.box.next_edition.hits == 1


def test_a_record_has_no_secret_of_a_game_that_can_still_be_played():
    site = SiteWithoutABrowser(
        rows=json.loads((FIXTURES / "mid-game/challenge-site.json").read_text())
    )
    site.more("full_game", "players_2", "greedy", "greedy", "yes")
    while site.screen.id != "victory":
        site.screen = (site.screen.tap or site.screen.timer).next_screen()
    site.more("table_mode", "yes", "tap")
    site.more("saves", "records")
    text = site.downloads["akakabuto-games.jsonl"]
    games = [json_lines('{"event": "start"' + it) for it in text.split('{"event": "start"')[1:]]
    secrets = {"seed", "hands", "hits", "hand", "gave", "got"}
    found = [secrets & {key for event in game for key in event} for game in games]
    assert (found[0], found[1] >= {"seed", "hands", "hits"}, found[2]) == (set(), True, set())
    assert [event["event"] for event in games[2]] == ["start", "spin"]
    lines = list(told(checked_events(io.StringIO(text), "-"), "en"))
    assert sum("passed over" in line for line in lines) == 2
    assert lines[-1] == "Games checked: 1. No rule was broken."


def test_a_new_version_is_offered_in_a_menu_that_is_already_open():
    site = SiteWithoutABrowser()
    menu = site.more()
    site.site.has_new_version = True
    assert offered(menu, site.home).option("take_version").place == "banner"


def test_faces_from_rules_outlast_a_reload_and_are_those_of_match_my_game():
    site = SiteWithoutABrowser()
    site.more("rules", "faces", "face_9", "copies_2")
    site.reload()
    assert site.more("rules", "faces").option("face_9").value == "×2"
    site.reload()
    assert site.choose("match", "faces").option("face_9").value == "×2"
    assert site.choose("highest").id == "replace"
    assert site.choose("no").option("face_9").value == "×2"
