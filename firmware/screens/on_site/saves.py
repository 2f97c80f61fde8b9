"""Saves…: a backup that goes out or comes in, and the games as a record."""

from functools import partial

from companion.errors import FileError
from companion.words import Text, _
from firmware.screens.notices import fault_notices, notices
from firmware.screens.on_site.edition_file import own_game
from firmware.screens.on_site.site import INCOMPLETE, Site, backup
from firmware.screens.scenes import About, Menu, Notice
from firmware.screens.screen import Errand, NextScreen, Screen, back, menu, question

_KEPT = _(
    "Games are kept in this browser, and Safari clears them after a week with no visit. "
    "The home screen is safer, but on an iPhone it starts empty: download a backup here first, "
    "and restore it there."
)
_RESTORED = Notice(_("Backup"), (_("The games and settings are restored."),), "comet")


def saves_menu(site: Site, leave: NextScreen) -> Screen:
    take = partial(_ask_to_restore, site, partial(saves_menu, site, leave))
    most = site.most_backup_bytes
    secrets = About(_("The secrets of a game that has not ended are left out."))
    options = [
        backup(site),
        Errand("restore", _("Restore a backup"), "pick_file", take=take, most_bytes=most),
        Errand(
            "records",
            _("Download the games as a record"),
            "download",
            secrets,
            file="akakabuto-games.jsonl",
            text=site.records,
        ),
    ]
    layout = partial(Menu, _("Saves"), notes=(_KEPT,))
    return menu("saves", "", [*options, back(leave)], None, layout=layout)


def _ask_to_restore(site: Site, leave: NextScreen, name: str, data: bytes) -> Screen:
    try:
        coming = site.check_backup(data)
    except FileError as error:
        return notices(fault_notices(name, error, _("Nothing was changed.")), leave)
    here = site.holdings()
    counts = {"new": coming.games, "old": here.games}
    losses: list[Text] = [_("Its games ({new}) and settings replace those here ({old}).", **counts)]
    if coming.is_incomplete:
        losses.insert(0, INCOMPLETE)
    if here.file not in (b"", coming.file):
        losses.append(own_game(site))
    if here.draft not in ({}, coming.draft):
        losses.append(_("What you have entered in Match my game, and not played, is lost."))
    yes = partial(site.restore, data, lambda: notices([_RESTORED], site.home.current))
    title = _("Restore the backup?")
    return question("restore", title, tuple(losses), yes, leave, closes=None, download=backup(site))
