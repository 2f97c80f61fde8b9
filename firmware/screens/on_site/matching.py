"""Match my game: the site's screens that turn an owner's own components into an edition file.

What has been entered is a draft, which is stored at each touch until it is played or forgotten.
"""

from dataclasses import replace
from functools import partial
from typing import Any

from companion.editions import BUILT_IN, DEFAULT, built_in
from companion.editions.writing import with_keys
from companion.forms.text import decode
from companion.rules.edition import Edition
from companion.rules.pieces import CELLS, Attack, Cell
from companion.words import Words, _, say
from companion.words.names import in_a_row
from firmware.hosts.attack_cards import AttackCardScreens
from firmware.hosts.site_files import EDITION_NAME, ChosenFiles, Site, own_file
from firmware.page.labels import LABELS
from firmware.screens.faces import Faces, FaceScreens, can_spin, spinner_refused
from firmware.screens.scenes import About, Menu
from firmware.screens.screen import Option, Screen, back, menu, question
from firmware.settings import HITS_DETAIL

_DRAFT = "match draft"  # the kept value, with those of the keys below that have been entered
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
    def __init__(self, site: Site) -> None:
        self._site = site
        self._box = site.home.box
        self._file = own_file(site.store)
        self._base = self._box.settings["edition"] or DEFAULT  # of a file that is yet to be made
        self._as_written = self._box.started_with if self._file else built_in(self._base)

    @property
    def _draft(self) -> dict[str, Any]:
        return dict(self._site.store.kept.get(_DRAFT) or {})

    def _enter(self, **values: object) -> None:
        self._site.store.keep_all({_DRAFT: self._draft | values})

    @property
    def _edition(self) -> Edition:
        """The file's edition, with what was set under Rules… and then the draft over it."""
        written = self._as_written
        keys = {key: self._box.settings[key] or getattr(written, key) for key in ("faces", "hits")}
        keys |= self._draft
        attacks = tuple(tuple(map(Cell, points)) for points in keys.get("attacks", ()))
        faces = tuple(keys["faces"])
        return replace(written, faces=faces, hits=keys["hits"], attacks=attacks or written.attacks)

    @property
    def _changes(self) -> dict[str, Any]:
        written = _values(self._as_written)
        return {key: it for key, it in _values(self._edition).items() if it != written[key]}

    @property
    def _own_attacks(self) -> tuple[Attack, ...]:
        """The attack cards, or none while they are a built-in edition's."""
        attacks = self._edition.attacks
        are_stand_ins = any(attacks == built_in(name).attacks for name in BUILT_IN)
        return () if are_stand_ins and not self._draft.get("attacks") else attacks

    def menu(self) -> Screen:
        edition, own = self._edition, self._own_attacks
        cards = AttackCardScreens(own, self._enter_attacks, self.menu)
        faces = FaceScreens(edition, self._enter_faces, self.menu, self._enter_faces)
        options = [
            Option(
                "faces",
                _("Spinner faces"),
                faces.menu,
                str(len(edition.faces)),
                About(in_a_row(edition.faces)),
            ),
            Option("hits", _("Hits"), self._hits, str(edition.hits), About(HITS_DETAIL)),
            Option(
                "attacks", _("Attack cards"), cards.start, str(len(own)) if own else _("Stand-ins")
            ),
        ]
        if self._draft or self._changes:
            options.append(Option("use", _("Play with these"), self._use))
        elif self._file:
            options.append(self._download())
        if self._draft:
            options.append(Option("forget", _("Forget the changes"), self._ask_to_forget))
        return self._menu("match", _TITLE, LABELS["standIns"], options)

    def _menu(self, id: str, title: Words, note: Words, options: list[Option]) -> Screen:
        layout = partial(Menu, title, notes=(note,))
        return menu(id, title, [*options, back(self._site.home.current)], None, layout=layout)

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
            self._site.store.keep_all({_DRAFT: None})
            return self.menu()

        lines = (_("What you have entered here, and not played, is lost."),)
        return question("forget", _("Forget the changes?"), lines, forget, self.menu, closes=None)

    def _use(self) -> Screen:
        changes = self._changes
        if "faces" in changes and not can_spin(self._as_written, self._edition.faces):
            return spinner_refused(self.menu)
        keys = [(_PATHS[name], value) for name, value in changes.items()]
        if self._file:
            text = with_keys(decode(self._file), keys)
        else:
            name = say(_("My game"), self._box.language)
            text = with_keys("format = 1", [(("base",), self._base), (("name",), name), *keys])
        return ChosenFiles(self._site).made_edition(
            text.encode(), {_DRAFT: None}, lambda site: Matching(site).after_use()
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
        return self._menu("matched", _TITLE, news, [self._download()])

    def _download(self) -> Option:
        def download() -> Screen:
            self._site.download(EDITION_NAME, decode(self._file))
            advice = _("Copy {file} to the box's SD card.", file=EDITION_NAME)
            return self._menu("downloaded", _TITLE, advice, [self._download()])

        detail = _("The same game as a file, for the SD card of a box.")
        return Option("download", _("Download for the box"), download, about=About(detail))
