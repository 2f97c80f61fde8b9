"""What the full game says of each thing, the first time that it happens."""

from companion.rules.edition import Edition
from companion.sitting.topics import Topic
from companion.words import _
from firmware.screens.scenes import Page


def tip(topic: Topic, edition: Edition) -> Page:
    match topic:
        case Topic.GOAL:
            title = _("The goal")
            said = _(
                "Win six allies in the territories, return to the Pass, "
                "and beat the bear Akakabuto."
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
        case Topic.RIKI:
            title = _("Riki")
            said = _(
                "Gin's father is hurt when you fail. At {danger} that costs allies. "
                "Going to the Pass heals him.",
                danger=edition.danger,
            )
        case Topic.PACK:
            title = _("Six allies!")
            said = _("Six allies: go to the Pass, and face Akakabuto.")
        case Topic.RISK:
            title = _("Facing Akakabuto")
            said = _(
                "More power reaches higher. If Gin fails, the bear may take those that you sent in."
            )
    return Page(title, (said,))
