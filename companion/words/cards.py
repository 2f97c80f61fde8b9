"""A Nagareboshi card's name and words: the owner's own, or else those that its effects give."""

from typing import assert_never

from companion.rules.cards import ANY_TERRITORY, Effect, Label
from companion.rules.edition import Edition
from companion.rules.pieces import STAR
from companion.words import Brief, OrElse, Text, Translated, Words, _, in_turn, lines_of
from companion.words.names import square_name

_BUILT_IN_NAMES = {
    "swap": _("Swap cards"),
    "redraw": _("New hand"),
    "warp": _("Star leap"),
    "wound": _("Riki is hurt"),
    "spin_again": _("Spin again"),
    "lose_turn": _("Lose a turn"),
}


def _own(label: Label) -> Translated | str:
    return label if isinstance(label, str) else Translated(label)


def card_name(edition: Edition, key: str) -> Words:
    by_key = OrElse(key.replace("_", " ").capitalize(), _("Nagareboshi card"))
    usual = _BUILT_IN_NAMES.get(key) or by_key
    name = edition.cards_in_deck[key].name
    return OrElse(_own(name), usual) if name else usual


def card_sentences(edition: Edition, key: str) -> tuple[Words, ...]:
    """Return what is read out: the card's own text, or a sentence for each effect in its order.

    A screen that lacks the text's letters tells the effects in its place.
    """
    effects = effect_sentences(edition, key)
    if text := edition.cards_in_deck[key].text:
        unreadable = _("The screen lacks this card's letters. Read the printed card.")
        instead = in_turn(*effects) if effects else unreadable
        return (OrElse(_own(text), instead),)
    return effects or (_("Nothing happens."),)


def card_text(edition: Edition, key: str, language: str) -> str:
    """Return a card's sentences as one text, with the owner's own line breaks."""
    return " ".join("\n".join(lines_of(each, language)) for each in card_sentences(edition, key))


def effect_sentences(edition: Edition, key: str) -> tuple[Words, ...]:
    return tuple(_sentence(edition, effect) for effect in edition.card_effects[key])


def _sentence(edition: Edition, effect: Effect) -> Text:
    name, value = effect
    match name:
        case "riki":
            return _riki(value)
        case "number" if value == 5:
            return _("Show a 1, or Riki goes up one step.")
        case "number":
            return _("Show a card higher than {number}, or Riki goes up one step.", number=value)
        case "redraw":
            return _("Shuffle your hand into the deck and draw five.")
        case "swap":
            return _("Swap 1-3 spirit cards with another player, unseen.")
        case "go_to":
            return _go_to(edition, value)
        case "move" if value == 1:
            return _("Move one square.")
        case "move":
            return _("Move {squares} squares.", squares=value)
        case "lose_turn":
            return _("Sit out your next turn.")
        case "spin_again":
            return _("Spin once more.")
    assert_never(name)


def _riki(steps: int) -> Text:
    if steps == 1:
        return _("Riki goes up one step.")
    if steps == -1:
        return _("Riki goes down one step.")
    if steps > 0:
        return _("Riki goes up {steps} steps.", steps=steps)
    return _("Riki goes down {steps} steps.", steps=-steps)


def _go_to(edition: Edition, where: str) -> Text:
    if where == STAR:
        return _("Move to another star square. Draw nothing there.")
    if where == ANY_TERRITORY:
        return _("Go to a territory of your choice.")
    return _("Go to {square}.", square=square_name(edition, where))


def read_out(edition: Edition, key: str, player: Words) -> tuple[Words, ...]:
    """Return what is read from a drawn card. The story tells its other effects as they happen."""
    card = edition.cards_in_deck[key]
    if not card.effects:
        return card_sentences(edition, key)
    sits_out = _("{player} sits out the next turn.", player=player)
    spins = _("{player} spins once more.", player=player)
    lines: tuple[Words, ...] = (
        OrElse(_own(card.text), "") if card.text else "",
        Brief(sits_out, _("Sit out your next turn.")) if card.lose_turn else "",
        Brief(spins, _("Spin once more.")) if card.spin_again else "",
    )
    return tuple(filter(None, lines))
