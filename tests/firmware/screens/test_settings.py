"""The settings and the rules, as they are set on the device."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from companion.rules.pieces import NEEDS
from companion.words import languages
from firmware import tunes
from tests.support.device import (
    FIXTURES,
    SLOW_BUS,
    cells_with,
    device,
    drop,
    hertz,
    more,
    record,
    shows,
    undo,
    win,
)
from tests.support.games import OHU, only


def test_they_are_remembered(tmp_path):
    with device(tmp_path) as rig:
        to_finnish = ["language"] * languages().index("fi")
        more(rig, "settings", *to_finnish, "sound", "sound", "brightness")
    with device(tmp_path) as rig:
        rig.tap()
        assert shows(rig, "Pyöräytä")
        assert rig.tones == []
        assert rig.panel.contrast == 255


def test_the_language_flag_is_for_one_run(tmp_path):
    with device(tmp_path, lang="fi") as rig:
        more(rig, "settings", "sound")
        assert shows(rig, "Asetukset")
    with device(tmp_path) as rig:
        assert shows(rig, "Spin")


def test_results_only_drops_the_clicks(rig):
    more(rig, "settings", "sound", "back")
    rig.tones.clear()
    rig.tap()
    assert rig.tones in (hertz(tunes.NUMBER), hertz(tunes.SHOOTING_STAR))


def test_a_fast_sweep_is_further_on(rig):
    more(rig, "settings", "sweep", "back")
    rig.hold()
    rig.choose("power_3")
    rig.wait(1)
    assert shows(rig, "Left flank")


def rules_in_play(rig):
    return record(rig)[0]["edition"]


def test_rules_wait_for_the_next_game_which_is_offered_on_leaving(rig):
    rig.tap()
    more(rig, "settings", "rules", "aim", "scatter", "hits", "hits_3")
    assert shows(rig, "for the next game")
    rig.choose("faces", "face_6", "copies_2", "back", "back")
    assert rig.screen.id == "new_game"
    assert rig.screen.selected == "no"
    assert rules_in_play(rig)["akakabuto"]["hits"] == 1
    rig.choose("yes")
    assert rules_in_play(rig)["spinner"]["faces"] == [1, 2, 3, 4, 5, 6, 6, "star"]
    bear = rules_in_play(rig)["akakabuto"]
    assert len(record(rig)[0]["hits"]) == 3
    assert bear["accuracy"] == 0
    assert bear["scatter"] == "near"
    drop(rig)
    rig.tap()
    assert only(rig.events, "drop")[0]["aim"] is None


def test_a_spinner_two_hits_and_drop_only_take_32_gestures_or_fewer_and_apply_at_once(rig):
    presses, press = [], rig.press
    rig.press = lambda seconds: (presses.append(seconds), press(seconds))
    rig.hold()
    rig.choose("rules", "faces", "highest", "highest_6", "hits", "hits_2", "drop_only", "back")
    assert rig.screen.id == "spinner"
    assert len(presses) <= 32
    assert rules_in_play(rig)["spinner"]["faces"] == [1, 2, 3, 4, 5, 6, "star"]
    assert rules_in_play(rig)["akakabuto"]["hits"] == 2
    assert record(rig)[0]["drop_only"]


@pytest.mark.parametrize(("answer", "hits"), [("no", 2), ("yes", 1)])
def test_as_the_edition_asks_first(rig, answer, hits):
    more(rig, "rules", "hits", "hits_2", "reset")
    assert rig.screen.selected == "no"
    rig.choose(answer)
    assert rules_in_play(rig)["akakabuto"]["hits"] == hits


@pytest.mark.parametrize("path", ["settings", "rules", "rules hits"])
def test_a_list_has_a_way_back_and_when_it_closes_the_next_tap_does_not_spin(rig, path):
    more(rig, *path.split())
    assert rig.screen.scene.title
    assert "back" in rig.screen.options
    rig.wait(16)
    rig.tap()
    assert rig.screen.id == "spinner"
    assert rig.events == []


def test_the_title_shows_in_finnish_how_to_get_finnish(rig):
    assert shows(rig, "Suomeksi: pidä")
    rig.hold()
    assert shows(rig, "Suomeksi")
    rig.choose("finnish")
    assert shows(rig, "Pyöräytä")
    assert not shows(rig, "Suomeksi")


def clear_the_numbers(rig):
    more(rig, "rules", "faces")
    for face in range(1, 6):
        rig.choose(f"face_{face}", "copies_0")


@pytest.mark.parametrize(("edition", "stars"), [("ohu", 1), ("ginga", 2)])
def test_the_old_numbers_can_be_cleared_before_the_new_are_added(edition, stars):
    with device(bus=SLOW_BUS, edition_file=Path(edition)) as rig:
        clear_the_numbers(rig)
        assert shows(rig, "add a number")
        rig.choose("face_6", "copies_2", "face_7", "copies_1", "back")
        assert rig.screen.id == "rules"
        assert rules_in_play(rig)["spinner"]["faces"] == [6, 6, 7, *["star"] * stars]


@pytest.mark.parametrize("edition", ["ohu", "ginga"])
def test_a_spinner_that_is_left_with_no_number_is_as_it_was_found(edition):
    with device(bus=SLOW_BUS, edition_file=Path(edition)) as rig:
        before = rules_in_play(rig)
        clear_the_numbers(rig)
        rig.choose("back")
        assert shows(rig, "Not changed")
        assert rules_in_play(rig) == before


def test_a_box_that_has_stored_a_spinner_of_stars_is_repaired(tmp_path):
    shutil.copy(FIXTURES / "only-stars-1.sqlite3", tmp_path / "akakabuto.sqlite3")
    with device(tmp_path, edition_file=Path("ginga")) as rig:
        assert rules_in_play(rig)["spinner"]["faces"] == [1, 2, 3, 4, 5, "star", "star"]
        more(rig, "rules", "faces")
        assert rig.screen.id == "faces"


def test_an_edition_whose_own_spinner_has_only_stars_has_a_menu_too(tmp_path):
    (tmp_path / "e.toml").write_text('base = "ginga"\nspinner.faces = ["star"]')
    with device(edition_file=tmp_path / "e.toml") as rig:
        more(rig, "rules", "faces", "highest", "highest_3")
        assert rules_in_play(rig)["spinner"]["faces"] == [1, 2, 3, "star"]


def test_drop_only_says_where_and_what_power_and_leaves_the_cards_to_the_table(rig):
    more(rig, "settings", "rules", "drop_only", "back", "back")
    drop(rig, "drop")
    (cell,) = cells_with(rig, "gin")
    assert shows(rig, f"Needs {NEEDS[cell]}")
    assert rig.events[-1] == {"event": "drop", "aim": "left_arm", "cell": cell}
    rig.tap()
    assert rig.events[-1]["event"] == "spin"


def test_aiming_has_levels_up_to_one_that_never_strays(tmp_path):
    (tmp_path / "old.toml").write_text('base = "gajo"\nakakabuto.accuracy = 0.2')
    with device(tmp_path, edition_file=tmp_path / "old.toml") as rig:
        more(rig, "rules")
        levels = {"Off": 0, "Good": 0.6, "Very good": 0.8, "Never strays": 1, "On": 0.2}
        for name, accuracy in [*levels.items(), *levels.items()][:9]:
            rig.choose("aim")
            assert shows(rig, name)
            assert rules_in_play(rig)["akakabuto"]["accuracy"] == accuracy
    with device(tmp_path, edition_file=tmp_path / "old.toml", bus=SLOW_BUS) as rig:
        win(rig)
        assert all(each["aim"] == each["cell"] for each in only(rig.events, "drop"))


@pytest.mark.parametrize(("answer", "hits"), [("no", 1), ("yes", 2)])
def test_rules_that_time_out_in_mid_game_still_offer_the_game_that_they_need(rig, answer, hits):
    rig.tap()
    more(rig, "rules", "hits", "hits_2")
    for _ in range(2):  # The question times out too.
        rig.wait(16)
        assert "Your new rules need a new game." in rig.text
        rig.tap()
        assert rig.screen.id == "new_game"
        assert rig.screen.selected == "no"
    rig.choose(answer)
    assert rig.screen.id == "spinner"
    assert rules_in_play(rig)["akakabuto"]["hits"] == hits


def test_the_list_of_numbers_opens_on_the_present_spinner(rig):
    more(rig, "rules", "faces", "highest")
    assert rig.screen.selected == "highest_5"
    rig.choose("highest_8", "faces", "highest")
    assert rig.screen.selected == "highest_8"


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_a_restart_leaves_the_rules_of_a_game_that_was_undone_to_its_start(tmp_path, answer):
    with device(tmp_path) as rig:
        rig.tap()
        more(rig, "rules", "hits", "hits_2", "back", answer)
        undo(rig, 2 if answer == "yes" else 1)
        before = record(rig)
    with device(tmp_path) as rig:
        assert record(rig) == before
        assert before[0]["edition"]["akakabuto"]["hits"] == 1


@pytest.mark.parametrize(("name", "in_play"), [("Ours", "Ohu"), ("Edited", "Edited")])
@pytest.mark.parametrize(("save", "base"), [("1", "gajo"), ("1.2", "ginga")])
def test_an_edition_chosen_in_an_earlier_release_stays_unless_the_file_has_changed(
    tmp_path, save, base, name, in_play
):
    (tmp_path / "e.toml").write_text(f'base = "{base}"\nname = "{name}"')
    shutil.copy(FIXTURES / f"chosen-edition-{save}.sqlite3", tmp_path / "akakabuto.sqlite3")
    for _ in range(2):
        with device(tmp_path, edition_file=tmp_path / "e.toml") as rig:
            assert rules_in_play(rig)["name"] == in_play


@pytest.mark.parametrize("flag", [None, Path("ohu")])
@pytest.mark.parametrize("version", ["1.2", "1.3"])
def test_a_game_and_a_choice_from_when_ohu_was_the_default_keep_their_meaning(
    tmp_path, version, flag
):
    save = FIXTURES / f"gajo-over-the-default-{version}.sqlite3"
    shutil.copy(save, tmp_path / "akakabuto.sqlite3")
    for in_play in ("Ohu", "Gajo"):
        with device(tmp_path, edition_file=flag) as rig:
            assert rules_in_play(rig)["name"] == in_play
            more(rig, "new_game", "yes")
            assert rules_in_play(rig)["name"] == "Gajo"


def test_a_chosen_edition_outlasts_a_new_comment_and_a_corrected_default(tmp_path, monkeypatch):
    (tmp_path / "e.toml").write_text('base = "gajo"\nname = "Ours"')
    with device(tmp_path, edition_file=tmp_path / "e.toml") as rig:
        more(rig, "rules", "edition")
    (tmp_path / "e.toml").write_text('# Our box\nname = "Ours"\nbase = "gajo"')
    monkeypatch.setattr("companion.editions.built_in", lambda name: replace(OHU, danger=7))
    with device(tmp_path, edition_file=tmp_path / "e.toml") as rig:
        assert rules_in_play(rig)["name"] == "Ohu"
        more(rig, "rules", "edition", "edition", "edition")
        assert rules_in_play(rig)["riki"]["danger"] == 7


def test_an_edition_chosen_over_a_file_that_has_changed_does_not_come_back(tmp_path):
    for name, expected in (("One", "Ohu"), ("Two", "Two"), ("One", "One")):
        (tmp_path / "e.toml").write_text(f'name = "{name}"')
        with device(tmp_path, edition_file=tmp_path / "e.toml") as rig:
            if expected == "Ohu":
                more(rig, "rules", "edition")
            assert rules_in_play(rig)["name"] == expected


def test_rules_that_were_declined_are_not_shown_as_those_of_the_game(rig):
    rig.tap()
    more(rig, "rules", "players", "players", "back", "no")
    undo(rig)
    more(rig, "rules")
    assert rig.text[0] == "Rules for the next game"
    rig.choose("players")
    assert rig.text[0] == "Rules"
    assert record(rig)[0]["players"] == 4
