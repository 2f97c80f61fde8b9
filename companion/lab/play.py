"""Playing one game between bots."""

from collections.abc import Sequence
from math import floor
from typing import NamedTuple

from companion.bots import make_bot
from companion.bots.bot import Bot, RandomBot
from companion.errors import IllegalActionError
from companion.records.write import with_setup
from companion.rules.chance import Chance, pick
from companion.rules.edition import Edition
from companion.rules.events import Plain
from companion.rules.game import Game
from companion.rules.machine import CHANCE
from companion.rules.steps import Step

STEP_LIMIT = 50_000


class Result(NamedTuple):
    finished: bool
    winner: int | None  # None for Akakabuto, and in an unfinished game
    steps: int
    events: list[Plain]


def play(
    edition: Edition, bots: Sequence[Bot | str], seed: int = 0, *, step_limit: int = STEP_LIMIT
) -> Result:
    """Play a whole game, with a bot or a bot's name for each seat."""
    game = Game(edition, len(bots))
    seated = [make_bot(bot, edition) if isinstance(bot, str) else bot for bot in bots]
    steps = play_out(game, seated, seed, step_limit)
    return Result(game.over, game.winner, steps, with_setup(game.events, edition, seed))


def play_out(game: Game, bots: Sequence[Bot], seed: int, step_limit: int = STEP_LIMIT) -> int:
    """Play on to the end or the limit, and return the number of steps. This is the hot loop."""
    chance, push = Chance(seed), game.push
    luck, aim = chance["bots"], Step.AIM
    blind = [type(bot) is RandomBot for bot in bots]  # it would not look at a view, so build none
    for steps in range(step_limit):
        options, step, actor = game.options, game.step, game.actor
        if actor == CHANCE:
            if not options:
                return steps
            number = chance[step]()
            value = pick(game, number) if game.weights else options[floor(number * len(options))]
        elif blind[actor] and step is not aim:
            value = options[floor(luck() * len(options))]
        elif len(options) == 1 and not blind[actor]:
            value = options[0]
        else:
            actions = game.legal_actions()
            action = bots[actor].choose(game.view(actor), actions[:], luck)
            if action not in actions:
                raise IllegalActionError(f"the bot in seat {actor} chose {action!r} at {step!r}")
            value = options[actions.index(action)]
        push(value)
    return step_limit
