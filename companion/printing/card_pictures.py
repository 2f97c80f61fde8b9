"""Which pictures a Nagareboshi card has: the owner's, or those that its effects give."""

from pathlib import Path
from typing import assert_never

from companion.errors import AkakabutoError
from companion.forms.spelling import suggesting
from companion.printing.drawings import drawing, drawing_names
from companion.rules.cards import ANY_TERRITORY, Effect
from companion.rules.edition import Edition
from companion.rules.pieces import STAR
from companion.words import SOURCE_LANGUAGE, _, say

_LARGEST = 1024 * 1024  # bytes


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


def pictures_of(edition: Edition, key: str) -> list[str | Path]:
    """Return a card's one or two pictures. Raise `AkakabutoError` if the owner's cannot be used."""
    card = edition.cards_in_deck[key]
    if not card.picture:
        return list(map(_picture_for, card.effects[:2])) or ["shooting_star"]
    if card.picture in drawing_names():
        return [card.picture]
    file = Path(edition.folder, card.picture)
    where = f"cards.{key}.picture"
    if file.suffix.lower() != ".svg":
        problem = suggesting(_("must be an .svg file"), card.picture, drawing_names())
        raise AkakabutoError(f"{where}: {say(problem, SOURCE_LANGUAGE)}")
    try:
        if not file.is_file() or file.stat().st_size > _LARGEST:
            raise ValueError("there is no such file, or it is over 1 MiB")
        found = drawing(file)
        if not found.shapes or min(found.size.real, found.size.imag) <= 0:
            raise ValueError("it has no shapes or no size; turn any text into paths")
    except Exception as error:  # The SVG library has no error of its own.
        raise AkakabutoError(f"{where}: {file} cannot be used: {error}") from None
    return [file]
