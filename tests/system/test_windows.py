"""The commands on Windows's own Python, under Wine. Wine 8 runs no later Python than 3.11."""

import json
import os
import signal
import subprocess
import tomllib
from contextlib import contextmanager
from inspect import getsource
from urllib.request import urlopen

import pytest
from packaging.requirements import Requirement

from firmware.site.tools import PIP, PROJECT, cached, run
from hardware.image.host import install_tools
from tests.support.device import akakabuto
from tests.support.tools import tool

WINDOWS = {"sys_platform": "win32", "platform_machine": "AMD64", "python_version": "3.11"}
WINE = "/usr/lib/wine/wine64"
TIMEOUT = 150  # seconds for one command, which needs 20 at most on a quiet machine


def on_drive_z(path):
    return "Z:" + str(path).replace("/", "\\")


def needs():
    """pip reads markers for the machine that it runs on, so they are applied here."""
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    listed = map(Requirement, project["dependencies"] + extras["report"] + extras["test"])
    wanted = [
        f"{each.name}{each.specifier}"
        for each in listed
        if each.name != "akakabuto" and (not each.marker or each.marker.evaluate(WINDOWS))
    ]
    # Libraries ask for the first two only on Windows. A later cbor2 or NumPy calls what Wine 8
    # lacks, and so does any resvg, whose tests are skipped.
    return [*wanted, "colorama", "cffi", "cbor2<5.7", "numpy<2"]


def install_python(folder):
    create = ("create", "-y", "-p", folder / "python", "--platform", "win-64", "-c", "conda-forge")
    run(tool("micromamba"), *create, "--root-prefix", folder / "mamba", "python=3.11")
    for_windows = ("--platform=win_amd64", "--python-version=3.11", "--only-binary=:all:")
    packages = folder / "python/Lib/site-packages"
    run(*PIP, "install", "--upgrade", "--target", packages, *for_windows, *needs())


@pytest.fixture(scope="module")
def wine():
    # Without the preloader, Linux now and then puts a process's heap at an address that Wine needs,
    # and that process fails to start.
    install_tools({"wine": "wine", WINE: "wine64", f"{WINE}-preloader": "wine64-preloader"})
    folder = cached("windows", (needs(), getsource(install_python)), install_python)
    environment = os.environ | {
        "WINEPREFIX": str(folder / "wine"),
        "WINEDEBUG": "-all",
        "WINEPATH": on_drive_z(folder / "python/Library/bin"),
        "PYTHONPATH": on_drive_z(PROJECT),
    }
    # Wine 8 has the pipes of Windows 10 but calls itself Windows 7. Python would then wait for a
    # message that it has already read, and process pools would stall.
    # This first start also makes Wine's own folders, which takes longer than a command may.
    subprocess.run([WINE, "winecfg", "-v", "win10"], env=environment, check=True, timeout=900)
    yield [WINE, folder / "python/python.exe"], environment
    subprocess.run(["wineserver", "--kill"], env=environment)


@pytest.fixture
def windows(wine, tmp_path):
    python, environment = wine

    @contextmanager
    def start(command):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        words = [*python, "-m", "firmware", *command.split()]
        with subprocess.Popen(
            words, cwd=tmp_path, env=environment, encoding="utf-8", **pipes
        ) as it:
            try:
                yield it
            finally:
                it.kill()

    def finish(command, typed="", status=0):
        with start(command) as process:
            said, errors = process.communicate(typed, timeout=TIMEOUT)
        assert process.returncode == status, errors
        assert "Traceback" not in errors, errors
        return said + errors * bool(status)

    finish.start = start
    return finish


def test_a_game_is_saved_resumed_and_exported_as_on_linux(windows, tmp_path):
    flags = "drive --seed 1 --lang fi --state-dir"
    first = windows(f"{flags} säästöt", "tap\n")
    on_linux = akakabuto(*flags.split(), tmp_path / "linux", stdin="tap\n").stdout
    assert first.splitlines() == on_linux.splitlines()
    windows(f"{flags} säästöt", "tap\n")
    assert windows("export --state-dir säästöt").count('"spin"') == 2
    (tmp_path / "säästöt/akakabuto.sqlite3").write_bytes(b"no save at all")
    windows(f"{flags} säästöt", "tap\ntap\n")
    assert (tmp_path / "säästöt/akakabuto.sqlite3.damaged-1").read_bytes() == b"no save at all"
    assert '"spin"' in windows("export --state-dir säästöt")


def test_the_emulator_serves_its_page_holds_the_lock_and_ends_at_ctrl_c(windows):
    with windows.start(
        "emulate --edition ginga --no-browser --port 0 --state-dir saves"
    ) as emulator:
        with urlopen(emulator.stdout.readline().strip()) as page:
            assert b"Akakabuto" in page.read()
        assert "another akakabuto is using" in windows("drive --state-dir saves", status=1)
        emulator.send_signal(signal.SIGINT)  # Wine makes it a Ctrl-C.
        assert emulator.communicate(timeout=TIMEOUT)[1] == ""
        assert emulator.returncode == 0
    assert windows("drive --state-dir saves", "tap\n")


def test_the_other_commands(windows, tmp_path):
    windows("edition new mine.toml")
    windows("edition check mine.toml")
    (tmp_path / "config.toml").write_text("pins.button = 27")
    windows("config check config.toml")
    windows("demo --table --seed 9 --record game.jsonl")
    assert "Akakabuto" in windows("replay game.jsonl")
    assert "%" in windows("odds --edition mine.toml")
    windows("screens --out screens.png")
    windows("print --edition mine.toml --out game.pdf")
    assert (tmp_path / "game.pdf").read_bytes().startswith(b"%PDF")
    simulate = "simulate --edition ginga --games 120 --jobs 2 --seed 1 --json"
    try:
        summary = windows(simulate)
    except subprocess.TimeoutExpired:  # A stalled pool is Wine's fault, so it gets one more try.
        summary = windows(simulate)
    assert json.loads(summary) == json.loads(akakabuto(*simulate.split()).stdout)
    for command in ("run", "selftest"):
        assert "not a Raspberry Pi" in windows(command, status=1)


@pytest.mark.thorough
def test_all_of_make_test(wine, tmp_path):
    python, environment = wine
    # The project is installed as `make test` has it, so that commands can find its version.
    run(*PIP, "install", "--no-deps", "--target", tmp_path / "site", "--editable", PROJECT)
    environment = environment | {"PYTHONUTF8": "1", "CI": ""}
    environment["PYTHONPATH"] += ";" + on_drive_z(tmp_path / "site")
    cache = f"cache_dir={on_drive_z(tmp_path / 'cache')}"
    command = [*python, "-m", "pytest", "-q", "-n", "1", "-o", cache]
    pipes = {"stdin": subprocess.PIPE, "capture_output": True}
    done = subprocess.run(command, cwd=PROJECT, env=environment, timeout=3600, **pipes)
    print(done.stdout.decode(errors="replace"))
    assert done.returncode == 0
