"""The events that the rules tell, and the typed dicts that programs get, must agree."""

from dataclasses import replace
from typing import get_args, get_type_hints

from companion import EventDict, load_edition, play
from companion.rules.edition import FAMILY
from companion.rules.events import KINDS, Counted, Landed, plain
from companion.rules.pieces import CELLS, Cell

DICTS = {
    name: kind for kind in get_args(EventDict) for name in get_args(get_type_hints(kind)["event"])
}
ONLY_IN_TABLE_MODE = {
    "start": {"drop_only"},
    "turn": {"given", "resting", "onward"},
    "drop": {"last_chance", "changed_from"},
    "attack": {"again"},
    "eliminated": {"outcome"},
}
ADDED_BY_A_RECORD = {"start": {"format", "seed", "edition"}}


def test_each_event_of_a_full_game_has_a_dict_with_the_same_fields():
    declared = {
        name: {"event", *kind._fields, *ADDED_BY_A_RECORD.get(name, ())}
        - ONLY_IN_TABLE_MODE.get(name, set())
        for kind, name in KINDS.items()
        if kind not in (Counted, Landed)
    }
    assert declared == {name: set(get_type_hints(kind)) for name, kind in DICTS.items()}


def test_real_games_have_every_required_field_and_no_other():
    rules = replace(load_edition("ginga"), attacks=(CELLS,), accuracy=0.0, **FAMILY)
    seen = set()
    for seed in range(4):
        for event in play(rules, ["random", "greedy"], seed).events:
            kind = DICTS[event["event"]]
            assert kind.__required_keys__ <= event.keys() <= get_type_hints(kind).keys()
            seen.add(event["event"])
    assert seen == DICTS.keys()


def test_a_cell_in_an_event_is_a_plain_string():
    event = plain(Landed(0, Cell.HEAD, Cell.BELLY))
    assert event["cell"] == "belly"
    assert type(event["cell"]) is str
