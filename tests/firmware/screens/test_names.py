"""Names that are typed on a page stay as they were typed, and with their seats."""

import pytest

from companion.words import say
from tests.support.site_screens import SiteWithoutABrowser


def set_up(site, *seats):
    """Each seat is a name to type, or None to type nothing, and then who sits there."""
    site.more("full_game", f"players_{len(seats)}")
    for name, sitter in seats:
        if name is not None:
            site.screen.field.write(name)
        site.choose(sitter)
    while site.screen.id != "dealt":
        site.choose("yes")
    return called(site)


def called(site):
    return [say(name, "en") for name in site.box.seated_names]


def people(*names):
    return [(name, "person") for name in names]


def test_a_name_from_an_empty_seat_makes_no_double():
    site = SiteWithoutABrowser()
    set_up(site, *people("Isä", "Äiti", "Aino"))
    assert set_up(site, *people("Aino", "Isä")) == ["Aino", "Isä"]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (("Aino", "Aino"), ["Aino 1", "Aino 2"]),
        (("Aino", "Aino", "Aino 2"), ["Aino 1", "Aino 3", "Aino 2"]),
        (("Player 2", ""), ["Player 2 1", "Player 2"]),
    ],
)
def test_no_two_players_are_called_alike(typed, shown):
    assert set_up(SiteWithoutABrowser(), *people(*typed)) == shown


def test_a_name_stays_with_its_seat_while_a_bot_sits_there():
    site = SiteWithoutABrowser()
    assert set_up(site, ("Aino", "greedy"), (None, "person")) == ["Bot 1", "Player 2"]
    assert set_up(site, *people(None, None)) == ["Aino", "Player 2"]


def test_a_set_up_that_is_given_up_renames_nobody():
    site = SiteWithoutABrowser()
    set_up(site, *people("Isä", "Äiti"))
    site.more("full_game", "players_2")
    site.screen.field.write("Aino")
    site.choose("person", "back")
    assert site.screen.field.read() == "Aino"
    site.choose("back", "back")
    assert called(site) == ["Isä", "Äiti"]


def test_table_modes_players_offers_names_and_typing_one_ends_with_done():
    site = SiteWithoutABrowser()
    site.choose("hold", "players", "names", "seat_2")
    site.screen.field.write("Aino")
    labels = {option["id"]: option["label"] for option in site.news["screen"]["options"]}
    assert labels["back"] == "Done"
    site.choose("back", "back", "players_2")
    assert called(site) == ["Player 1", "Aino"]
