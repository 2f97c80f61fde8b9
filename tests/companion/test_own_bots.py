"""Bots from their authors' own files."""

import json
import random

import pytest

from companion import play
from tests.support.device import akakabuto

WRAPS_ITS_SETTING = """
from companion import make_bot
import settings

class Mine:
    def __init__(self, edition):
        self.inner = make_bot(settings.STYLE, edition)

    def choose(self, view, actions, luck):
        from parts import late
        assert late.STYLE == settings.STYLE
        return self.inner.choose(view, actions, luck)
"""
FIRST = "    def choose(self, view, actions, luck):\n        return actions[0]\n"


def simulated(bots, *flags):
    run = akakabuto("simulate", "--edition", "ginga", "--seed", 1, "--json", "--bots", bots, *flags)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


def test_each_bot_has_its_own_neighbours_and_namesakes_are_told_apart(tmp_path):
    for style in ("random", "greedy"):
        (tmp_path / style / "parts").mkdir(parents=True)
        (tmp_path / style / "bot.py").write_text(WRAPS_ITS_SETTING)
        for name in ("settings.py", "parts/late.py"):
            (tmp_path / style / name).write_text(f"STYLE = {style!r}")
    bots = [f"{tmp_path / style / 'bot.py'}:Mine" for style in ("random", "greedy")]
    result = simulated(",".join(bots), "--games", 20)
    assert result["bots"] == bots
    assert result["wins"][1] >= 18


@pytest.mark.parametrize(
    "head",
    [
        "from companion import Bot\nclass Mine(Bot):",
        "class Mine:\n    def __init__(self, bold=0.5):\n        assert bold == 0.5",
        "class Mine:\n    def __init__(self, bold=0.5, *, edition=None):\n        edition.faces",
        "class Mine:\n    def __init__(self, rules, /):\n        rules.faces",
    ],
    ids=["subclass", "optional", "named", "required"],
)
def test_only_a_parameter_that_wants_the_edition_gets_it(tmp_path, head):
    (tmp_path / "bot.py").write_text(f"{head}\n{FIRST}")
    assert simulated(f"{tmp_path / 'bot.py'}:Mine,greedy", "--games", 1)["bots"][0] == "Mine"


def test_a_bot_that_uses_random_repeats(tmp_path):
    source = "import random\nODDS = random.random()\nclass Dice:\n" + FIRST.replace(
        "actions[0]", "random.choice(actions) if random.random() < ODDS else actions[0]"
    )
    (tmp_path / "dice.py").write_text(source)
    first, second = (simulated(f"{tmp_path / 'dice.py'}:Dice,greedy", "--games", 5) for _ in "ab")
    assert first == second


def test_play_seeds_random_and_leaves_the_callers_as_it_was():
    class Dice:
        def choose(self, view, actions, luck):
            return random.choice(actions)

    state = random.getstate()
    first = play("ginga", [Dice(), "greedy"], 1)
    assert random.getstate() == state
    random.random()
    assert play("ginga", [Dice(), "greedy"], 1) == first
