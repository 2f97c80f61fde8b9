"""`run` and `selftest` on the libraries that a Pi has, in real time."""

import signal
import time
from importlib.util import find_spec
from itertools import pairwise, takewhile
from threading import Event

import pytest

from tests.support.device import config, device, shows
from tests.support.real_drivers import build_kernel, on_real_drivers, until, wake_ups
from tests.support.tools import tool

pytestmark = pytest.mark.skipif(not find_spec("lgpio"), reason="lgpio has no wheel for this Python")


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    return build_kernel(tool("cc"), tmp_path_factory.mktemp("kernel"))


@pytest.fixture
def run(kernel, tmp_path):
    def run(*more, **environment):
        flags = ("--state-dir", tmp_path / "saves", "--seed", 1, *more)
        return on_real_drivers(kernel, "run", *flags, **environment)

    return run


def press_while_stalled(box, wires, seconds):
    """The stamps alone give its length, so a busy machine cannot change it."""
    began = time.monotonic()
    until(lambda: time.monotonic() > began + seconds + 0.1)  # No stamp may be older than the box.
    box.send_signal(signal.SIGSTOP)
    wires.push(True, ago=seconds + 0.05)
    wires.push(False, ago=0.05)
    box.send_signal(signal.SIGCONT)


def test_it_finds_a_pi_5s_chip_loses_no_tap_to_a_stall_and_leaves_nothing_behind(run):
    with run(WATCHDOG_USEC="3000000") as (box, wires):
        assert [wires.systemd.recv(99) for _ in range(3)] == [b"READY=1", *[b"WATCHDOG=1"] * 2]
        assert shows(wires, "Tap to spin")
        press_while_stalled(box, wires, 0.1)
        until(lambda: shows(wires, "Move") and wires.buzzer())
        box.terminate()
        assert box.communicate()[0] == ""
        assert box.returncode == 0
        assert not wires.panel.lit
        assert wires.buzzer()[-1][1] is False
        assert [*wires.folder.rglob(".lgd*"), *wires.folder.glob("tmp/*")] == []


@pytest.mark.parametrize("chip", ["", "pins.chip = 15"])
def test_the_rpi_gpio_driver_plays_on_the_chip_that_is_found_or_named(run, tmp_path, chip):
    with run("--config", config(tmp_path, f'pins.driver = "rpigpio"\n{chip}')) as (box, wires):
        assert wires.systemd.recv(99) == b"READY=1"

        def answers_a_tap():
            wires.push(True)
            time.sleep(0.1)
            wires.push(False)
            time.sleep(0.4)
            return wires.buzzer() and not shows(wires, "Tap to spin")

        until(answers_a_tap)
        box.terminate()
        assert box.communicate()[0] == ""
        assert box.returncode == 0


def test_the_rpi_gpio_driver_fails_on_a_wrong_chip(run, tmp_path):
    with run("--config", config(tmp_path, 'pins = { driver = "rpigpio", chip = 0 }')) as (box, _):
        assert "pins" in box.communicate()[0]
        assert box.returncode == 1


def test_idle_it_wakes_under_a_hundred_times_a_second(run):
    with run(WATCHDOG_USEC="1500000") as (box, wires):
        wires.systemd.recv(99)
        began, before = time.monotonic(), wake_ups(box.pid)
        for _ in range(3):  # The watchdog is fed twice a second.
            wires.systemd.recv(99)
        assert wake_ups(box.pid) - before < 100 * (time.monotonic() - began)


def test_a_fault_of_the_pins_stays_on_the_screen(run, tmp_path):
    with run("--config", config(tmp_path, "pins.chip = 0")) as (box, wires):
        assert "Check pins.chip" in box.communicate()[0]
        assert box.returncode == 1
        assert shows(wires, "Fault in the pins")
        assert shows(wires, "pins.chip")
    with run("--lang", "fi", BUSY_LINE="17") as (box, wires):
        assert "header pin 11" in box.communicate()[0]
        assert shows(wires, "Vika nastoissa")
        assert shows(wires, "GPIO17")
    with run(BUSY_LINE="18") as (box, wires):
        until(lambda: shows(wires, "GPIO18, pin 12"))


@pytest.mark.parametrize(
    ("first", "last", "is_lit"), [(500, 3, True), (601, 3, False), (900, 400, True)]
)
def test_a_fault_that_comes_back_at_every_start_goes_dark_after_ten_minutes(
    run, tmp_path, first, last, is_lit
):
    def has_failed(folder):
        (folder / "failing").write_text(f"{time.monotonic() - first} {time.monotonic() - last}")

    with run("--config", config(tmp_path, "pins.chip = 0"), harm=has_failed) as (box, wires):
        assert box.wait() == 1
        assert (wires.panel.lit, shows(wires, "Fault in the pins")) == (is_lit, is_lit)


