"""A screen, and the common kinds: a result, a menu, a question."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Literal, NamedTuple, TypeVar

from companion.rules import effort
from companion.words import Brief, Words, _
from firmware import tunes
from firmware.parts import Tune
from firmware.screens.scenes import About, Menu, Notice, Question, Report, Row, Scene

GUARD = 0.3  # seconds after a result in which a press is ignored
DOUBLE_TAP = 0.5  # seconds after a tap in which another is taken for its second half
MENU_CLOSES = 15.0
MENU = _("Menu")

T = TypeVar("T")
NextScreen = Callable[[], "Screen"]
MenuLayout = Callable[[tuple[Row, ...], int], Scene]
# Where a page puts a control: with the scene, in the bar at the top, or in the dock at the bottom,
# where the main one stands out and a banner has a row of its own.
Place = Literal["scene", "bar", "dock", "main", "banner", "nowhere"]


class Gesture(NamedTuple):
    hint: Words
    next_screen: NextScreen
    place: Place = "dock"
    seat: int | None = None  # who is to press
    is_quick: bool = False  # It only goes along a list, so the next tap may follow at once.
    goes_back: bool = False  # As a hold, it is also what the browser's Back does.
    cue: Words = ""  # what a voice says to ask for it, if not to touch its hint
    # A hold that has this opens a menu whose first row is the tap, so a slow press does no harm.
    menu_over: "Callable[[Gesture], Screen] | None" = None

    @property
    def as_row(self) -> "Option":
        label = self.hint.whole if isinstance(self.hint, Brief) else self.hint
        return Option("go_on", label, self.next_screen, "", About(seat=self.seat), "nowhere")


class Timer(NamedTuple):
    """Where a screen goes by itself.

    Its purpose says when it may be left out: a page closes nothing that is "idle", and has no
    cursor to "sweep". "Working" keeps the OLED lit. A screen that is "moving" or "reading" stays
    until each renderer has told it, and the second also gives time to take it in. On the OLED, one
    "screenful" leads to the next.
    """

    seconds: float
    next_screen: NextScreen
    purpose: Literal["always", "idle", "sweep", "working", "moving", "reading", "screenful"] = (
        "always"
    )


class Entrance(NamedTuple):
    """What happens as a screen first appears."""

    motion: float = 0  # seconds of animation
    busy: float = 0  # seconds in which presses are ignored
    tune: Tune = ()
    is_loud: bool = False  # It sounds whatever the settings say.
    needs_pause: bool = False  # It takes a press only after the button has been left alone.


class Field(NamedTuple):
    """Text that can be typed, on a front end that has a keyboard."""

    label: Words
    read: Callable[[], str]
    write: Callable[[str], object]


class Option(NamedTuple):
    id: str
    label: Words
    next_screen: NextScreen
    value: Words = ""
    about: About = About()
    place: Place = "scene"
    is_on_the_box: bool = True
    is_quick: bool = False  # It only moves the cursor.

    @property
    def row(self) -> Row:
        return Row(self.label, self.value, self.about)

    def only_on_a_page(self, place: Place = "scene") -> "Option":
        return self._replace(place=place, is_on_the_box=False)


class Errand(NamedTuple):
    """An option that the browser itself carries out, since it may do so only during a touch."""

    id: str
    label: Words
    kind: Literal["read_aloud", "show_box", "fetch", "download", "pick_file"]
    about: About = About()
    place: Place = "scene"
    file: str = ""  # the name of the one to fetch or to download
    text: Callable[[], str] | None = None  # gives what is downloaded
    take: "Callable[[str, bytes], Screen] | None" = None  # is given a picked file's name and bytes
    most_bytes: int = 0  # that are worth reading of a picked file

    @property
    def row(self) -> Row:
        return Row(self.label, "", self.about)


class Screen(NamedTuple):
    """What is shown, and where each gesture leads. `id` is its name in `drive`."""

    id: str
    scene: Scene
    tap: Gesture | None = None
    hold: Gesture | None = None
    timer: Timer | None = None  # where it goes by itself
    entrance: Entrance = Entrance()
    choices: tuple[Option | Errand, ...] = ()
    selected: str | None = None  # where the box's cursor is
    # With this it is a sheet: it lies over the game, which waits, and this is what closes it.
    back: NextScreen | None = None
    asks: object = None  # It is equal for screens that put one question, and differ in a detail.
    field: Field | None = None
    is_secret: bool = False  # Only whoever holds the box may know it.
    after_drawn: Callable[[], object] | None = None  # done once the screen has been drawn
    whole: "Screen | None" = None  # the screen of which this is one screenful on the OLED

    @property
    def options(self) -> tuple[str, ...]:
        """The ids of the box's menu."""
        return tuple(option.id for option in _on_the_box(self.choices))

    def option(self, id: str) -> Option | Errand | None:
        return next((option for option in self.choices if option.id == id), None)

    def entering(self, **how: Any) -> "Screen":
        return self._replace(entrance=self.entrance._replace(**how))

    def as_result(self, motion: float, tune: Tune) -> "Screen":
        """Add the animation and the tune that a result has when it first appears."""
        busy = max(motion + GUARD, tune[-1].end if tune else 0)
        return self.entering(motion=motion, busy=busy, tune=tune)

    def guarded(self, seconds: float = GUARD) -> "Screen":
        """Ignore presses for a moment, so that a double press answers nothing."""
        return self.entering(busy=max(self.entrance.busy, seconds))

    @property
    def way_back(self) -> NextScreen | None:
        """Where the browser's Back leads."""
        return self.back or (self.hold.next_screen if self.hold and self.hold.goes_back else None)

    def passing(self, next_screen: NextScreen, *, is_read: bool = False) -> "Screen":
        """Make the screen take no press, and move on by itself once it has been told."""
        busy = self.entrance.busy or GUARD
        timer = Timer(busy, next_screen, "reading" if is_read else "moving")
        return self._replace(tap=None, hold=None, timer=timer).entering(busy=busy)

    def at_every_cursor(self, change: Callable[["Screen"], "Screen"]) -> "Screen":
        """Change this screen, and each that follows when only its cursor moves."""
        tap, timer = self.tap, self.timer

        def changed(next_screen: NextScreen) -> NextScreen:
            return lambda: next_screen().at_every_cursor(change)

        if tap and tap.is_quick:
            tap = tap._replace(next_screen=changed(tap.next_screen))
        if timer and timer.purpose == "sweep":
            timer = timer._replace(next_screen=changed(timer.next_screen))
        choices = tuple(
            it._replace(next_screen=changed(it.next_screen))
            if isinstance(it, Option) and it.is_quick
            else it
            for it in self.choices
        )
        return change(self._replace(tap=tap, timer=timer, choices=choices))

    def offering(self, *more: Option) -> "Screen":
        """Add options that only a page has."""
        return self.at_every_cursor(lambda screen: screen._replace(choices=more + screen.choices))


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
        notice = Notice(_("One moment…"), (_("The game is thinking."),), "comet")
        return Screen("thinking", notice, None, hold, Timer(0, again, "working"))
    return then(done)


