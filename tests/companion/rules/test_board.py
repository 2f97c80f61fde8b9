"""The search for moves: its answers, its limit and its slices."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.rules import effort
from companion.rules.board import Board, TangledBoardError
from tests.samples import samples


def grid(side):
    rows = [[f"{row}{column}" for column in range(side)] for row in range(side)]
    return Board([*rows, *zip(*rows, strict=True)], {"00"}, {1, 2, 3, 4, 5, 6}, exact=False)


@settings(max_examples=samples(200))
@given(
    st.sets(st.tuples(st.integers(0, 8), st.integers(0, 8)).filter(lambda r: r[0] != r[1])),
    st.sets(st.integers(0, 8), max_size=3),
    st.booleans(),
)
def test_the_search_for_moves_agrees_with_trying_every_path(roads, stops, exact):
    stops = set(map(str, stops))
    board = Board([tuple(map(str, road)) for road in roads], stops, set(range(1, 8)), exact)

    def ends(path, left):
        if len(path) > 1 and (path[-1] in stops or not left):
            return set() if exact and left else {path[-1]}
        onward = (near for near in board.neighbours[path[-1]] if near not in path)
        return set().union(*(ends([*path, near], left - 1) for near in onward))

    for start in board.neighbours:
        assert {n: set(to) for n, to in board[start].items()} == {
            n: ends([start], n) for n in range(1, 8)
        }


def test_a_spinner_of_only_stars_has_no_moves():
    assert Board([("a", "b")], set(), set(), exact=False)["a"] == {}


@pytest.mark.parametrize(("side", "steps"), [(2, 12), (3, 386), (4, 875)])
def test_a_board_takes_the_steps_that_it_took_in_version_1_2(side, steps):
    """The limit is for all squares together, and decides which owners' boards open."""
    grid(side).search_all(limit=steps)
    with pytest.raises(TangledBoardError):
        grid(side).search_all(limit=steps - 1)


def test_a_board_that_was_refused_once_still_answers():
    board = grid(4)
    with pytest.raises(TangledBoardError):
        board.search_all(limit=1)
    assert board["33"][1] == ("23", "32")


def test_a_search_in_slices_gives_the_same_moves_and_does_little_in_each():
    board, slices = grid(4), 0
    while len(board) < 16:
        slices += 1
        with suppress(effort.OutOfEffortError), effort.limited(20):
            board.search_all(limit=875)
    whole = grid(4)
    whole.search_all(limit=875)
    assert board == whole
    assert slices > 875 / 20  # A step costs at least a unit.


def test_a_square_with_many_moves_costs_effort_though_none_needs_a_search():
    crossroads = Board([("hub", str(n)) for n in range(50)], set(map(str, range(50))), {1}, False)
    with pytest.raises(effort.OutOfEffortError), effort.limited(50):
        crossroads["hub"]


def test_a_slice_may_be_spent_to_its_last_unit():
    with effort.limited(3):
        effort.spend(3)
        with pytest.raises(effort.OutOfEffortError):
            effort.spend(1)
