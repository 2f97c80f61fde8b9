"""The plug pulled at random, on a card that loses what was not flushed. CUTS says how often."""

import os
import random
import threading
import time
from contextlib import suppress

import pytest

from firmware.drawing.frame import Frame, draw
from firmware.mock.demo import as_image
from firmware.screens.scenes import Spin
from hardware.image import disk as layout
from tests.support.device import shows_face
from tests.system.flashed import Flashed, upgrade_to
from tests.system.player import Player

CUTS = int(os.environ.get("CUTS", 3))
FACES = (1, 2, 3, 4, 5, "star")
EARLIER_SPINS = (68, 34, 128, 53)  # their place on the screen
TABLE = layout.Partition(0, layout.BOOT.start, "")


def shows_the_two_spins_before(board, spins):
    latest, *before = spins[:-4:-1]
    wanted = as_image(draw(Frame(Spin(FACES, latest, tuple(before)), None, None, "en")).pixels)
    return board.picture().crop(EARLIER_SPINS) == wanted.crop(EARLIER_SPINS)


def cut_after(board, seconds, luck, meanwhile=None):
    plug = threading.Timer(seconds, board.qemu.kill)
    plug.start()
    with suppress(AssertionError):  # "the board is off"
        while meanwhile and plug.is_alive():
            meanwhile()
    plug.join()
    board.pull_the_plug(luck if luck.random() < 0.5 else None)


def test_it_always_starts_again_with_every_result_that_was_shown(tmp_path):
    disk, luck, shown = Flashed(tmp_path), random.Random(CUTS), []
    upgrades, took = [upgrade_to("9.0.0"), upgrade_to("9.0.1")], {}

    def spin():
        player.spin()
        faces = [face for face in FACES if shows_face(board, face)]
        if len(faces) != 1:  # An assertion here would be taken for the plug being pulled.
            pytest.fail(f"no spin is shown:\n{player.sketch()}")
        shown.extend(faces)

    for cut in range(CUTS + 1):
        with disk.boot() as board:
            player = Player(board)
            if player.waits_for("Menu", "Upgraded", "Older version") != "Menu":
                player.tap()
                player.waits_for("Menu")
            took.setdefault("boot", time.monotonic() - board.powered_at)
            if shown:
                assert shows_face(board, shown[-1])
                assert shows_the_two_spins_before(board, shown)
            spin()
            if cut == CUTS:
                break
            running = disk.systems()[0]
            fixed = disk.digest(TABLE, layout.BOOT, running)
            moment = ("playing", "booting", "upgrading")[cut % 3]
            cut_after(board, luck.uniform(0, 5) * (moment == "playing"), luck, spin)
        if moment == "booting":
            with disk.boot() as board:
                cut_after(board, luck.uniform(0.2, 1) * took["boot"], luck)
        elif moment == "upgrading":
            upgrades.sort(key=lambda file: disk.bytes_of(running).startswith(file[4096:]))
            disk.put("akakabuto.upgrade", upgrades[0])
            fixed = disk.digest(TABLE, layout.BOOT, running)
            spare = disk.systems()[1]
            with disk.boot() as board:
                disk.written.clear()
                last = spare.start + luck.randrange(len(upgrades[0]) >> 20)
                board.until(lambda last=last: last in disk.written)
                cut_after(board, luck.choice((0, luck.uniform(0, took["boot"] / 3))), luck)
        assert disk.digest(TABLE, layout.BOOT, running) == fixed
        if moment == "upgrading" and luck.random() < 0.5:
            disk.delete("akakabuto.upgrade")  # so that a half-written system is not simply redone
        saved = disk.spins()
        assert saved[: len(shown)] == shown
        assert len(saved) - len(shown) <= 1
        shown[:] = saved
        print(f"cut {cut + 1}, {moment}: {len(shown)} spins kept", flush=True)
    disk.file.unlink()
