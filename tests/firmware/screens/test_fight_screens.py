"""How the fight looks and sounds."""

import pytest

from companion.rules.pieces import CELLS
from firmware import tunes
from firmware.drawing.frame import Frame, draw
from firmware.screens.scenes import Bear
from tests.support.device import (
    aim_at,
    cells_with,
    device,
    drop,
    hertz,
    pixels,
    record,
    shows,
    sure_aim,
)
from tests.support.games import only


@pytest.fixture
def rig(tmp_path):
    with device(edition_file=sure_aim(tmp_path)) as rig:
        yield rig


def test_he_enters_with_a_roar_and_the_cursor_ticks(rig):
    rig.hold()
    while rig.screen.selected != "power_3":
        rig.tap()
    rig.tones.clear()
    rig.hold()
    del rig.tones[: len(tunes.CHOOSE)]
    assert rig.tones == hertz(tunes.ROAR)
    aim_at(rig, "Right arm")
    rig.wait(0.1)
    assert rig.tones[len(tunes.ROAR) :] == 2 * hertz(tunes.TICK)


def test_a_stray_gin_says_so_and_the_aim_stays_marked():
    strayed = set()
    for seed in range(6):
        with device(seed=seed) as rig:
            drop(rig)
            scene, (cell,) = rig.screen.scene, cells_with(rig, "gin")
            unmarked = draw(Frame.of(rig.screen._replace(scene=scene._replace(aim=None)), "en"))
            marked = unmarked.pixels.rows() != pixels(rig)
            assert shows(rig, "Gin strayed!") == marked == (cell != "left_arm")
            strayed.add(marked)
    assert strayed == {True, False}


def test_a_hit_and_a_miss_look_and_sound_the_same_until_the_card_turns(tmp_path):
    films = {}
    for seed in range(40):
        with device(seed=seed, edition_file=sure_aim(tmp_path)) as rig:
            if (hit := record(rig)[0]["hits"] == ["left_arm"]) in films:
                continue
            drop(rig)
            rig.wait(100 - rig.now - 20)
            for down, seconds in ((True, 0.08), (False, 0)):
                rig.wire.push(down)
                rig.wait(seconds)
            rig.tones.clear()
            films[hit] = [(rig.wait(0.02), pixels(rig), *rig.tones) for _ in range(100)]
    differs = [hit != miss for hit, miss in zip(films[True], films[False], strict=True)]
    assert 0.02 * differs.index(True) > 1.1


def test_the_bear_looks_worse_with_each_card():
    looks = {
        draw(Frame(Bear("enters", CELLS[:n]), None, None, "en", 0.5)).pixels.rows()
        for n in range(9)
    }
    assert len(looks) == 9


def test_the_hint_offers_to_turn_only_a_card_that_can_be_turned(rig):
    drop(rig)
    assert shows(rig, "Hit or Miss?")
    rig.hold()
    rig.choose("power_2")
    assert not shows(rig, "Hit or Miss?")
    assert shows(rig, "Go on")


def test_a_changed_power_is_said_on_the_screens_that_follow_and_in_the_record(rig):
    drop(rig, "power_1")
    rig.hold()
    rig.choose("power_3")
    for screen in ("landed", "miss", "verdict"):
        assert rig.screen.id == screen
        assert "Power 3, was 1" in rig.text
        rig.tap()
    assert only(record(rig), "drop")[0]["changed_from"] == "power_1"


def test_a_miss_says_who_draws_and_has_a_menu(rig):
    drop(rig)
    rig.tap()
    assert {"Power 3", "Right player taps"} <= {*rig.text}
    rig.hold()
    assert rig.screen.options == ("go_on", "back", "more")
