"""Parts that fail, idling, and the buzzer's timing."""

import sys
import time
from contextlib import closing
from itertools import pairwise
from math import inf
from types import SimpleNamespace

import pytest

from companion import AkakabutoError
from firmware import tunes
from firmware.drawing.frame import Frame, draw
from firmware.drivers.pins import pin_factory
from firmware.drivers.service import power_off
from firmware.mock.demo import begin
from firmware.mock.rig import Rig, switched_on
from firmware.mock.wire import Wire
from firmware.screens.boot_news import boot_notices
from firmware.screens.surroundings import Hardware
from firmware.start.startup import Flags, Startup
from firmware.wiring import Config
from tests.support.device import (
    ROOT,
    akakabuto,
    carry_on,
    device,
    drop,
    hertz,
    more,
    pixels,
    shows,
    shows_face,
)
from tests.support.games import kinds
from tests.support.real_drivers import until


@pytest.mark.parametrize("at_start", [True, False])
def test_without_a_screen_it_beeps_takes_no_press_and_redraws_when_it_returns(at_start, caplog):
    with switched_on(Flags(seed=1)) as rig:
        if not at_start:
            rig.tap()
        rig.panel.unplug()
        rig.events.clear()
        for gesture in (rig.tap, rig.hold, rig.tap):
            rig.tones.clear()
            gesture()
            rig.wait(30)
            assert rig.tones[-4:] == hertz(tunes.NO_SCREEN)
        assert rig.events == []
        assert rig.screen.id == "spinner"
        rig.panel.plug_in()
        rig.wait(1.5)
        assert shows(rig, "Spin")
        rig.tap()
        assert kinds(rig.events) == ["spin"]
    (error,) = [r.message for r in caplog.records if r.levelname == "ERROR"]
    assert "3 (SDA)" in error


def test_a_screen_unplugged_in_a_spin_shows_the_result_when_it_returns():
    with device() as rig:
        for down, seconds in ((True, 0.1), (False, 0.3)):
            rig.wire.push(down)
            rig.wait(seconds)
        rig.panel.unplug()
        rig.wait(700)
        rig.panel.plug_in()
        rig.wait(1.5)
        assert shows_face(rig, rig.events[-1]["face"])


def notes_heard(rig):
    """Listen at the pin. The result gives each note's start, pitch and length so far."""
    changes = []
    rig.wire.buzzer_pin.on_tone = lambda hertz: changes.append((rig.now, hertz))
    return lambda: [(at, hz, round(end - at, 3)) for (at, hz), (end, _) in pairwise(changes) if hz]


def as_written(tune):
    return [(note.hertz, round(note.end - note.start, 3)) for note in tune]


def test_a_hung_bus_sounds_the_alarm_once_for_each_press_and_leaves_the_loop_free():
    def hang(*_message):
        rig.pass_until(rig.now + 1)
        hangs.append(rig.now)
        raise TimeoutError

    with device() as rig:
        heard, turns, hangs = notes_heard(rig), [], []
        rig.watchers.append(lambda: turns.append(rig.now))
        rig.panel.receive = hang
        for presses in range(1, 8):
            pressed_at = rig.now
            rig.tap()
            rig.wait(30 + presses)
            assert [note[1:] for note in heard()] == presses * as_written(tunes.NO_SCREEN)
            assert heard()[-4][0] < pressed_at + 2.1
        assert max(after - before for before, after in pairwise(turns)) < 11  # the watchdog has 60
        assert len(hangs) < rig.now / 4  # of a second each
        del rig.panel.receive
        rig.wait(11)
        rig.tap()
        assert kinds(rig.events) == ["start", "spin"]


def test_the_buzzers_own_thread_ends_a_tune_while_the_loop_is_blocked():
    heard = []
    with closing(Wire(Config(), time.monotonic, heard.append).parts) as parts:
        parts.buzzer.keep_time()
        for times in (1, 2):
            parts.buzzer.play(tunes.NO_SCREEN)
            until(lambda times=times: [*filter(None, heard)] == times * hertz(tunes.NO_SCREEN))
            until(lambda: heard[-1] == 0)


def test_a_sag_shows_for_half_a_minute_and_stays_in_the_selftest():
    rig, sags = Rig(None), [-inf]
    with Startup(Flags(seed=1), rig.connect).device(Hardware(last_sag=lambda: sags[-1])) as box:
        rig.device = box
        rig.wait(5)
        assert not shows(rig, "LOW POWER")
        sags.append(rig.now)
        rig.tap()
        rig.wait(25)
        assert shows(rig, "LOW POWER")
        assert box.step() == 35  # It sleeps until the warning is to go.
        rig.wait(5)
        assert not shows(rig, "LOW POWER")
        more(rig, "selftest")
        for gesture in (rig.tap, rig.tap, rig.hold):
            gesture()
        assert shows(rig, "Power supply: FAULT")


def test_a_dead_buzzer_stops_nothing_else(caplog):
    with device() as rig:
        rig.wire.buzzer_pin.function = "input"  # which refuses to be driven
        rig.tap()
        assert shows(rig, "No sound")
        assert shows(rig, "GPIO18, pin 12")
        for _ in range(2):
            rig.tap()
            assert shows_face(rig, rig.events[-1]["face"])
    assert ["header pin 12" in r.message for r in caplog.records] == [True]


def test_a_stuck_button_is_reported_once_and_does_nothing_more(caplog):
    with device() as rig:
        rig.wire.push(True)
        rig.wait(60)
        assert shows(rig, "BUTTON STUCK")
        rig.wire.push(False)
        rig.settle()
        rig.tap()
        assert kinds(rig.events) == ["start", "spin"]
        assert not shows(rig, "BUTTON STUCK")
    assert ["header pin 11" in r.message for r in caplog.records] == [True]


