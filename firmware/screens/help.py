"""More… → Help: the rules in force, by the topics that a table argues about."""

from functools import partial

from companion.rules.edition import Edition
from companion.words import Text, _
from companion.words.guide import numbered_rules
from firmware.screens.scenes import Notice
from firmware.screens.screen import Gesture, NextScreen, Option, Screen, Timer, back, menu

_CLOSES = 60.0  # seconds
_TOPICS = {  # each one's name, and its rules by their numbers in docs/rules.md
    "tie": (_("A tie"), "J7"),
    "one_and_five": (_("A 1 against a 5"), "R5 J8"),
    "danger": (_("Danger"), "R9 R10 J10 R11 J11"),
    "last_chance": (_("Last chance"), "R17 J16"),
    "moving": (_("Moving"), "R3 J2"),
    "numbers": (_("A numbered square"), "R5 J4"),
    "stars": (_("Stars and cards"), "R4 J1 J6 J17 R6 J5 J3"),
    "challenge": (_("A challenge"), "R7 R8 J9 H1 H2"),
    "fight": (_("Face Akakabuto"), "R12 R13 J12 J13 H3 J14 R14 J15 R15 R16"),
    "set_up": (_("Set up"), "R1 R2"),
}


def _answer(edition: Edition, numbers: str) -> tuple[Text, ...]:
    wanted = set(numbers.split())
    return tuple(rule.marked for rule in numbered_rules(edition) if wanted & set(rule.numbers))


def help_menu(edition: Edition, game: NextScreen, at: str = "") -> Screen:
    def topic(id: str) -> Screen:
        title, numbers = _TOPICS[id]
        tap = Gesture(_("Back"), partial(help_menu, edition, game, id))
        notice = Notice(title, _answer(edition, numbers))
        return Screen(
            "help_topic", notice, tap, Gesture(_("To the game"), game), Timer(_CLOSES, game, "idle")
        )

    options = [Option(id, name, partial(topic, id)) for id, (name, _rules) in _TOPICS.items()]
    return menu("help", _("Help"), [*options, back(game)], game, at)
