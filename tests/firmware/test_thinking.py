"""Editions whose tables take long. The work is counted here; benchmarks time it."""

import pytest

from companion.bots import expert, routes
from companion.rules import edition as editions
from companion.rules import effort
from companion.rules.effort import SLICE
from firmware.mock.demo import begin
from tests.support.device import FIXTURES, SLOW_BUS, carry_on, device, shows


@pytest.fixture(autouse=True)
def spent(monkeypatch):
    for cache in (editions._board, routes.spins_to, expert._odds):
        cache.cache_clear()
    units, spend = [0], effort.spend

    def counted(more):
        units[-1] += more
        spend(more)

    monkeypatch.setattr(effort, "spend", counted)
    return units


@pytest.mark.parametrize("name", ["one-card-less", "largest"])
def test_people_never_wait_for_the_bots_tables(name, spent):
    with device(bus=SLOW_BUS, edition_file=FIXTURES / f"slow/{name}.toml") as rig:
        spent.append(0)
        begin(rig, ("person", "person"))
        for _ in range(60):
            carry_on(rig)
    assert spent[-1] < 2 * SLICE


def test_a_bot_thinks_in_slices_between_which_the_menu_opens(spent):
    with device(edition_file=FIXTURES / "slow/largest.toml") as rig:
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
        assert (rig.screen.id, shows(rig, "Status")) == ("menu", True)
    assert SLICE < max(spent) < 2 * SLICE
