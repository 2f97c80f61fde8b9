"""Table mode, through the button and the pixels."""

import random

import pytest

from companion.rules.pieces import NEEDS, Outcome
from companion.words.names import CELL_NAMES
from firmware import tunes
from firmware.drawing.bear import small_grid
from firmware.drawing.canvas import Canvas
from firmware.drawing.font import BODY
from firmware.drawing.sprites import art
from firmware.mock.demo import begin, open_more
from tests.samples import samples
from tests.support.device import (
    SLOW_BUS,
    aim_at,
    cells_with,
    device,
    drop,
    finds,
    hertz,
    more,
    pixels,
    record,
    shows,
    shows_face,
    undo,
    win,
)
from tests.support.games import kinds, only


@pytest.fixture
def sure_aim(tmp_path):
    file = tmp_path / "sure.toml"
    file.write_text("[akakabuto]\naccuracy = 1")
    with device(edition_file=file) as rig:
        yield rig


def ends_with(rig, tune):
    return rig.tones[-len(tune) :] == hertz(tune)


def test_from_start_up_to_victory(rig):
    assert rig.screen.id == "spinner"
    assert shows(rig, "AKAKABUTO")
    for _ in range(8):
        rig.tap()
        face = rig.events[-1]["face"]
        assert shows_face(rig, face)
        assert ends_with(rig, tunes.SHOOTING_STAR if face == "star" else tunes.NUMBER)

    misses = set()
    while True:
        rig.hold()
        assert rig.screen.selected == ("power_3" if misses else "spin")
        assert shows(rig, "Attack power 3")
        rig.choose("power_3")
        assert rig.screen.id == "aim"
        assert cells_with(rig, "miss") == misses
        rig.tap()
        (cell,) = cells_with(rig, "gin")
        assert shows(rig, f"Needs {NEEDS[cell]}")
        rig.tap()
        turned = only(rig.events, "drop")[-1]
        assert turned["cell"] == cell
        if turned["outcome"] == "hit":
            break
        assert rig.screen.id == turned["outcome"]
        assert ends_with(rig, tunes.OUTCOMES[turned["outcome"]])
        misses.add(cell)
        rig.tap()
        attack = rig.events[-1]
        assert cells_with(rig, "claws") >= set(attack["points"]) - {cell}
        assert shows(rig, "lost" if cell in attack["points"] else "safe")
        assert ends_with(rig, tunes.LOST if cell in attack["points"] else tunes.SAFE)

    assert misses
    assert rig.screen.id == "victory"
    assert shows(rig, "Victory!")
    assert ends_with(rig, tunes.VICTORY)
    rig.tap()
    assert cells_with(rig, "hit") == {cell}
    assert len(cells_with(rig, "miss")) == 8
    rig.tap()
    rig.hold()
    assert rig.screen.id == "new_game"
    assert rig.screen.selected == "no"
    rig.choose("yes")
    assert rig.screen.id == "spinner"
    assert kinds(rig.events)[-2:] == ["end", "start"]


def test_a_spin_fills_two_thirds_of_the_height_and_shows_the_two_before(rig):
    for _ in range(3):
        rig.tap()
    faces = [str(event["face"]).replace("star", "★") for event in rig.events]
    _, top, _, bottom = rig.panel.image().crop((0, 0, 64, 54)).getbbox()
    assert 40 <= bottom - top <= 46
    for left, face in ((78, faces[1]), (98, faces[0])):
        assert finds(rig.panel.image().crop((left, 43, left + 20, 53)), BODY.render(face))


def test_gin_goes_to_the_card_under_the_cursor_when_the_button_went_down(sure_aim):
    rig = sure_aim
    rig.hold()
    rig.choose("power_3")
    aim_at(rig, "Belly")
    rig.wait(0.4)
    rig.press(0.5)  # the cursor would have moved on meanwhile
    assert cells_with(rig, "gin") == {"belly"}


