"""The few words that stand beside the bear."""

from typing import assert_never

from companion.rules.pieces import NEEDS, Outcome
from companion.words import Words, _
from companion.words.names import CELL_NAMES, OUTCOME_NAMES, claim_and_change
from firmware.screens.scenes import Bear


def fight_words(scene: Bear) -> tuple[Words, tuple[Words, ...]]:
    """Return the headline, and the lines under it."""
    _seat, name, claim, first_claim = scene.fighter
    power = claim and claim_and_change(claim, first_claim)
    part = CELL_NAMES[scene.gin] if scene.gin else ""
    needs = _("Needs {power}", power=NEEDS[scene.gin]) if scene.gin else ""
    outcome = OUTCOME_NAMES[scene.outcome] if scene.outcome else ""
    match scene.stage:
        case "enters":
            return name, (_("faces Akakabuto"),)
        case "aim":
            aimed = CELL_NAMES[scene.cursor] if scene.cursor else ""
            return _("Aim") if aimed else _("Ready"), (name, power, aimed)
        case "stands":
            again = "" if name and power else _("Gin lands there again.")
            return _("Seen before"), (name, power, again)
        case "landed":
            strayed = _("Gin strayed!") if scene.aim not in (None, scene.gin) else ""
            return part, (strayed, needs, name, power or _("Use your cards"))
        case "outcome":
            about = needs if scene.outcome is Outcome.TOO_HIGH else part
            if scene.drawer is None:
                return outcome, (about, name, power)
            draws = _("{player} taps", player=scene.drawer)
            return outcome, (about, power, draws if scene.drawer else _("Right player taps"))
        case "attack":
            return _("Allies lost") if scene.gin in scene.claws else _("Allies safe"), (name, power)
        case "out":
            return _("{player} is out", player=name) if name else _("You are out"), (part, outcome)
        case "reminder":
            return _("A fight is under way"), (_("To start afresh: hold, More…, New game"),)
        case "grid":
            return _("The grid"), tuple(CELL_NAMES[hit] for hit in scene.hits[:2])
    assert_never(scene.stage)
