"""Who may see a hand, a swap or the Hits."""

import random
import re
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.device import passes_for_a_round
from companion.rules.events import Redrew, Started, Swapped, seen_by
from companion.rules.steps import Step
from companion.sitting.full import FullSitting
from companion.sitting.setup import Mode, Setup
from firmware.mock.demo import ENDINGS, begin
from firmware.screens.scenes import Hand, Status
from tests.samples import samples
from tests.support.device import SLOW_BUS, carry_on, device, play_until, undo
from tests.support.games import OHU, edition, only

SHARED = [("person", "greedy", "person"), ("greedy", "person", "person", "person"), ("person",) * 2]


def hand_on(screen):
    scene = screen.scene
    return (
        scene.cards if isinstance(scene, Hand) else scene.hand if isinstance(scene, Status) else ()
    )


@settings(max_examples=samples(4))
@given(st.sampled_from(SHARED), st.integers(0, 2**32))
def test_a_hand_follows_only_its_owners_own_press_or_another_private_screen(seats, seed):
    luck, seen, hands = random.Random(seed), [], 0
    with device(bus=SLOW_BUS, seed=seed) as rig:
        begin(rig, seats)
        game, owner = rig.device.box.sitting, None
        before, was_ready_at, said = rig.screen, rig.device.ready_at, rig.text

        def watch():
            nonlocal owner, hands, before, was_ready_at, said
            screen, hand = rig.screen, hand_on(rig.screen)
            if screen is not before:
                seen.append(screen.id)
                if not hand:
                    owner = None
                elif named := re.search(r"[Ff]or Player (\d) only", " ".join(said)):
                    assert rig.now >= was_ready_at
                    assert (before.timer, before.entrance.needs_pause) == (None, True)
                    owner = int(named[1]) - 1
                if hand:
                    assert owner is not None, seen[-3:]
                    assert Counter(hand) <= Counter(game.view(owner).hand)
                    hands += 1
            before, was_ready_at, said = screen, rig.device.ready_at, rig.text

        rig.watchers.append(watch)
        while rig.screen.id not in ENDINGS:
            if luck.random() < 0.1 or (rig.screen.timer and not rig.screen.options):
                rig.wait(luck.choice([3, 6, 31]))
            if rig.screen.id == "card" and len(rig.screen.options) > 2 and luck.random() < 0.3:
                rig.tap()
            if rig.screen.id not in ENDINGS:
                carry_on(rig)
    assert hands > 20


@pytest.mark.parametrize(("length", "pace"), [(0.08, 0.2), (0.08, 0.5), (0.08, 0.9), (0.8, 1.3)])
def test_drumming_on_the_button_to_hurry_a_bot_never_says_i_have_it(length, pace):
    with device() as rig:
        begin(rig, ("greedy", "person", "person"))
        play_until(rig, "pass_the_box")
        rig.hold()
        rig.wire.push(False)
        rig.wait(15)  # the menu closes, and the question comes back
        for _ in range(12):
            for down, seconds in ((True, length), (False, pace - length)):
                rig.wire.push(down)
                rig.wait(seconds)
            assert rig.screen.id == "pass_the_box"
        rig.settle()
        rig.tap()
        assert hand_on(rig.screen)


def at_a_round_with_more_to_come(rig):
    """Returns who has just picked, and so holds the box."""
    begin(rig, ("person", "person"))
    play_until(rig, "card")
    rig.hold()
    play_until(rig, "card")
    holder = rig.screen.scene.seat
    rig.hold()
    assert (rig.screen.id, rig.text[-3]) == ("round", f"Next, for Player {holder + 1} only.")
    return holder


def test_whoever_holds_the_box_goes_from_the_round_to_their_own_hand_and_then_passes_it():
    with device() as rig:
        holder = at_a_round_with_more_to_come(rig)
        rig.tap()
        assert (rig.screen.id, rig.screen.scene.seat) == ("card", holder)
        rig.hold()
        assert rig.text[:2] == ["Pass the box", f"For Player {2 - holder} only."]


@pytest.mark.parametrize("mishap", ["pause", "undo", "restart"])
def test_after_a_mishap_in_a_round_a_hand_must_be_asked_for_again(tmp_path, mishap):
    with device(tmp_path) as rig:
        holder = at_a_round_with_more_to_come(rig)
        rig.tap()
        if mishap == "pause":
            rig.wait(31)
        if mishap == "undo":
            rig.hold()
            undo(rig)
        text = rig.text
    if mishap == "restart":
        with device(tmp_path) as rig:
            text = rig.text
    assert text[:2] == ["Pass the box", f"For Player {holder + 1} only."]


def test_two_people_pass_the_box_no_more_than_three_times_in_two_rounds():
    with device(bus=SLOW_BUS) as rig:
        assert passes_for_a_round(rig, 2) <= 1.5


def test_an_event_keeps_its_secrets_from_all_but_their_owners():
    swap, redraw = Swapped(0, 1, (1,), (2,)), Redrew(0, (1, 2, 3, 4, 5))
    assert [seen_by(seat, swap).gave for seat in (0, 1, 2, None)] == [(1,), (1,), None, None]
    assert [seen_by(seat, swap).got for seat in (0, 1, 2, None)] == [(2,), (2,), None, None]
    assert [bool(seen_by(seat, redraw).hand) for seat in (0, 1, None)] == [True, False, False]
    start = seen_by(0, Started("full", 2, 1, ((1,), (2,)), ("head",)))
    assert start.first == 1
    assert start.hands is None
    assert start.hits is None


def test_those_in_a_swap_are_told_its_cards_and_others_only_who():
    sitting = FullSitting(Setup(Mode.FULL, 1, edition(nagareboshi={"swap": 1}), ("greedy",) * 3))
    while not (swaps := [each for each in sitting.events_for(None) if isinstance(each, Swapped)]):
        sitting.go_on()
    swap = only(sitting.record(), "swap")[-1]
    assert swaps == [Swapped(swap["player"], swap["other"])]
    for seat in range(3):
        (told,) = (each for each in sitting.events_for(seat) if isinstance(each, Swapped))
        assert (told.gave is not None) == (seat in told[:2])


class WithAnyHand(FullSitting):
    hand = None

    def view(self, seat):
        view = super().view(seat)
        return view._replace(hand=self.hand) if self.hand and view.hand else view


def test_the_order_of_an_open_menu_does_not_depend_on_a_hand():
    asked = set()
    for seed in range(4):
        sitting = WithAnyHand(Setup(Mode.FULL, seed, replace(OHU, danger=3), ("person",) * 3))
        for _ in range(150):
            prompt = sitting.prompt()
            if prompt and prompt.offers and not prompt.step.secret:
                asked.add(prompt.step)
                for sitting.hand in ((1, 1, 1, 1, 2), (4, 5, 5, 5, 5), None):
                    assert sitting.prompt() == prompt
            sitting.go_on(prompt.offers[0].value if prompt and prompt.offers else "head")
    assert asked >= {Step.MOVE, Step.CHALLENGE, Step.SWAP}
