"""Suggestions for a mistyped word."""

from collections.abc import Iterable
from difflib import get_close_matches


def did_you_mean(word: str, known: Iterable[str]) -> str:
    close = get_close_matches(word[:60], list(known), n=1, cutoff=0.6)
    return f"; did you mean {close[0]!r}?" if close else ""
