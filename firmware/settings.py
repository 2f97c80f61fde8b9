"""What the owner has set on the device."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from companion.editions import load_edition
from companion.rules.edition import Edition
from companion.rules.pieces import Face
from companion.words import SOURCE_LANGUAGE, languages


class Settings(NamedTuple):
    """Where `faces`, `hits` or `aim` is None, the edition decides."""

    language: str = SOURCE_LANGUAGE
    sound: str = "all"
    brightness: str = "medium"
    sweep: str = "normal"
    faces: tuple[Face, ...] | None = None
    hits: int | None = None
    aim: bool | None = None
    drop_only: bool = False
    controller: str | None = None  # None: the config's, or the one found
    turned: bool = False

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> "Settings":
        settings = cls(**{key: stored[key] for key in cls._fields if key in stored})
        return settings._replace(
            faces=settings.faces and tuple(settings.faces),
            language=settings.language if settings.language in languages() else SOURCE_LANGUAGE,
        )

    def over(self, edition: Edition) -> Edition:
        """The edition for the next game. A spinner that cannot play its board is left out."""
        changes: dict[str, Any] = {}
        if self.faces and self.faces != edition.faces and can_play(edition, self.faces):
            changes["faces"] = self.faces
        if self.hits:
            changes["hits"] = self.hits
        if self.aim is not None:
            changes["accuracy"] = (edition.accuracy or load_edition().accuracy) * self.aim
        return replace(edition, **changes) if changes else edition


def can_play(edition: Edition, faces: tuple[Face, ...]) -> bool:
    from companion.editions.playable import MAX_FACES, board_faults, star_faults

    changed = replace(edition, faces=faces)
    if not 0 < len(faces) <= MAX_FACES:
        return False
    return not any(star_faults(changed)) and not board_faults(changed, can_move=True)
