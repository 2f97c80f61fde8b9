"""The fastest engine that we could find to compare with: OpenSpiel's Pig, which is C++."""

import time
from collections.abc import Callable
from random import Random

import pyspiel


def pig(rng: Random) -> Callable[[], int]:
    """Return a function that plays one game at random, and returns its number of steps."""
    game = pyspiel.load_game("pig")

    def play() -> int:
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node():
                left = rng.random()
                for action, probability in state.chance_outcomes():  # noqa: B007
                    left -= probability
                    if left < 0:
                        break
            else:
                action = rng.choice(state.legal_actions())
            state.apply_action(action)
            steps += 1
        return steps

    return play


def run_for(play: Callable[[], int], seconds: float) -> tuple[int, int, float]:
    """Play whole games for about `seconds` of CPU; return steps, games, CPU time."""
    steps = games = 0
    start = time.process_time()
    while (spent := time.process_time() - start) < seconds:
        steps += play()
        games += 1
    return steps, games, spent
