"""A passage of the story, in the box's few words."""

from companion.picture.dogs import look_of
from companion.rules.events import AllyMoved, Drew, Rallied, Started
from companion.words import Words, _
from companion.words.cards import card_name
from companion.words.facts import Aside, Remark
from companion.words.names import square_name
from companion.words.passages import lines_of_facts, words_of
from firmware.drawing.facts import effect_names
from firmware.screens.scenes import Notice, Told


def as_notice(told: Told) -> Notice:
    """Return all that a passage says. It is also what is shown, if its pictures have no room."""
    facts, names = told.passage.facts, told.names
    seat, view, hands, _moves = told.passage.moment
    edition, name, player = view.edition, names[seat], view.players[seat]
    counts = {"count": len(player.allies), "needed": edition.allies_needed}
    lines = lines_of_facts(facts, edition, names)
    for at, fact in enumerate(facts):
        others = lines_of_facts(facts[:at] + facts[at + 1 :], edition, names)
        match fact:
            case Started():
                title: Words = _("Open hands") if all(hands) else _("Full game")
                return Notice(title, (*lines, _("{player} starts.", player=name)))
            case Drew(card=key):
                art = next(iter(effect_names(edition, key)), "hit")
                return Notice(card_name(edition, key), lines, art, seat)
            case AllyMoved(change="won" | "taken"):
                count = _("{player}: allies {count}/{needed}", player=name, **counts)
                art = f"{look_of(edition, fact.ally).drawing}_small"
                return Notice(words_of(fact, edition, names), (count, *others), art, seat)
            case Rallied() | Aside(Remark.FIGHTS):
                return Notice(
                    _("{player} fights!", player=name), (lines[-1], *others), "bear_small", seat
                )
            case Aside(Remark.SPINS_NEXT | Remark.PLAYS_NEXT):
                place = square_name(edition, player.square)
                hand = tuple(map(str, hands[seat]))
                where = _("{place}, allies {count}/{needed}", place=place, **counts)
                return Notice(
                    name,
                    (*(hand if fact.remark is Remark.SPINS_NEXT and hand else lines), where),
                    seat=seat,
                )
    return Notice(name, lines, seat=seat)
