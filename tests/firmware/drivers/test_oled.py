"""Finding the screen, and what is sent to it."""

import pytest
from PIL import Image

from firmware import tunes
from firmware.loop.gestures import SETTLE
from firmware.mock.panel import Panel
from firmware.mock.rig import switched_on
from firmware.start.startup import Flags
from firmware.wiring import ADDRESSES, CONTROLLERS
from tests.samples import samples
from tests.support.device import config, device, drawn, hertz, more, pixels, shows, shows_face
from tests.support.games import kinds

ZERO_2_BUS = 250_000  # what "400 kHz" is while its core idles


def is_exact(rig):
    return rig.panel.image() == drawn(rig)


@pytest.mark.parametrize("address", ADDRESSES)
@pytest.mark.parametrize("controller", CONTROLLERS)
def test_with_no_config_any_module_is_found_and_comes_back_after_losing_power(controller, address):
    with switched_on(Flags(seed=1)) as rig:
        rig.panel.fit(controller, address)
        rig.watchers.append(lambda: exact.append(is_exact(rig)))
        exact = []
        rig.settle()
        for gesture in (rig.tap, rig.hold, rig.tap, rig.hold, rig.tap):
            gesture()
        assert set(exact) == {True}
        rig.panel.plug_in()
        rig.tap()
        assert is_exact(rig)


def test_a_module_that_shows_from_its_fifth_column_is_put_right_in_settings(tmp_path):
    with device(tmp_path) as rig:
        rig.panel.fit("sh1106", 0x3D, first_column=4)
        more(rig, "settings", "shift")
        for _ in range(2):
            assert rig.panel.image() != drawn(rig)
            rig.choose("shift")
        assert rig.panel.image() == drawn(rig)


def test_a_named_address_and_controller_win(tmp_path):
    named = config(tmp_path, 'pins.button = 5\n[display]\ncontroller = "sh1106"\naddress = 0x3D')
    with switched_on(Flags(config_file=named)) as rig:
        rig.panel.fit("ssd1306", 0x3C)
        rig.wait(2)
        assert not rig.panel.lit
        assert rig.tones == hertz(tunes.NO_SCREEN)
        rig.panel.fit("ssd1306", 0x3D)
        rig.wait(2)
        assert rig.panel.lit
        assert not is_exact(rig)
        assert rig.wire.button_pin.info.name == "GPIO5"


@pytest.mark.parametrize(("guess", "module"), [("ssd1306", "sh1106"), ("sh1106", "ssd1306")])
def test_a_wrong_guess_can_be_read_and_mended_in_settings_for_good(guess, module, tmp_path):
    flags = Flags(tmp_path, config_file=config(tmp_path, f'display.controller = "{guess}"'))
    with switched_on(flags) as rig:
        rig.panel.fit(module, 0x3C)
        rig.settle()
        more(rig, "settings")
        assert shows(rig, "Brightness")
        assert not is_exact(rig)
        while not shows(rig, module.upper()):
            rig.choose("controller")
        assert is_exact(rig)
    with switched_on(flags) as rig:
        rig.panel.fit(module, 0x3C)
        rig.settle()
        assert is_exact(rig)


def test_the_config_and_the_settings_each_turn_the_picture_over(tmp_path):
    with device(config_file=config(tmp_path, "display.rotation = 180")) as rig:
        assert rig.panel.image() == drawn(rig).transpose(Image.Transpose.ROTATE_180)
        more(rig, "settings", "turned")
        assert is_exact(rig)


@pytest.mark.parametrize(
    "typo", ["rotaton = 180", "rotation 180 degrees", "rotation = 90", "rotation = ["]
)
def test_one_fault_in_the_boot_config_leaves_its_good_keys_in_force(typo, tmp_path):
    text = f'[display]\naddress = 0x3D\ncontroller = "sh1106"\n{typo}\n'
    (tmp_path / "akakabuto-config.toml").write_text(f"pins.button = 5\n{text}")
    with switched_on(Flags(boot_dir=tmp_path)) as rig:
        rig.panel.fit("sh1106", 0x3D)
        rig.settle()
        assert shows(rig, "Fault in a file")
        assert is_exact(rig)
        assert rig.wire.button_pin.info.name == "GPIO5"


