import copy
import gc
import io
import json
import random
import tracemalloc

import pytest

from companion import FileError, play
from companion.records.replay import checked_events, told
from companion.records.write import json_lines
from companion.rules.events import plain
from tests.support.device import FIXTURES, akakabuto
from tests.support.games import OHU, edition, kinds, only

GAME = play(OHU, ["random", "greedy", "random"], seed=5).events


def check(text):
    return [plain(event) for event, _ in checked_events(io.StringIO(text), "game.jsonl")]


def fault(events):
    with pytest.raises(FileError) as raised:
        check(events if isinstance(events, str) else json_lines(events))
    return str(raised.value)


@pytest.mark.parametrize("seed", range(6))
def test_whatever_the_engine_records_is_accepted(seed):
    rules = edition(accuracy=seed % 3 / 2, one_ally_per_territory=seed < 3, exact_landing=seed == 1)
    events = play(rules, ["random"] * (2 + seed % 3), seed).events
    assert kinds(check(json_lines(events))) == kinds(events)


@pytest.mark.parametrize(("language", "words"), [("en", "Player 1"), ("fi", "Pelaaja 1")])
def test_a_format_1_record_of_every_mode_is_told_in_either_language(language, words):
    result = akakabuto("replay", FIXTURES / "record-1.jsonl", "--lang", language)
    assert result.returncode == 0
    assert words in result.stdout
    assert ": 4." in result.stdout.splitlines()[-1]


@pytest.mark.parametrize(
    ("kind", "field", "value", "rule"),
    [
        ("spin", "face", 9, "R3"),
        ("spin", "face", True, "R3"),
        ("move", "to", "pass", "J2"),
        ("turn", "player", 7, "R2"),
        ("square", "card", 0, "R5"),
        ("nagareboshi", "card", "joker", "R4"),
        ("round", "cards", [9, 1], "J7"),
        ("challenge", "result", "called_off", "R7"),
        ("riki", "level", 9, "J10"),
        ("ally", "power", 9, "J9"),
        ("drop", "outcome", "struck", "R13"),
        ("drop", "allies", [], "R13"),
        ("attack", "points", ["head"], "R16"),
        ("end", "winner", None, "R14"),
        ("drop", "event", "DROP", 'no event called "DROP"'),
        ("start", "hits", [], "R1"),
        ("start", "format", 2, "format 2"),
        ("start", "edition", {"riki": 1}, "riki"),
    ],
)
def test_a_broken_rule_is_named_with_its_line(kind, field, value, rule):
    events, index = copy.deepcopy(GAME), kinds(GAME).index(kind)
    events[index][field] = value
    assert fault(events).startswith(f"game.jsonl: line {index + 1}: ")
    assert rule in fault(events)


def test_any_line_left_out_is_noticed():
    short = GAME[:120]
    for index in range(len(short) - 12):
        if short[index]["event"] != "round":  # a game with one tie fewer is a game too
            assert fault(short[:index] + short[index + 1 :]).startswith("game.jsonl: line ")
    assert '"end" is due' in fault(GAME[:-1] + GAME)
    assert "nothing follows the end" in fault([*GAME, GAME[2]])


def test_a_damaged_line_is_named_and_never_a_crash():
    lines, luck = json_lines(GAME).splitlines(keepends=True), random.Random(1)
    assert "line 3: damaged" in fault("".join(lines[:3])[:-9])
    assert "line 1: damaged" in fault("[" * 100_000)
    assert "holds no game" in fault("")
    for kind in set(kinds(GAME)):
        index = kinds(GAME).index(kind)
        for field in GAME[index].keys() - {"seed"}:
            junk = luck.choice(["x", -5, [[]], {"a": {}}, 2.5, [None]])
            line = json.dumps(GAME[index] | {field: junk})
            assert f"line {index + 1}: " in fault("".join(lines[:index]) + line)


def test_extra_fields_and_a_game_still_in_play_are_fine():
    events = [event | {"note": "x"} for event in GAME[:40]]
    lines = [*told(checked_events(io.StringIO(json_lines(events)), "-"), "en")]
    assert lines[-2:] == ["This game has no end yet.", "Games checked: 1. No rule was broken."]


def test_a_card_that_a_record_does_not_name_was_not_in_its_deck():
    rules = edition(nagareboshi={"wound": 1, "warp": 1})
    events = play(rules, ["random"] * 2, seed=1, step_limit=600).events
    assert len(only(events, "nagareboshi")) > 4
    assert check(json_lines(events))[1:] == events[1:]


def test_a_record_that_powershell_saved_reads_the_same(tmp_path):
    (tmp_path / "r").write_text(json_lines(GAME).replace("\n", "\r\n"), encoding="utf-16")
    assert (
        akakabuto("replay", tmp_path / "r").stdout
        == akakabuto("replay", "-", stdin=json_lines(GAME)).stdout
        != ""
    )


def test_memory_does_not_grow_with_the_number_of_games(tmp_path):
    (tmp_path / "r").write_text(json_lines(GAME[:2]) * 1000)
    held = []
    tracemalloc.start()
    with (tmp_path / "r").open() as lines:
        for line in told(checked_events(lines, "r"), "en"):
            if line.startswith(("Game 100:", "Game 1000:")):
                gc.collect()  # When garbage goes depends on what ran before.
                held.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    early, late = held
    assert late < early + 20_000
