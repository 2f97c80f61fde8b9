"""Setting a new game up. These menus wait, since closing one would throw its answers away."""

from functools import partial
from typing import NamedTuple

from companion.rules.pieces import PLAYERS
from companion.sitting.setup import PERSON
from companion.words import Brief, _
from companion.words.names import seat_name
from firmware.box import Box
from firmware.screens.name_menus import NameScreens
from firmware.screens.scenes import About, Menu, Question
from firmware.screens.screen import (
    Field,
    NextScreen,
    Option,
    Screen,
    back,
    menu,
    question,
    thinking,
)
from firmware.settings import FAMILY_DETAIL, ON_OFF, OPEN_HANDS_DETAIL, has_family_rules

_SITTERS = {PERSON: _("Person"), "greedy": _("Easy bot"), "expert": _("Strong bot")}
Seats = tuple[str, ...]


class _Table(NamedTuple):
    """What has been answered so far. Nothing is stored until the game begins."""

    players: int
    typed: dict[int, str]  # names, by seat
    family: bool | None  # None leaves the setting as it is.
    seats: Seats = ()
    open_hands: bool = False


class NewGameScreens:
    def __init__(self, box: Box, game: NextScreen) -> None:
        self._box = box
        self._game = game

    def begin(self, seats: Seats) -> Screen:
        self._box.new_game(seats)
        return self._game()

    def confirm(self, seats: Seats) -> Screen:
        return self._ask(partial(self.begin, seats), closes=self._game)

    def _ask(self, yes: NextScreen, closes: NextScreen | None) -> Screen:
        loss = _("This game ends. Undo brings it back.")
        lines = (_("Nothing has been played yet.") if self._box.sitting.untouched else loss,)
        return question("new_game", _("New game?"), lines, yes, self._game, closes=closes)

    def table_players(self) -> Screen:
        """Return the menu that has table mode follow the turns."""

        def follow(players: int) -> Screen:
            self._box.set(players=players)
            return self._game()

        options = [
            Option(f"players_{n}", _("{players} players", players=n), partial(follow, n))
            for n in PLAYERS
        ]
        names = NameScreens(self._box, self.table_players, self._game)
        options += [
            Option("players_0", _("Off"), partial(follow, 0)),
            Option("names", _("Names…"), names.menu).only_on_a_page(),
            back(self._game),
        ]
        at = f"players_{self._box.settings['players'] or len(self._box.names.listed) or 2}"
        return menu("table_players", _("Follow the turns"), options, self._game, at)

    def full_game(self, at: str = "", *, is_a_family_game: bool | None = None) -> Screen:
        """Return the first question. `is_a_family_game` is what has been chosen, if anything."""
        box, is_on = self._box, is_a_family_game
        if is_on is None:
            is_on = has_family_rules(box.next_edition)
        options = [
            Option(
                f"players_{n}",
                _("{players} players", players=n),
                partial(self._seat, _Table(n, {}, is_a_family_game)),
            )
            for n in PLAYERS
        ]
        switch = partial(self.full_game, "family", is_a_family_game=not is_on)
        options.append(
            Option("family", _("Family game"), switch, ON_OFF[is_on], About(FAMILY_DETAIL))
        )
        likely = len(box.sitting.setup.seats) or box.settings["players"] or len(box.names.listed)
        options.append(back(self._game))
        return menu("players", _("Full game"), options, None, at or f"players_{likely}")

    def _seat(self, table: _Table) -> Screen:
        seats, seat = table.seats, len(table.seats)
        if seat == table.players:
            # Someone who plays alone has nobody to hide a hand from, and picks their own cards.
            return self._offer_open_hands(table) if seats.count(PERSON) > 1 else self._deal(table)
        names = self._box.names_for(seats)
        options = [
            Option(
                sitter,
                label,
                partial(self._seat, table._replace(seats=(*seats, sitter))),
                Brief("", names.typing(table.typed).of_seat(seat)) if sitter == PERSON else "",
            )
            for sitter, label in _SITTERS.items()
        ]
        first = partial(self.full_game, is_a_family_game=table.family)
        options.append(back(self._seat_before(table) if seats else first))
        last_game = self._box.sitting.setup.seats
        likeliest = last_game[seat] if last_game[seat:] else (PERSON, *seats)[-1]
        field = Field(
            _("Name"),
            lambda: names.typing(table.typed).by_seat[seat],
            partial(table.typed.__setitem__, seat),
        )
        title = seat_name(seat)
        screen = menu("seat", title, options, None, likeliest, partial(Menu, title, seat=seat))
        return screen.at_every_cursor(lambda it: it._replace(field=field))

    def _seat_before(self, table: _Table) -> NextScreen:
        return partial(self._seat, table._replace(seats=table.seats[:-1]))

    def _offer_open_hands(self, table: _Table) -> Screen:
        options = [
            Option("no", _("No"), partial(self._deal, table)),
            Option("yes", _("Yes"), partial(self._deal, table._replace(open_hands=True))),
        ]
        layout = partial(Question, _("Open hands?"), (OPEN_HANDS_DETAIL,))
        at = "yes" if table.family or self._box.settings["open_hands"] else "no"
        return menu("open_hands", "", options, None, at, layout, self._seat_before(table))

    def _deal(self, table: _Table) -> Screen:
        box = self._box

        def deal() -> Screen:
            family = {} if table.family is None else {"family": table.family}
            return thinking(partial(box.set, **family), begin, deal)

        def begin(_done: object) -> Screen:
            if table.typed:
                box.set(names=box.names_for(table.seats).typing(table.typed).setting)
            box.new_game(table.seats, table.open_hands)
            return self._game()

        return deal() if box.sitting.untouched else self._ask(deal, closes=None)
