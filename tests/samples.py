import os
from math import ceil


def samples(count):
    """How many seeded cases to try: all in CI, and otherwise the first quarter, to be quick."""
    return count if os.environ.get("CI") else ceil(count / 4)
