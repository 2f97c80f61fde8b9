"""The one-page guide to the rules and the button."""

from companion.printing.sheet import BLACK, BOLD, DARK, PALE, Area, Sheet
from companion.rules.edition import Edition
from companion.words import Text, _

_SIZE = 3.7


def _rules(edition: Edition) -> list[tuple[Text, list[Text]]]:
    moving = [
        _(
            "Spin, and move exactly that far, never visiting a square twice. "
            "Entering a territory or Futago Pass ends the move."
        ),
        _("A star, spun or stopped on, draws a Nagareboshi card. A spun star is no move."),
        _(
            "On a number, show a higher spirit card and keep it; only a 1 beats a 5. "
            "If you cannot, Riki goes up one step."
        ),
    ]
    allies = [
        _(
            "In a territory, challenge anyone. Both pick a card unseen and the higher wins; "
            "set them aside, and go on until one of you has won twice. Five ties call it off."
        ),
        _("Win, and take the strongest token there. Lose, and Riki goes up two steps."),
        _("You may hold six allies, one from each territory.")
        if edition.one_ally_per_territory
        else _("You may hold six allies, from any territories."),
    ]
    if edition.exact_landing:
        moving.insert(1, _("In this edition you must enter with your last step."))
    if edition.one_beats_five_in_challenges:
        allies.insert(1, _("In this edition a 1 beats a 5 in a challenge too."))
    setup = _(
        "Put the allies in their territories, Riki on 0 and the pawns in Futago Pass. Shuffle each "
        "deck, lay the nine weakness cards face down on the bear, and deal five spirit cards each. "
        "Draw lots to start, and go clockwise."
    )
    riki = [
        _(
            "Whoever brings Riki to Danger puts an ally in the Pass. "
            "From then on, so does everyone who loses a challenge."
        ),
        _(
            "Whoever enters the Pass puts Riki back on 0, "
            "and takes a token there from each territory that they lack."
        ),
    ]
    fight = [
        _(
            "Enter the Pass with six allies, and from then on attack every turn. "
            "Choose allies, add their powers up to 3, and drop Gin on the bear."
        ),
        _("If your power is enough for that part, turn its card. A Hit wins the game."),
        _(
            "Otherwise the player on your right draws an attack card. "
            "If it marks the part where Gin landed, the allies that you chose are gone."
        ),
        _("With no allies left, sit out a turn and drop once more at power 3. Fail, and go out."),
    ]
    return [
        (_("Set up"), [setup]),
        (_("Your turn"), moving),
        (_("Gather allies"), allies),
        (_("Look after Riki"), riki),
        (_("Face Akakabuto"), fight),
    ]


_BUTTON = (
    (_("Spin"), _("Tap.")),
    (
        _("Attack"),
        _("Hold, tap to your power, and hold. Tap to drop Gin, and tap to turn the card."),
    ),
    (_("Menus"), _("Tap for the next line, and hold to choose it. Undo is under More…")),
    (_("Stop"), _("Pull the plug at any time. The game is there when you come back.")),
)


def print_guide(sheet: Sheet, edition: Edition) -> None:
    with sheet.page(_("Guide")) as page:
        sheet.art("gin", Area(page.x, page.y + 2, 38, 24))
        sheet.art("bear", Area(page.x + page.width - 32, page.y, 28, 28))
        middle = Area(page.x + 42, page.y, page.width - 80, 28)
        sheet.write("AKAKABUTO", middle.band(0, 17), 14, BOLD)
        aim = _("2-4 players. Gather six allies, and be the first to bring the bear down.")
        sheet.write(aim, middle.band(17, 10), 3.8)
        sheet.line(
            complex(page.x, page.y + 31), complex(page.x + page.width, page.y + 31), BLACK, 0.6
        )

        y, button = page.y + 35, page.band(page.height - 52, 39)
        for heading, paragraphs in _rules(edition):
            sheet.write(heading, Area(page.x, y, 29, 12), 4.2, BOLD, across=0, down=0)
            for paragraph in paragraphs:
                room = Area(page.x + 32, y + 0.6, page.width - 32, 4 * _SIZE * 1.23)
                y += sheet.write(paragraph, room, _SIZE, across=0, down=0) + 1.6
            y += 3.2

        sheet.box(button, PALE, None, corner=3)
        inside = button.inset(4)
        sheet.write(_("The box's button"), inside.band(-1, 6), 4.2, BOLD, across=0)
        for row, (what, how) in enumerate(_BUTTON):
            line = inside.band(6 + 6.4 * row, 6.4)
            sheet.write(what, line._replace(width=26), _SIZE, BOLD, across=0)
            sheet.write(how, line._replace(x=line.x + 28, width=line.width - 28), _SIZE, across=0)
        credit = _(
            "This is an unofficial companion to the fan-made Ginga Nagareboshi Gin board game "
            "(gnggame.com). The board, cards and art here are not the published game's."
        )
        sheet.write(credit, page.band(page.height - 11, 10), 3, grey=DARK)
