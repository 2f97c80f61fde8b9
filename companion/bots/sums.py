"""Adding floats to the same last bit in every Python, since a last bit can break a bot's tie."""

from collections.abc import Iterable


def plain_sum(numbers: Iterable[float]) -> float:
    """Add from left to right, as the built-in `sum` did until Python 3.12."""
    total = 0.0
    for number in numbers:
        total += number
    return total
