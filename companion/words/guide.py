"""The rules in our own words, for the PDF and the emulator's page."""

from companion.rules.edition import Edition
from companion.words import Text, _

GOAL = _("2-4 players. Gather six allies, and be the first to bring the bear down.")


def rules(edition: Edition) -> list[tuple[Text, list[Text]]]:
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
            "set them aside, and go on until one of you has won twice. Five ties call it off. "
            "Then both take their cards back."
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
            "From then on, so does every challenger who loses."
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
        _(
            "With no box, stand over the grid and let the Gin token fall. "
            "If he misses the grid, drop him again."
        ),
        _(
            "If your power is enough for that part, turn its card. "
            "A Hit wins the game. A Miss stays face up."
        ),
        _(
            "After a Miss, too little power or a part already struck, the player on your right "
            "draws an attack card. If it marks where Gin landed, "
            "the allies that you chose are gone."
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


BUTTON = (
    (_("Spin"), _("Tap.")),
    (
        _("Attack"),
        _("Hold, tap to your power, and hold. Tap to drop Gin, and tap to turn the card."),
    ),
    (_("Menus"), _("Tap for the next line, and hold to choose it. Undo is under More…")),
    (_("Stop"), _("Pull the plug at any time. The game is there when you come back.")),
)
