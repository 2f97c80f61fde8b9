"""The screens on which an owner copies their attack cards, by touching the bear."""

from collections.abc import Callable
from functools import partial

from companion.rules.edition import MOST_ATTACKS
from companion.rules.pieces import CELLS, Attack, Cell
from companion.words import Text, _
from companion.words.names import CELL_NAMES
from firmware.screens.scenes import About, AttackCard, Menu
from firmware.screens.screen import (
    Errand,
    Gesture,
    NextScreen,
    Option,
    Screen,
    back,
    menu,
    question,
)


def _name(index: int) -> Text:
    return _("Attack card {number}", number=index + 1)


class AttackCardScreens:
    """The screens for entering attack cards.

    `keep` is given the cards with points at each change.
    """

    def __init__(
        self,
        cards: tuple[Attack, ...],
        keep: Callable[[tuple[Attack, ...]], object],
        leave: NextScreen,
        download_first: Errand,
    ) -> None:
        self._cards = cards
        self._keep = keep
        self._leave = leave
        self._download_first = download_first

    def start(self) -> Screen:
        return self._list() if self._cards else self._card(0, ())

    def _list(self) -> Screen:
        if not self._cards:
            return self._leave()
        options = []
        for index, points in enumerate(self._cards):
            names = tuple(CELL_NAMES[cell] for cell in points)
            about = About(_("Marks: {cells}", cells=names), points=points)
            edit = partial(self._card, index, points)
            options.append(Option(f"card_{index + 1}", _name(index), edit, about=about))
        if len(self._cards) < MOST_ATTACKS:
            add = partial(self._card, len(self._cards), ())
            options.append(Option("add", _("Add a card"), add))
        options += [Option("clear", _("Remove them all"), self._ask_to_clear), back(self._leave)]
        title = _("Attack cards")
        layout = partial(Menu, title, notes=(_("Touch a card to correct it."),))
        return menu("attack_cards", title, options, None, layout=layout)

    def _ask_to_clear(self) -> Screen:
        def clear() -> Screen:
            self._change(())
            return self.start()

        lines = (_("Your attack cards ({count}) are lost.", count=len(self._cards)),)
        title, no = _("Remove them all?"), self._list
        return question(
            "clear", title, lines, clear, no, closes=None, download=self._download_first
        )

    def _change(self, cards: tuple[Attack, ...]) -> None:
        self._cards = cards
        self._keep(cards)

    def _card(self, index: int, points: Attack) -> Screen:
        """Return the bear with a card's points. With none, the card is not in the deck yet."""
        following = index + bool(points)

        def with_points(new_points: Attack) -> None:
            card = (new_points,) if new_points else ()
            self._change((*self._cards[:index], *card, *self._cards[following:]))

        def toggle(touched: Cell) -> Screen:
            new_points = tuple(cell for cell in CELLS if (cell in points) != (cell == touched))
            with_points(new_points)
            return self._card(index, new_points)

        def next_card() -> Screen:
            if following < len(self._cards):
                return self._card(following, self._cards[following])
            return self._card(following, ()) if following < MOST_ATTACKS else self._list()

        cells = (
            Option(cell, CELL_NAMES[cell], partial(toggle, cell), "×" * (cell in points))
            for cell in CELLS
        )
        return Screen(
            "attack_card",
            AttackCard(_name(index), points),
            Gesture(_("Next"), next_card, "nowhere"),
            Gesture(_("Done"), self._list, "nowhere"),
            back=self._list,
            asks=("attack_card", index),
        ).offering(
            *(option.only_on_a_page() for option in cells),
            back(self._list, _("Done")).only_on_a_page("dock"),
            Option("next", _("Next card"), next_card).only_on_a_page("main"),
        )
