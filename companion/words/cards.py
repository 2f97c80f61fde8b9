"""A Nagareboshi card's name and words: the owner's own, or else those that its effects give."""

from companion.rules.cards import ANY_TERRITORY, Effect, Label
from companion.rules.edition import Edition
from companion.rules.pieces import STAR
from companion.words import Text, Translated, Words, _
from companion.words.names import square_name

_BUILT_IN_NAMES = {
    "swap": _("Swap cards"),
    "redraw": _("New hand"),
    "warp": _("Star leap"),
    "wound": _("Riki is hurt"),
    "spin_again": _("Spin again"),
    "lose_turn": _("Lose a turn"),
}
_SENTENCES = {
    Effect("riki", 1): _("Riki goes up one step."),
    Effect("riki", -1): _("Riki goes down one step."),
    Effect("number", 5): _("Show a 1, or Riki goes up one step."),
    Effect("redraw", True): _("Shuffle your hand into the deck and draw five."),
    Effect("swap", True): _("Swap 1-3 spirit cards with another player, unseen."),
    Effect("go_to", STAR): _("Move to another star square. Draw nothing there."),
    Effect("go_to", ANY_TERRITORY): _("Go to a territory of your choice."),
    Effect("move", 1): _("Move one square."),
    Effect("lose_turn", True): _("Sit out your next turn."),
    Effect("spin_again", True): _("Spin once more."),
}


def _own(label: Label) -> Words:
    return label if isinstance(label, str) else Translated(label)


def card_name(edition: Edition, key: str) -> Words:
    if name := edition.cards_in_deck[key].name:
        return _own(name)
    return _BUILT_IN_NAMES.get(key) or key.replace("_", " ").capitalize()


def card_sentences(edition: Edition, key: str) -> tuple[Words, ...]:
    """Return what is read out: the card's own text, or a sentence for each effect in its order."""
    card = edition.cards_in_deck[key]
    if card.text:
        return (_own(card.text),)
    return effect_sentences(edition, key) or (_("Nothing happens."),)


def effect_sentences(edition: Edition, key: str) -> tuple[Words, ...]:
    return tuple(_sentence(edition, effect) for effect in edition.card_effects[key])


def _sentence(edition: Edition, effect: Effect) -> Text:
    if effect in _SENTENCES:
        return _SENTENCES[effect]
    match effect:
        case ("riki", steps) if steps > 0:
            return _("Riki goes up {steps} steps.", steps=steps)
        case ("riki", steps):
            return _("Riki goes down {steps} steps.", steps=-steps)
        case ("number", number):
            return _("Show a card higher than {number}, or Riki goes up one step.", number=number)
        case ("move", squares):
            return _("Move {squares} squares.", squares=squares)
    return _("Go to {square}.", square=square_name(edition, effect.value))
