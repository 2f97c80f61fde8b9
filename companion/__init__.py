"""The game, with no hardware in it. These names are the whole public API; see docs/api.md."""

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