@pytest.mark.parametrize("failures", [1, 2, 7])
def test_a_glitch_on_the_bus_sounds_no_alarm_and_barely_holds_the_picture_up(failures, caplog):
    with device(bus=ZERO_2_BUS) as rig:
        for down, seconds in ((True, 0.1), (False, 0.2)):
            rig.wire.push(down)
            rig.wait(seconds)
        rig.panel.glitches, before = failures, pixels(rig)
        rig.wait(0.03 if failures < 3 else 0.15)
        assert rig.panel.glitches == 0
        assert pixels(rig) != before
        rig.settle()
        assert kinds(rig.events) == ["start", "spin"]
        assert is_exact(rig)
        assert caplog.text == ""
        assert shows_face(rig, rig.events[-1]["face"])
        assert tunes.NO_SCREEN[-1].hertz not in rig.tones


def test_after_a_failed_write_all_is_sent_again_since_the_module_may_have_lost_power():
    with device() as rig:
        rig.panel.unplug()
        rig.panel.plug_in()
        rig.panel.glitches = 1
        rig.wait(91)  # Dimming is the first write, and there is no press to set the screen up.
        assert rig.panel.glitches == 0
        assert is_exact(rig)


def test_a_press_is_acknowledged_within_8_ms_of_settling_and_a_hold_sends_little():
    with device(bus=ZERO_2_BUS) as rig:
        rig.wait(1)
        before, sent, changed_at = pixels(rig), rig.panel.bytes_received, []
        rig.watchers.append(lambda: pixels(rig) != before and changed_at.append(rig.now))
        settled = rig.now + SETTLE
        rig.wire.push(True)
        rig.wait(0.69)
        assert changed_at[0] - settled <= 0.008
        assert rig.panel.bytes_received - sent < 2500


@pytest.mark.parametrize(("bus", "frames_a_second"), [(ZERO_2_BUS, 50), (100_000, 30)])
def test_a_spin_is_smooth_small_and_on_time(bus, frames_a_second):
    with device(bus=bus) as rig:
        pictures = []
        rig.watchers.append(lambda: pictures[-1:] == [pixels(rig)] or pictures.append(pixels(rig)))
        for _ in range(samples(12)):
            rig.wait(1)
            sent = rig.panel.bytes_received
            for down, seconds in ((True, 0.2), (False, SETTLE + 0.001)):
                rig.wire.push(down)
                rig.wait(seconds)
            began = rig.now
            pictures.clear()
            while rig.device.animating:
                rig.wait(0.001)
            assert rig.now - began <= 1
            assert len(pictures) / (rig.now - began) >= frames_a_second
            assert rig.panel.bytes_received - sent <= 16_000


def test_a_bus_so_slow_that_frames_outlast_notes_drops_no_note():
    with device(bus=3000) as rig, device() as quick:
        for _ in range(6):
            for each in (rig, quick):
                each.tones.clear()
                each.tap()
            result = tunes.SHOOTING_STAR if shows_face(quick, "star") else tunes.NUMBER
            assert rig.tones[-len(result) :] == hertz(result)
            assert rig.tones == quick.tones


class TestTheMockIsAsStrictAsTheDataSheet:
    def lit_after(self, *messages, controller="ssd1306", power="8d14"):
        panel = Panel(controller, 0x3C)
        for page in range(8):
            panel.receive(0x3C, bytes([0, 0xB0 + page, 0, 0x10]))
            panel.receive(0x3C, b"\x40" + bytes(132))
        for message in (f"00 {power} a1 c8 af b0 00 10", *messages):
            panel.receive(0x3C, bytes.fromhex(message))
        return panel.image().getbbox()

    def test_a_window_ends(self):
        assert self.lit_after("00 2000 21 04 05 22 01 02", "40 ffffffff") == (4, 8, 6, 24)

    def test_each_mode_ignores_the_others_commands(self):
        assert self.lit_after("00 2000 b3 04 11", "40 ff") == (0, 0, 1, 8)
        assert self.lit_after("00 21 04 05 22 01 02", "40 ff") == (0, 0, 1, 8)

    def test_an_ssd1306_is_dark_without_its_charge_pump(self):
        assert self.lit_after("40 ff", power="") is None

    def test_an_sh1106_hides_its_first_two_columns(self):
        assert self.lit_after("40 ffffff", controller="sh1106") == (0, 0, 1, 8)
