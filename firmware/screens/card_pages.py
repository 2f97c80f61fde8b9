"""A Nagareboshi card on the screen, over as many pages as its words need."""

from collections.abc import Iterator
from math import ceil
from textwrap import wrap

from companion.rules.edition import Edition
from companion.words import Translated, Words, languages, lines_of
from companion.words.cards import card_name, card_sentences, effect_sentences
from firmware.screens.scenes import Page

_LETTERS, _LINES = 21, 5  # that fit a page, whatever the letters are


def card_pages(edition: Edition, key: str, *, with_effects: bool = False) -> Iterator[Page]:
    """`with_effects` tells them even after an owner's text, for those who only watch the turn."""
    card = edition.cards_in_deck[key]
    name = card_name(edition, key)
    sentences = card_sentences(edition, key)
    if card.text:
        yield from (Page(name, (part,)) for part in _in_parts(sentences[0]))
        sentences = effect_sentences(edition, key) if with_effects else ()
    if len(sentences) == 1:
        yield Page(name, sentences, "eyes" if card.swap or card.redraw else "comet")
    else:
        yield from (Page(name, sentences[at : at + 2]) for at in range(0, len(sentences), 2))


def _wrapped(text: Words, language: str) -> Iterator[str]:
    """Each line ends in a space, or else in the owner's own line break."""
    for paragraph in filter(None, lines_of(text, language)):
        *lines, last = wrap(paragraph, _LETTERS)
        yield from (f"{line} " for line in lines)
        yield f"{last}\n"


def _in_parts(text: Words) -> Iterator[Translated]:
    """Every language has as many parts, since the language may change between two pages."""
    lines = {code: list(_wrapped(text, code)) for code in languages()}
    parts = ceil(max(map(len, lines.values())) / _LINES)
    for part in range(parts):
        texts = []
        for code, its_lines in lines.items():
            first = ceil(len(its_lines) * part / parts)
            last = ceil(len(its_lines) * (part + 1) / parts)
            texts.append((code, "".join(its_lines[first:last]).strip() or "…"))
        yield Translated(tuple(texts))
