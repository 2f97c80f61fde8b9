"""Screens of each kind, parts that fail, idling, and the real `run` loop."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import closing
from types import SimpleNamespace

import pytest
from PIL import Image

from companion import AkakabutoError
from firmware import tunes
from firmware.config import CONTROLLERS, Config
from firmware.drivers.pins import pin_factory
from firmware.drivers.service import power_off
from firmware.mock.panel import Panel
from firmware.mock.rig import switched_on
from firmware.mock.wire import Wire
from firmware.selftest import check_access, check_parts, pattern
from firmware.startup import Flags
from tests.support.device import (
    COMMAND,
    ROOT,
    akakabuto,
    device,
    drop,
    hertz,
    pixels,
    shows,
    shows_face,
)
from tests.support.games import kinds


def config(tmp_path, text):
    (tmp_path / "config.toml").write_text(text)
    return tmp_path / "config.toml"


@pytest.mark.parametrize("controller", CONTROLLERS)
def test_each_controller_shows_the_picture_and_comes_back_after_losing_power(controller, tmp_path):
    wiring = f'pins.button = 5\n[display]\ncontroller = "{controller}"\naddress = 0x3D'
    with device(config_file=config(tmp_path, wiring)) as rig:
        for _ in range(2):
            rig.tap()
            assert shows_face(rig, rig.events[-1]["face"])
            assert rig.panel.image() == rig.device.canvas.image
            rig.panel.plug_in()
        assert (rig.wire.button_pin.info.name, bool(rig.tones)) == ("GPIO5", True)


def test_a_screen_mounted_upside_down_is_sent_the_picture_turned(tmp_path):
    with device() as upright, device(config_file=config(tmp_path, "display.rotation = 180")) as rig:
        assert rig.panel.image() == upright.panel.image().transpose(Image.Transpose.ROTATE_180)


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
        assert (rig.events, rig.screen.id) == ([], "spinner")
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


def test_a_dead_buzzer_stops_nothing_else(caplog):
    def dead(_value):
        raise OSError("no PWM")

    with device() as rig:
        rig.wire.buzzer_pin._set_state = dead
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
        assert (kinds(rig.events), shows(rig, "BUTTON STUCK")) == (["start", "spin"], False)
    assert ["header pin 11" in r.message for r in caplog.records] == [True]


def test_idle_sends_nothing_then_dims_then_blanks_and_the_waking_press_does_nothing_else():
    with device() as rig:
        rig.tap()
        before, sent = pixels(rig), rig.panel.bytes_received
        rig.wait(85)
        assert rig.panel.bytes_received == sent
        rig.wait(10)
        assert (rig.panel.contrast, pixels(rig)) == (1, before)
        rig.wait(3600)
        assert (rig.panel.lit, rig.panel.bytes_received - sent < 20) == (False, True)
        rig.tap()
        assert (pixels(rig), rig.panel.contrast, len(rig.events)) == (before, 140, 2)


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
        rig.hold()
        rig.wait(120)
        sent = rig.panel.bytes_received
        rig.wait(60)
        assert rig.panel.bytes_received == sent
        rig.tap()
        assert (kinds(rig.events), rig.screen.id) == (["start", "spin"], "aim")


@pytest.mark.parametrize("bus", [400_000, 100_000])
def test_animations_keep_their_time_on_either_bus(bus):
    with device(bus=bus) as rig:
        rig.wire.push(True)
        rig.wait(0.2)
        rig.wire.push(False)
        rig.wait(0.03)
        began, frames = rig.now, rig.panel.frames
        while not rig.device.animating:
            rig.wait(0.001)
        while rig.device.animating:
            rig.wait(0.001)
        assert rig.now - began <= 0.96
        assert rig.panel.frames - frames >= (28 if bus == 400_000 else 8)


def test_a_slow_bus_loses_no_note_of_a_result():
    with device(bus=100_000) as rig:
        drop(rig)
        rig.tones.clear()
        rig.tap()
        rig.wait(1)
        assert rig.tones == hertz(tunes.OUTCOMES[rig.events[-1]["outcome"]])


RUN = """
import sys
from gpiozero import Device
from gpiozero.pins.mock import MockPWMPin
from firmware.cli import main
from firmware.mock.panel import Panel
panel = Panel("ssd1306", 0x3C)
with panel.on_the_bus():
    try:
        main()
    finally:
        print(panel.frames > 1, panel.lit, Device.pin_factory.pin(18).frequency)
