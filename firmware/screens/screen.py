"""A screen, and the common kinds: a result, a menu, a question."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple, TypeVar

from companion.rules import effort
from companion.rules.pieces import Cell
from companion.words import Words, _
from firmware import tunes
from firmware.parts import Tune
from firmware.screens.scenes import About, Menu, Notice, Question, Row, Scene

GUARD = 0.3  # seconds after a result in which a press is ignored
DOUBLE_TAP = 0.5  # seconds after a tap in which another is taken for its second half
MENU_CLOSES = 15.0
MENU = _("Menu")

T = TypeVar("T")
NextScreen = Callable[[], "Screen"]
Name = Callable[[int], Words]  # gives what the player in a seat is called
MenuLayout = Callable[[tuple[Row, ...], int], Scene]


class Gesture(NamedTuple):
    hint: Words
    next_screen: NextScreen
    label: Words = ""  # fuller words than the hint, for a front end that has room
    is_quick: bool = False  # It only goes along a list, so the next tap may follow at once.


class Timer(NamedTuple):
    """Where a screen goes by itself.

    Its purpose says when it may be left out: a page closes nothing that is "idle", and has no
    cursor to "sweep". Whoever is done "reading" may go on sooner.
    """

    seconds: float
    next_screen: NextScreen
    purpose: Literal["always", "idle", "sweep", "reading"] = "always"


class Field(NamedTuple):
    """Text that can be typed, on a front end that has a keyboard."""

    label: Words
    text: str
    take: Callable[[str], object]


class Option(NamedTuple):
    id: str
    label: Words
    next_screen: NextScreen
    value: Words = ""
    about: About = About()

    @property
    def row(self) -> Row:
        return Row(self.label, self.value, self.about)


class Screen(NamedTuple):
    """What is shown, and where each gesture leads. `id` is its name in `drive`."""

    id: str
    scene: Scene
    tap: Gesture | None = None
    hold: Gesture | None = None
    timer: Timer | None = None  # where it goes by itself
    motion: float = 0  # seconds of animation
    busy: float = 0  # seconds in which presses are ignored
    tune: Tune = ()
    loud: bool = False  # It sounds whatever the settings say.
    needs_pause: bool = False  # It takes a press only after the button has been left alone.
    plays: bool = False  # It is the game's own screen, where a tap may spin or turn a card.
    options: tuple[str, ...] = ()
    rows: tuple[Row, ...] = ()  # what the options say
    selected: str | None = None
    aims: tuple[Cell, ...] = ()  # where the cursor will stop
    choose: Callable[[str], "Screen"] | None = None  # goes straight to one of the options or aims
    shortcuts: tuple[Option, ...] = ()  # A page shows them as buttons; the box has them in menus.
    field: Field | None = None
    all_pages: tuple[Scene, ...] = ()  # of which the box shows one at a time
    part_of: "Screen | None" = None  # the whole, if the OLED has room for only this much of it
    is_secret: bool = False  # Only whoever holds the box may know it.
    # This gives the hold on a display that has shown only so many of the page's lines.
    hold_part_way: Callable[[int], Gesture] | None = None
    after_drawn: Callable[[], object] | None = None  # done once the screen has been drawn

    def as_result(self, motion: float, tune: Tune) -> "Screen":
        """Add the animation and the tune that a result has when it first appears."""
        busy = max(motion + GUARD, tune[-1].end if tune else 0)
        return self._replace(motion=motion, busy=busy, tune=tune)

    def guarded(self, seconds: float = GUARD) -> "Screen":
        """Ignore presses for a moment, so that a double press answers nothing."""
        return self._replace(busy=max(self.busy, seconds))

    def passing(self, next_screen: NextScreen, stays: float = 0) -> "Screen":
        """Make the screen take no press, and move on by itself once it has been seen.

        With `stays` it waits for that long, unless a touch on a page hurries it.
        """
        busy = self.busy or GUARD
        timer = Timer(stays, next_screen, "reading") if stays else Timer(busy, next_screen)
        return self._replace(tap=None, hold=None, busy=busy, timer=timer)


class Hardware(NamedTuple):
    """What the screens may ask of the box that they run in."""

    power_off: Callable[[], object] | None = None  # the emulator has none
    screen: Callable[[], str] = lambda: ""  # It gives the controller and the address.
    start_afresh: Callable[[], object] | None = None  # erases the saves' own partition
    is_a_box: bool = True  # A phone has no wires to test, and no power or OLED of ours to set.
    match_my_game: NextScreen | None = None  # Only the site can write an edition file.


class Exits(NamedTuple):
    """The ways out of a game's own screens."""

    new_game: NextScreen
    undo: NextScreen  # one step, at once
    ask_to_undo: NextScreen
    rules: Option
    players: Option  # in table mode
    full_game: Option
    more: Option
    match: Option | None


