"""Choosing, removing and downloading the owner's edition file."""

from collections.abc import Callable
from functools import partial

from companion.editions import built_in
from companion.editions.namesake import edition_name
from companion.errors import FileError
from companion.forms.text import decode, encoding_note
from companion.rules.edition import Edition
from companion.words import Text, Words, _
from companion.words.sentences import listed
from firmware.screens.notices import fault_notices, notices
from firmware.screens.on_site.site import EDITION_NAME, Site, backup
from firmware.screens.scenes import About, Notice, Question
from firmware.screens.screen import Errand, NextScreen, Option, Screen, menu, question
from firmware.settings import SETTINGS, Setting, Settings, with_rules

_MOST_BYTES = 2**20  # The reader of editions has a lower limit of its own.
_TAKEN = Notice(_("Edition file"), (_("It is copied. New game, in More…, takes it."),), "comet")
_GONE = Notice(_("Edition file"), (_("It is removed. A new game will be Ginga."),), "comet")


def download(label: Words, text: Callable[[], str], detail: Words = "") -> Errand:
    return Errand("download", label, "download", About(detail), file=EDITION_NAME, text=text)


def overriding(edition: Edition, settings: Settings) -> list[Setting]:
    """Return the settings under Rules… that change an edition."""
    unset = {each.key: None for each in SETTINGS if each.rule} | {"edition": None}
    return [
        each
        for each in SETTINGS
        if each.rule and with_rules(edition, unset | {each.key: settings[each.key]}) != edition
    ]


def own_game(site: Site) -> Text:
    """Return the warning that the owner's file is lost, with what Match my game can enter in it."""
    own = site.home.box.own
    edition, base = own.edition, built_in(own.base)
    entered = {
        _("the spinner"): edition.faces != base.faces,
        _("the Hits"): edition.hits != base.hits,
        _("the attack cards"): edition.attacks != base.attacks,
    }
    name = edition_name(edition)
    if parts := tuple(part for part, is_own in entered.items() if is_own):
        return _("Your own game, {name}, is lost, with {parts}.", name=name, parts=listed(*parts))
    return _("Your own game, {name}, is lost.", name=name)


def options(site: Site, leave: NextScreen) -> list[Option | Errand]:
    take = partial(_chosen, site, leave)
    label = _("Choose an edition file")
    choose = Errand("choose_edition", label, "pick_file", take=take, most_bytes=_MOST_BYTES)
    if not site.file:
        return [choose]
    remove = partial(_use, site, b"", site.home.box.settings, _GONE)
    ask = partial(_ask_first, site, "remove_edition", _("Remove the file?"), remove, leave)
    return [choose, Option("remove_edition", _("Remove the file"), ask)]


def _ask_first(site: Site, id: str, title: Text, yes: NextScreen, no: NextScreen) -> Screen:
    download_first = download(_("Download it first"), partial(decode, site.file))
    return question(id, title, (own_game(site),), yes, no, closes=None, download=download_first)


def _use(site: Site, data: bytes, settings: Settings, news: Notice) -> Screen:
    return site.use_edition(data, settings, lambda: notices([news], site.home.current))


def _chosen(site: Site, leave: NextScreen, name: str, data: bytes) -> Screen:
    try:
        edition = site.check_edition(data)
    except FileError as error:
        return notices(fault_notices(name, error, _("Nothing was changed.")), leave)
    take = partial(_which_rules, site, leave, edition, data)
    if site.file in (b"", data):
        return take()
    return _ask_first(site, "choose_edition", _("Replace the file?"), take, leave)


def _which_rules(site: Site, leave: NextScreen, edition: Edition, data: bytes) -> Screen:
    """Take a file, after asking about any settings that would override it."""
    settings = {**site.home.box.settings, "edition": None}
    taken = _TAKEN._replace(lines=(*_TAKEN.lines, *filter(None, [encoding_note(data)])))
    keep = partial(_use, site, data, settings, taken)
    if not (differing := overriding(edition, settings)):
        return keep()
    unset = settings | {each.key: None for each in differing}
    choices = [
        Option("rules", _("Rules…"), keep),
        Option("file", _("The file"), partial(_use, site, data, unset, taken)),
    ]
    download_first = backup(site)._replace(place="banner")
    differ = _("Rules… and the file differ: {rules}.", rules=tuple(it.label for it in differing))
    layout = partial(Question, _("Which is meant?"), (differ,))
    return menu("which_rules", "", [*choices, download_first], None, layout=layout, back=leave)
