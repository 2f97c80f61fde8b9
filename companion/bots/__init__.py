"""The bots that come with the game.

A bot is given a *view*, which is what its seat can see, and picks one of the legal actions.
`greedy` and `expert` give each action a *cost*, and take the cheapest. Start with `bot.py`, and
then `greedy.py`.
"""

from companion.bots.bot import Bot, RandomBot
from companion.editions import EditionSource, load_edition
from companion.errors import AkakabutoError

BOTS = ("random", "greedy", "expert")


def make_bot(name: str, edition: EditionSource) -> Bot:
    """Return the built-in bot called `name`: "random", "greedy" or "expert"."""
    edition = load_edition(edition)
    if name == "random":
        return RandomBot()
    if name == "greedy":
        from companion.bots.greedy import GreedyBot

        return GreedyBot(edition)
    if name == "expert":
        from companion.bots.expert import ExpertBot

        return ExpertBot(edition)
    raise AkakabutoError(f"there is no bot called {name!r}; choose from {', '.join(BOTS)}")
