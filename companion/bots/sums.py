"""Adding floats to the same last bit in every Python, since a last bit can break a bot's tie."""

from collections.abc import Iterable


def plain_sum(numbers: Iterable[float]) -> float:
    """From left to right. The built-in `sum` did that until Python 3.12."""
    total = 0.0
    for number in numbers:
        total += number
    return total
