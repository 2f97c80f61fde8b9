"""Drop only: the table says what its own cards did, and the box runs the rest."""

import io

import pytest

from companion.records.replay import checked_events
from companion.records.write import json_lines
from tests.support.device import device, more, record, shows, undo
from tests.support.games import kinds, only


def begin_with_real_cards(rig, players=2):
    """Returns who is to start, and who follows."""
    more(rig, "rules", "drop_only", "back")
    if players:
        rig.hold()
        rig.choose("players", f"players_{players}")
        first = record(rig)[0]["first"]
        return f"Player {first + 1}", f"Player {(first + 1) % players + 1}"
    return None


def drop_and_say(rig, *result):
    rig.hold()
    rig.choose("drop")
    rig.tap()
    if result:
        assert rig.text[-1] == "Result"
        rig.hold()
        rig.choose(*result)


def is_checked_by_replay(rig):
    lines = io.StringIO(json_lines(record(rig)))
    return len(list(checked_events(lines, "the record"))) == len(record(rig))


def test_an_ordinary_drop_takes_no_more_presses_and_no_power_is_asked_for(rig):
    fighter, other = begin_with_real_cards(rig)
    drop_and_say(rig)
    assert rig.text[-2] == other
    rig.tap()
    assert (rig.screen.id, rig.text[-2]) == ("spinner", fighter)
    rig.tap()
    assert rig.screen.id == "aim"


@pytest.mark.parametrize("players", [0, 3])
def test_a_real_hit_wins_for_whoever_dropped_and_can_be_undone(rig, players):
    names = begin_with_real_cards(rig, players)
    drop_and_say(rig, "hit")
    assert rig.text[:2] == ["Victory!", f"{names[0]} wins!" if names else "Akakabuto is beaten!"]
    assert is_checked_by_replay(rig)
    rig.tap()
    assert rig.screen.scene.turned == (only(record(rig), "drop")[0]["cell"],)
    undo(rig)
    assert rig.screen.id == "landed"
    rig.tap()
    rig.hold()
    assert "hit" not in rig.screen.options


@pytest.mark.parametrize(("answer", "ends_on"), [("yes", "victory"), ("no", "out")])
def test_with_no_allies_a_player_sits_out_and_then_wins_or_is_out(tmp_path, answer, ends_on):
    with device(tmp_path) as rig:
        fighter, other = begin_with_real_cards(rig)
        drop_and_say(rig, "no_allies")
        assert rig.text[:2] == [fighter, "Sits out a turn, and then has one last chance."]
        rig.tap()
        rig.tap()
        assert shows(rig, "No allies")
        assert f"{fighter} loses a turn." in rig.text
        for screen in ("spinner", "aim", "landed"):
            rig.tap()
            assert rig.screen.id == screen
    with device(tmp_path) as rig:
        rig.tap()
        assert (rig.screen.id, rig.screen.selected) == ("was_it_hit", "no")
        rig.choose(answer)
        assert rig.screen.id == ends_on
        for _ in range(3 * (answer == "no")):
            rig.tap()
            assert other in rig.text
        assert is_checked_by_replay(rig)


def test_when_everyone_is_out_the_bear_has_won(rig):
    begin_with_real_cards(rig)
    drop_and_say(rig, "no_allies")
    drop_and_say(rig, "no_allies")
    for _ in range(20):
        if rig.screen.id != "defeat":
            rig.choose("no") if rig.screen.options else rig.tap()
    assert rig.screen.id == "defeat"
    assert [kinds(record(rig)).count(kind) for kind in ("skip", "eliminated")] == [2, 2]
    assert is_checked_by_replay(rig)


def test_the_last_player_left_also_sits_out_a_turn(rig):
    _first, last = begin_with_real_cards(rig)
    drop_and_say(rig, "no_allies")
    while rig.screen.id != "out":
        rig.choose("no") if rig.screen.options else rig.tap()
    drop_and_say(rig, "no_allies")
    rig.tap()
    assert f"{last} loses a turn." in rig.text
    assert is_checked_by_replay(rig)
