import os
from math import ceil


def samples(count):
    """How many seeded cases to try: all in CI, and otherwise the first quarter, to be quick."""
    return count if os.environ.get("CI") else ceil(count / 4)


def in_turn(cases, turn=0):
    """All the cases in CI, and otherwise every fourth. Four turns together take them all."""
    return [*cases] if os.environ.get("CI") else [*cases][turn % 4 :: 4]
