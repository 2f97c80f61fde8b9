"""Which notes of a screen's tune the Sound setting lets through."""

from firmware.parts import Buzzer
from firmware.screens.screen import Entrance


def play_tune(buzzer: Buzzer, entrance: Entrance, setting: str) -> None:
    """Play a screen's tune as the sound setting allows. With no tune, the last one plays on."""
    if entrance.is_loud or setting == "all":
        tune = entrance.tune
    elif setting == "off":
        buzzer.play(())
        return
    else:
        tune = tuple(note for note in entrance.tune if note.result)
    if tune:
        buzzer.play(tune)