def _on_the_box(choices: Sequence[Option | Errand]) -> list[Option]:
    return [each for each in choices if isinstance(each, Option) and each.is_on_the_box]


def _sounding(option: Option) -> Option:
    def chosen() -> Screen:
        screen = option.next_screen()
        return screen.entering(tune=screen.entrance.tune or tunes.CHOOSE)

    return option._replace(next_screen=chosen)


def menu(
    id: str,
    title: Words,
    options: Sequence[Option | Errand],
    closes: NextScreen | None,
    at: str = "",
    layout: MenuLayout | None = None,
    back: NextScreen | None = None,
    seat: int | None = None,
) -> Screen:
    """Return a menu: tap for the next option, and hold to choose.

    It is a list unless given a `layout`. It is a sheet if it has a Back option, or is given `back`.
    `seat` is who chooses.
    """
    choices = tuple(_sounding(each) if isinstance(each, Option) else each for each in options)
    on_the_box = _on_the_box(choices)
    ids = [option.id for option in on_the_box]
    rows = tuple(option.row for option in on_the_box)
    way_back = back or next((each.next_screen for each in on_the_box if each.id == "back"), None)

    def showing(index: int, tune: Tune = ()) -> Screen:
        onward = partial(showing, (index + 1) % len(ids), tunes.NEXT)
        return Screen(
            id,
            (layout or partial(Menu, title))(rows, index),
            Gesture(_("Next"), onward, "nowhere", is_quick=True, seat=seat),
            Gesture(_("Choose"), on_the_box[index].next_screen, "nowhere"),
            Timer(MENU_CLOSES, closes, "idle") if closes else None,
            Entrance(tune=tune),
            choices,
            ids[index],
            way_back,
            asks=(id, title, [option.id for option in choices]),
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
    download: Errand | None = None,
    back: NextScreen | None = None,
    seat: int | None = None,
) -> Screen:
    """Return a yes-or-no menu. No comes first, so that leaning on the button loses nothing.

    On a page, `download` saves what would be lost, and closing it is No unless `back` is given.
    """
    options: list[Option | Errand] = [Option("no", _("No"), no), Option("yes", _("Yes"), yes)]
    options += [download._replace(place="banner")] if download else []
    return menu(
        id,
        title,
        options,
        closes,
        layout=partial(Question, title, lines, seat=seat),
        back=back or no,
    )


def sheet(id: str, scene: Scene, tap: Gesture, timer: Timer | None = None) -> Screen:
    """Return something to read, which a tap closes."""
    return Screen(id, scene, tap, timer=timer, back=tap.next_screen)


def browse(sections: Sequence[tuple[str, Scene]], leave: NextScreen, index: int = 0) -> Screen:
    """Return a report, whose sections each have an id. A tap goes on, and a hold leaves."""
    tap = Gesture(_("To the game"), leave, "nowhere")
    if sections[index + 1 :]:
        onward = partial(browse, sections, leave, index + 1)
        tap = Gesture(_("Next"), onward, "nowhere", is_quick=True)
    scenes = tuple(scene for _id, scene in sections)
    hold, timer = Gesture(_("Back"), leave), Timer(2 * MENU_CLOSES, leave, "idle")
    return Screen(
        sections[index][0], Report(scenes, index), tap, hold, timer, back=leave, asks=scenes
    )


def back(next_screen: NextScreen, label: Words = "") -> Option:
    return Option("back", label or _("Back"), next_screen, place="dock")
