"""The words of a passage's facts: whole sentences, and the few words that the box has room for."""

from collections.abc import Sequence

from companion.rules.edition import Edition
from companion.rules.events import Drew, Skipped, Started
from companion.words import Brief, Words, _
from companion.words.cards import untold_sentences
from companion.words.facts import Aside, Fact, Remark
from companion.words.narration import tell
from companion.words.sentences import sentence

_BRIEF_REMARKS = {
    Remark.SPINS_NEXT: _("Your turn"),
    Remark.PLAYS_NEXT: _("Plays next."),
    Remark.CANNOT_MOVE: _("No move: the pawn stays."),
    Remark.DRAWS_NEXT: _("Draw a Nagareboshi card"),
    Remark.RIKI_IS_WELL: _("Riki is well already."),
    Remark.RIKI_IS_IN_DANGER: _("Riki is in Danger already."),
    Remark.IS_THERE_ALREADY: _("Is there already."),
    Remark.DANGER_COSTS: _("Danger costs an ally."),
    Remark.FIGHTS: _("Faces Akakabuto from the next turn on."),
    Remark.SITS_OUT: _("Has no allies, and loses this turn."),
    Remark.HAS_NO_ALLIES: _("No allies are left. Sits out a turn, and then has one last chance."),
    Remark.HAS_LAST_CHANCE: _("The last chance, at power 3. Anything but a Hit is the end."),
    Remark.STILL_ANSWERS: _("You are out, but your cards still answer a challenge."),
    Remark.STILL_SWAPS: _("You are out, but others may still swap with your cards."),
}


def words_of(fact: Fact, edition: Edition, names: Sequence[Words]) -> Brief:
    brief: Words
    match fact:
        case Aside(Remark.CHALLENGES, other=other):
            brief = _("Challenges {opponent}.", opponent=names[other])
        case Aside(remark):
            brief = _BRIEF_REMARKS[remark]
        case Started():
            brief = _("Pawns to Futago Pass.")
        case Skipped():
            brief = _("Loses this turn, as the card said.")
        case Drew():
            brief = ""  # The card's name is the title.
        case _:
            brief = tell(fact, edition, names.__getitem__)
    return Brief(sentence(fact, edition, names.__getitem__), brief)


def card_lines(drew: Drew, facts: Sequence[Fact], edition: Edition) -> tuple[Words, ...]:
    """Return what is read from a card, beside the facts that follow from it."""
    stays = Aside(Remark.IS_THERE_ALREADY, drew.player) in facts
    return untold_sentences(edition, drew.card, stays=stays)


def lines_of_facts(
    facts: Sequence[Fact], edition: Edition, names: Sequence[Words]
) -> tuple[Words, ...]:
    lines: list[Words] = []
    for fact in facts:
        lines.append(words_of(fact, edition, names))
        if isinstance(fact, Drew):
            lines += card_lines(fact, facts, edition)
    return tuple(lines)
