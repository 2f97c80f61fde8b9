"""The rules in our own words, for the PDF, the page and Help."""

from typing import NamedTuple

from companion.rules.cards import MOST_MOVES_BY_CARDS
from companion.rules.edition import FAMILY, Edition
from companion.words import Text, _, in_turn
from companion.words.names import ALLY_COUNTS

_HANDS_CHANGE = _(
    "Last of all, a challenger who won puts their highest card under the spirit deck, and one who "
    "lost their lowest. Then they draw its top card, even if that is the same one."
)
_RALLY = _("Once anyone has begun to fight, whoever enters the Pass with an ally fights too.")


class Rule(NamedTuple):
    """A sentence or two that are all published, all our ruling, or all our house rule."""

    numbers: tuple[str, ...]  # in docs/rules.md, where R is published, J ours, and H a house rule
    text: Text

    @property
    def marked(self) -> Text:
        """The text, which says so if it is our ruling. A house rule says so already."""
        is_ours = self.numbers[0].startswith("J")
        return _("Our ruling: {rule}", rule=self.text) if is_ours else self.text


class Paragraph(NamedTuple):
    rules: tuple[Rule, ...]

    @property
    def text(self) -> Text:
        return in_turn(*(rule.text for rule in self.rules))


def _paragraph(**texts: Text) -> Paragraph:
    """Make a paragraph of texts, each after its rules' numbers, as in `R1_R2=...`."""
    return Paragraph(tuple(Rule(tuple(key.split("_")), text) for key, text in texts.items()))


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


def numbered_rules(edition: Edition) -> list[Rule]:
    paragraphs = (each for _heading, section in rules(edition) for each in section)
    return [rule for paragraph in paragraphs for rule in paragraph.rules]


def _setting_up() -> list[Paragraph]:
    said = _(
        "Put the allies in their territories, Riki on 0 and the pawns in Futago Pass. Shuffle each "
        "deck, and deal five spirit cards each. Draw lots to start, and go clockwise."
    )
    bear = _(
        "With a box or a phone, the weakness and attack cards stay in the packet. "
        "Without one, or with Drop only, lay the nine weakness cards face down on the bear."
    )
    return [_paragraph(R1_R2=said), _paragraph(R1=bear)]


def _moving(edition: Edition) -> list[Paragraph]:
    entering = _("Entering a territory or Futago Pass ends the move, even with steps to spare.")
    if edition.exact_landing:
        entering = _("You may enter a territory or Futago Pass only with your last step.")
    return [
        _paragraph(
            R3=_("Spin, and move that far along any road."),
            J2=_(
                "Never step on a square twice, or back where you began. "
                "{entering} If you cannot move, stay. Pawns may share a square.",
                entering=entering,
            ),
        ),
        _paragraph(
            R4=_("A star, spun or stopped on, draws a Nagareboshi card."),
            J1=_("A spun star is no move."),
        ),
        _paragraph(
            R5=_(
                "On a number, show a higher spirit card; only a 1 beats a 5. "
                "If you cannot, Riki goes up one step."
            ),
            J4=_("You must show one if you can, and you keep it."),
        ),
    ]


def _cards() -> list[Paragraph]:
    obey = _(
        "Do what a Nagareboshi card says, in its order, and discard it. If it takes you to a "
        "square, that counts as if you had walked there; if you are there already, nothing "
        "happens. Cards move you at most {most} times in a turn.",
        most=MOST_MOVES_BY_CARDS,
    )
    empty = _("When the Nagareboshi or the attack deck runs out, shuffle all its cards anew.")
    return [
        _paragraph(J6_J17=obey),
        _paragraph(
            R6=_("In a swap, choose a player, and pick one to three of your own cards."),
            J5=_("Draw as many from their hand without looking, and then give them yours."),
        ),
        _paragraph(J3=empty),
    ]


