"""An edition that has a built-in one's name, but has been changed."""

from dataclasses import replace

from companion.editions import BUILT_IN, built_in
from companion.rules.edition import Edition
from companion.words import OrElse, Words, _


def changed_from(edition: Edition) -> Edition | None:
    """Return the built-in edition whose name this one has, if the two differ in anything else."""
    name = edition.name.strip().lower()
    if name in BUILT_IN and replace(edition, name=built_in(name).name) != built_in(name):
        return built_in(name)
    return None


def edition_name(edition: Edition) -> Words:
    if changed_from(edition):
        return _("{name}, changed", name=edition.name)
    return OrElse(edition.name, "Akakabuto")
