"""Which notes of a screen's tune the Sound setting lets through."""

from firmware.parts import Buzzer
from firmware.screens.screen import Screen


def play_tune(buzzer: Buzzer, screen: Screen, setting: str) -> None:
    """Play a screen's tune as the sound setting allows. With no tune, the last one plays on."""
    if screen.entrance.is_loud or setting == "all":
        tune = screen.entrance.tune
    elif setting == "off":
        buzzer.play(())
        return
    else:
        tune = tuple(note for note in screen.entrance.tune if note.result)
    if tune:
        buzzer.play(tune)
