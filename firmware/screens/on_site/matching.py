"""Match my game: the site's screens that turn an owner's own components into an edition file.

What has been entered is a draft, which is stored at each touch until it is played or forgotten.
"""

from dataclasses import replace
from functools import partial
from typing import Any

from companion.editions import DEFAULT, built_in
from companion.editions.writing import with_keys
from companion.errors import FileError
from companion.forms.text import decode
from companion.rules.edition import Edition
from companion.rules.pieces import CELLS, Attack, Cell
from companion.words import Words, _, in_turn, say
from companion.words.names import in_a_row
from firmware.screens.faces import Faces, FaceScreens, can_spin, spinner_refused
from firmware.screens.notices import fault_notices, notices
from firmware.screens.on_site.attack_cards import AttackCardScreens
from firmware.screens.on_site.edition_file import download, overriding
from firmware.screens.on_site.site import EDITION_NAME, Site
from firmware.screens.scenes import About, Menu
from firmware.screens.screen import Errand, NextScreen, Option, Screen, back, menu, question
from firmware.settings import HITS_DETAIL

# These are the keys that a draft can have, each with its place in a file.
_PATHS = {
    "faces": ("spinner", "faces"),
    "hits": ("akakabuto", "hits"),
    "attacks": ("akakabuto", "attacks"),
}
_TITLE = _("Match my game")


def _values(edition: Edition) -> dict[str, Any]:
    keys = edition.to_dict()
    return {name: keys[table][key] for name, (table, key) in _PATHS.items()}


class Matching:
    def __init__(self, site: Site, leave: NextScreen) -> None:
        self._site = site
        self._leave = leave
        self._box = site.home.box
        self._base = self._box.settings["edition"] or DEFAULT  # of a file that is yet to be made
        self._as_written = self._box.own.edition if site.file else built_in(self._base)

    def _enter(self, **values: object) -> None:
        self._site.keep_draft({**self._site.draft, **values})

    @property
    def _edition(self) -> Edition:
        """The file's edition, with what was set under Rules… and then the draft over it."""
        written = self._as_written
        keys = {key: self._box.settings[key] or getattr(written, key) for key in ("faces", "hits")}
        keys |= self._site.draft
        attacks = tuple(tuple(map(Cell, points)) for points in keys.get("attacks", ()))
        faces = tuple(keys["faces"])
        return replace(written, faces=faces, hits=keys["hits"], attacks=attacks or written.attacks)

    @property
    def _changes(self) -> dict[str, Any]:
        written = _values(self._as_written)
        return {key: it for key, it in _values(self._edition).items() if it != written[key]}

    def _text(self) -> str:
        """Return the owner's file with what has been entered, or a new file with only that."""
        keys = [(_PATHS[name], value) for name, value in self._changes.items()]
        if self._site.file:
            return with_keys(decode(self._site.file), keys)
        name = say(_("My game"), self._box.language)
        return with_keys("format = 1", [(("base",), self._base), (("name",), name), *keys])

    def menu(self) -> Screen:
        edition, draft = self._edition, self._site.draft
        stand_ins = self._box.stand_ins(edition)
        has_own = draft.get("attacks", not stand_ins.attack_cards)
        own = edition.attacks if has_own else ()
        cards = AttackCardScreens(own, self._enter_attacks, self.menu, self._download_first())
        faces = FaceScreens(edition, self._enter_faces, self.menu, self._enter_faces)
        all_faces = About(in_a_row(edition.faces))
        stay = _("A game needs an attack card, so those from before stay until you enter one.")
        options: list[Option | Errand] = [
            Option("faces", _("Spinner faces"), faces.menu, str(len(edition.faces)), all_faces),
            Option("hits", _("Hits"), self._hits, str(edition.hits), About(HITS_DETAIL)),
            Option(
                "attacks",
                _("Attack cards"),
                cards.start,
                _("Stand-ins") if stand_ins.attack_cards else str(len(edition.attacks)),
                About(stay if draft.get("attacks") == [] else ""),
            ),
        ]
        if draft or self._changes:
            options.append(Option("use", _("Play with these"), self._use))
        elif self._site.file:
            options.append(self._for_the_box())
        if draft:
            options.append(Option("forget", _("Forget the changes"), self._ask_to_forget))
        why = _("The published rules list no components, so your own copy may differ.")
        note = stand_ins.note and in_turn(stand_ins.note, why)
        return self._menu("match", note, options)

    def _menu(self, id: str, note: Words, options: list[Option | Errand]) -> Screen:
        layout = partial(Menu, _TITLE, notes=(note,))
        return menu(id, _TITLE, [*options, back(self._leave)], None, layout=layout)

    def _download_first(self) -> Errand:
        return download(_("Download it first"), self._text)

    def _enter_faces(self, faces: Faces) -> None:
        self._enter(faces=list(faces))

    def _enter_attacks(self, cards: tuple[Attack, ...]) -> None:
        self._enter(attacks=[[cell.value for cell in points] for points in cards])

    def _hits(self) -> Screen:
        def enter(hits: int) -> Screen:
            self._enter(hits=hits)
            return self.menu()

        counts = range(1, len(CELLS) + 1)
        options = [Option(f"hits_{n}", str(n), partial(enter, n)) for n in counts]
        at = f"hits_{self._edition.hits}"
        return menu("hits", _("Hits"), [*options, back(self.menu)], None, at)

    def _ask_to_forget(self) -> Screen:
        def forget() -> Screen:
            self._site.keep_draft({})
            return self.menu()

        title = _("Forget the changes?")
        loss = (_("What you have entered in Match my game, and not played, is lost."),)
        download_first = self._download_first()
        return question(
            "forget", title, loss, forget, self.menu, closes=None, download=download_first
        )

    def _use(self) -> Screen:
        site = self._site
        if "faces" in self._changes and not can_spin(self._as_written, self._edition.faces):
            return spinner_refused(self.menu)
        try:
            data = self._text().encode()
            site.check_edition(data)
        except FileError as error:
            return notices(fault_notices(EDITION_NAME, error, _("Nothing was changed.")), self.menu)
        settings = {**self._box.settings, "edition": None, "faces": None, "hits": None}
        return site.use_edition(
            data, settings, lambda: Matching(site, site.home.current).after_use(), ends_draft=True
        )

    def after_use(self) -> Screen:
        """Return the screen that follows a start with the new file."""
        box = self._box
        if box.rules_in_play.edition == box.next_edition:
            return self._matched(_("Your game is in play."))

        def begin() -> Screen:
            box.new_game(box.sitting.setup.seats)
            return self.after_use()

        lines = (_("The new rules need a new game. Undo brings this one back."),)
        later = partial(self._matched, _("It is kept. New game, in More…, takes it."))
        return question("new_game", _("New game?"), lines, begin, later, closes=None)

    def _matched(self, news: Words) -> Screen:
        return self._menu("matched", news, [self._for_the_box()])

    def _for_the_box(self) -> Errand:
        detail = _(
            "Windows will offer to format the box's SD card. Refuse, and copy {file} to it.",
            file=EDITION_NAME,
        )
        if left_out := tuple(it.label for it in overriding(self._as_written, self._box.settings)):
            also = _("The file leaves out what is set under Rules…: {rules}.", rules=left_out)
            detail = in_turn(detail, also)
        return download(_("Download for the box"), partial(decode, self._site.file), detail)
