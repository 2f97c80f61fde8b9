"""What the full game says of each thing, the first time that it matters."""

from typing import assert_never

from companion.sitting.setup import Setup
from companion.sitting.topics import Tip, Topic
from companion.words import Brief, _, in_turn
from companion.words.names import ALLY_COUNTS
from companion.words.sentences import Name
from firmware.screens.scenes import Notice

_DRAWINGS = {
    Topic.GOAL: "bear",
    Topic.SQUARE: "ambush",
    Topic.CHALLENGE: "swap",
    Topic.HANDS: "redraw",
    Topic.RIKI: "riki",
    Topic.PACK: "signpost",
    Topic.GRID: "young_gin",
    Topic.RISK: "bear",
}


def tip_notice(tip: Tip, setup: Setup, name: Name) -> Notice:
    """Return a tip. The box has its picture, and a line in place of its sentences."""
    edition = setup.edition
    match tip.topic:
        case Topic.GOAL:
            allies, title = ALLY_COUNTS[edition.allies_needed], _("The goal")
            said = _(
                "Win {allies} in the territories, return to the Pass, and beat the bear Akakabuto.",
                allies=allies,
            )
            line = _("Win {allies}, return to the Pass, and beat the bear.", allies=allies)
        case Topic.SQUARE:
            title = _("A numbered square")
            said = _(
                "You need a higher card, or Riki is hurt. "
                "Nothing is higher than 5, so there a 1 wins."
            )
            line = _("Show a higher card, or Riki is hurt. A 1 beats a 5.")
        case Topic.CHALLENGE:
            title = _("A challenge")
            said = _(
                "The higher card scores. First to 2 wins. "
                "The challenger gains an ally, or hurts Riki."
            )
            line = _("The higher card scores. Two points win an ally.")
            if setup.open_hands:
                said = in_turn(said, _("With open hands, both cards are drawn by lot."))
                line = _("Cards are drawn by lot. Two higher ones win an ally.")
        case Topic.HANDS:
            title = _("Hands change")
            said = _(
                "A challenger who wins changes their highest card. "
                "One who loses changes their lowest."
            )
            line = _("A winner changes the highest card, a loser the lowest.")
        case Topic.RIKI:
            title = _("Riki")
            said = _(
                "Riki is hurt when you fail. At {danger} he is in Danger, which costs an ally. "
                "The Pass heals him.",
                danger=edition.danger,
            )
            line = _("At {danger} Riki costs an ally. The Pass heals him.", danger=edition.danger)
        case Topic.PACK:
            assert tip.seat is not None
            title = _("Enough allies!") if edition.house_rules else _("Six allies!")
            said = line = _("{player}: go to the Pass, and face Akakabuto.", player=name(tip.seat))
        case Topic.GRID:
            title = _("His weak spot")
            said = _("One of his nine parts is the Hit. Land Gin on it, and you win.")
            line = _("Land Gin on the Hit, and you win. It is one of nine.")
            if edition.hits > 1:
                hits = {"hits": edition.hits}
                said = _("{hits} of his nine parts are Hits. Land Gin on one, and you win.", **hits)
                line = _("Land Gin on a Hit, and you win. There are {hits}.", **hits)
        case Topic.RISK:
            title = _("Facing Akakabuto")
            said = _(
                "More power reaches higher. If Gin fails, the bear may take those that you sent in."
            )
            line = _("More power reaches higher, but risks more allies.")
        case _:
            assert_never(tip.topic)
    return Notice(title, (Brief(said, line),), f"tip_{tip.topic}", tip.seat, _DRAWINGS[tip.topic])
