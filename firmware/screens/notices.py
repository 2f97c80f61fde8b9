"""News that comes between screens: of a save, a file or the program itself."""

from collections.abc import Sequence
from functools import partial

from companion.errors import FileError
from companion.words import Text, _
from firmware.screens.scenes import Faults, Notice, Scene
from firmware.screens.screen import Gesture, NextScreen, Screen, Timer, sheet

SAVE_FAULTS = {
    "damaged": Notice(
        _("Damaged save"), (_("All that was whole is kept. The old file is put aside."),)
    ),
    "set_aside": Notice(
        _("Game set aside"), (_("It could not be resumed. It is still in the save."),)
    ),
    "overlay": Notice(
        _("Not saving"), (_("Games are lost at power-off. Turn the overlay file system off."),)
    ),
    "newer": Notice(_("Newer save"), (_("It is left as it is. Upgrade the box to save again."),)),
}
CRASHED = Notice(_("Something went wrong"), (_("The box will start again by itself."),))
GOODBYE = Notice(_("Goodbye"), (_("Unplug when the screen goes dark."),), "comet")
_CLOSES = 20.0


def notices(shown: Sequence[Scene], then: NextScreen) -> Screen:
    """Show each notice until a tap, but never for long, since it must not hold up a game."""
    if not shown:
        return then()
    rest = partial(notices, shown[1:], then)
    screen = sheet("notice", shown[0], Gesture(_("Go on"), rest), Timer(_CLOSES, rest, "idle"))
    return screen._replace(hold=Gesture(_("Skip"), then, "dock" if shown[1:] else "nowhere"))


def fault_notices(name: str, error: FileError, instead: Text) -> tuple[Scene, Scene]:
    """Return the file's first faults under its name, and then what is done instead."""
    from companion.forms.spelling import in_words

    title, faults = _("Fault in a file"), tuple(map(in_words, error.faults[:3]))
    return Faults(title, name, faults), Notice(title, (name, instead))
