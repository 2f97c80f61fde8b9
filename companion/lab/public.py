"""`Game` and `simulate`, for programs. The device imports this file, so it must load quickly."""

from collections.abc import Mapping, Sequence
from typing import TypedDict, cast

from companion.bots.bot import Bot
from companion.editions import EditionSource, load_edition
from companion.errors import AkakabutoError
from companion.lab.play import STEP_LIMIT
from companion.rules.game import FullGame


class Game(FullGame):
    """A game for two to four players, which a program steps through with `apply`."""

    __slots__ = ()

    def __init__(self, edition: EditionSource, players: int, *, silent: bool = False) -> None:
        super().__init__(load_edition(edition), players, silent=silent)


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