def thinking(
    work: Callable[[], T],
    then: Callable[[T], Screen],
    again: NextScreen,
    hold: Gesture | None = None,
    slices: int = 1,
) -> Screen:
    """Do a slice of work that may be long. If that is not enough, say so, and come back to it."""
    try:
        with effort.limited(slices * effort.SLICE):
            done = work()
    except effort.OutOfEffortError:
        page = Notice(_("One moment…"), (_("The box is thinking."),), "comet")
        return Screen("thinking", page, None, hold, Timer(0, again))
    return then(done)


def menu(
    id: str,
    title: Words,
    options: Sequence[Option],
    closes: NextScreen | None,
    at: str = "",
    layout: MenuLayout | None = None,
    turned: tuple[Cell, ...] | None = None,
    hits: tuple[Cell, ...] = (),
) -> Screen:
    """Return a menu: tap for the next option, and hold to choose.

    It is a list unless given a `layout`.
    """
    ids = tuple(option.id for option in options)
    rows = tuple(option.row for option in options)

    def choose(chosen: str) -> Screen:
        screen = options[ids.index(chosen)].next_screen()
        return screen._replace(tune=screen.tune or tunes.CHOOSE)

    def showing(index: int, tune: Tune = ()) -> Screen:
        return Screen(
            id,
            (layout or partial(Menu, title, turned=turned, hits=hits))(rows, index),
            Gesture(_("Next"), lambda: showing((index + 1) % len(ids), tunes.NEXT), is_quick=True),
            Gesture(_("Choose"), partial(choose, ids[index])),
            Timer(MENU_CLOSES, closes, "idle") if closes else None,
            tune=tune,
            options=ids,
            rows=rows,
            selected=ids[index],
            choose=choose,
        )

    return showing(ids.index(at) if at in ids else 0)


def question(
    id: str,
    title: Words,
    lines: tuple[Words, ...],
    yes: NextScreen,
    no: NextScreen,
    *,
    closes: NextScreen | None,
) -> Screen:
    """Return a yes-or-no menu. No comes first, so that leaning on the button loses nothing."""
    options = [Option("no", _("No"), no), Option("yes", _("Yes"), yes)]
    return menu(id, title, options, closes, layout=partial(Question, title, lines))


def browse(pages: Sequence[Screen], leave: NextScreen, index: int = 0) -> Screen:
    """Return one of some pages. A tap leads to the next, and a hold leaves."""
    tap = Gesture(_("To the game"), leave)
    if pages[index + 1 :]:
        tap = Gesture(_("Next"), partial(browse, pages, leave, index + 1), is_quick=True)
    return pages[index]._replace(
        tap=tap,
        hold=Gesture(_("Back"), leave),
        timer=Timer(2 * MENU_CLOSES, leave, "idle"),
        all_pages=tuple(page.scene for page in pages),
    )


def back(next_screen: NextScreen) -> Option:
    return Option("back", _("Back"), next_screen)
