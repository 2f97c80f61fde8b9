"""The selftest in More…. The box cannot see or hear itself, so it asks."""

from collections.abc import Callable
from functools import partial
from math import inf

from companion.words import Text, _
from firmware import VERSION, tunes
from firmware.screens.scenes import Notice, Pattern
from firmware.screens.screen import Gesture, NextScreen, Screen, Timer, sheet
from firmware.screens.surroundings import Hardware

_CLOSES = 60.0


def selftest(hardware: Hardware, saving: bool, leave: NextScreen) -> Screen:
    timer = Timer(_CLOSES, leave, "idle")

    def asking(screen: Screen, advice: Text, then: Callable[[bool], Screen]) -> Screen:
        onward = Gesture(_("Go on"), partial(then, False))
        advice_screen = sheet("test_advice", Notice(_("Selftest"), (advice,)), onward, timer)
        yes = Gesture(_("Yes"), partial(then, True))
        no = Gesture(_("No"), lambda: advice_screen)
        return screen._replace(tap=yes, hold=no, timer=timer, back=leave)

    def sound(picture: bool) -> Screen:
        notice = Notice(_("Selftest"), (_("Did you hear six rising notes?"),), "comet")
        advice = _("Silence: check the buzzer's wires. One flat tone: fit a passive piezo.")
        screen = Screen("test_sound", notice).entering(tune=tunes.SHOOTING_STAR, is_loud=True)
        return asking(screen, advice, partial(button, picture))

    def button(*passed: bool) -> Screen:
        notice = Notice(_("Selftest"), (_("Hold the button until the bar fills."),))
        again = partial(button, *passed)
        held = partial(verdict, *passed)
        return Screen(
            "test_button",
            notice,
            Gesture(_("Again"), again),
            Gesture(_("Hold"), held),
            timer,
            back=leave,
        )

    def verdict(picture: bool, heard: bool) -> Screen:
        parts = {_("Screen"): picture, _("Sound"): heard, _("Button"): True, _("Saving"): saving}
        if hardware.last_sag() > -inf:  # A board with no detector cannot say that its power works.
            parts[_("Power supply")] = False
        lines = tuple(
            _("{part}: works", part=part) if works else _("{part}: FAULT", part=part)
            for part, works in parts.items()
        )
        return sheet("tested", Notice(_("Selftest"), lines), Gesture(_("Back"), leave), timer=timer)

    pattern = Pattern((hardware.screen(), _("Two whole frames, the right way up?")))
    advice = _("In Settings, change Controller or Turn over.")
    return asking(Screen("test_picture", pattern), advice, sound)


def version(hardware: Hardware, leave: NextScreen) -> Screen:
    lines = (_("Version {version}", version=VERSION), hardware.screen())
    notice = Notice("Akakabuto", lines, "comet")
    return sheet("version", notice, Gesture(_("Back"), leave), timer=Timer(_CLOSES, leave, "idle"))
