"""From the first release, with a game that it saved, to this one."""

import pytest

from firmware import VERSION
from tests.system import pi_os
from tests.system.board import panel_for_an_old_release
from tests.system.disk import Disk
from tests.system.player import Player

EXPORT = "sudo akakabuto export --state-dir /var/lib/akakabuto"
# The first release cannot find its pins by itself on this board.
CHIP = "/boot/firmware/akakabuto-config.toml"


@pytest.mark.thorough
def test_an_upgrade_keeps_the_game_and_a_failed_one_keeps_the_program(tmp_path):
    disk, stick = Disk(pi_os.released_disk(), tmp_path / "card.img"), pi_os.stick(tmp_path)
    with pi_os.boot(disk, stick, panel=panel_for_an_old_release()) as board:
        player = Player(board)
        board.sh(f"echo pins.chip = 1 | sudo tee {CHIP} && sudo systemctl restart akakabuto")
        player.waits_for("AKAKABUTO")
        player.spin()
        player.drop()
        before = board.sh(EXPORT)
        assert '"spin"' in before

        board.sh(f"sudo rm {CHIP} && sudo systemd/install.sh && sudo systemctl start akakabuto")
        assert board.sh("akakabuto --version").split()[-1] == VERSION
        assert board.sh(EXPORT).splitlines()[1:] == before.splitlines()[1:]
        player.waits_for("Needs")

        board.sh("echo 'raise SystemExit(\"broken\")' >> firmware/__init__.py")
        said, status = board.start("sudo systemd/install.sh")()
        assert status == 1
        assert "broken" in said
        board.sh("sudo systemctl restart akakabuto")
        player.waits_for("Needs")
        player.tap()
        player.waits_for("Bear strikes", "Victory!")
    disk.file.unlink()
