"""A walk through every menu, which prefers what it has not tried and restarts now and then."""

import random
from contextlib import ExitStack
from pathlib import Path

import pytest

from companion.editions import BUILT_IN
from firmware.mock.demo import begin
from tests.samples import samples
from tests.support.device import SLOW_BUS, device, record
from tests.support.walker import Walker

DIRECTIONS = ((-1, 1), (1, -1), (1, 1), (-1, -1))


@pytest.mark.parametrize(("rows", "values"), DIRECTIONS[: samples(len(DIRECTIONS))])
@pytest.mark.parametrize("seats", [(), ("person", "greedy")], ids=["table", "full"])
@pytest.mark.parametrize("edition", [*BUILT_IN][-samples(len(BUILT_IN)) :])
def test_no_row_of_any_menu_crashes_or_loses_the_game(tmp_path, edition, seats, rows, values):
    walker = Walker(random.Random(f"{edition} {seats} {rows} {values}"), rows, values)
    with ExitStack() as power:

        def switch_on():
            flags = {"bus": SLOW_BUS, "edition_file": Path(edition)}
            return power.enter_context(device(tmp_path, **flags))

        rig = switch_on()
        begin(rig, seats)
        for _ in range(3000):
            walker.step(rig)
            assert rig.device.canvas.misfits == []
            if walker.luck.random() < 0.01:
                played = record(rig)
                power.close()
                rig = switch_on()
                assert record(rig) == played
            if not walker.menus_left():
                return
    pytest.fail(f"never finished: {walker.menus_left()}")
