"""The rules in our own words, for the PDF and the emulator's page."""

from typing import NamedTuple

from companion.rules.cards import MOST_MOVES_BY_CARDS
from companion.rules.edition import FAMILY, Edition
from companion.words import Text, _
from companion.words.names import ALLY_COUNTS

_HANDS_CHANGE = _(
    "Last of all, a challenger who won puts their highest card under the spirit deck, and one who "
    "lost their lowest. Then they draw its top card, even if that is the same one."
)
_RALLY = _("Once anyone has begun to fight, whoever enters the Pass with an ally fights too.")


class Paragraph(NamedTuple):
    rules: str  # the numbers in docs/rules.md that it explains
    text: Text


def goal(edition: Edition) -> Text:
    return _(
        "2-4 players. Gather {allies}, and be the first to bring the bear down.",
        allies=ALLY_COUNTS[edition.allies_needed],
    )


def family_game(edition: Edition) -> list[Text]:
    """Return what the Family game would change in this edition; nothing if it is in force."""
    changes = []
    if edition.allies_needed > (needed := FAMILY["allies_needed"]):
        changes.append(_("You need, and may hold, only {allies}.", allies=ALLY_COUNTS[needed]))
    if not edition.hands_change:
        changes.append(_HANDS_CHANGE)
    if not edition.rally:
        changes.append(_RALLY)
    return changes


def _ours(rule: Text) -> Text:
    return _("Our house rule: {rule}", rule=rule)


def rules(edition: Edition) -> list[tuple[Text, list[Paragraph]]]:
    """Return each section's heading and paragraphs."""
    return [
        (_("Set up"), _setting_up()),
        (_("Your turn"), _moving(edition)),
        (_("The cards"), _cards()),
        (_("Gather allies"), _allies(edition)),
        (_("Look after Riki"), _riki(edition)),
        (_("Face Akakabuto"), _fight(edition)),
    ]


def _setting_up() -> list[Paragraph]:
    said = _(
        "Put the allies in their territories, Riki on 0 and the pawns in Futago Pass. Shuffle each "
        "deck, lay the nine weakness cards face down on the bear, and deal five spirit cards each. "
        "Draw lots to start, and go clockwise."
    )
    return [Paragraph("R1 R2", said)]


def _moving(edition: Edition) -> list[Paragraph]:
    entering = _("Entering a territory or Futago Pass ends the move, even with steps to spare.")
    if edition.exact_landing:
        entering = _("You may enter a territory or Futago Pass only with your last step.")
    move = _(
        "Spin, and move that far along any road, never onto a square twice or back to where you "
        "began. {entering} If you cannot move, stay. Pawns may share a square.",
        entering=entering,
    )
    star = _("A star, spun or stopped on, draws a Nagareboshi card. A spun star is no move.")
    number = _(
        "On a number, show a higher spirit card if you can, and keep it; only a 1 beats a 5. "
        "If you cannot, Riki goes up one step."
    )
    return [Paragraph("R3 J2", move), Paragraph("R4 J1", star), Paragraph("R5 J4", number)]


def _cards() -> list[Paragraph]:
    obey = _(
        "Do what a Nagareboshi card says, in its order, and discard it. If it takes you to a "
        "square, that counts as if you had walked there; if you are there already, nothing "
        "happens. Cards move you at most {most} times in a turn.",
        most=MOST_MOVES_BY_CARDS,
    )
    swap = _(
        "In a swap, choose a player, and pick one to three of your own cards. "
        "Draw as many from their hand without looking, and then give them yours."
    )
    empty = _("When the Nagareboshi or the attack deck runs out, shuffle all its cards anew.")
    return [Paragraph("J6 J17", obey), Paragraph("R6 J5", swap), Paragraph("J3", empty)]


