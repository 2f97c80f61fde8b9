"""The game, with no hardware in it.

The names below are the whole public API, and docs/api.md describes them. An *edition* is one box's
board, decks and allies. A *seat* is a player's number, from 0. To see how a game is played, start
with `rules`.
"""

from companion.bots import make_bot
from companion.bots.bot import Bot
from companion.editions import load_edition
from companion.errors import AkakabutoError, FileError, IllegalActionError, InvalidActionError
from companion.lab.play import Result, play
from companion.lab.public import Game, Summary, simulate
from companion.rules.edition import Edition
from companion.rules.event_dicts import EventDict
from companion.rules.machine import CHANCE
from companion.rules.pieces import Ally, Cell
from companion.rules.steps import Action, Step
from companion.rules.view import PlayerView, View

__all__ = [
    "CHANCE",
    "Action",
    "AkakabutoError",
    "Ally",
    "Bot",
    "Cell",
    "Edition",
    "EventDict",
    "FileError",
    "Game",
    "IllegalActionError",
    "InvalidActionError",
    "PlayerView",
    "Result",
    "Step",
    "Summary",
    "View",
    "load_edition",
    "make_bot",
    "play",
    "simulate",
]
