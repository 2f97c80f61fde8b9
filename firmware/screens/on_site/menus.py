"""The site's own menus, My game and Saves, and the way to a new version."""

from functools import partial

from companion.editions import DEFAULT, READY_PDFS
from companion.words import _
from firmware.screens.faces import Faces, FaceScreens
from firmware.screens.on_site import edition_file, saves
from firmware.screens.on_site.site import EDITION_NAME, Site, backup
from firmware.screens.scenes import About
from firmware.screens.screen import Errand, NextScreen, Option, Screen, back, menu, question


class SiteMenus:
    def __init__(self, site: Site) -> None:
        self._site = site

    def for_more(self, leave: NextScreen) -> list[Option]:
        own = About(_("Match your own copy, choose an edition file, or print the game."))
        files = About(_("Move your games to another phone, or keep them safe."))
        options = [
            Option("my_game", _("My game…"), partial(self._my_game, leave), about=own),
            Option("saves", _("Saves…"), partial(saves.saves_menu, self._site, leave), about=files),
        ]
        return [option.only_on_a_page() for option in options]

    def new_version(self, leave: NextScreen) -> list[Option]:
        take = Option(
            "take_version", _("New version: use it now"), partial(self._take_version, leave)
        )
        return [take.only_on_a_page("banner")] if self._site.has_new_version else []

    def faces(self, leave: NextScreen) -> Screen:
        """Return Rules… → Spinner faces, which shares its list with Match my game."""
        site, box = self._site, self._site.home.box

        def take(faces: Faces) -> None:
            box.set(faces=faces)
            site.keep_draft({key: it for key, it in site.draft.items() if key != "faces"})

        def keep(faces: Faces) -> None:
            site.keep_draft({**site.draft, "faces": list(faces)})

        return FaceScreens(box.next_edition, take, leave, keep, site.draft.get("faces")).menu()

    def match(self, leave: NextScreen) -> Option:
        def matching() -> Screen:
            # Its TOML writer would slow every start.
            from firmware.screens.on_site.matching import Matching

            return Matching(self._site, leave).menu()

        return Option("match", _("Match my game"), matching)

    def backup(self) -> Errand:
        return backup(self._site)

    def _my_game(self, leave: NextScreen) -> Screen:
        site, here = self._site, partial(self._my_game, leave)
        enters = About(_("Enter the spinner, the Hits and the attack cards of your own copy."))
        options = [self.match(here)._replace(about=enters), *edition_file.options(site, here)]
        return menu("my_game", _("My game"), [*options, *self._pdfs(), back(leave)], None)

    def _pdfs(self) -> list[Errand]:
        chosen, note = self._site.home.box.settings["edition"], About()
        if (playing := chosen or (EDITION_NAME if self._site.file else DEFAULT)) != DEFAULT:
            command = f"akakabuto print --edition {playing} --out game.pdf"
            note = About(
                _("This is Ginga. To print your own game, run: {command}", command=command)
            )
        return [
            Errand(f"print_{code}", label, "fetch", note, file=f"{READY_PDFS[code]}.pdf")
            for code, label in (
                ("en", _("Print the board game, in English")),
                ("fi", _("Print the board game, in Finnish")),
            )
        ]

    def _take_version(self, leave: NextScreen) -> Screen:
        site = self._site
        if site.home.box.saving:
            return site.reload()
        loss = (_("This browser is not saving, so what you have played here is lost."),)
        title = _("Use the new version now?")
        return question(
            "take_version", title, loss, site.reload, leave, closes=None, download=self.backup()
        )