def test_idle_sends_nothing_then_dims_then_blanks_and_the_waking_press_does_nothing_else():
    with device() as rig:
        rig.tap()
        before, sent = pixels(rig), rig.panel.bytes_received
        rig.wait(85)
        assert rig.panel.bytes_received == sent
        rig.wait(10)
        assert rig.panel.contrast == 1
        assert pixels(rig) == before
        rig.wait(3600)
        assert not rig.panel.lit
        assert rig.panel.bytes_received - sent < 20
        rig.tap()
        assert pixels(rig) == before
        assert rig.panel.contrast == 140
        assert len(rig.events) == 2


@pytest.mark.parametrize("offset", [0.1, 0.7, 1234.567, 98765.4321])
def test_it_dims_and_blanks_whatever_the_clock_reads(offset):
    with device() as rig:
        rig.wait(offset)
        rig.tap()
        changes = []
        rig.panel.on_bytes = lambda _: changes.append(round(rig.now - offset, -1))
        rig.wait(5000)
    assert changes[:2] == [90, 600]


def test_a_dimmed_spinner_still_spins_at_one_press_but_a_stopped_cursor_drops_nothing():
    with device() as rig:
        rig.wait(120)
        rig.tap()
        rig.hold()
        rig.choose("power_3")
        rig.wait(120)
        sent = rig.panel.bytes_received
        rig.wait(60)
        assert rig.panel.bytes_received == sent
        rig.tap()
        assert kinds(rig.events) == ["start", "spin"]
        assert rig.screen.id == "aim"


def test_a_stall_of_the_whole_process_loses_no_note_of_a_result():
    with device() as rig:
        drop(rig)
        rig.tones.clear()
        for down, seconds in ((True, 0.1), (False, 0.2)):
            rig.wire.push(down)
            rig.wait(seconds)
        rig.now += 2
        rig.wait(5)
        assert rig.tones == hertz(tunes.HEARTBEAT + tunes.OUTCOMES[rig.events[-1]["outcome"]])


def test_every_note_finds_pwm_awake_and_every_tune_leaves_the_pin_low():
    with device(bus=250_000) as rig:
        begin(rig, ("person", "greedy"))
        pin = rig.wire.buzzer_pin
        for _ in range(30):
            carry_on(rig)
            rig.wait(4)  # a bot's pages sound with no press before them
        rig.wait(100)
        assert len(rig.tones) > 50
        assert pin.late_notes == 0
        assert pin.frequency is None
        assert pin.state == 0


@pytest.mark.parametrize("bus", [250_000, 100_000])
def test_the_spinners_clicks_keep_their_length(bus):
    with device(bus=bus) as rig:
        heard = notes_heard(rig)
        for _ in range(12):
            rig.tap()
    click = tunes.spin(1, 1)[0]
    assert [length for _at, hz, length in heard() if hz == click.hertz] == [0.025] * 12 * tunes.REEL


def test_a_tap_that_is_heard_of_late_is_judged_by_its_time_stamps():
    with device() as rig:
        rig.wait(5)
        for ago, high in ((2.0, False), (1.9, True)):
            rig.wire.button_pin.when_changed(rig.now - ago, high)
        rig.settle()
        assert kinds(rig.events) == ["start", "spin"]


def test_closing_in_the_middle_of_a_tune_silences_the_buzzer():
    with device() as rig:
        for down, seconds in ((True, 0.1), (False, 1.0)):
            rig.wire.push(down)
            rig.wait(seconds)
        assert rig.wire.buzzer_pin.frequency
    assert rig.wire.buzzer_pin.frequency is None
    assert not rig.panel.lit


@pytest.mark.parametrize("command", ["run", "selftest"])
def test_off_a_pi_it_points_to_emulate(command):
    result = akakabuto(command)
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1
    assert "akakabuto emulate" in result.stderr


def test_the_config_names_the_pin_driver_and_nothing_falls_back(monkeypatch):
    wiring, module = Config(driver="rpigpio", chip=0), "gpiozero.pins.rpigpio"
    monkeypatch.setitem(sys.modules, module, SimpleNamespace(RPiGPIOFactory=lambda: "made"))
    assert pin_factory(wiring) == "made"
    monkeypatch.setitem(sys.modules, module, SimpleNamespace(RPiGPIOFactory=lambda: 1 / 0))
    with pytest.raises(AkakabutoError, match="cannot start"):
        pin_factory(wiring)
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(AkakabutoError, match=r"not installed.*apt install python3-rpi-lgpio,"):
        pin_factory(wiring)


def test_powering_off_leaves_the_file_that_the_path_unit_watches(tmp_path, monkeypatch):
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(tmp_path))
    assert power_off(1, 0x3D)
    (left,) = tmp_path.iterdir()
    assert left.read_text() == "1 61\n"
    unit = (ROOT / "systemd" / "akakabuto-poweroff.path").read_text()
    assert f"PathExists=/run/akakabuto/{left.name}\n" in unit


@pytest.mark.parametrize("language", ["en", "fi"])
@pytest.mark.parametrize("name", ["akakabuto (1).upgrade", "x" * 255, "a copy of " * 25])
def test_a_refused_upgrades_name_leaves_room_for_the_advice(name, language):
    for page in boot_notices({"refused": [name], "image": [name]}):
        canvas = draw(Frame(page, None, None, language))
        assert canvas.misfits == []
        assert name in canvas.said
