"""Editions whose tables take long. The work is counted here; benchmarks time it."""

import pytest

from companion.rules import effort
from companion.rules.effort import SLICE
from firmware.mock.demo import begin
from tests.support.device import FIXTURES, SLOW_BUS, carry_on, device, shows
from tests.support.games import unsearched


@pytest.fixture(autouse=True)
def spent(monkeypatch):
    units, spend = [0], effort.spend

    def counted(more):
        units[-1] += more
        spend(more)

    monkeypatch.setattr(effort, "spend", counted)
    return units


@pytest.mark.parametrize("name", ["one-card-less", "largest"])
def test_people_never_wait_for_the_bots_tables(name, spent, tmp_path):
    with device(
        bus=SLOW_BUS, edition_file=unsearched(FIXTURES / f"slow/{name}.toml", tmp_path)
    ) as rig:
        spent.append(0)
        begin(rig, ("person", "person"))
        for _ in range(60):
            carry_on(rig)
    assert spent[-1] < 2 * SLICE


def test_a_bot_thinks_in_slices_between_which_the_menu_opens(spent, tmp_path):
    with device(edition_file=unsearched(FIXTURES / "slow/largest.toml", tmp_path)) as rig:
        spent[:] = [0]
        rig.watchers.append(lambda: spent.append(0))
        begin(rig, ("greedy", "greedy"))

        def impatient():
            if rig.screen.id == "thinking":
                rig.now += 0.02  # a slice takes time
                rig.wire.push(rig.device.ready)

        rig.watchers.append(impatient)
        while rig.screen.id != "menu" and rig.now < 60:
            rig.wait(0.1)
        assert rig.screen.id == "menu"
        assert shows(rig, "Status")
    assert SLICE < max(spent) < 2 * SLICE
