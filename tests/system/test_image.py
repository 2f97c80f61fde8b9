"""The flashed card, as its owner uses it."""

import io
import os
import random
import re
import time

import pytest
from pypdf import PdfReader

from firmware import VERSION
from firmware.mock.panel import Panel
from hardware.image import card as layout
from hardware.image.host import PROJECT, run
from hardware.image.system import base
from tests.system.flashed import Flashed, image, upgrade_to
from tests.system.player import Player

UPGRADE = "akakabuto.upgrade"


@pytest.fixture
def card(tmp_path):
    yield Flashed(tmp_path)
    (tmp_path / "card.img").unlink()


def test_it_plays_by_the_pin_and_writes_only_to_the_saves(card):
    with card.boot(Panel("sh1106", 0x3D)) as board:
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
        player.waits_for("The goal")
        player.hold()
        player.choose("More…", "Shut down", "Yes")
        player.waits_for("goes dark")
        board.until(lambda: not board.panel.lit)
        board.until(lambda: board.qemu.poll() is not None)
        assert not re.search("Traceback|FAILED", board.text)
    assert min(card.written) >= layout.SAVES.start


def test_an_edition_and_an_upgrade_are_taken_and_a_bad_upgrade_is_refused(card):
    edition = card.read("akakabuto-edition.toml").decode()
    assert ('base = "ginga"' in edition, "# " in edition) == (True, True)
    assert "Ginga" in PdfReader(io.BytesIO(card.read("print-and-play.pdf"))).pages[0].extract_text()
    card.put(
        "akakabuto-edition.toml", re.sub(r'(?m)^name = ".*"', 'name = "Mökki"', edition).encode()
    )
    with card.boot() as board:
        player = Player(board)
        player.waits_for("Mökki")
        player.hold()
        player.choose("More…", "Settings", "Language", "Takaisin")
        player.waits_for("Mökki")
        player.tap()
        player.waits_for("Valikko")
        spun = player.still()

    def starts(notice, version):
        with card.boot() as board:
            player = Player(board)
            if notice:
                player.waits_for(notice)
                player.tap()
            player.resumes_at(spun)
            player.hold()
            player.choose("Lisää…", "Versio")
            player.waits_for(f"Versio {version}")

    newer = upgrade_to("9.0.0")
    card.put(UPGRADE, newer[: len(newer) // 2])
    starts("Päivitys hylätty", VERSION)
    card.put(UPGRADE, newer)
    starts("Päivitetty", "9.0.0")
    damaged = bytearray((PROJECT / "dist" / UPGRADE).read_bytes())
    damaged[len(damaged) // 2] ^= 1
    card.put(UPGRADE, bytes(damaged))
    starts("Päivitys hylätty", "9.0.0")
    card.delete(UPGRADE)
    starts(None, "9.0.0")
    assert "Mökki" in card.read("akakabuto-edition.toml").decode()


def test_saves_beyond_repair_leave_it_playing_with_a_way_to_start_afresh(card):
    card.overwrite(layout.SAVES, random.Random(1).randbytes(1 << 20) * layout.SAVES.size)
    with card.boot() as board:
        player = Player(board)
        player.waits_for("Saves unreadable")
        player.tap()
        player.waits_for("Tap to spin")
        player.tap()
        player.waits_for("Move", "Nagareboshi")
        player.waits_for("NOT SAVING")
        player.hold()
        player.choose("More…", "Start afresh", "Yes")
        player.waits_for("Tap to spin")
        spun = player.spin()
    with card.boot() as board:
        Player(board).resumes_at(spun)


def test_the_cards_own_kernel_and_device_tree_put_the_title_on_a_bcm2835s_bus(card):
    with card.boot_a_pi_3a() as board:
        Player(board).waits_for("Starting…", seconds=600)
        Player(board).waits_for("Tap to spin", seconds=900)
        print(f"raspi3ap: the title after {time.monotonic() - board.powered_at:.0f} s")
        assert "Traceback" not in board.text


def test_it_holds_the_same_unit_and_no_way_in(card, tmp_path):
    (tmp_path / "system").write_bytes(card.bytes_of(layout.SYSTEM_A))
    files = run("unsquashfs", "-ls", "-d", "", tmp_path / "system").split()
    unit = run("unsquashfs", "-cat", tmp_path / "system", "etc/systemd/system/akakabuto.service")
    assert unit == (PROJECT / "systemd/akakabuto.service").read_text()
    ways_in = (
        "getty|login|ssh|shadow|sudo|networkd|dhcp|rescue|emergency|debug-shell|aiohttp|mock/p"
    )
    assert [file for file in files if re.search(ways_in, file) and "gpiozero" not in file] == []
    drivers = re.findall(
        r"modules/\S+?/\d+-(\S+?)\.ko\0", card.read("initrd.img").decode("latin-1")
    )
    assert ("ext4" in drivers, [d for d in drivers if re.search("virtio|usb|net|brcm", d)]) == (
        True,
        [],
    )
    assert (PROJECT / "dist/akakabuto.img.xz").stat().st_size < 150e6
    assert image().stat().st_size < 1e9


def test_config_txt_has_each_line_that_raspi_firmware_itself_writes(card, tmp_path):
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
    ours = settings(card.read("config.txt").decode().replace(" followkernel", ""))
    assert (len(theirs), ours[: len(theirs)]) == (5, theirs)
    assert max(map(len, card.read("config.txt").splitlines())) <= 98  # the firmware reads no more
    assert card.read("cmdline.txt").count(b"\n") == 1
    for tree in (name for name in card.names() if name.endswith(".dtb")):
        (tmp_path / "tree").write_bytes(card.read(tree))
        bus = run("fdtget", tmp_path / "tree", "/aliases", "i2c1").strip()
        assert run("fdtget", tmp_path / "tree", bus, "clock-frequency", bus, "status").split() == [
            "400000",
            "okay",
        ]
