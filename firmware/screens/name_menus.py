"""Names…, where the people at the table are given their names."""

from functools import partial

from companion.rules.pieces import PLAYERS
from companion.sitting.setup import PERSON
from companion.words import Brief, OrElse, _
from companion.words.names import seat_name
from firmware.box import Box
from firmware.screens.scenes import About, Menu
from firmware.screens.screen import Field, NextScreen, Option, Screen, back, menu


class NameScreens:
    def __init__(self, box: Box, leave: NextScreen, closed: NextScreen) -> None:
        self._box = box
        self._leave = leave
        self._closed = closed

    def menu(self, at: str = "") -> Screen:
        setup, names = self._box.sitting.setup, self._box.names
        sitters = setup.seats or (PERSON,) * (setup.players or PLAYERS[-1])
        options = [
            Option(
                f"seat_{seat + 1}",
                seat_name(seat),
                partial(self._name, seat),
                names.of_seat(seat),
                About(seat=seat),
            )
            for seat, sitter in enumerate(sitters)
            if sitter == PERSON
        ]
        return menu("names", _("Names"), [*options, back(self._leave)], self._closed, at)

    def _name(self, seat: int) -> Screen:
        box, then = self._box, partial(self.menu, f"seat_{seat + 1}")

        def give(name: str) -> Screen:
            box.set(names=box.names.giving(seat, name).setting)
            return then()

        options = [
            Option(f"name_{n}", OrElse(name, _("Name {number}", number=n)), partial(give, name))
            for n, name in enumerate(box.names.listed, 1)
        ]
        options.append(Option("no_name", _("No name"), partial(give, "")))
        options.append(back(then, Brief(_("Done"), _("Back")))._replace(place="main"))
        field = Field(
            _("Name"),
            lambda: box.names.by_seat[seat],
            lambda text: box.set(names=box.names.typing({seat: text}).setting),
        )
        title = seat_name(seat)
        screen = menu("name", title, options, self._closed, layout=partial(Menu, title, seat=seat))
        return screen.at_every_cursor(lambda it: it._replace(field=field))