def _allies(edition: Edition) -> list[Paragraph]:
    highest = _("In a challenge a 5 beats a 1.")
    if edition.one_beats_five_in_challenges:
        highest = _("In a challenge too a 1 beats a 5.")
    challenge = _paragraph(
        R7=_(
            "In a territory, challenge anyone; they risk nothing. Both show a card, and the "
            "higher wins. Go on until one of you has won twice."
        ),
        J8_R7=highest,
        J7_R7=_("Pick each card unseen, and set the two aside until the challenge is over."),
    )
    ties = _(
        "A tie scores nothing. If your cards run out, both pick them up and play on from the same "
        "score. But if all five were ties, the challenge is off, and nobody wins or loses."
    )
    result = _paragraph(
        R8=_("Win, and take an ally there. Lose, and Riki goes up two steps."),
        J9=_("The winner takes the strongest token."),
    )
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
    is_a_house_rule = "allies_needed" in edition.house_rules
    return [
        challenge,
        _paragraph(J7=ties),
        result,
        *([_paragraph(H2=_ours(_HANDS_CHANGE))] if edition.hands_change else []),
        _paragraph(H1_J9=_ours(limit)) if is_a_house_rule else _paragraph(J9_H1=limit),
    ]


def _riki(edition: Edition) -> list[Paragraph]:
    paragraphs = [
        _paragraph(
            R9_R10=_(
                "Whoever brings Riki to Danger puts an ally in the Pass. "
                "While he is there, so does every challenger who loses."
            ),
            J10=_("They pick which, if they have any. Riki goes no higher than Danger."),
        ),
        _paragraph(
            R11=_(
                "Whoever enters the Pass puts Riki back on 0, and takes a token there from "
                "each territory that they lack."
            ),
            J11=_("They take the strongest. Staying in the Pass does not count."),
        ),
    ]
    if not edition.one_ally_per_territory:
        any_will_do = _(
            "Once every territory is empty, they take any tokens there, up to the limit."
        )
        paragraphs.append(_paragraph(J9_J11=any_will_do))
    return paragraphs


def _fight(edition: Edition) -> list[Paragraph]:
    allies = ALLY_COUNTS[edition.allies_needed]
    enough = _("Bring {allies} to the Pass, and your turn ends.", allies=allies)
    begin = _paragraph(
        R12=enough,
        R13=_("On every later turn you attack: choose allies, and add up their powers."),
        J12_J13=_("Allies that you find in the Pass count too. More than 3 power counts as 3."),
    )
    by_hand = _(
        "With no box or phone, let the Gin token fall on the grid. If he misses it, try again."
    )
    aiming = _("A box or a phone is the bear, and has his cards. Every part is equally likely.")
    if edition.accuracy:
        aiming = _(
            "A box or a phone is the bear, and has his cards. Aim at the part that you want. "
            "Gin may stray, and what counts is where he lands."
        )
    card = _paragraph(
        R14=_("If your power is enough for that part, turn its card. A Hit wins the game."),
        J15=_("A Miss stays face up for everyone, and that part is struck."),
    )
    answer = _(
        "After a Miss, too little power or a part already struck, the player on your right "
        "draws an attack card. If it marks where Gin landed, all the allies that you chose "
        "leave the game."
    )
    last_chance = _paragraph(
        R17=_(
            "With no allies left, sit out a turn and drop once more at power 3. "
            "Fail, and you are out."
        ),
        J16=_(
            "No attack card follows that. Fighters and those who are out keep their cards, for "
            "others' challenges and swaps. If everyone is out, Akakabuto wins."
        ),
    )
    return [
        begin,
        *([_paragraph(H3=_ours(_RALLY))] if edition.rally else []),
        _paragraph(R13=by_hand),
        _paragraph(J14=aiming),
        card,
        _paragraph(R15_R16=answer),
        last_chance,
    ]


BUTTON = (
    (_("Spin"), _("Tap.")),
    (
        _("Attack"),
        _("Hold, tap to your power, and hold. Tap to drop Gin, and tap to see what he found."),
    ),
    (_("Menus"), _("Tap for the next line, and hold to choose it. Undo is under More…")),
    (_("Stop"), _("Choose More… and Shut down. The game is there when you come back.")),
)
