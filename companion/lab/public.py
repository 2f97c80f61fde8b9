"""`simulate`, for programs. The device imports this file, so the laboratory loads on a call."""

from collections.abc import Mapping, Sequence
from typing import Any

from companion.bots.bot import Bot
from companion.errors import AkakabutoError
from companion.lab.play import STEP_LIMIT
from companion.rules.edition import Edition


def simulate(
    edition: Edition,
    bots: Sequence[Bot | str],
    games: int = 1000,
    seed: int = 0,
    *,
    seconds: Mapping[str, float] | None = None,
    step_limit: int = STEP_LIMIT,
) -> dict[str, Any]:
    """Play many games, with a bot or a bot's name for each seat, and sum up as `--json` does."""
    from companion.lab.simulate import Experiment, run
    from companion.lab.summary import as_json
    from companion.lab.totals import SECONDS

    if games < 1:
        raise AkakabutoError(f"games must be 1 or more, not {games}")
    if unknown := sorted({*(seconds or ())} - SECONDS.keys()):
        raise AkakabutoError(f"seconds: {unknown[0]!r} is not one of {', '.join(SECONDS)}")
    table = {**SECONDS, **(seconds or {})}
    experiment = Experiment((edition,), tuple(bots), games, seed, table, step_limit)
    return as_json(experiment, run(experiment))
