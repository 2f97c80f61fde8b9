"""Which notes of a screen's tune the Sound setting lets through."""

from firmware.parts import Buzzer
from firmware.screens.screen import Screen


def play_tune(buzzer: Buzzer, screen: Screen, setting: str) -> None:
    """A screen with no tune lets the last one finish, unless the sound has been turned off."""
    if screen.loud or setting == "all":
        tune = screen.tune
    elif setting == "off":
        buzzer.play(())
        return
    else:
        tune = tuple(note for note in screen.tune if note.result)
    if tune:
        buzzer.play(tune)
