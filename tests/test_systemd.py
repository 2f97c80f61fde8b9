"""The units, and the installer against a scratch root whose programs are stand-ins."""

import os
import re
import subprocess
import sys

import pytest

from tests.support.device import ROOT
from tests.support.tools import tool

UNIT, INSTALLER = ROOT / "systemd" / "akakabuto.service", ROOT / "systemd" / "install.sh"
OWNERS_LINES = "dtparam=audio=on\n[pi5]\ndtoverlay=x\n"
CHROOT = """#!/bin/sh
root=$1; shift; echo "$*" >>"$root/log"
case $* in
  *"-m venv"*) mkdir -p "$root$5/bin" ;;
  */pip*) [ -f "$root/opt/akakabuto/source/firmware/cli.py" ] && [ ! -f "$root/offline" ] ;;
  useradd*) echo akakabuto:x:999 >>"$root/etc/passwd" ;;
  userdel*) sed -i /^akakabuto:/d "$root/etc/passwd" ;;
esac
"""
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")


def test_the_unit_is_locked_down_but_reaches_the_pins_and_the_bus():
    command = [tool("systemd-analyze"), "security", "--offline=true", UNIT]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert float(re.search(r"exposure level for \S+ ([\d.]+)", report)[1]) <= 2.5
    settings = [line for line in UNIT.read_text().splitlines() if not line.startswith("#")]
    assert {"DeviceAllow=char-gpiochip rw", "DeviceAllow=char-i2c rw", "Type=notify"} <= {*settings}
    assert not re.search("PrivateDevices|PrivateUsers|ProcSubset|network", "\n".join(settings))


def test_shellcheck_finds_nothing():
    result = subprocess.run(
        [tool("shellcheck"), INSTALLER, ROOT / ".ci" / "run"], capture_output=True
    )
    assert (result.returncode, result.stdout) == (0, b"")


@pytest.fixture
def root(tmp_path):
    files = {
        "boot/firmware/config.txt": OWNERS_LINES,
        "etc/passwd": "root:x:0\n",
        "var/lib/akakabuto/akakabuto.sqlite3": "a game",
        "stand-ins/chroot": CHROOT,
        "log": "",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    (tmp_path / "stand-ins/chroot").chmod(0o755)
    return tmp_path


def install(root, *flags):
    environment = os.environ | {"PATH": f"{root}/stand-ins:{os.environ['PATH']}"}
    command = [INSTALLER, "--root", root, *flags]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def files(root):
    return {p: p.read_bytes() for p in root.rglob("*") if p.is_file() and p.name != "log"}


def test_install_upgrade_and_uninstall_keep_the_saves_and_the_owners_lines(root):
    before = files(root)
    assert install(root).returncode == 0
    installed, log = files(root), (root / "log").read_text()
    config = (root / "boot/firmware/config.txt").read_text()
    assert config.startswith(OWNERS_LINES)
    assert "[all]\ndtparam=i2c_arm=on\ndtparam=i2c_arm_baudrate=400000\n" in config
    assert installed[root / "etc/systemd/system/akakabuto.service"] == UNIT.read_bytes()
    for needed in (
        "python3-lgpio",
        "--system-site-packages",
        "--only-binary :all:",
        "systemctl enable",
    ):
        assert needed in log

    assert (install(root).returncode, files(root)) == (0, installed)
    assert os.readlink(root / "opt/akakabuto/current") == "b"
    for _ in range(2):
        assert (install(root, "--uninstall").returncode, files(root)) == (0, before)


def test_a_failed_upgrade_leaves_the_working_program_in_place(root):
    install(root)
    (root / "offline").touch()
    assert install(root).returncode != 0
    assert os.readlink(root / "opt/akakabuto/current") == "a"
    assert (root / "opt/akakabuto/current/bin").is_dir()


def test_it_refuses_a_system_that_is_not_raspberry_pi_os(root):
    (root / "boot/firmware/config.txt").unlink()
    assert "config.txt is missing" in install(root).stderr
    assert (root / "log").read_text() == ""