"""


def test_run_tells_systemd_feeds_the_watchdog_and_goes_dark_on_sigterm(tmp_path):
    with (
        tempfile.TemporaryDirectory() as short,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd,
    ):
        systemd.bind(f"{short}/notify")
        systemd.settimeout(60)
        environment = os.environ | {
            "NOTIFY_SOCKET": f"{short}/notify",
            "WATCHDOG_USEC": "30000",
            "GPIOZERO_PIN_FACTORY": "mock",
            "GPIOZERO_MOCK_PIN_CLASS": "mockpwmpin",
        }
        command = [COMMAND[0], "-c", RUN, "run", "--state-dir", tmp_path, "--boot-dir", tmp_path]
        with subprocess.Popen(command, env=environment, cwd=ROOT, stdout=subprocess.PIPE) as box:
            try:
                heard = [systemd.recv(99) for _ in range(3)]
            finally:
                box.send_signal(signal.SIGTERM)
            assert (box.stdout.read().strip(), box.wait()) == (b"True False None", 0)
    assert heard == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]


def test_closing_in_the_middle_of_a_tune_silences_the_buzzer():
    with device() as rig:
        for down, seconds in ((True, 0.1), (False, 1.0)):
            rig.wire.push(down)
            rig.wait(seconds)
        assert rig.wire.buzzer_pin.frequency
    assert (rig.wire.buzzer_pin.frequency, rig.panel.lit) == (None, False)


@pytest.mark.parametrize("command", ["run", "selftest"])
def test_off_a_pi_it_points_to_emulate(command):
    result = akakabuto(command)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "akakabuto emulate" in result.stderr


@pytest.mark.parametrize(
    ("driver", "factory", "arguments"),
    [("lgpio", "LGPIOFactory", (4,)), ("rpigpio", "RPiGPIOFactory", ())],
)
def test_the_config_names_the_pin_driver_and_nothing_falls_back(
    driver, factory, arguments, monkeypatch
):
    wiring, module = Config(driver=driver, chip=4), f"gpiozero.pins.{driver}"
    monkeypatch.setitem(sys.modules, module, SimpleNamespace(**{factory: lambda *given: given}))
    assert pin_factory(wiring) == arguments
    monkeypatch.setitem(sys.modules, module, SimpleNamespace(**{factory: lambda *_: 1 / 0}))
    with pytest.raises(AkakabutoError, match="group gpio"):
        pin_factory(wiring)
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(AkakabutoError, match=f"{driver} is not installed"):
        pin_factory(wiring)


def test_powering_off_leaves_the_file_that_the_path_unit_watches(tmp_path, monkeypatch):
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(tmp_path))
    power_off()
    (left,) = tmp_path.iterdir()
    unit = (ROOT / "systemd" / "akakabuto-poweroff.path").read_text()
    assert f"PathExists=/run/akakabuto/{left.name}\n" in unit


class TestSelftest:
    def check(self, presses=(), driver="ssd1306", module="ssd1306", plugged=True):
        now = [0.0]
        wire = Wire(Config(controller=driver), lambda: now[0], int)
        self.panel = Panel(module, 0x3C if plugged else 0x3D)

        def wait(seconds):
            now[0] += seconds + 1e-6
            wire.push(any(start <= now[0] < end for start, end in presses))

        with self.panel.on_the_bus(), closing(wire.parts):
            findings = [*check_parts(wire.parts, wait)]
            self.seen = self.panel.image()
        return {part: detail for verdict, part, detail in findings if verdict == "FAIL"}

    def test_a_good_box_passes(self):
        assert self.check([(2, 2.2)]) == {}
        assert self.seen == pattern("ssd1306").image

    def test_faults_name_the_pins(self):
        failed = self.check(plugged=False)
        assert ("5 (SCL)" in failed["screen"], "header pin 11" in failed["button"]) == (True, True)
        assert "normally open" in self.check([(0, 99)])["button"]

    @pytest.mark.parametrize(("driver", "module"), [("ssd1306", "sh1106"), ("sh1106", "ssd1306")])
    def test_a_wrong_controller_breaks_the_frame(self, driver, module):
        self.check(driver=driver, module=module)
        edges = [self.seen.crop((x, 0, x + 1, 64)).histogram()[255] for x in (0, 127)]
        assert edges != [64, 64]

    def test_it_names_the_setting_for_a_missing_or_slow_bus(self, tmp_path):
        pins, bus = check_access(1, tmp_path)
        assert ("group gpio" in pins.detail, "dtparam=i2c_arm=on" in bus.detail) == (True, True)
        for name in (
            "dev/gpiochip0",
            "dev/i2c-1",
            "sys/bus/i2c/devices/i2c-1/of_node/clock-frequency",
        ):
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes((100_000).to_bytes(4))
        pins, bus = check_access(1, tmp_path)
        assert (pins.verdict, "baudrate=400000" in bus.detail) == ("ok", True)
