"""The flashed card, as its owner uses it."""

import io
import lzma
import os
import random
import re
import time

import pytest
from pypdf import PdfReader

from firmware import VERSION
from firmware.mock.panel import Panel
from firmware.site.tools import PROJECT, run
from hardware.image import disk as layout
from hardware.image.system import base
from tests.system.flashed import Flashed, image, upgrade_to
from tests.system.player import Player

UPGRADE = "akakabuto.upgrade"
AS_IMAGER_CUSTOMISES = (
    b" cfg80211.ieee80211_regdom=FI systemd.run=/boot/firstrun.sh"
    b" systemd.run_success_action=reboot systemd.unit=kernel-command-line.target"
)


@pytest.fixture
def disk(tmp_path):
    yield Flashed(tmp_path)
    (tmp_path / "card.img").unlink()


def test_it_plays_by_the_pin_and_writes_only_to_the_saves(disk):
    with disk.boot(Panel("sh1106", 0x3D)) as board:
        player = Player(board)
        player.waits_for("Starting…")
        player.waits_for("Tap to spin")
        player.spin()
        player.drop()
        player.fight_on()
        player.waits_for("Grid")
        player.tap()
        player.hold()
        player.choose("More…", "Full game", "2 players", "Person", "Strong bot", "Yes")
        player.waits_for("starts.")
        player.tap()
        player.waits_for("beat the bear")
        player.hold()
        player.choose("More…", "Shut down", "Yes")
        player.waits_for("goes dark")
        board.until(lambda: not board.panel.lit)
        board.until(lambda: board.qemu.poll() is not None)
        assert not re.search("Traceback|Failed", board.text)
    assert min(disk.written) >= layout.SAVES.start


def restarts(disk, spun, *notices):
    """Each notice is a list of texts on one page. After them the game is as it was left."""
    with disk.boot() as board:
        player = Player(board)
        for texts in notices:
            for text in texts:
                player.waits_for(text)
            player.tap()
        player.resumes_at(spun)


