"""Whether an edition whose keys are each right can also be played to an end."""

from collections.abc import Iterator
from itertools import pairwise

from companion.errors import Fault
from companion.forms.form import entry, too_many
from companion.forms.spelling import fault, suggesting
from companion.rules.board import TangledBoardError
from companion.rules.edition import Edition
from companion.rules.pieces import FULL_PACK, PASS, STAR
from companion.words import _

MAX_FACES = 100
MAX_SQUARES = 500
MAX_TERRITORIES = 64
MAX_SEARCH_STEPS = 1_500_000


def pack_faults(edition: Edition) -> Iterator[Fault]:
    counts = [len(territory.powers) for territory in edition.territories.values()]
    if len(counts) > MAX_TERRITORIES:
        yield fault("territories", too_many(len(counts), MAX_TERRITORIES))
    most = sum(map(bool, counts)) if edition.one_ally_per_territory else sum(counts)
    if most < FULL_PACK:
        problem = _(
            "too few allies to ever fight: 6 are needed, and a player can gather {most}", most=most
        )
        if edition.one_ally_per_territory:
            problem = _("{problem} with rules.one_ally_per_territory on", problem=problem)
        yield fault("territories", problem)


def star_faults(edition: Edition) -> Iterator[Fault]:
    if not edition.nagareboshi_deck and (STAR in edition.faces or edition.stars):
        yield fault("nagareboshi", _("the deck is empty, but the spinner or the board has a star"))


def board_faults(edition: Edition) -> list[Fault]:
    size = len(edition.board.neighbours)
    if size > MAX_SQUARES:
        return [
            fault(
                "board.roads",
                _("has {count} squares, and the limit is {most}", count=size, most=MAX_SQUARES),
            )
        ]
    return [*_road_faults(edition), *_mark_faults(edition)]


def move_faults(edition: Edition) -> list[Fault]:
    """For a board with no other fault. This is the slow check, and can be done in slices."""
    board = edition.board
    board.limit = MAX_SEARCH_STEPS
    try:
        for square in board.neighbours:
            board[square]
        board.count_search(0)  # another edition may have searched it, with no limit
    except TangledBoardError:
        problem = _("too tangled to find every move; lower the highest face, or cut some roads")
        return [fault("board.roads", problem)]
    finally:
        board.limit = float("inf")
    return _reach_faults(edition)


def can_play(edition: Edition) -> bool:
    """Whether a good edition is still good with another spinner."""
    has_faces = 0 < len(edition.faces) <= MAX_FACES
    return has_faces and not any(star_faults(edition)) and not move_faults(edition)


def _road_faults(edition: Edition) -> Iterator[Fault]:
    squares = edition.board.neighbours
    for number, road in enumerate(edition.roads, 1):
        if twice := next((one for one, other in pairwise(road) if one == other), None):
            yield fault(
                entry("board.roads", number), _("joins {square} to itself", square=repr(twice))
            )
    if PASS not in squares:
        yield fault("board.roads", _("no road leads to 'pass', where everyone starts"))
        return
    joined = edition.board.steps_from(PASS)
    for key in edition.territories:
        if key == PASS:
            yield fault(f"territories.{key}", _("Futago Pass cannot be a territory"))
        elif key not in joined:
            problem, known = (
                _("unreachable: no road joins it to the Pass"),
                joined.keys() - edition.territories.keys(),
            )
            yield fault(f"territories.{key}", suggesting(problem, key, known))
    if cut_off := sorted(squares.keys() - joined.keys() - edition.territories.keys()):
        yield fault(
            "board.roads",
            _("no road joins these to the Pass: {squares}", squares=", ".join(cut_off[:10])),
        )


def _mark_faults(edition: Edition) -> Iterator[Fault]:
    squares = edition.board.neighbours
    for table, keys in (("squares", edition.squares), ("positions", edition.positions)):
        for key in sorted(keys.keys() - squares.keys())[:20]:
            yield fault(f"board.{table}.{key}", suggesting(_("is on no road"), key, squares))
    for key in edition.squares:
        if key == PASS or key in edition.territories:
            yield fault(
                f"board.squares.{key}", _("a territory or the Pass takes no number or star")
            )
    if edition.positions and (missing := sorted(squares.keys() - edition.positions.keys())):
        listed = ", ".join(missing[:10])
        yield fault(
            "board.positions", _("give every square or none; missing: {squares}", squares=listed)
        )
    taken: dict[tuple[float, ...], str] = {}
    for key, at in edition.positions.items():
        if taken.setdefault(at, key) != key:
            yield fault(
                f"board.positions.{key}", _("is the same place as {square}", square=repr(taken[at]))
            )


def _reach_faults(edition: Edition) -> list[Fault]:
    """Roads are not enough: with these faces a pawn must be able to stop there, and get back."""
    onward: dict[str, set[str]] = {}
    back: dict[str, set[str]] = {square: set() for square in edition.board.neighbours}
    for square in back:
        onward[square] = set().union(*edition.board[square].values())
        if edition.nagareboshi.get("warp") and (STAR in edition.faces or square in edition.stars):
            onward[square].update(edition.stars)
        for end in onward[square]:
            back[end].add(square)
    reached, returns = _spread(onward), _spread(back)
    faults = [
        fault(f"territories.{key}", _("unreachable: no run of spins on this spinner ends there"))
        for key in edition.territories
        if key not in reached
    ]
    if not faults and (traps := ", ".join(sorted(reached - returns)[:10])):
        faults.append(
            fault(
                "board.roads",
                _("no run of spins leads back to the Pass from {squares}", squares=traps),
            )
        )
    return faults


def _spread(links: dict[str, set[str]]) -> set[str]:
    reached, queue = {PASS}, [PASS]
    for square in queue:
        queue += links[square] - reached
        reached |= links[square]
    return reached
