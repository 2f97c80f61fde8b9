"""A bot from its author's own file, named on the command line as FILE.py:CLASS."""

import inspect
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from companion.bots.bot import Bot
from companion.errors import AkakabutoError
from companion.rules.edition import Edition
from companion.rules.steps import Action
from companion.rules.view import View


class BotFile(NamedTuple):
    """It holds only names, so that each process of `--jobs` can load the bot for itself."""

    file: str
    name: str

    def __str__(self) -> str:
        return self.name

    def make(self, edition: Edition) -> Bot:
        """Load the class and make a bot.

        The class is given the edition, if it takes an argument.
        """
        if not Path(self.file).is_file():
            raise AkakabutoError(f"--bots: there is no file {self.file}")
        with self.blamed():
            kind = getattr(_module(self.file), self.name, None)
        if not callable(kind):
            raise AkakabutoError(f"--bots: {self.file} has no class called {self.name!r}")
        with self.blamed():
            bot = kind(edition) if inspect.signature(kind).parameters else kind()
        if not callable(getattr(bot, "choose", None)):
            raise AkakabutoError(f"--bots: {self.name} needs choose(self, view, actions, luck)")
        return _Guarded(bot, self)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Tell an error as the bot's own. What the bot prints stays out of the results."""
        try:
            with redirect_stdout(sys.stderr):
                yield
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == _resolved(self.file)]
            where = f"{self.file}, line {lines[-1]}" if lines else self.file
            raise AkakabutoError(
                f"your bot {self.name} failed ({where}): {type(error).__name__}: {error}"
            ) from None


def _resolved(file: str) -> str:
    return str(Path(file).resolve())


@cache
def _module(file: str) -> ModuleType:
    path = Path(_resolved(file))
    spec = spec_from_file_location(f"own_bot_{path.stem}", path)
    assert spec
    assert spec.loader
    module = sys.modules[spec.name] = module_from_spec(spec)
    sys.path.append(str(path.parent))  # As a script could, it may import its neighbours.
    spec.loader.exec_module(module)
    return module


class _Guarded:
    def __init__(self, bot: Bot, source: BotFile) -> None:
        self._bot = bot
        self._source = source

    def choose(self, view: View, actions: Sequence[Action], luck: Callable[[], float]) -> Action:
        with self._source.blamed():
            action = self._bot.choose(view, list(actions), luck)
            is_legal = action in actions
        if not is_legal:
            raise AkakabutoError(
                f"your bot {self._source.name} ({self._source.file}) chose {action!r} "
                f"at the step {view.step!r}, which is not one of its actions"
            )
        return action
