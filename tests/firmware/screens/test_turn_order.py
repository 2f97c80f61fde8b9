"""Table mode against a model of the turn order, under random gestures, undos and restarts."""

import io
import random
from contextlib import ExitStack

import pytest

from companion.records.replay import checked_events
from companion.records.write import json_lines
from companion.rules.pieces import CELLS
from tests.samples import samples
from tests.support.device import SLOW_BUS, device, more, record, undo
from tests.support.games import only


class Model:
    """The turn as people would keep it: a pointer that goes round, and who owes a turn."""

    def __init__(self, players, first):
        self.players, self.turn, self.last_to_play = players, first, first
        self.owes, self.no_allies, self.out = set(), set(), set()
        self.owed_before = set()  # as it stood when the last player finished

    def clockwise(self, seat):
        return (seat + 1) % self.players

    def finish_turn(self):
        self.last_to_play, self.owed_before = self.turn, set(self.owes)
        while len(self.out) < self.players:
            self.turn = self.clockwise(self.turn)
            if self.turn not in self.out | self.owes:
                return
            self.owes.discard(self.turn)

    def lets_off(self, seat):
        return seat in self.out | self.owes or (seat in self.owed_before and seat != self.turn)

    def is_unclear(self, seat):
        """An extra turn, or did the others lose theirs? It matters if a lost turn has gone by."""
        return seat == self.last_to_play and bool(self.owed_before - self.owes - {seat})

    def give(self, seat, *, is_onward):
        if is_onward:
            self.last_to_play, self.owed_before = self.turn, set(self.owes)
        if seat == self.turn != self.last_to_play:
            return
        self.turn, self.owes, passed = seat, self.owed_before - {seat}, self.last_to_play
        self.out.discard(seat)
        while passed != seat:
            passed = self.clockwise(passed)
            self.owes.discard(passed)

    def hear(self, event):
        match event:
            case {"event": "turn", "given": True}:
                self.give(event["player"], is_onward="onward" in event)
            case {"event": "spin" | "drop"}:
                assert event["player"] == self.turn
                self.no_allies.discard(self.turn)
                if event["event"] == "spin":
                    self.finish_turn()
            case {"event": "attack", "landed": False} | {"event": "allies_left", "any": True}:
                self.finish_turn()
            case {"event": "allies_left"}:
                self.owes.add(self.turn)
                self.no_allies.add(self.turn)
                self.finish_turn()
            case {"event": "eliminated"}:
                self.out.add(self.turn)
                self.no_allies.add(self.turn)
                self.finish_turn()


def model_of(events):
    model = Model(events[0]["players"], events[0]["first"])
    for event in events:
        model.hear(event)
    return model


def between_turns(rig):
    return rig.screen.id != "landed" and rig.text[-2].startswith("Player ")


def take_a_turn(rig, luck, model):
    """Do one thing from the turn's menu, and see that the box asks first when it should."""
    rig.hold()
    choice = luck.choice(
        ["give_turn", "give_turn", "spin", "spin", "power_1", "power_3", "last_chance"]
    )
    lets_off = model.turn in model.no_allies and choice != "last_chance"
    if choice == "give_turn":
        seat = luck.randrange(model.players)
        rig.choose("give_turn")
        choice, lets_off = f"seat_{seat + 1}", model.lets_off(seat)
        assert bool(rig.screen.choices[seat].value) == lets_off
    if choice not in rig.screen.options:  # A traveller spins with a tap.
        rig.choose("back")
        rig.tap()
        return
    rig.choose(choice)
    assert (rig.screen.id == "irregular") == lets_off
    if lets_off:
        assert rig.screen.selected == "no"
        rig.choose(answer := luck.choice(["no", "yes"]))
        if answer == "no":
            return
    is_unclear = choice.startswith("seat_") and model.is_unclear(seat)
    assert (rig.screen.id == "extra_turn") == is_unclear
    if is_unclear:
        rig.choose(luck.choice(["no", "yes"]))


@pytest.mark.parametrize(("players", "seed"), [(2, 1), (3, 2), (4, 3)])
def test_nobody_gains_a_turn_a_landing_or_a_life_unasked(tmp_path, players, seed):
    (tmp_path / "e.toml").write_text(f"[akakabuto]\nattacks = [{[*map(str, CELLS)]}, ['head']]")
    luck, landings, seen = random.Random(seed), {}, set()
    wanted = {"given", "counted", "lost_turn", "out", "landed"}
    with ExitStack() as power:

        def switch_on():
            flags = {"bus": SLOW_BUS, "seed": seed, "edition_file": tmp_path / "e.toml"}
            return power.enter_context(device(tmp_path, **flags))

        rig = switch_on()
        more(rig, "rules", *["players"] * (players - 1), "back")
        for presses in range(300):
            if presses >= samples(300) and seen >= wanted:
                break
            events, roll = record(rig), luck.random()
            model = model_of(events)
            seen.add(rig.screen.id)
            if rig.screen.id == "landed":
                drops = sum(drop["player"] == model.turn for drop in only(events, "drop"))
                key = rig.device.box.number, model.turn, drops
                landing = rig.screen.scene.aim, rig.screen.scene.gin
                assert landings.setdefault(key, landing) == landing
            if roll < 0.04:
                power.close()
                rig = switch_on()
                assert record(rig) == events
            elif roll < 0.1 and rig.device.box.sitting.position > 4:
                undo(rig, luck.randint(1, 4))
            elif rig.screen.id in ("victory", "defeat"):
                assert (rig.screen.id == "defeat") == (len(model.out) == players)
                assert len([*checked_events(io.StringIO(json_lines(events)), "-")]) == len(events)
                more(rig, "new_game", "yes")
            elif between_turns(rig):
                assert rig.text[-2] == f"Player {model.turn + 1}"
                take_a_turn(rig, luck, model)
            elif rig.screen.id == "allies_left":
                rig.choose(luck.choice(["yes", "no", "no"]))
            else:
                rig.tap()
    assert seen >= wanted
