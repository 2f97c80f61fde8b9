"""The units, and the installer among stand-in programs. tests/system runs it among real ones."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from companion import load_edition
from tests.support.device import ROOT
from tests.support.tools import tool

UNIT, INSTALLER = ROOT / "systemd" / "akakabuto.service", ROOT / "systemd" / "install.sh"
OWNERS_LINES = "dtparam=audio=on\n[pi5]\ndtoverlay=x\n"
STAND_IN = """#!/bin/sh
name=${0##*/}; echo "$name $*" >>/log
case "$name $*" in
  "python3 -m venv"*)
    mkdir -p "$4/bin"; for p in pip python akakabuto; do cp "$0" "$4/bin/$p"; done ;;
  pip*) [ -f /opt/akakabuto/source/firmware/cli.py ] && [ ! -f /offline ] ;;
  dpkg*) cat /architecture ;;
  useradd*) echo akakabuto:x:999 >>/etc/passwd ;;
  userdel*) sed -i /^akakabuto:/d /etc/passwd ;;
esac
"""
# The scratch root becomes /, with this machine's own shell and tools lent to it.
ENTER = """
root=$1; shift
for lent in usr/bin usr/lib64 usr/lib/$(uname -m)-linux-gnu etc/alternatives dev; do
  [ ! -d "/$lent" ] || { mkdir -p "$root/$lent"; mount --rbind "/$lent" "$root/$lent"; }
done
for link in bin lib lib64; do ln -sfn usr/$link "$root/$link"; done
ln -sf "$(uname -m)-linux-gnu/ld-linux-aarch64.so.1" "$root/usr/lib"
PATH=/stand-ins:/usr/bin:/usr/sbin exec "$@"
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
    folders = ("systemd", ".ci", "hardware", "tests/system")
    files = (file for name in folders for file in (ROOT / name).rglob("*") if file.is_file())
    scripts = [file for file in files if re.match(rb"#!.*sh\b", file.read_bytes())]
    result = subprocess.run([tool("shellcheck"), *scripts], capture_output=True, text=True)
    assert INSTALLER in scripts
    assert result.returncode == 0
    assert result.stdout == ""


def test_a_clone_made_on_windows_keeps_unix_line_ends(tmp_path):
    for name in (".gitattributes", "systemd/install.sh", "systemd/akakabuto.service"):
        shutil.copy(ROOT / name, tmp_path)
    for command in ("init", "add .", "-c core.autocrlf=true checkout-index --all --prefix=clone/"):
        subprocess.run([tool("git"), *command.split()], cwd=tmp_path, check=True)
    assert [b"\r" in file.read_bytes() for file in (tmp_path / "clone").iterdir()] == [False] * 3


@pytest.fixture
def root(tmp_path):
    files = {
        "boot/firmware/config.txt": OWNERS_LINES,
        "etc/passwd": "root:x:0\n",
        "var/lib/akakabuto/akakabuto.sqlite3": "a game",
        "architecture": "arm64",
        "log": "",
    }
    programs = ("apt-get", "dpkg", "groupadd", "python3", "systemctl", "useradd", "userdel")
    files |= {f"stand-ins/{name}": STAND_IN for name in programs}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
        (tmp_path / name).chmod(0o755)
    for name in ("systemd", "firmware", "companion"):
        shutil.copytree(ROOT / name, tmp_path / "src" / name)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path / "src")
    return tmp_path


@pytest.fixture(params=["live", "--root"])
def install(request, root):
    private = [tool("unshare"), "--map-root-user", "--mount"]
    if subprocess.run([*private, "true"]).returncode and not os.environ.get("CI"):
        pytest.skip("this system allows no user namespaces")

    def install(*flags):
        command = ["chroot", root, "/src/systemd/install.sh"]
        command = command if request.param == "live" else [INSTALLER, "--root", root]
        command = [*private, "sh", "-ec", ENTER, "sh", root, *command, *flags]
        return subprocess.run(command, capture_output=True, text=True)

    install.live = request.param == "live"
    return install


def files(root):
    found = (
        file for name in ("boot", "etc", "opt", "usr", "var") for file in (root / name).rglob("*")
    )
    return {file: file.read_bytes() for file in found if file.is_file() and not file.is_symlink()}


def test_install_upgrade_and_uninstall_keep_the_saves_and_the_owners_lines(root, install):
    before = files(root)
    assert install().stderr == ""
    assert os.readlink(root / "opt/akakabuto/current") == "a"
    installed, log = files(root), (root / "log").read_text()
    config = (root / "boot/firmware/config.txt").read_text()
    assert config.startswith(OWNERS_LINES)
    assert "[all]\ndtparam=i2c_arm=on\ndtparam=i2c_arm_baudrate=400000\n" in config
    assert "[pi3]\ncore_freq_min=400\n" in config
    assert installed[root / "etc/systemd/system/akakabuto.service"] == UNIT.read_bytes()
    needed = ("python3-lgpio", "--system-site-packages", "--only-binary :all:", "systemctl enable")
    assert [each for each in needed if each not in log] == []
    assert ("systemctl restart" in log) == install.live

    assert install().returncode == 0
    assert os.readlink(root / "opt/akakabuto/current") == "b"
    assert installed.items() <= files(root).items()
    for _ in range(2):
        assert install("--uninstall").returncode == 0
        assert files(root) == before


@pytest.mark.parametrize("has", ["nothing", "saves", "an edition"])
def test_only_a_first_install_brings_ginga(root, install, has):
    edition = root / "boot/firmware/akakabuto-edition.toml"
    if has != "saves":
        shutil.rmtree(root / "var/lib/akakabuto")
    if has == "an edition":
        edition.with_name("Akakabuto Edition.txt").touch()
    assert install().returncode == 0
    assert edition.exists() == (has == "nothing")
    assert has != "nothing" or load_edition(edition) == load_edition("ginga")


def test_a_failed_upgrade_leaves_the_working_program_in_place(root, install):
    install()
    (root / "offline").touch()
    assert install().returncode != 0
    assert os.readlink(root / "opt/akakabuto/current") == "a"
    assert (root / "opt/akakabuto/current/bin/akakabuto").exists()


def test_it_refuses_32_bit_bookworm_or_another_os_and_changes_nothing(root, install):
    (root / "architecture").write_text("armhf")
    (root / "etc/os-release").write_text("VERSION_CODENAME=bookworm\n")
    before = files(root)
    assert (re.search("32-bit Bookworm.*Trixie", install().stderr) and files(root)) == before
    (root / "boot/firmware/config.txt").unlink()
    assert "config.txt is missing" in install().stderr
    assert "apt-get" not in (root / "log").read_text()


def test_32_bit_trixie_takes_from_apt_what_has_no_wheel(root, install):
    (root / "architecture").write_text("armhf")
    (root / "etc/os-release").write_text("VERSION_CODENAME=trixie\n")
    assert install().returncode == 0
    assert "python3-pil python3-libgpiod" in (root / "log").read_text()


def test_it_uninstalls_from_a_system_that_it_would_not_install_on(root, install):
    install()
    (root / "architecture").write_text("armhf")
    (root / "etc/os-release").write_text("VERSION_CODENAME=bookworm\n")
    (root / "boot/firmware/config.txt").unlink()
    assert install("--uninstall").returncode == 0
    assert not (root / "opt/akakabuto").exists()
