"""The menus in which an owner copies their own spinner."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from companion.callbacks import do_nothing
from companion.rules.edition import Edition
from companion.rules.pieces import STAR, Face
from companion.words import Text, _
from companion.words.names import SHOOTING_STAR
from firmware.screens.scenes import Notice
from firmware.screens.screen import (
    Gesture,
    NextScreen,
    Option,
    Screen,
    back,
    menu,
    question,
    sheet,
    thinking,
)
from firmware.settings import has_a_number

_HIGHEST_FACE = 12
_MOST_COPIES = 6


Faces = tuple[Face, ...]


def can_spin(edition: Edition, faces: Faces) -> bool:
    """Return whether a spinner can play an edition, beside a board too."""
    from companion.editions.playable import can_play

    return has_a_number(faces) and can_play(replace(edition, faces=faces))


def spinner_refused(leave: NextScreen) -> Screen:
    notice = Notice(_("Not changed"), (_("That spinner cannot play this edition."),))
    return sheet("unplayable", notice, Gesture(_("Back"), leave))


class FaceScreens:
    """The menus that edit the spinner's faces.

    Works on a draft, since people clear the old numbers before they add the new ones. The menus
    wait. The draft goes to `take` only on leaving them, and only if it can be played. `on_draft` is
    told of it at each change.
    """

    def __init__(
        self,
        edition: Edition,
        take: Callable[[Faces], object],
        leave: NextScreen,
        on_draft: Callable[[Faces], object] = do_nothing,
        draft: Faces | None = None,
    ) -> None:
        self._edition = edition
        self._take = take
        self._leave = leave
        self._on_draft = on_draft
        self._draft = Counter(edition.faces if draft is None else draft)

    @property
    def _faces(self) -> Faces:
        return tuple(sorted(self._draft.elements(), key=lambda face: (face == STAR, face)))

    def menu(self, at: str = "") -> Screen:
        numbers = [face for face in self._draft.elements() if isinstance(face, int)]
        highest = max(numbers, default=0)
        faces: list[Face] = [STAR, *sorted({*range(1, _HIGHEST_FACE + 1), *numbers})]
        in_a_run = partial(self._highest, highest)
        if sorted(numbers) != [*range(1, highest + 1)]:
            loss = (_("Those that you have entered are lost."),)
            in_a_run = partial(
                question,
                "replace",
                _("Replace the numbers?"),
                loss,
                in_a_run,
                self.menu,
                closes=None,
            )
        options = [Option("highest", _("Numbers 1 to…"), in_a_run, str(highest or ""))]
        for face in faces:
            copies = partial(self._copies, face)
            options.append(Option(f"face_{face}", _name(face), copies, f"×{self._draft[face]}"))
        options.insert(min(highest or _HIGHEST_FACE, _HIGHEST_FACE) + 3, back(self._finish))
        title = _("Spinner faces") if numbers else _("Spinner: add a number")
        return menu("faces", title, options, None, at)

    def _highest(self, now: int) -> Screen:
        options = []
        for highest in range(3, _HIGHEST_FACE + 1):
            draft: Counter[Face] = Counter(range(1, highest + 1))
            draft[STAR] = self._draft[STAR]
            chosen = partial(self._change, draft, self._finish)
            options.append(Option(f"highest_{highest}", _("1 to {face}", face=highest), chosen))
        options.append(back(self.menu))
        at = f"highest_{min(now, _HIGHEST_FACE)}"
        return menu("highest", _("One of each number"), options, None, at)

    def _copies(self, face: Face) -> Screen:
        then = partial(self.menu, f"face_{face}")
        now = self._draft[face]
        options = []
        for copies in sorted({*range(_MOST_COPIES + 1), now}):
            chosen = partial(self._change, Counter({**self._draft, face: copies}), then)
            options.append(Option(f"copies_{copies}", f"×{copies}", chosen))
        return menu("copies", _name(face), [*options, back(then)], None, f"copies_{now}")

    def _change(self, draft: Counter[Face], then: NextScreen) -> Screen:
        self._draft = draft
        self._on_draft(self._faces)
        return then()

    def _take_if_playable(self) -> bool:
        if is_playable := can_spin(self._edition, self._faces):
            self._take(self._faces)
        else:
            self._on_draft(self._edition.faces)
        return is_playable

    def _finish(self) -> Screen:
        if self._draft == Counter(self._edition.faces):
            return self._leave()
        return thinking(
            self._take_if_playable,
            lambda is_taken: self._leave() if is_taken else spinner_refused(self._leave),
            self._finish,
        )


def _name(face: Face) -> Text:
    return SHOOTING_STAR if face == STAR else _("Number {face}", face=face)
