"""The selftest, as a command and in More…."""

from contextlib import closing

import pytest

from firmware import VERSION, tunes
from firmware.mock.wire import Wire
from firmware.start.selftest import check_access, check_parts
from firmware.wiring import Config
from tests.support.device import akakabuto, device, hertz, more, shows


def edges(image):
    return [image.crop((x, 0, x + 1, 54)).histogram()[255] for x in (0, 127)]


def check(presses=(), driver=None, module="ssd1306", plugged=True):
    now = [0.0]
    wire = Wire(Config(controller=driver), lambda: now[0], int)
    wire.panel.fit(module, 0x3C if plugged else 0)

    def wait(seconds):
        now[0] += seconds + 1e-6
        wire.push(any(start <= now[0] < end for start, end in presses))

    with closing(wire.parts):
        findings = [*check_parts(wire.parts, wait)]
        seen = wire.panel.image()
    return {part: detail for verdict, part, detail in findings if verdict == "FAIL"}, seen


def test_a_good_box_passes():
    failed, seen = check([(2, 2.2)])
    assert failed == {}
    assert edges(seen) == [54, 54]


def test_faults_name_the_pins():
    failed, _ = check(plugged=False)
    assert "5 (SCL)" in failed["screen"]
    assert "header pin 11" in failed["button"]
    assert "normally open" in check([(0, 99)])[0]["button"]


@pytest.mark.parametrize(("driver", "module"), [("ssd1306", "sh1106"), ("sh1106", "ssd1306")])
def test_a_wrong_controller_breaks_the_frame(driver, module):
    assert edges(check(driver=driver, module=module)[1]) != [54, 54]


def test_it_names_the_setting_for_a_missing_or_slow_bus(tmp_path):
    pins, bus = check_access(1, tmp_path)
    assert "group gpio" in pins.detail
    assert "dtparam=i2c_arm=on" in bus.detail
    for name in ("dev/gpiochip0", "dev/i2c-1", "sys/bus/i2c/devices/i2c-1/of_node/clock-frequency"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes((100_000).to_bytes(4))
    pins, bus = check_access(1, tmp_path)
    assert pins.verdict == "ok"
    assert "baudrate=400000" in bus.detail


def test_the_menus_selftest_sounds_with_the_sound_off_and_advises_on_a_no():
    with device() as rig:
        more(rig, "settings", "sound", "sound", "back")
        more(rig, "selftest")
        assert shows(rig, "SSD1306 0x3C")
        assert edges(rig.panel.image()) == [54, 54]
        rig.tones.clear()
        rig.tap()
        rig.wait(1)
        assert rig.tones == hertz(tunes.SHOOTING_STAR)
        rig.hold()
        assert shows(rig, "passive")
        rig.tap()
        rig.hold()
        assert rig.text[1:5] == ["Screen: works", "Sound: FAULT", "Button: works", "Saving: works"]
        rig.tap()
        assert rig.screen.id == "spinner"


def test_the_menu_and_the_command_give_one_version():
    with device() as rig:
        more(rig, "version")
        assert shows(rig, f"Version {VERSION}")
    assert akakabuto("--version").stdout.split()[-1] == VERSION
