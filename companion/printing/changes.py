"""How an edition differs from the built-in one whose name it has, in a family's words."""

from collections.abc import Callable, Iterator
from typing import Any

from companion.rules.edition import Edition
from companion.words import Text, Words, _
from companion.words.names import in_a_row


def _on_or_off(is_on: bool) -> Text:
    return _("on") if is_on else _("off")


def _where(scatter: str) -> Text:
    return _("near") if scatter == "near" else _("anywhere")


# Each field of an edition that is one value, with its label and how to say the value.
_VALUES: dict[str, tuple[Text, Callable[[Any], Words]]] = {
    "faces": (_("Spinner faces"), in_a_row),
    "danger": (_("Steps to Danger"), str),
    "hits": (_("Hits"), str),
    "accuracy": (_("Aiming"), "{:g}".format),
    "scatter": (_("Gin strays"), _where),
    "allies_needed": (_("Allies needed"), str),
    "hands_change": (_("Changing hands"), _on_or_off),
    "rally": (_("Rally"), _on_or_off),
    "one_ally_per_territory": (_("One ally from each territory"), _on_or_off),
    "one_beats_five_in_challenges": (_("1 beats 5 in challenges"), _on_or_off),
    "exact_landing": (_("Exact landing"), _on_or_off),
}
# These are too large to quote, and the book's other pages show them.
_PARTS = {
    _("Other spirit cards."): ("spirit_cards",),
    _("Other Nagareboshi cards."): ("nagareboshi", "cards"),
    _("Other attack cards."): ("attacks",),
    _("Other territories or allies."): ("territories",),
    _("Another board."): ("roads", "squares", "positions"),
}


def changes(edition: Edition, original: Edition) -> Iterator[Text]:
    for field, (label, as_words) in _VALUES.items():
        now, was = getattr(edition, field), getattr(original, field)
        if now != was:
            yield _("{what}: {now} (was {was}).", what=label, now=as_words(now), was=as_words(was))
    for sentence, fields in _PARTS.items():
        if any(getattr(edition, field) != getattr(original, field) for field in fields):
            yield sentence
