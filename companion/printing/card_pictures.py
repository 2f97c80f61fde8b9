"""Which pictures a Nagareboshi card has: the owner's, or those that its effects give."""

from pathlib import Path
from typing import assert_never

from companion.errors import AkakabutoError
from companion.forms.spelling import suggesting
from companion.printing.drawings import drawing_names
from companion.printing.own_pictures import SUFFIXES, Picture, read_picture
from companion.rules.cards import ANY_TERRITORY, Effect
from companion.rules.edition import Edition
from companion.rules.pieces import STAR
from companion.words import SOURCE_LANGUAGE, _, say


def _picture_for(effect: Effect) -> str:
    name, value = effect
    match name:
        case "riki":
            return "wound" if value > 0 else "heal"
        case "go_to":
            return {STAR: "warp", ANY_TERRITORY: "trail"}.get(value, "signpost")
        case "number":
            return "ambush"
        case "redraw" | "swap" | "move" | "lose_turn" | "spin_again":
            return name
    assert_never(name)


def pictures_of(edition: Edition, key: str) -> list[str | Picture]:
    """Return a card's one or two pictures. Raise `AkakabutoError` if the owner's cannot be used."""
    card = edition.cards_in_deck[key]
    if not card.picture:
        return list(map(_picture_for, card.effects[:2])) or ["shooting_star"]
    if card.picture in drawing_names():
        return [card.picture]
    file = Path(edition.folder, card.picture)
    where = f"cards.{key}.picture"
    if file.suffix.lower() not in SUFFIXES:
        problem = suggesting(_("must be an SVG, PNG or JPEG file"), card.picture, drawing_names())
        raise AkakabutoError(f"{where}: {say(problem, SOURCE_LANGUAGE)}")
    try:
        return [read_picture(file)]
    except (OSError, SyntaxError, ValueError) as error:  # Pillow calls a broken PNG bad syntax.
        raise AkakabutoError(f"{where}: {file} cannot be used: {error}") from None