def test_the_cursor_passes_over_turned_cards(sure_aim):
    rig = sure_aim
    drop(rig)
    rig.tap()
    rig.tap()
    rig.hold()
    rig.hold()
    seen = set()
    for _ in range(60):
        seen.update(rig.text)
        rig.wait(0.1)
    assert {name.message for name in CELL_NAMES.values()} - seen == {"Left arm"}


def test_correcting_the_power_leaves_the_landing(sure_aim):
    rig = sure_aim
    drop(rig)
    rig.hold()
    rig.choose("power_1")
    assert cells_with(rig, "gin") == {"left_arm"}
    assert shows(rig, "Power 1")
    rig.tap()
    assert shows(rig, "Too high")
    assert ends_with(rig, tunes.OUTCOMES[Outcome.TOO_HIGH])
    assert cells_with(rig, "miss") == set()


def test_a_failed_last_chance_draws_no_attack_and_the_others_play_on(sure_aim):
    rig = sure_aim
    drop(rig, "last_chance")
    rig.tap()
    assert rig.screen.id == "out"
    assert kinds(rig.events)[-2:] == ["drop", "eliminated"]
    rig.tap()
    assert shows_face(rig, rig.events[-1]["face"])


def test_holding_while_aiming_goes_back_and_drops_nothing(rig):
    before = pixels(rig)
    rig.hold()
    rig.choose("power_3")
    rig.hold()
    assert pixels(rig) == before
    assert rig.events == []


def test_no_result_sounds_like_another():
    results = [tunes.NUMBER, tunes.SHOOTING_STAR, tunes.SAFE, tunes.LOST, *tunes.OUTCOMES.values()]
    assert len({tuple(hertz(tune)) for tune in results}) == len(results)


class TestTheButton:
    def test_contact_bounce_is_one_press(self, rig):
        for down, seconds in zip(
            [True, False] * 6, [0.002] * 4 + [0.09] + [0.003] * 7, strict=True
        ):
            rig.wire.push(down)
            rig.wait(seconds)
        rig.wait(3)
        assert kinds(rig.events) == ["spin"]

    def test_a_glitch_is_no_press(self, rig):
        rig.press(0.01)
        assert rig.events == []

    @pytest.mark.parametrize("after", [0.15, 1.05])
    def test_a_second_press_during_or_just_after_a_spin_is_ignored(self, rig, after):
        for down, seconds in ((True, 0.08), (False, after), (True, 0.08), (False, 3)):
            rig.wire.push(down)
            rig.wait(seconds)
        assert kinds(rig.events) == ["spin"]

    def test_leaning_on_it_for_20_seconds_spins_nothing(self, rig):
        before = pixels(rig)
        rig.press(20)
        assert rig.events == []
        assert pixels(rig) == before

    def test_a_press_is_acknowledged_at_once_and_a_hold_acts_before_release(self, rig):
        lit = []
        rig.wire.push(True)
        for seconds in (0, 0.031, 0.3, 0.3):
            rig.wait(seconds)
            lit.append(rig.panel.image().crop((0, 55, 128, 56)).histogram()[255])
        assert 0 == lit[0] < lit[1] < lit[2] < lit[3]
        rig.wait(0.1)
        assert rig.screen.id == "menu"

    def test_a_release_that_raised_no_edge_is_a_tap_not_a_hold(self, rig):
        rig.wire.push(True)
        rig.wait(0.1)
        rig.wire.button_pin.edges = "falling"
        rig.wire.push(False)
        rig.wait(3)
        assert kinds(rig.events) == ["spin"]

    def test_quick_taps_on_a_slow_bus_all_count(self):
        with device(bus=100_000) as rig:
            rig.hold()
            for _ in range(4):
                rig.press(0.04)
            assert rig.screen.selected == rig.screen.options[4]

    def test_menus_close_by_themselves(self, rig):
        before = pixels(rig)
        open_more(rig)
        rig.wait(16)
        assert pixels(rig) == before

    @pytest.mark.parametrize("seats", [(), ("person", "greedy"), ("person",) * 3], ids=len)
    def test_random_gestures_crash_nothing_and_leave_a_way_on(self, seats, tmp_path):
        luck, seen = random.Random(len(seats)), set()
        with device(tmp_path, bus=SLOW_BUS) as rig:
            begin(rig, seats)
            for _ in range(samples(1000)):
                if luck.random() < 0.85:
                    luck.choice([rig.tap, rig.tap, rig.hold])()
                else:
                    rig.wire.push(luck.random() < 0.4)
                    rig.wait(luck.choice([0.001, 0.03, 0.3, 1, 20]))
                seen.add(rig.screen.id)
                assert rig.screen.tap or rig.screen.timer
            played = record(rig)
        with device(tmp_path) as rig:
            assert len(played) == 1 or record(rig) == played
        assert len(seen) > 8


