"""A walk through every menu, which prefers what it has not tried and restarts now and then."""

import random
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

import pytest

from companion.editions import BUILT_IN
from firmware.mock.demo import begin
from tests.samples import samples
from tests.support.device import SLOW_BUS, device, record

MENUS = ("more", "settings", "rules", "faces", "copies", "highest", "hits", "aim")
DIRECTIONS = ((-1, 1), (1, -1), (1, 1), (-1, -1))


class Walker:
    """Goes through each list from its top or its bottom, and finds its way back to what is left.

    Like a person, it gives the same answer when one row after another asks the same question.
    """

    def __init__(self, luck, rows, values):
        """`rows` and `values` are 1 to begin that kind of list at its top, or -1."""
        self.luck = luck
        self.rows = rows
        self.values = values
        self.offered = {}  # by screen
        self.leads_to = defaultdict(dict)  # by screen, and then by what was done there
        self.last_answer = {}
        self.row_was_new = False
        self.came_from = None

    def untried(self, screen_id):
        return [way for way in self.offered[screen_id] if way not in self.leads_to[screen_id]]

    def way_to_something_new(self, screen_id):
        queue = [(after, way) for way, after in self.leads_to[screen_id].items()]
        seen = {screen_id}
        for at, first_way in queue:
            if at in MENUS and at not in self.offered:  # A restart closed it as it opened.
                return first_way
            if at not in seen and at in self.offered:
                if self.untried(at):
                    return first_way
                seen.add(at)
                queue += [(after, first_way) for after in self.leads_to[at].values()]
        return None

    def next_way(self, screen):
        gestures = [name for name in ("tap", "hold") if getattr(screen, name)]
        is_of_values = any(way.startswith(f"{screen.id}_") for way in screen.options)
        ways = list(screen.options or gestures)[:: self.values if is_of_values else self.rows]
        self.offered[screen.id] = sorted(ways, key=lambda way: way in ("back", "no"))
        habit = self.last_answer.get(screen.id)
        leads_back = habit in ways and self.leads_to[screen.id][habit] == self.came_from
        if self.row_was_new and leads_back and self.came_from != screen.id:
            return habit
        way = next(iter(self.untried(screen.id)), None) or self.way_to_something_new(screen.id)
        return way if way in ways and self.luck.random() < 0.97 else self.luck.choice(ways)

    def step(self, rig):
        screen = rig.screen
        way = self.next_way(screen)
        rig.choose(way) if screen.options else getattr(rig, way)()
        self.row_was_new = way not in self.leads_to[screen.id]
        self.leads_to[screen.id][way] = rig.screen.id
        self.last_answer[screen.id] = way
        self.came_from = screen.id


@pytest.mark.parametrize(("rows", "values"), DIRECTIONS[: samples(len(DIRECTIONS))])
@pytest.mark.parametrize("seats", [(), ("person", "greedy")], ids=["table", "full"])
@pytest.mark.parametrize("edition", BUILT_IN)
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
            if all(menu in walker.offered and not walker.untried(menu) for menu in MENUS):
                return
    pytest.fail(f"never tried: {[menu for menu in MENUS if menu not in walker.offered]}")
