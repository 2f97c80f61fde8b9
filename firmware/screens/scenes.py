"""What a screen shows. `firmware.drawing` turns each into pixels, and `firmware.page` into data.

A `seat` says whom a scene is about, and a `drawing` names one of the printed game's pictures.
"""

from typing import NamedTuple

from companion.rules.pieces import MAX_POWER, STAR, Allies, Ally, Attack, Cards, Cell, Face
from companion.words import Text, Words, _
from companion.words.names import in_a_row, riki_name

HEARTBEAT = 0.6  # of a card's turning, for which it only throbs
STAND_INS = _("Our spinner and attack cards are stand-ins.")


class Title(NamedTuple):
    edition: Words
    call: Words
    offers_finnish: bool
    has_stand_ins: bool = False  # The spinner and the attack cards are not the owner's.

    @property
    def about(self) -> Text:
        return _("The spinner and the bear for the Ginga Nagareboshi Gin board game.")


class Spin(NamedTuple):
    faces: tuple[Face, ...]
    face: Face
    before: tuple[Face, ...] = ()
    who: Words = ""
    turned: tuple[Cell, ...] = ()
    seat: int | None = None

    @property
    def call(self) -> Text:
        return _("Draw a Nagareboshi card") if self.face == STAR else _("Move")


class About(NamedTuple):
    """What a row stands for, so that a front end with room can show the thing itself."""

    detail: Words = ""
    square: str = ""
    seat: int | None = None
    cards: Cards = ()
    allies: Allies = ()
    power: int = 0
    points: Attack = ()


class Row(NamedTuple):
    label: Words
    value: Words = ""
    about: About = About()


class Menu(NamedTuple):
    title: Words
    rows: tuple[Row, ...]
    selected: int
    # With `turned`, the menu shows the small grid in its margin.
    turned: tuple[Cell, ...] | None = None
    hits: tuple[Cell, ...] = ()
    card: str = ""  # the key of the Nagareboshi card that asks this
    card_name: Words = ""
    hand: Cards = ()  # of whoever chooses, if it is no secret
    seat: int | None = None
    notes: tuple[Words, ...] = ()  # for a front end that has room


class Question(NamedTuple):
    title: Words
    lines: tuple[Words, ...]
    rows: tuple[Row, ...]  # side by side
    selected: int


class Notice(NamedTuple):
    title: Words
    lines: tuple[Words, ...]
    art: str = ""  # one of the OLED's pictures
    card: str = ""  # the key of the Nagareboshi card that it tells of
    dog: Ally | None = None  # who has just joined
    seat: int | None = None
    drawing: str = ""


class Faults(NamedTuple):
    title: Words
    file: str
    faults: tuple[Words, ...]


class Printout(NamedTuple):
    title: Words
    lines: tuple[Words, ...]  # five at most


class Pattern(NamedTuple):
    lines: tuple[Words, ...]


class Bear(NamedTuple):
    headline: Words
    lines: tuple[Words, ...] = ()
    turned: tuple[Cell, ...] = ()
    hits: tuple[Cell, ...] = ()
    cursor: Cell | None = None
    gin: Cell | None = None
    claws: Attack = ()
    motion: str = ""  # "roar", "leap", "turn", "shake" or "rake"
    aim: Cell | None = None
    power: int = MAX_POWER  # how high the attack reaches
    sweeps: bool = False  # The cursor is going round, and so its cell is named.
    is_edited: bool = False  # A touch on a cell turns its claws on or off.
    button_advice: tuple[Words, ...] = ()  # lines that only a front end with one button shows


class Hand(NamedTuple):
    title: Words
    cards: Cards
    raised: Cards = ()
    caption: Words = ""
    about: Words = ""  # what the cards are being picked for
    picks: tuple[Cards, ...] = ()  # in a menu, the cards that each option stands for
    seat: int | None = None


class Round(NamedTuple):
    names: tuple[Words, Words]
    cards: tuple[int, int]
    won: tuple[bool, bool]
    score: tuple[int, int]  # with this round
    seats: tuple[int, int]

    @property
    def standing(self) -> Text:
        return _("The score is {ours}-{theirs}.", ours=self.score[0], theirs=self.score[1])


class PlayerRow(NamedTuple):
    name: Words
    place: Words
    powers: tuple[int, ...]
    to_play: bool


class Status(NamedTuple):
    standings: tuple[PlayerRow, ...]
    riki: int
    danger: int
    hand: Cards
    owner: Words  # of the hand

    @property
    def lines(self) -> tuple[Words, Words]:
        """Riki's level, and the hand if there is one."""
        hand = _("{player}'s hand {cards}", player=self.owner, cards=in_a_row(self.hand))
        return riki_name(self.riki, self.danger), hand if self.hand else ""


class Roster(NamedTuple):
    title: Words
    allies: tuple[Row, ...]  # eight at most

    @property
    def lines(self) -> tuple[Words, ...]:
        return () if self.allies else (_("No allies"),)


class Victory(NamedTuple):
    winner: Words
    note: Words = ""  # that the power was changed after Gin had landed
    seat: int | None = None

    @property
    def title(self) -> Text:
        return _("Victory!")


Scene = (
    Title
    | Spin
    | Menu
    | Question
    | Notice
    | Faults
    | Printout
    | Pattern
    | Bear
    | Hand
    | Round
    | Status
    | Roster
    | Victory
)