class TestUndo:
    def test_it_says_what_it_takes_back_and_gives_the_same_spins_again(self, rig):
        for _ in range(6):
            rig.tap()
        spins = rig.events[:]
        more(rig, "undo")
        assert shows(rig, f"The spin: {spins[-1]['face']}".replace("star", "★"))
        rig.choose(*["undo"] * 6)
        assert rig.screen.options == ("back",)
        assert shows(rig, "Nothing to undo.")
        rig.hold()
        for _ in range(6):
            rig.tap()
        assert rig.events == spins * 2

    def test_a_stray_spin_takes_three_gestures_and_the_screen_says_what_was_undone(self, rig):
        rig.tap()
        before = pixels(rig), record(rig)
        rig.tap()
        face, said = str(rig.events[-1]["face"]).replace("star", "★"), set()
        rig.watchers.append(lambda: said.update(rig.text))
        for gesture in (rig.hold, rig.tap, rig.hold):
            gesture()
        assert {"Undone", f"The spin: {face}"} <= said
        assert (pixels(rig), record(rig)) == before

    def test_an_undone_drop_stands_and_says_so_in_place_of_the_cursor(self, sure_aim):
        rig = sure_aim
        drop(rig)
        undo(rig)
        still = pixels(rig)
        rig.wait(3)
        assert shows(rig, "Seen")
        assert pixels(rig) == still
        rig.tap()
        assert cells_with(rig, "gin") == {"left_arm"}

    def test_it_stands_only_until_a_spin_has_followed_it(self, sure_aim):
        rig = sure_aim
        drop(rig)
        undo(rig, 2)
        rig.tap()
        rig.hold()
        rig.choose("power_3")
        aim_at(rig, "Groin")
        rig.tap()
        assert cells_with(rig, "gin") == {"groin"}
        undo(rig, 3)  # the spin too, which must be no way round it
        drop(rig)
        assert cells_with(rig, "gin") == {"left_arm"}

    def test_a_higher_power_for_an_undone_drop_is_marked(self):
        with device(seed=23) as rig:
            drop(rig, "power_1")
            rig.tap()
            assert rig.screen.id == "too_high"
            undo(rig, 3)
            drop(rig, "power_3")
            assert "Power 3, was 1" in rig.text
            rig.tap()
            assert only(record(rig), "drop")[0]["changed_from"] == "power_1"
            more(rig, "history")
            assert "Power 3, was 1" in rig.text

    def test_it_takes_back_a_victory(self, rig):
        win(rig)
        undo(rig)
        assert rig.screen.id == "landed"
        assert "end" not in kinds(record(rig))

    def test_it_brings_back_a_game_ended_by_mistake(self, rig):
        drop(rig)
        rig.tap()
        rig.tap()
        before = pixels(rig), record(rig)
        more(rig, "new_game", "yes")
        assert pixels(rig) != before[0]
        undo(rig)
        assert (pixels(rig), record(rig)) == before


