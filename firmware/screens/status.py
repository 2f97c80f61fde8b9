"""How a full game stands, and then each player's allies."""

from companion.rules.allies import is_rallying
from companion.rules.edition import Edition
from companion.rules.pieces import Allies
from companion.rules.view import PlayerView, View
from companion.words import Words, _
from companion.words.names import ALLY_COUNTS, dog_name, square_name
from companion.words.narration import RALLY
from firmware.screens.scenes import About, Notice, PlayerRow, Roster, Row, Status
from firmware.screens.screen import Name, NextScreen, Screen, browse


def whereabouts(edition: Edition, player: PlayerView) -> Words:
    if player.out:
        return _("out")
    return _("fighting") if player.fighting else square_name(edition, player.square)


def _house_rules(view: View) -> list[Screen]:
    """Return a page on how many allies are needed, if house rules are in force."""
    if not view.edition.house_rules:
        return []
    needs = _("You need {allies} to fight.", allies=ALLY_COUNTS[view.edition.allies_needed])
    return [
        Screen(
            "goal",
            Notice(_("The goal"), (RALLY if is_rallying(view.edition, view.players) else needs,)),
        )
    ]


def show(view: View, name: Name, leave: NextScreen) -> Screen:
    """Return the status pages. They show the viewer's hand, unless the view is an onlooker's."""
    edition = view.edition

    def listed(title: Words, allies: Allies) -> Screen:
        rows = (Row(dog_name(edition, it), str(it.power), About(allies=(it,))) for it in allies)
        return Screen("allies", Roster(title, tuple(rows)))

    standings = tuple(
        PlayerRow(
            name(seat),
            whereabouts(edition, p),
            tuple(ally.power for ally in p.allies),
            seat == view.player,
        )
        for seat, p in enumerate(view.players)
    )
    owner = "" if view.seat is None else name(view.seat)
    pages = [
        Screen("status", Status(standings, view.riki, view.edition.danger, view.hand, owner)),
        *_house_rules(view),
        *(listed(name(seat), player.allies) for seat, player in enumerate(view.players)),
        *(
            listed(_("Futago Pass"), view.in_pass[start : start + 8])
            for start in range(0, len(view.in_pass), 8)
        ),
    ]
    return browse(pages, leave)
