"""`Game` and `simulate`, for programs. The device imports this file, so it must load quickly."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Self, TypedDict, cast

from companion.bots.bot import Bot
from companion.editions import EditionSource, load_edition
from companion.errors import AkakabutoError
from companion.lab.play import STEP_LIMIT
from companion.rules.common import Listener
from companion.rules.event_dicts import EventDict
from companion.rules.events import (
    Challenged,
    Drew,
    Event,
    FacedSquare,
    JsonObject,
    Moved,
    RikiMoved,
    Spun,
    Turn,
    plain,
)
from companion.rules.game import FullGame
from companion.rules.steps import Action, Step
from companion.rules.view import View

# These events come again and again, and hold no list that two dicts would then share.
_FLAT = frozenset((Turn, Spun, Moved, FacedSquare, Drew, Challenged, RikiMoved))
_OVER = Step.OVER  # An enum's member is slow to look up.


@lru_cache(maxsize=4096)
def _remembered(kind: Callable[..., Event], fields: tuple[Any, ...]) -> JsonObject:
    return plain(kind(*fields))


class Game:
    """A game for two to four players, which a program steps through with `apply`."""

    __slots__ = ("_events", "_game")

    def __init__(self, edition: EditionSource, players: int) -> None:
        self._begin(FullGame(load_edition(edition), players))

    def _begin(self, game: FullGame) -> None:
        self._game = game
        self._events: list[Any] = []
        game.listen_with(cast(Listener, self._keep))  # A full game gives every field by position.

    def _keep(self, kind: Callable[..., Event], /, *fields: Any) -> None:
        event = _remembered(kind, fields).copy() if kind in _FLAT else plain(kind(*fields))
        self._events.append(event)

    @property
    def actor(self) -> int:
        """The seat that must act, or `CHANCE`."""
        return self._game.actor

    @property
    def over(self) -> bool:
        return self._game.step is _OVER

    @property
    def winner(self) -> int | None:
        """The seat that has won. It is None until the end, and also if Akakabuto has won."""
        return self._game.winner

    def legal_actions(self) -> list[Action]:
        """Return what `actor` may do now; nothing once the game is over."""
        return self._game.legal_actions()

    def chance_outcomes(self) -> list[tuple[Action, float]]:
        """Return each outcome with its probability, while `actor` is `CHANCE`."""
        return self._game.chance_outcomes()

    def apply(self, action: Action) -> list[EventDict]:
        """Apply one action, and return the events that follow from it."""
        events = self._events = []
        self._game.apply(action)
        return events

    def view(self, seat: int | None) -> View:
        """Return what `seat` can see. With None or `CHANCE`, that is what an onlooker can."""
        return self._game.view(seat)

    def copy(self) -> Self:
        """Return an independent game in the same state."""
        twin = object.__new__(type(self))
        twin._begin(self._game.copy())
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __repr__(self) -> str:
        return repr(self._game)


class Spread(TypedDict):
    p10: float
    median: float
    p90: float


class DealResult(TypedDict):
    games: int
    wins: int


class Summary(TypedDict):
    """What many games add up to. It is a plain dict, and docs/formats.md explains each field."""

    edition: str
    changed: bool
    file: str | None
    players: int
    bots: list[str]
    seed: int
    step_limit: int
    seconds: dict[str, float]
    games: int
    steps: int
    wins: list[int]
    wins_by_turn_order: list[int]
    akakabuto_wins: int
    unfinished: int
    minutes: Spread
    turns: Spread
    drops: Spread
    drops_per_game: float
    drops_as_aimed: float
    drops_on_struck: float
    numbered_squares_per_game: float
    swaps_and_new_hands_per_game: float
    games_with_danger: int
    games_with_a_player_out: int
    quiet_turns: float
    longest_drought: Spread
    worst_run_of_lost_challenges: Spread
    games_with_a_player_with_no_ally: int
    players_who_drop: float
    margins: dict[str, float]
    first_fighter_wins: int
    best_deal: DealResult
    worst_deal: DealResult


def simulate(
    edition: EditionSource,
    bots: Sequence[Bot | str],
    games: int = 1000,
    seed: int = 0,
    *,
    seconds: Mapping[str, float] | None = None,
    step_limit: int = STEP_LIMIT,
) -> Summary:
    """Play many games, with a bot or a bot's name for each seat, and sum up as `--json` does."""
    from companion.lab.simulate import Experiment, run
    from companion.lab.summary import as_json
    from companion.lab.totals import SECONDS

    if games < 1:
        raise AkakabutoError(f"games must be 1 or more, not {games}")
    if unknown := sorted(set(seconds or ()) - SECONDS.keys()):
        raise AkakabutoError(f"seconds: {unknown[0]!r} is not one of {', '.join(SECONDS)}")
    table = {**SECONDS, **(seconds or {})}
    experiment = Experiment((load_edition(edition),), tuple(bots), games, seed, table, step_limit)
    return cast(Summary, as_json(experiment, run(experiment)))
