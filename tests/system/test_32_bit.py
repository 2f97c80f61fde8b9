"""The installer on 32-bit trixie. The board is an ARMv8, and a Zero W is an ARMv6."""

import pytest

from tests.system import pi_os
from tests.system.disk import Disk
from tests.system.player import Player


@pytest.mark.thorough
def test_it_installs_and_plays_to_victory(tmp_path):
    disk = Disk(pi_os.installed_disk("armhf"), tmp_path / "card.img")
    with pi_os.boot(disk) as board:
        assert board.sh("getconf LONG_BIT").strip() == "32"
        player = Player(board)
        player.waits_for("AKAKABUTO")
        player.spin()
        player.drop()
        player.fight_on()
        assert player.sees("Victory!")
    disk.file.unlink()
