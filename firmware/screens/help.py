"""The rules in force: More… → Help, by the topics that a table argues about, and a page's guide."""

from dataclasses import replace
from functools import partial

from companion.rules.edition import FAMILY, Edition
from companion.words import Text, _, in_turn
from companion.words.cards import card_name, card_sentences
from companion.words.guide import family_game, goal, numbered_rules, rules
from firmware.screens.scenes import About, Notice
from firmware.screens.screen import (
    Entrance,
    Gesture,
    NextScreen,
    Option,
    Screen,
    Timer,
    back,
    browse,
    menu,
    sheet,
)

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
    "family": (_("Family game"), "H1 H2 H3"),
}


def _answer(edition: Edition, numbers: str) -> tuple[Text, ...]:
    wanted = set(numbers.split())
    if all(number.startswith("H") for number in wanted):
        edition = replace(edition, **FAMILY)
    return tuple(rule.marked for rule in numbered_rules(edition) if wanted & set(rule.numbers))


def help_menu(edition: Edition, game: NextScreen, at: str = "") -> Screen:
    def topic(id: str) -> Screen:
        title, numbers = _TOPICS[id]
        tap = Gesture(_("Back"), partial(help_menu, edition, game, id))
        notice = Notice(title, _answer(edition, numbers))
        screen = sheet("help_topic", notice, tap, Timer(_CLOSES, game, "idle"))
        return screen._replace(hold=Gesture(_("To the game"), game))

    options = [Option(id, name, partial(topic, id)) for id, (name, _rules) in _TOPICS.items()]
    return menu("help", _("Help"), [*options, back(game)], game, at)


def _guide(edition: Edition, leave: NextScreen) -> Screen:
    """Return Help's answers, and then the rules and the deck."""
    sections = [
        Notice(title, _answer(edition, numbers), is_folded=True)
        for title, numbers in _TOPICS.values()
    ]
    sections.append(Notice(_("The goal"), (goal(edition),)))
    sections += [Notice(title, tuple(each.text for each in text)) for title, text in rules(edition)]
    if changes := family_game(edition):
        switch = _("Our own house rules. To use them, choose More… → Rules… → Family game.")
        sections.append(Notice(_("Family game"), (switch, *changes)))
    deck = tuple(
        in_turn(card_name(edition, key), f"×{card.copies}:", *card_sentences(edition, key))
        for key, card in edition.cards_in_deck.items()
    )
    credit = _("An unofficial companion to the Ginga Nagareboshi Gin board game.")
    sections += [Notice(_("The Nagareboshi deck"), deck), Notice("Akakabuto", (credit,))]
    return browse([("guide", section) for section in sections], leave)


def with_guide(screen: Screen, edition: Edition, game: NextScreen) -> Screen:
    """Return a screen with the "?" that a page has on every one."""
    reads: NextScreen = partial(_guide, edition, game)
    if screen.back and screen.id == "guide":
        reads = screen.back
    elif screen.back and not screen.is_secret:
        reads = partial(_guide, edition, lambda: screen._replace(entrance=Entrance()))
    guide = Option("guide", "?", reads, about=About(_("Help and the rules")))
    return screen._replace(choices=(*screen.choices, guide.only_on_a_page("bar")))
