"""Chance that cannot be re-rolled: the n-th draw of a kind depends on the seed, the kind and n."""

from collections.abc import Callable
from random import Random
from typing import Any

from companion.rules.machine import Machine
from companion.rules.steps import Action

Stream = Callable[[], float]


def stream(seed: int, kind: str) -> Stream:
    """Return a source of numbers in [0, 1). Only `random()` gives the same ones in every Python."""
    return Random(f"{seed} {kind}").random


def pick(machine: Machine, number: float) -> Any:
    """Return the option of a chance step that a number in [0, 1) stands for."""
    options = machine.options
    if not machine.weights:
        return options[int(number * len(options))]
    for option, weight in zip(options, machine.weights, strict=True):
        number -= weight
        if number < 0:
            return option
    return options[-1]


class Chance(dict[str, Stream]):
    """One game's streams, by the name of the step that each decides."""

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def __missing__(self, kind: str) -> Stream:
        self[kind] = made = stream(self._seed, kind)
        return made

    def draw(self, machine: Machine) -> Action:
        """Return the outcome of the chance step at which `machine` stands."""
        return Action(machine.step, pick(machine, self[machine.step]()))
