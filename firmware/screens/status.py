"""How a full game stands, and then each player's allies."""

from companion.rules.allies import is_rallying
from companion.rules.pieces import Allies, Cards
from companion.sitting.passage import Moment
from companion.words import Words, _
from companion.words.names import ALLY_COUNTS, dog_name
from companion.words.narration import RALLY
from firmware.screens.scenes import About, Notice, Roster, Row, Scene, Status
from firmware.screens.screen import NextScreen, Screen, browse


def show(
    moment: Moment, names: tuple[Words, ...], owner: int | None, hand: Cards, leave: NextScreen
) -> Screen:
    """Return the status, with the hand of an `owner` if there is one."""
    view, edition = moment.view, moment.view.edition

    def listed(title: Words, allies: Allies, seat: int | None = None) -> tuple[str, Scene]:
        rows = (Row(dog_name(edition, it), str(it.power), About(allies=(it,))) for it in allies)
        return "allies", Roster(title, tuple(rows), seat)

    sections: list[tuple[str, Scene]] = [("status", Status(moment, names, owner, hand))]
    if edition.house_rules:
        needs = _("You need {allies} to fight.", allies=ALLY_COUNTS[edition.allies_needed])
        goal = RALLY if is_rallying(edition, view.players) else needs
        sections.append(("goal", Notice(_("The goal"), (goal,))))
    sections += [
        listed(names[seat], player.allies, seat) for seat, player in enumerate(view.players)
    ]
    starts = range(0, len(view.in_pass), 8)
    sections += [listed(_("Futago Pass"), view.in_pass[start : start + 8]) for start in starts]
    return browse(sections, leave)