def _allies(edition: Edition) -> list[Paragraph]:
    highest = _("Here a 5 beats a 1.")
    if edition.one_beats_five_in_challenges:
        highest = _("Here too a 1 beats a 5.")
    challenge = _(
        "In a territory, challenge anyone; they risk nothing. Both pick a card unseen, and the "
        "higher wins. {highest} Set the two aside, and go on until one of you has won twice. "
        "Then both take their cards back.",
        highest=highest,
    )
    ties = _(
        "A tie scores nothing. If your cards run out, both pick them up and play on from the same "
        "score. But if all five were ties, the challenge is off, and nobody wins or loses."
    )
    result = _("Win, and take the strongest token there. Lose, and Riki goes up two steps.")
    allies = ALLY_COUNTS[edition.allies_needed]
    limit = _(
        "You may hold {allies}, from any territories. "
        "If you have that many, or the territory is empty, there is no challenge.",
        allies=allies,
    )
    if edition.one_ally_per_territory:
        limit = _(
            "You may hold {allies}, one from each territory. "
            "If you have that many, or one from there, or it is empty, there is no challenge.",
            allies=allies,
        )
    if "allies_needed" in edition.house_rules:
        limit = _ours(limit)
    return [
        Paragraph("R7 J8", challenge),
        Paragraph("J7", ties),
        Paragraph("R8", result),
        *([Paragraph("H2", _ours(_HANDS_CHANGE))] if edition.hands_change else []),
        Paragraph("J9 H1", limit),
    ]


def _riki(edition: Edition) -> list[Paragraph]:
    danger = _(
        "Whoever brings Riki to Danger picks one ally, if they have any, to put in the Pass. "
        "He goes no higher. While he is there, every challenger who loses does the same."
    )
    healing = _(
        "Whoever enters the Pass puts Riki back on 0, and takes the strongest token there from "
        "each territory that they lack. Staying in the Pass does not count."
    )
    paragraphs = [Paragraph("R9 R10 J10", danger), Paragraph("R11 J11", healing)]
    if not edition.one_ally_per_territory:
        any_will_do = _(
            "Once every territory is empty, they take any tokens there, up to the limit."
        )
        paragraphs.append(Paragraph("J9", any_will_do))
    return paragraphs


def _fight(edition: Edition) -> list[Paragraph]:
    begin = _(
        "If you have {allies} on entering the Pass, counting any that you find there, your turn "
        "ends. On every later turn you attack: choose allies, and add up their powers. "
        "More than 3 counts as 3.",
        allies=ALLY_COUNTS[edition.allies_needed],
    )
    by_hand = _("With no box, let the Gin token fall on the grid. If he misses it, try again.")
    aiming = _("With the box, tap to drop Gin. Every part of the bear is equally likely.")
    if edition.accuracy:
        aiming = _(
            "With the box, tap when the cursor is on the card that you want. "
            "Gin may stray, and what counts is where he lands."
        )
    card = _(
        "If your power is enough for that part, turn its card. A Hit wins the game. "
        "A Miss stays face up for everyone, and that part is struck."
    )
    answer = _(
        "After a Miss, too little power or a part already struck, the player on your right "
        "draws an attack card. If it marks where Gin landed, all the allies that you chose "
        "leave the game."
    )
    last_chance = _(
        "With no allies left, sit out a turn and drop once more at power 3. Fail, and you are out, "
        "with no attack card. Fighters and those who are out keep their cards, for others' "
        "challenges and swaps. If everyone is out, Akakabuto wins."
    )
    return [
        Paragraph("R12 R13 J12 J13", begin),
        *([Paragraph("H3", _ours(_RALLY))] if edition.rally else []),
        Paragraph("R13", by_hand),
        Paragraph("J14", aiming),
        Paragraph("R14 J15", card),
        Paragraph("R15 R16", answer),
        Paragraph("R17 J16", last_chance),
    ]


BUTTON = (
    (_("Spin"), _("Tap.")),
    (
        _("Attack"),
        _("Hold, tap to your power, and hold. Tap to drop Gin, and tap to turn the card."),
    ),
    (_("Menus"), _("Tap for the next line, and hold to choose it. Undo is under More…")),
    (_("Stop"), _("Choose More… and Shut down. The game is there when you come back.")),
)