def test_a_refused_second_instance_leaves_the_screen_alone(run, tmp_path):
    with device(tmp_path / "saves"), run() as (box, wires):
        assert "another akakabuto is using" in box.communicate()[0]
        assert wires.panel.bytes_received == 0
    with run(BUSY_LINE="17", BUSY_WITH="akakabuto") as (box, wires):
        assert "another akakabuto has the pins" in box.communicate()[0]
        assert wires.panel.bytes_received == 0


def test_a_boot_config_whose_pins_cannot_be_had_does_not_stop_the_box(run, tmp_path):
    (tmp_path / "akakabuto-config.toml").write_text("pins.chip = 0")
    with run("--boot-dir", tmp_path) as (box, wires):
        assert wires.systemd.recv(99) == b"READY=1"
        assert shows(wires, "pins.chip")
        press_while_stalled(box, wires, 0.8)
        until(lambda: shows(wires, "Tap to spin"))


def test_the_selftest_drives_each_part(kernel):
    with on_real_drivers(kernel, "selftest") as (box, wires):
        said = "".join(takewhile(lambda line: "press it" not in line, box.stdout))
        assert shows(wires, "Two whole frames?")
        press_while_stalled(box, wires, 0.1)
        said += box.stdout.read()
        assert "it answers at 0x3D" in said
        assert "from sh1106" in said
        assert "pressed and released" in said
        assert wires.buzzer()[-1][1] is False
        assert "supply" not in said


def test_a_sag_wakes_an_idle_box_and_is_logged_once(run):
    with run() as (box, wires):
        assert wires.systemd.recv(99) == b"READY=1"
        assert not shows(wires, "LOW POWER")
        wires.report_sag(True)
        until(lambda: shows(wires, "LOW POWER"))
        for is_low in (False, True):
            wires.report_sag(is_low)
        box.terminate()
        assert box.communicate()[0].count("The supply sags.") == 1


@pytest.mark.parametrize("file", ["hwmon1/in0_lcrit_alarm", "hwmon0/name"])
@pytest.mark.parametrize("is_missing", [True, False], ids=["missing", "unreadable"])
def test_no_fault_of_the_supplys_sensor_stops_the_box(run, file, is_missing):
    def harm(folder):
        (folder / "hwmon" / file).unlink()
        if not is_missing:
            (folder / "hwmon" / file).mkdir()

    with run(harm=harm) as (box, wires):
        assert wires.systemd.recv(99) == b"READY=1"
        press_while_stalled(box, wires, 0.1)
        until(lambda: shows(wires, "Spin") and not shows(wires, "AKAKABUTO"))
        assert not shows(wires, "LOW POWER")


def test_the_selftest_fails_a_supply_that_sags(kernel):
    with on_real_drivers(kernel, "selftest") as (box, wires):
        next(line for line in box.stdout if "press it" in line)
        wires.report_sag(True)
        press_while_stalled(box, wires, 0.1)
        assert "FAIL  power        The supply sags." in box.stdout.read()


def test_while_the_bus_hangs_the_alarm_ends_and_the_watchdog_is_fed(run):
    with run(WATCHDOG_USEC="3000000") as (box, wires):
        assert wires.systemd.recv(99) == b"READY=1"
        wires.is_hung = True
        press_while_stalled(box, wires, 0.1)
        until(wires.buzzer)
        assert [wires.systemd.recv(99) for _ in range(5)] == [b"WATCHDOG=1"] * 5
        until(lambda: time.monotonic() > wires.buzzer()[-1][0] + 0.5)
        assert wires.buzzer()[-1][1] is False


def test_a_tune_plays_to_its_end_while_one_transfer_never_returns(run):
    def has_played_out():
        times = [at for at, _level in wires.buzzer()]
        pauses = sum(after - before > 0.02 for before, after in pairwise(times))
        return pauses and time.monotonic() > times[-1] + 1 and not wires.buzzer()[-1][1]

    with run() as (box, wires):
        assert wires.systemd.recv(99) == b"READY=1"
        released = Event()
        wires.panel.on_bytes = lambda _size: wires.buzzer() and released.wait()
        press_while_stalled(box, wires, 0.1)
        try:
            until(has_played_out)
        finally:
            released.set()
