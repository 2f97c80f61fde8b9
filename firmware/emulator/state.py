"""What the page is told: only what a person at the table could see."""

from functools import lru_cache
from typing import Any

from companion.picture.layout import lay_out
from companion.rules.edition import Edition
from companion.rules.pieces import PASS, Allies
from companion.sitting.full import FullSitting
from companion.words import _, say
from companion.words.names import seat_name, square_name
from firmware.device import Device
from firmware.screens.full import FullScreens
from firmware.screens.status import whereabouts

_LABELS = {
    "button": _("The button: tap, or hold"),
    "help": _("Tap or hold the button, or the space bar."),
    "hold": _("Hold once"),
    "screen": _("The screen"),
    "board": _("The board"),
    "tableMode": _(
        "In table mode the box is the spinner and the bear for your own board. "
        "To play on this one, hold the button and choose More… and Full game."
    ),
    "offline": _("The emulator has stopped. Start it again, and this page will follow."),
    "credit": _("An unofficial companion to the Ginga Nagareboshi Gin board game."),
}


@lru_cache(maxsize=4)
def labels(language: str) -> dict[str, str]:
    return {"language": language} | {key: say(text, language) for key, text in _LABELS.items()}


@lru_cache(maxsize=4)
def board(edition: Edition, language: str) -> dict[str, Any]:
    layout = lay_out(edition)

    def point(at: complex) -> list[float]:
        return [round(at.real, 3), round(at.imag, 3)]

    return {
        "size": point(layout.size),
        "roads": layout.roads,
        "scenery": [[kind, *point(at)] for kind, at in layout.scenery],
        "squares": [
            {
                "id": square,
                "at": point(at),
                "radius": layout.radii[square],
                "name": say(square_name(edition, square), language),
                "mark": edition.squares.get(square),
                "kind": PASS if square == PASS else "territory" * (square in edition.territories),
            }
            for square, at in layout.centres.items()
        ],
    }


def table(device: Device) -> dict[str, Any] | None:
    """The pawns, allies and Riki; or None while the screens have not yet told all of it."""
    screens, sitting, language = device.home.game(), device.box.sitting, device.box.language
    if not (isinstance(screens, FullScreens) and isinstance(sitting, FullSitting)):
        return {}
    if sitting.page < len(screens.pages()) - 1:
        return None
    view = sitting.view(None)

    def tokens(allies: Allies) -> list[dict[str, Any]]:
        return [
            {"name": say(square_name(view.edition, ally.territory), language), "power": ally.power}
            for ally in allies
        ]

    riki = _("Riki {level}/{danger}", level=view.riki, danger=view.edition.danger)
    return {
        "riki": {"level": view.riki, "danger": view.edition.danger, "label": say(riki, language)},
        "tokens": [
            [key, tokens(left)] for key, left in {**view.tokens, PASS: view.in_pass}.items()
        ],
        "players": [
            {
                "name": say(seat_name(seat, bot=seat not in sitting.people), language),
                "square": player.square,
                "place": say(whereabouts(view.edition, player), language),
                "allies": tokens(player.allies),
                "toPlay": seat == view.player,
            }
            for seat, player in enumerate(view.players)
        ],
    }


def reach(device: Device) -> dict[str, Any]:
    """The squares that the menu on the screen offers, and the one selected."""
    screen = device.screen
    squares = [option[3:] for option in screen.options if option.startswith("to_")]
    return {"squares": squares, "selected": (screen.selected or "")[3:] if squares else None}
