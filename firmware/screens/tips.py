"""What the full game says of each thing, the first time that it matters."""

from typing import assert_never

from companion.rules.edition import Edition
from companion.sitting.topics import Tip, Topic
from companion.words import _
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


def tip_notice(tip: Tip, edition: Edition, name: Name) -> Notice:
    match tip.topic:
        case Topic.GOAL:
            title = _("The goal")
            said = _(
                "Win {allies} in the territories, return to the Pass, and beat the bear Akakabuto.",
                allies=ALLY_COUNTS[edition.allies_needed],
            )
        case Topic.SQUARE:
            title = _("A numbered square")
            said = _(
                "You need a higher card, or Riki is hurt. "
                "Nothing is higher than 5, so there a 1 wins."
            )
        case Topic.CHALLENGE:
            title = _("A challenge")
            said = _(
                "The higher card scores. First to 2 wins. "
                "The challenger gains an ally, or hurts Riki."
            )
        case Topic.HANDS:
            title = _("Hands change")
            said = _(
                "A challenger who wins changes their highest card. "
                "One who loses changes their lowest."
            )
        case Topic.RIKI:
            title = _("Riki")
            said = _(
                "Riki is hurt when you fail. At {danger} he is in Danger, which costs an ally. "
                "The Pass heals him.",
                danger=edition.danger,
            )
        case Topic.PACK:
            assert tip.seat is not None
            title = _("Enough allies!") if edition.house_rules else _("Six allies!")
            said = _("{player}: go to the Pass, and face Akakabuto.", player=name(tip.seat))
        case Topic.GRID:
            title = _("His weak spot")
            said = _("One of his nine parts is the Hit. Land Gin on it, and you win.")
            if edition.hits > 1:
                said = _(
                    "{hits} of his nine parts are Hits. Land Gin on one, and you win.",
                    hits=edition.hits,
                )
        case Topic.RISK:
            title = _("Facing Akakabuto")
            said = _(
                "More power reaches higher. If Gin fails, the bear may take those that you sent in."
            )
        case _:
            assert_never(tip.topic)
    return Notice(title, (said,), f"tip_{tip.topic}", seat=tip.seat, drawing=_DRAWINGS[tip.topic])
