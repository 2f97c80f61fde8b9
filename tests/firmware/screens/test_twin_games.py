"""Two games that differ only in hidden cards look and sound the same to the rest of the table."""

from contextlib import closing

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from companion import load_edition
from companion.sitting.full import FullSitting
from companion.sitting.setup import Mode, Setup
from firmware.box import FILE_BEHIND_SETTINGS
from firmware.parts import SavedGame
from firmware.saves.store import SqliteStore
from tests.samples import samples
from tests.support.device import FIXTURES, SLOW_BUS, akakabuto, carry_on, device, json_lines, pixels

# Every move leads to a challenge, or to a card that swaps or redraws.
EDITION = {
    "base": "gajo",
    "spinner": {"faces": [1, 1, 1, "star"]},
    "spirit": {"cards": [1, 2, 3, 4, 5] * 20},
    "nagareboshi": {"swap": 2, "redraw": 1, "warp": 0, "wound": 0},
    "rules": {"allies_needed": 3, "hands_change": True},
    "territories": {key: {"powers": [1, 1, 1]} for key in ("kai", "iga", "mutsu")},
    "board": {"roads": [["pass", "kai", "iga", "mutsu", "kai"]]},
}
HANDS = st.lists(st.integers(1, 5), min_size=5, max_size=5)


def store_a_deal(folder, seats, seed, hands):
    setup = Setup(Mode.FULL, seed, load_edition(EDITION), seats)
    cards = (card for hand in hands for card in hand)
    (usual,) = FullSitting(setup).steps
    deal = tuple((step, next(cards) if step == "deal" else value) for step, value in usual)
    with closing(SqliteStore(folder)) as store:
        store.save(SavedGame(1, setup.to_dict(), [deal], {"position": 1}))
        store.keep_all({FILE_BEHIND_SETTINGS: "ohu"})  # A new edition would deal the game again.


def what_the_table_notices(rig):
    """A secret screen shows only that it has come."""
    screen = rig.screen
    pace = screen.entrance, screen.timer and screen.timer.seconds
    return screen.id, screen.is_secret or (pixels(rig), rig.text, rig.tones, pace)


def pick_alike(rigs):
    """Picks the same cards in both games, and returns whether the two hands allow that."""
    both = set.intersection(*(set(rig.screen.options) - {"menu"} for rig in rigs))
    for rig in rigs if both else ():
        rig.tones.clear()
        rig.device.touch(rig.screen.option(min(both)).next_screen)
        rig.settle()
    return bool(both)


def compare_until_a_card_differs(rigs):
    for _press in range(60):
        one, other = (rig.device.box.sitting.public_record() for rig in rigs)
        if any(mine != theirs for mine, theirs in zip(one, other, strict=False)):
            return  # A card that differs has been shown to everyone.
        assert what_the_table_notices(rigs[0]) == what_the_table_notices(rigs[1])
        if rigs[0].screen.id not in ("card", "give"):
            for rig in rigs:
                rig.tones.clear()
                carry_on(rig)
        elif not pick_alike(rigs):
            return


@pytest.mark.parametrize(
    "seats", [("person", "greedy", "person"), ("expert", "person", "person"), ("person",) * 2]
)
@settings(max_examples=samples(16), phases=[Phase.generate])
@given(seed=st.integers(0, 999), hands=st.lists(HANDS, min_size=3, max_size=3))
def test_which_screens_come_and_for_how_long_does_not_depend_on_a_hand(
    tmp_path_factory, seats, seed, hands
):
    """In the twin game, each person's cards are all like their lowest."""
    dealt = zip(seats, hands, strict=False)
    twins = [[min(hand)] * 5 if sitter == "person" else hand for sitter, hand in dealt]
    folders = [tmp_path_factory.mktemp("twin") for _ in range(2)]
    for folder, deal in zip(folders, (hands, twins), strict=True):
        store_a_deal(folder, seats, seed, deal)
    with device(folders[0], bus=SLOW_BUS) as one, device(folders[1], bus=SLOW_BUS) as other:
        assert other.device.box.sitting.record()[0]["hands"] == list(map(sorted, twins))
        compare_until_a_card_differs((one, other))


def test_a_person_whose_cards_left_are_alike_is_asked_against_a_bot_too():
    script = (FIXTURES / "gestures/unasked-card.drive").read_text()
    *_before, last = json_lines(akakabuto("drive", "--seed", 23, stdin=script).stdout)
    assert (last["screen"], last["options"]) == ("card", ["card_3", "menu"])
