"""Setting a game up as an example in the rule book would."""

import json
import re
from dataclasses import replace
from itertools import count

from companion import Action, Ally, Cell, load_edition
from companion.rules.events import plain
from companion.rules.game import FullGame
from companion.rules.steps import Step
from companion.sitting.full import FullSitting

OHU = load_edition("ohu")
HANDS = ((1, 2, 3, 4, 5),) * 4
SIX = tuple(sorted(tokens[0] for tokens in OHU.tokens.values()))
KAI, IGA, MOSS = Ally("kai", 2), Ally("iga", 3), Ally("kasumi", 1)


def edition(**changes):
    return replace(OHU, **changes)


def do(game, *steps):
    """Apply (step, value) pairs, and return their events."""
    return [plain(event) for step in steps for event in game.apply(Action(*step))]


def kinds(events):
    return [event["event"] for event in events]


def only(events, kind):
    return [event for event in events if event["event"] == kind]


def game_with(*hands, players=2, first=0, hit=Cell.HEAD, at="pass", allies=(), riki=0, **changes):
    """A game in which `first` is about to spin, standing `at` with `allies`."""
    game = FullGame(edition(**changes), max(players, len(hands)))
    hands = (*hands, *HANDS)[: len(game.players)]
    do(game, ("first", first), *(("deal", card) for hand in hands for card in hand), ("hide", hit))
    game.player.square, game.player.allies, game.riki = at, tuple(sorted(allies)), riki
    return game


def walk(game, start, to, spin=1):
    game.player.square = start
    return do(game, ("spin", spin), ("move", to))


def idle_turn(game):
    return walk(game, "a1", "a4")


def draw(game, card):
    return do(game, ("spin", "star"), ("nagareboshi", card))


def rounds(game, *pairs):
    return do(game, *(s for card, answer in pairs for s in (("show", card), ("answer", answer))))


def challenge_in_kai(game, *pairs):
    walk(game, "a4", "kai")
    do(game, ("challenge", game.options[0]))
    return rounds(game, *pairs)


def fighter(allies=SIX, **setup):
    """A game in which seat 0 must choose allies to attack with."""
    game = game_with(allies=SIX, **setup)
    walk(game, "x1", "pass")
    game.players[0].allies = tuple(sorted(allies))
    for _ in game.players[1:]:
        idle_turn(game)
    return game


def drop(game, allies, cell):
    sending = [("send", tuple(sorted(allies)))] if allies else []
    return do(game, *sending, ("aim", cell), ("land", cell))


def state(game):
    """Everything in a game, as a value to compare."""

    def unpack(value):
        if isinstance(value, list):
            return [unpack(each) for each in value]
        slots = [s for kind in type(value).__mro__ for s in getattr(kind, "__slots__", ())]
        if slots:
            return {
                s: unpack(getattr(value, s))
                for s in slots
                if s not in ("_emit", "board", "edition")
            }
        return dict(value) if isinstance(value, dict) else value

    return unpack(game)


def first_choice(sitting):
    prompt = sitting.prompt()
    return prompt.offers[0].value if prompt and prompt.offers else "head"


def played(setup):
    sitting = FullSitting(setup)
    while sitting.view(None).step is not Step.OVER:
        sitting.go_on(first_choice(sitting))
        yield sitting


def engine_of(sitting):
    """The full game as it stands, secrets and all, played again from the sitting's steps."""
    game = FullGame(sitting.setup.edition, len(sitting.setup.seats), silent=True)
    for step in sitting.steps[: sitting.position]:
        for action in step:
            game.apply(action)
    return game


_copies = count(1)


def unsearched(file, folder):
    """A copy of an edition that no cache knows. It repeats a road, which changes no game."""
    edition = load_edition(file)
    roads = json.dumps([*edition.roads, *[edition.roads[0][:2]] * next(_copies)])
    marks = ", ".join(f"{square} = {json.dumps(mark)}" for square, mark in edition.squares.items())
    text = re.sub(r"(?ms)^\[board.*?(?=^\[|\Z)", "", file.read_text())
    text += f"\n[board]\nroads = {roads}\nsquares = {{{marks}}}"
    (folder / file.name).write_text(text)
    return folder / file.name
