"""What the page is told: only what a person at the table could see."""

from functools import lru_cache
from typing import Any

from companion.picture.layout import lay_out
from companion.rules.edition import Edition
from companion.rules.events import Ended
from companion.rules.pieces import CELLS, NEEDS, PASS, Allies, Cell, Outcome
from companion.sitting.table import TableSitting
from companion.words import Words, _, say
from companion.words.guide import GOAL, rules
from companion.words.names import CELL_NAMES, OUTCOME_NAMES, seat_name, square_name
from firmware.device import Device
from firmware.screens.full import FullScreens
from firmware.screens.scenes import Bear, Menu, Spin
from firmware.screens.status import whereabouts

_LABELS = {
    "button": _("The button: tap, or hold"),
    "help": _("Tap or hold the button, or the space bar. Or click what you want."),
    "hold": _("Hold once"),
    "screen": _("The screen"),
    "board": _("The board"),
    "grid": _("The grid"),
    "tableMode": _(
        "In table mode the box is the spinner and the bear for your own board. "
        "To play a whole game here, hold the button and choose More… and Full game."
    ),
    "offline": _("The emulator has stopped. Start it again, and this page will follow."),
    "credit": _("An unofficial companion to the Ginga Nagareboshi Gin board game."),
    "goal": GOAL,
    "rules": _("Rules"),
    "winner": _("Winner"),
    "territory": _("Territory: challenge for an ally"),
    "number": _("Number: show a higher card"),
    "star": _("Star: draw a Nagareboshi card"),
    "reach": _("Within reach: click to move"),
}


@lru_cache(maxsize=4)
def labels(language: str) -> dict[str, str]:
    return {"language": language} | {key: say(text, language) for key, text in _LABELS.items()}


@lru_cache(maxsize=4)
def guide(edition: Edition, language: str) -> list[list[str]]:
    return [
        [say(each, language) for each in (heading, *texts)] for heading, texts in rules(edition)
    ]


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


def table(device: Device) -> dict[str, Any]:
    """The pawns, allies and Riki, as far as the screens have told; in table mode, the grid."""
    screens, sitting, language = device.home.game(), device.box.sitting, device.box.language
    if isinstance(sitting, TableSitting):
        grid = sitting.view()
        return {"grid": [_cell(cell, grid.turned, grid.hits, language) for cell in CELLS]}
    assert isinstance(screens, FullScreens)
    view = screens.told_so_far()
    winners = [e.winner for e in sitting.told_to(None) if isinstance(e, Ended) and view.hits]

    def tokens(allies: Allies) -> list[dict[str, Any]]:
        names = view.edition.territories
        return [{"name": say(names[a.territory].ally, language), "power": a.power} for a in allies]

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
                "toPlay": seat == view.player and not view.hits,
                "won": seat in winners,
            }
            for seat, player in enumerate(view.players)
        ],
    }


def _cell(
    cell: Cell, turned: tuple[Cell, ...], hits: tuple[Cell, ...], language: str
) -> dict[str, Any]:
    face = Outcome.HIT if cell in hits else Outcome.MISS if cell in turned else None
    said = say(OUTCOME_NAMES[face], language) if face else ""
    return {
        "name": say(CELL_NAMES[cell], language),
        "needs": NEEDS[cell],
        "face": face,
        "said": said,
    }


def choices(device: Device) -> list[dict[str, Any]]:
    """The menu on the screen: each option, where it is drawn, and any square that it stands for."""
    screen, targets, language = device.screen, device.canvas.targets, device.box.language
    return [
        {
            "label": say(row.label, language),
            "box": targets.get(index),
            "square": option[3:] if option.startswith("to_") else None,
            "selected": option == screen.selected,
        }
        for index, (option, row) in enumerate(zip(screen.options, screen.rows, strict=True))
    ]


def spoken(device: Device) -> dict[str, Any]:
    """For a screen reader: the screen's words, and what its grid shows."""
    scene = device.screen.scene
    seen: dict[Words, tuple[Cell, ...]] = {}
    if isinstance(scene, Bear | Spin | Menu):
        seen[_("Miss")] = tuple(
            c for c in scene.turned or () if c not in getattr(scene, "hits", ())
        )
    if isinstance(scene, Bear):
        seen[_("Hit")] = scene.hits
        seen[_("Aimed at")] = (scene.aim,) if scene.aim else ()
        seen["Gin"] = (scene.gin,) if scene.gin else ()
        seen[_("Akakabuto's attack")] = scene.claws
    more = (
        _("{player}: {what}", player=what, what=tuple(CELL_NAMES[cell] for cell in cells))
        for what, cells in seen.items()
        if cells
    )
    lines = [*device.canvas.said, *(say(each, device.box.language) for each in more)]
    return {"lines": lines, "selected": device.canvas.chosen}
