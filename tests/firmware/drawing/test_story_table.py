"""Each fact and each stage of the fight is shown as the reviewed table has it."""

from typing import get_args, get_type_hints

import pytest

from companion.rules.events import Attacked, Counted, Dropped, Ended, Event, Landed, Showed, Turn
from companion.words.facts import Aside, Remark
from firmware.screens.scenes import Bear, Told
from tests.support.story_table import CASES, read_table, rows


@pytest.fixture(scope="module")
def drawn():
    return {name: text for name, text, _canvases in rows()}


@pytest.mark.parametrize("name", CASES)
def test_a_row_is_as_it_was_reviewed(drawn, name):
    assert drawn[name].splitlines() == read_table()[name].splitlines(), "see `make story`"


def test_the_table_has_every_kind_of_fact_and_every_stage():
    scenes = [make(("A", "B", "C", "D")) for make in CASES.values()]
    facts = [fact for it in scenes if isinstance(it, Told) for fact in it.passage.facts]
    with_a_scene_of_their_own = {Turn, Showed, Dropped, Landed, Attacked, Counted, Ended}
    assert set(map(type, facts)) == {*get_args(Event), Aside} - with_a_scene_of_their_own
    assert {fact.remark for fact in facts if isinstance(fact, Aside)} == set(Remark)
    assert {it.stage for it in scenes if isinstance(it, Bear)} == set(
        get_args(get_type_hints(Bear)["stage"])
    )