def test_once_a_card_is_turned_the_grid_stays_on_the_spinner_and_the_menu(sure_aim):
    rig, grid = sure_aim, Canvas("en")
    small_grid(grid, ("left_arm",), 0, 0)
    drop(rig)
    for gesture in (rig.tap, rig.tap, rig.tap):
        gesture()
    assert rig.screen.id == "spinner"
    assert finds(rig.panel.image(), grid.pixels)
    rig.hold()
    assert finds(rig.panel.image(), grid.pixels)
    assert "More…" in rig.text


@pytest.mark.parametrize("taps", range(4), ids=["landing", "card", "attack", "spin"])
def test_after_a_restart_the_last_result_comes_first_and_outstays_the_reminder(tmp_path, taps):
    with device(tmp_path) as rig:
        drop(rig)
        rig.tap()
        rig.tap()
        drop(rig)
        for _ in range(taps):
            rig.tap()
        before = pixels(rig)
    with device(tmp_path) as rig:
        assert pixels(rig) == before
        rig.wait(5)
        assert rig.text[:2] == ["A fight is under way", "To start afresh: hold, More…, New game"]
        rig.wait(60)
        assert pixels(rig) == before


def test_a_tap_on_the_reminder_still_spins(tmp_path):
    with device(tmp_path) as rig:
        drop(rig)
        rig.tap()
        rig.tap()
    with device(tmp_path) as rig:
        rig.wait(5)
        rig.tap()
        assert kinds(rig.events) == ["spin"]


def test_after_a_victory_the_small_grid_has_a_star_for_the_hit(rig):
    win(rig)
    rig.tap()
    rig.hold()
    assert finds(rig.panel.image().crop((100, 9, 128, 36)), art("star"), reverse=False)


def test_the_star_says_to_draw_a_card(rig):
    while not rig.events or rig.events[-1]["face"] != "star":
        rig.tap()
    assert "Draw a Nagareboshi card" in rig.text


def test_the_history_has_the_latest_steps_first_and_counts_each_face(rig):
    for _ in range(7):
        rig.tap()
    faces = [str(event["face"]).replace("star", "★") for event in rig.events]
    more(rig, "history")
    assert rig.text[1:6] == [f"Spin {face}" for face in faces[:1:-1]]
    rig.tap()
    rig.tap()
    assert all(shows(rig, f"{face}: ×{faces.count(face)}") for face in "12345★")


def test_shutting_down_is_confirmed_and_never_reaches_the_host(rig):
    open_more(rig)
    rig.choose("shut_down")
    rig.hold()
    assert rig.power_offs == 0
    more(rig, "shut_down", "yes")
    assert rig.power_offs == 1
    assert shows(rig, "Goodbye")


@pytest.mark.parametrize("path", ["history", "version", "selftest", "shut_down yes", "settings"])
def test_someone_who_taps_on_past_the_last_page_does_not_spin(rig, path):
    more(rig, *path.split())
    if path == "settings":
        rig.wait(16)
    while rig.screen.id.startswith("test_"):
        rig.hold() if rig.screen.id == "test_button" else rig.tap()
    for down in (True, False) * 6:
        rig.wire.push(down)
        rig.wait(0.1 if down else 0.6)
    assert rig.screen.id == "spinner"
    assert rig.events == []
    rig.wait(1)
    rig.tap()
    assert kinds(rig.events) == ["spin"]


def test_a_finger_that_slips_after_choosing_back_does_not_spin(rig):
    rig.hold()
    while rig.screen.selected != "back":
        rig.tap()
    for down, seconds in ((True, 0.75), (False, 0.1), (True, 0.08), (False, 2)):
        rig.wire.push(down)
        rig.wait(seconds)
    assert rig.screen.id == "spinner"
    assert rig.events == []


def test_the_last_page_says_where_a_tap_leads(rig):
    more(rig, "history")
    assert shows(rig, "Next")
    rig.tap()
    assert shows(rig, "To the game")
