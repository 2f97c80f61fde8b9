"""A child goes through every menu, and then three people play Ginga beside the board."""

import random
import re
from pathlib import Path

from tests.support.device import SLOW_BUS, device, more, shows, undo
from tests.support.walker import Walker

BUS = 400_000  # hertz, as on the box


def box(folder, bus=BUS):
    return device(folder, bus=bus, seed=5, edition_file=Path("ginga"))


def sees(rig, *lines):
    if rig.screen.id == "aim":  # A sign stands for the name.
        assert lines[0] in rig.text
        lines = lines[1:]
    if rig.screen.id == "verdict":  # Its picture has the room of the name and of a plain power.
        assert set(lines) <= {*rig.text}
        lines = re.findall(r"Allies \w+|Power \d,|was \d", " ".join(lines))
    assert [line for line in lines if not shows(rig, line)] == [], rig.text
    assert rig.device.canvas.misfits == []


def taps(rig, times, *lines):
    for _ in range(times):
        rig.tap()
    sees(rig, *lines)


def attacks(rig, power, *lines):
    """Choose a power, drop Gin, turn the card and draw Akakabuto's answer."""
    if not rig.screen.options:
        rig.hold()
    rig.choose(power)
    taps(rig, 3, *lines)


def has_no_allies_left(rig):
    taps(rig, 1, "Do you have any allies")
    rig.choose("no")
    sees(rig, "Sits out a", "chance.")


def set_to(rig, **settings):
    for key, value in settings.items():
        for _ in range(5):
            if rig.device.box.settings[key] != value:
                rig.choose(key)


def test_an_evening_on_ginga_after_a_walk_through_every_menu(tmp_path):
    with box(tmp_path, SLOW_BUS) as rig:
        child = Walker(random.Random(1), rows=-1, values=1)
        while child.menus_left():
            child.step(rig)

    with box(tmp_path) as rig:
        more(rig, "settings")
        set_to(rig, language="en", turned=False, controller=None, shift=None, sweep="normal")
        rig.choose("rules", "reset", "yes")
        set_to(rig, edition="ginga", drop_only=False, players=3)
        more(rig, "table_mode", "yes")
        sees(rig, "Player 2", "starts.")

        taps(rig, 4, "Player 2", "Move")
        spun = rig.text
        rig.hold()
        rig.choose("undo")
        sees(rig, "Player 1", "Nagareboshi")
        rig.tap()
        assert rig.text == spun

        rig.hold()
        rig.choose("give_turn", "seat_2")
        sees(rig, "Player 2", "It is your", "turn.")
        taps(rig, 1, "Player 2", "Move")
        spun = rig.text

    with box(tmp_path) as rig:
        assert rig.text == spun
        taps(rig, 2, "Player 1", "Nagareboshi")

        # Player 2 loses allies, takes it all back and tries a higher power, to no avail.
        attacks(rig, "power_1", "Allies lost", "Player 2", "Power 1")
        undo(rig, 4)
        attacks(rig, "power_3", "Allies lost", "Player 2", "Power 3, was 1")

    with box(tmp_path) as rig:
        rig.wait(60)
        sees(rig, "Allies lost", "Player 2")
        has_no_allies_left(rig)
        taps(rig, 3, "Player 2", "turn.")
        taps(rig, 1, "Player 3", "Move")

        attacks(rig, "power_3", "Allies lost", "Player 1")
        has_no_allies_left(rig)
        taps(rig, 1, "Player 2", "Last chance")
        taps(rig, 2, "Player 2 is", "out")
        taps(rig, 1, "Player 3", "Move")
        taps(rig, 1, "Player 1", "turn.")
        attacks(rig, "power_3", "Allies safe", "Player 3")
        taps(rig, 1, "Player 1", "Last chance")
        taps(rig, 2, "Player 1 is", "out")

        for verdict in ("Allies safe", "Allies safe", "Allies lost"):
            taps(rig, 1, "Player 3: attack")
            attacks(rig, "power_3", verdict, "Player 3")
        has_no_allies_left(rig)
        taps(rig, 1, "Player 3", "turn.")
        taps(rig, 1, "Player 3", "Last chance")
        taps(rig, 2, "Victory!", "Player 3", "wins!")

    with box(tmp_path) as rig:
        sees(rig, "Victory!", "Player 3", "wins!")
        more(rig, "history")
        sees(rig, "Player 3 dropped Gin.", "Last chance", "Groin: Hit")
        taps(rig, 6, "Player 2 dropped Gin.", "Power 3, was 1")
        taps(rig, 1, "Player 2: Attack undone", "Left leg", "Allies lost")
