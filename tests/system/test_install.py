"""The build guide's commands, on a stock system with no network."""

import time

import pytest

from companion.editions import BUILT_IN
from firmware.mock.panel import Panel
from tests.support.device import device
from tests.system import pi_os
from tests.system.board import BUZZER
from tests.system.disk import Disk
from tests.system.player import Player


@pytest.fixture
def disk(tmp_path):
    yield Disk(pi_os.installed_disk(), tmp_path / "card.img")
    (tmp_path / "card.img").unlink()


def journal(board):
    return board.sh("sudo journalctl --unit akakabuto --boot --output cat")


def test_a_game_to_victory_through_a_power_cut_and_then_shut_down(disk):
    with pi_os.boot(disk, panel=Panel("sh1106", 0x3D)) as board:
        player = Player(board)
        player.waits_for("AKAKABUTO")
        with device(edition_file=BUILT_IN["ginga"]) as mock:
            player.resumes_at(mock.panel.image())  # the wrong controller would shift it
        player.spin()
        board.until(lambda: board.gpio.rises[BUZZER] and not board.gpio.levels[BUZZER])
        player.drop()
        time.sleep(3)  # On a busy machine a frame can stall half sent, and look still.
        landing = player.still()
    with pi_os.boot(disk, panel=Panel("sh1106", 0x3D)) as board:
        player = Player(board)
        player.resumes_at(landing)
        player.fight_on()
        assert journal(board).count("\n") == 2, "only systemd's Starting and Started"
        player.waits_for("Grid")
        player.tap()
        player.hold()
        player.choose("More…", "Shut down", "Yes")
        player.waits_for("goes dark")
        board.until(lambda: not board.panel.lit)
        assert not disk.is_mounted_for_writing(), "it went dark before the card was safe"
        board.until(lambda: board.qemu.poll() is not None)


@pytest.mark.thorough
def test_the_screen_unplugged_the_selftest_the_watchdog_and_uninstalling(disk, tmp_path):
    with pi_os.boot(disk, pi_os.stick(tmp_path)) as board:
        player = Player(board)
        player.waits_for("AKAKABUTO")
        spun = player.spin()

        board.panel.unplug()
        rises = board.gpio.rises[BUZZER]
        player.press_blind(until=lambda: "No screen answers" in journal(board))
        board.until(lambda: board.gpio.rises[BUZZER] > rises)
        board.panel.plug_in()
        board.until(lambda: board.picture() == spun)

        stop, selftest, start = pi_os.SELFTEST
        board.sh(f"cd ~ && {stop}")
        for command in (selftest, "akakabuto selftest"):  # as akakabuto, and as the maker
            mark, outcome = len(board.text), board.start(command)
            board.until(lambda mark=mark: "press it and let go" in board.text[mark:])
            player.press_blind(until=lambda mark=mark: "[status" in board.text[mark:])
            assert outcome()[1] == 0, board.text[mark:]
        assert board.sh("sudo find /tmp /home /run -name '.lgd*'").strip() == ""
        board.sh(start)

        board.sh("sudo systemctl kill --signal STOP akakabuto")
        board.panel.plug_in()
        board.until(lambda: "Watchdog timeout" in board.sh("sleep 5") + journal(board))
        board.sh("sudo systemctl kill --signal CONT akakabuto || true")
        board.until(lambda: board.picture() == spun)

        assert "sudo bash systemd/install.sh --uninstall" in pi_os.GUIDE
        board.sh("cd ~/akakabuto && sudo bash systemd/install.sh --uninstall")
        left = board.sh("sudo find /etc /opt /usr /var/lib /boot -iname '*akakabuto*' -prune")
        assert left.split() == ["/var/lib/akakabuto", "/boot/firmware/akakabuto-edition.toml"]
        assert not board.panel.lit
        assert "akakabuto.sqlite3" in board.sh("sudo ls /var/lib/akakabuto")
        assert board.sh("cat /boot/firmware/config.txt").split() == ["[all]", "dtparam=audio=on"]
