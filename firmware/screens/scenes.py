"""What a screen shows. `firmware.drawing` turns each into pixels, and `firmware.page` into data.

A `seat` says whom a scene is about, and a `drawing` names one of the printed game's pictures.
"""

from typing import Literal, NamedTuple

from companion.rules.edition import Edition
from companion.rules.events import Drew, Event
from companion.rules.pieces import (
    MAX_POWER,
    POWERS,
    STAR,
    Allies,
    Attack,
    Cards,
    Cell,
    Face,
    Outcome,
)
from companion.rules.steps import Step
from companion.sitting.passage import Moment, Passage
from companion.sitting.setup import Undone
from companion.words import Text, Words, _
from companion.words.cards import read_out
from companion.words.facts import Fact
from companion.words.narration import words_of

HEARTBEAT = 0.6  # of a card's turning, for which it only throbs


class Title(NamedTuple):
    edition: Words
    call: Words
    offers_finnish: bool
    seat: int | None = None  # who starts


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
    drawing: str = ""
    art: str = ""  # one of the OLED's pictures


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
    seat: int | None = None
    notes: tuple[Words, ...] = ()  # for a front end that has room


class Choice(NamedTuple):
    """What a person must decide in a full game, in everyone's sight."""

    step: Step
    title: Words
    name: Words  # of whoever chooses
    moment: Moment
    card: str  # the key of the Nagareboshi card that asks it, if one does
    distance: int  # of a move
    rows: tuple[Row, ...]
    selected: int


class Told(NamedTuple):
    """A passage of the story. A page shows it whole, and the box one beat at a time."""

    passage: Passage
    names: tuple[Words, ...]  # by seat
    shown: int = 0  # the beat on the OLED
    reading: tuple[Words, ...] = ()  # what the OLED has of a card's text, in place of the card

    def words_of(self, fact: Fact) -> tuple[Words, ...]:
        """Return a fact's own words, and then what is read from its card."""
        edition = self.passage.moment.view.edition
        read = (
            read_out(edition, fact.card, self.names[fact.player]) if isinstance(fact, Drew) else ()
        )
        return words_of(fact, edition, self.names.__getitem__), *read


class Question(NamedTuple):
    title: Words
    lines: tuple[Words, ...]
    rows: tuple[Row, ...]  # side by side
    selected: int
    seat: int | None = None


class Notice(NamedTuple):
    title: Words
    lines: tuple[Words, ...]
    art: str = ""  # one of the OLED's pictures
    seat: int | None = None
    drawing: str = ""
    is_folded: bool = False  # In a report, a page shows only its title until that is touched.


class Faults(NamedTuple):
    title: Words
    file: str
    faults: tuple[Words, ...]


class History(NamedTuple):
    entries: tuple[Event | Undone, ...]  # newest first
    spins: tuple[tuple[Face, int], ...]  # how often each face has been spun
    edition: Edition
    names: tuple[Words, ...]


class Printout(NamedTuple):
    title: Words
    lines: tuple[Words, ...]  # five at most


class Pattern(NamedTuple):
    lines: tuple[Words, ...]


class Fighter(NamedTuple):
    """Who drops Gin, as far as the box knows."""

    seat: int | None = None
    name: Words = ""
    claim: str = ""  # a key of `POWERS`, or nothing where real cards decide
    first_claim: str = ""  # before any correction

    @property
    def power(self) -> int:
        return POWERS.get(self.claim, MAX_POWER)


class Bear(NamedTuple):
    """Akakabuto's grid, at one stage of the fight."""

    stage: Literal[
        "enters",
        "aim",
        "stands",  # An undone drop is to be repeated.
        "landed",
        "outcome",
        "attack",
        "out",
        "reminder",  # after a restart
        "grid",  # after the end, with every card turned
    ]
    turned: tuple[Cell, ...]
    fighter: Fighter = Fighter()
    hits: tuple[Cell, ...] = ()
    cursor: Cell | None = None
    aim: Cell | None = None
    gin: Cell | None = None
    outcome: Outcome | None = None
    claws: Attack = ()
    drawer: Words | None = None  # who draws the attack in table mode; "" for the neighbour

    @property
    def turning(self) -> Cell | None:
        """The cell whose card is being turned."""
        turns = self.stage == "outcome" and self.outcome in (Outcome.HIT, Outcome.MISS)
        return self.gin if turns else None


class AttackCard(NamedTuple):
    """An attack card that its owner is copying."""

    title: Words
    points: Attack


class Hand(NamedTuple):
    title: Words
    cards: Cards
    seat: int
    about: Words  # what the cards are being picked for
    raised: tuple[int, ...] = ()  # places among the cards
    caption: Words = ""  # of the box's cursor
    other: int | None = None  # the seat on the other side of a challenge or a swap
    is_a_challenge: bool = False


class Round(NamedTuple):
    """The two cards of a round. Each pair has the challenger first."""

    names: tuple[Words, Words]
    cards: tuple[int, int]
    won: tuple[bool, bool]
    score: tuple[int, int]  # with this round
    seats: tuple[int, int]
    next_look: int | None = None  # which of the two alone may see the screen that follows


class Status(NamedTuple):
    moment: Moment
    names: tuple[Words, ...]
    owner: int | None = None  # of the hand
    hand: Cards = ()


class Roster(NamedTuple):
    title: Words
    rows: tuple[Row, ...]  # eight at most
    seat: int | None = None

    @property
    def lines(self) -> tuple[Words, ...]:
        return () if self.rows else (_("No allies"),)


class Report(NamedTuple):
    """Scenes that a page shows together, and the box one at a time."""

    sections: "tuple[Scene, ...]"
    shown: int = 0


class Ending(NamedTuple):
    winner: Fighter | None  # None for Akakabuto
    hits: tuple[Cell, ...]
    is_cheered: bool = False  # A bot's win is not.


Scene = (
    Title
    | Spin
    | Menu
    | Choice
    | Told
    | Question
    | Notice
    | Faults
    | History
    | Printout
    | Pattern
    | Bear
    | AttackCard
    | Hand
    | Round
    | Status
    | Roster
    | Report
    | Ending
)