def spoilt(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


def test_it_forgives_its_owner_and_keeps_the_game_and_its_language_through_it_all(disk):
    edition = disk.read("akakabuto-edition.toml").decode()
    assert "Ginga" in PdfReader(io.BytesIO(disk.read("print-and-play.pdf"))).pages[0].extract_text()
    edition = edition.replace('name = "Ginga"', 'name = "Mökki"')
    disk.put("akakabuto-edition.toml", edition.encode())
    disk.put("cmdline.txt", disk.read("cmdline.txt").rstrip() + AS_IMAGER_CUSTOMISES)
    with disk.boot() as board:
        player = Player(board)
        player.waits_for("Mökki")
        player.hold()
        player.choose("More…", "Settings", "Language", "Takaisin")
        player.waits_for("Mökki")
        player.tap()
        player.waits_for("Valikko")
        spun = player.still()

    newer, ours = upgrade_to("9.0.0"), image().with_name(UPGRADE).read_bytes()
    strays = {
        UPGRADE: spoilt(newer.replace(b"9.0.0", b"9.0.1", 1)),
        "cut.upgrade": newer[:100_000],
        "akakabuto (1).upgrade.bin": newer,
        "akakabuto.img.xz": lzma.compress(b"a card"),
    }
    for name, data in strays.items():
        disk.put(name, data)
    restarts(
        disk,
        spun,
        ["Päivitetty", "9.0.0"],
        ["Päivitys hylätty", "cut.upgrade"],
        ["Päivitys hylätty", UPGRADE],
        ["Ei päivitys", "akakabuto.img.xz"],
    )

    for name in strays:
        disk.delete(name)
    disk.put(UPGRADE, ours)
    restarts(disk, spun, ["Takaisin", VERSION])

    disk.delete(UPGRADE)
    disk.overwrite(disk.systems()[0], spoilt(ours[4096:]))
    restarts(disk, spun, ["Järjestelmävika", "9.0.0"])

    disk.put(UPGRADE, ours)
    restarts(disk, spun, ["Vika korjattu"])
    assert disk.bytes_of(disk.systems()[0]).startswith(ours[4096:])
    assert "Mökki" in disk.read("akakabuto-edition.toml").decode()


@pytest.mark.thorough
def test_saves_beyond_repair_leave_it_playing_with_a_way_to_start_afresh(disk):
    disk.overwrite(layout.SAVES, random.Random(1).randbytes(1 << 20) * layout.SAVES.size)
    with disk.boot() as board:
        player = Player(board)
        player.waits_for("Saves unreadable")
        # HDMI is the main console, so this came through the kernel, which prints on all of them.
        assert disk.read("cmdline.txt").decode().split("console=")[-1].startswith("tty0")
        assert "Bad magic number" in board.text
        player.tap()
        player.waits_for("Tap to spin")
        player.tap()
        player.waits_for("Move", "Nagareboshi")
        player.waits_for("NOT SAVING")
        player.hold()
        player.choose("More…", "Start afresh", "Yes")
        player.waits_for("Tap to spin")
        spun = player.spin()
    with disk.boot() as board:
        Player(board).resumes_at(spun)


@pytest.mark.thorough
def test_the_cards_own_kernel_and_device_tree_put_the_title_on_a_bcm2835s_bus(disk):
    with disk.boot_a_pi_3a() as board:
        Player(board).waits_for("Starting…", seconds=600)
        Player(board).waits_for("Tap to spin", seconds=900)
        print(f"raspi3ap: the title after {time.monotonic() - board.powered_at:.0f} s")
        assert "Traceback" not in board.text
        for level in (0, 1, 0, 1):
            board.until(lambda level=level: board.green_light() == level)


def test_it_holds_the_same_unit_and_no_way_in(disk, tmp_path):
    (tmp_path / "system").write_bytes(disk.bytes_of(layout.SYSTEM_A))
    files = run("unsquashfs", "-ls", "-d", "", tmp_path / "system").split()
    unit = run("unsquashfs", "-cat", tmp_path / "system", "etc/systemd/system/akakabuto.service")
    assert unit == (PROJECT / "systemd/akakabuto.service").read_text()
    ways_in = (
        "getty|login|ssh|shadow|sudo|networkd|dhcp|rescue|emergency|debug-shell|aiohttp|mock/p"
    )
    assert [file for file in files if re.search(ways_in, file) and "gpiozero" not in file] == []
    drivers = re.findall(
        r"modules/\S+?/\d+-(\S+?)\.ko\0", disk.read("initrd.img").decode("latin-1")
    )
    assert "ext4" in drivers
    assert [d for d in drivers if re.search("virtio|usb|net|brcm", d)] == []
    assert (PROJECT / "dist/akakabuto.img.xz").stat().st_size < 150e6
    assert image().stat().st_size < 1e9


def test_config_txt_has_each_line_that_raspi_firmware_itself_writes(disk, tmp_path):
    script = (base() / "raspi-firmware/etc/kernel/postinst.d/z50-raspi-firmware").read_text()
    (tmp_path / "boot/firmware").mkdir(parents=True)
    for name in ("vmlinuz-1", "initrd.img-1"):
        (tmp_path / "boot" / name).touch()
    script = "ischroot() { true; }\n" + re.sub(r"(?<![\w}])/boot\b", f"{tmp_path}/boot", script)
    asked = {"DEB_MAINT_PARAMS": "configure", "PATH": os.environ["PATH"]}
    run("sh", "-c", script.replace("KERNEL_ARCH=''", "KERNEL_ARCH=arm64"), env=asked)

    def settings(text):
        return [line for line in text.splitlines() if line and not line.startswith("#")]

    theirs = settings((tmp_path / "boot/firmware/config.txt").read_text().replace("-1", ""))
    ours = settings(disk.read("config.txt").decode().replace(" followkernel", ""))
    assert len(theirs) == 5
    assert ours[: len(theirs)] == theirs
    assert max(map(len, disk.read("config.txt").splitlines())) <= 98  # the firmware reads no more
    assert disk.read("cmdline.txt").count(b"\n") == 1
    for tree in (name for name in disk.names() if name.endswith(".dtb")):
        (tmp_path / "tree").write_bytes(disk.read(tree))
        bus = run("fdtget", tmp_path / "tree", "/aliases", "i2c1").strip()
        assert run("fdtget", tmp_path / "tree", bus, "clock-frequency", bus, "status").split() == [
            "400000",
            "okay",
        ]
