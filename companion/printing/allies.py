"""Each territory's colour and dog, the same on the board and on its tokens."""

from itertools import cycle
from typing import NamedTuple

from companion.printing.inks import BLACK, WHITE, Ink, hue
from companion.printing.sheet import BOLD, Area, Sheet
from companion.rules.edition import Edition

TOKEN = 14.5  # radius
_DOGS = {  # a drawing, and the allies whom it is of
    "hound": (),
    "brindle": ("Akatora", "Chutora"),
    "white": ("Akame", "Hayato"),
    "mastiff": ("Moss", "Jaguar"),
    "tosa": ("Benizakura", "Musashi"),
    "husky": ("Kisaragi", "Uzuki"),
    "wolf": ("Hakuro",),
    "crested": ("Kurojaki",),
}


class Look(NamedTuple):
    dog: str
    coat: Ink | None  # once the drawings have run out, they come again in other coats
    ink: Ink
    ground: Ink


def looks(edition: Edition) -> dict[str, Look]:
    known = {ally: dog for dog, allies in _DOGS.items() for ally in allies}
    owners = {known[t.ally]: key for key, t in edition.territories.items() if t.ally in known}
    dogs = {key: dog for dog, key in owners.items()}
    spare, again, count = (
        [dog for dog in _DOGS if dog not in owners],
        cycle(_DOGS),
        len(edition.territories),
    )
    found = {}
    for index, key in enumerate(edition.territories):
        dog = dogs.get(key) or (spare.pop(0) if spare else None)
        found[key] = Look(
            dog or next(again),
            None if dog else hue(index, count, 0.62),
            hue(index, count)._replace(grey=0),
            hue(index, count, 0.88).unprinted(),
        )
    return found


def draw_token(sheet: Sheet, edition: Edition, key: str, power: int, centre: complex) -> None:
    territory, look = edition.territories[key], looks(edition)[key]
    sheet.disc(centre, TOKEN - 0.5, look.ground, look.ink, 1)
    sheet.art(look.dog, Area.around(centre - 3 - 4.2j, 15, 15), coat=look.coat)
    sheet.write(territory.ally, Area.around(centre + 5.6j, 23, 4.6), 3.6, BOLD)
    sheet.disc(centre + 8.3 - 2.6j, 4.1, WHITE, BLACK, 0.4)
    sheet.write(str(power), Area.around(centre + 8.3 - 2.6j, 6, 8), 6, BOLD)
    sheet.write(territory.name, Area.around(centre + 9.6j, 16, 3.6), 2.9)
