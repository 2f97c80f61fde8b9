"""The screen that shows each passage of a full game's story, with its motion and its tune."""

from companion.rules.events import (
    AllyMoved,
    Attacked,
    Challenged,
    Dropped,
    Rallied,
    Showed,
    Spun,
    Swapped,
)
from companion.rules.fight import attack_power
from companion.rules.pieces import LAST_CHANCE, Cards
from companion.rules.view import View
from companion.sitting.full import FullSitting
from companion.sitting.passage import Passage
from companion.words import Brief, Words, _
from companion.words.facts import Aside, Fact, Remark
from firmware import tunes
from firmware.parts import Tune
from firmware.screens import fight
from firmware.screens.scenes import Bear, Fighter, Hand, Round, Spin, Told
from firmware.screens.screen import Screen

_TURNING = 0.3  # seconds in which a round's cards are turned


def fighter_in(view: View, names: tuple[Words, ...]) -> Fighter:
    """Return the player whose allies are in the attack under way."""
    power = attack_power(ally.power for ally in view.sent)
    claim = f"power_{power}" if view.sent else LAST_CHANCE
    return Fighter(view.player, names[view.player], claim, claim)


def still(passage: Passage, sitting: FullSitting, names: tuple[Words, ...]) -> Screen:
    """Return a passage's screen, as it stands once it has appeared."""
    seat, view = passage.moment.seat, passage.moment.view
    match passage.kind, passage.facts[0]:
        case "spin", Spun(face=face):
            return Screen("spin", Spin(view.edition.faces, face, who=names[seat], seat=seat))
        case "round", Showed() as shown:
            return Screen("round", _round(shown, passage, names))
        case "new_hand", fact:
            return Screen("new_hand", _new_hand(fact, sitting, passage, names))
        case kind, Dropped() as drop:
            fighter = Fighter(seat, names[seat], drop.claim, drop.claim)
            if kind == "enters":
                return Screen(kind, Bear("enters", view.turned, fighter))
            if kind == "landed":
                return fight.landing(drop.aim, drop.cell, view.turned, fighter)
            return Screen(kind, fight.outcome(drop, view.turned, fighter))
        case _kind, Attacked() as attack if view.landed:
            return fight.verdict(attack, view.landed, view.turned, fighter_in(view, names))
    return Screen(passage.kind, Told(passage, names))


def arriving(screen: Screen, passage: Passage) -> Screen:
    """Add the motion and the sound of a passage's first showing."""
    match passage.kind, passage.facts[0]:
        case "spin", Spun(face=face):
            return fight.spun(screen, face)
        case "round", _shown:
            return screen.as_result(_TURNING, tunes.after(_TURNING, tunes.LANDED))
        case "enters", _drop:
            return fight.roaring(screen)
        case "landed", _drop:
            return fight.leapt(screen)
        case _kind, Dropped() as drop:
            return fight.revealed(screen, drop)
        case _kind, Attacked() as attack:
            return fight.struck_back(screen, attack)
    return screen.as_result(0, next(filter(None, map(tune_of, reversed(passage.facts))), ()))


def tune_of(fact: Fact) -> Tune:
    if isinstance(fact, Challenged) and fact.result == "lost":
        return tunes.LOST
    if isinstance(fact, AllyMoved) and fact.change in ("won", "taken"):
        return tunes.JOINED
    fights = isinstance(fact, Rallied) or (isinstance(fact, Aside) and fact.remark is Remark.FIGHTS)
    return tunes.ROAR if fights else ()


def _round(shown: Showed, passage: Passage, names: tuple[Words, ...]) -> Round:
    before, after = passage.beats[0].before.challenge, passage.moment.view.challenge
    assert after
    wins, losses = before.score if before else (0, 0)
    won = after.score[0] > wins, after.score[1] > losses
    both = names[shown.player], names[shown.opponent]
    return Round(both, shown.cards, won, after.score, after.seats)


def _new_hand(fact: Fact, sitting: FullSitting, passage: Passage, names: tuple[Words, ...]) -> Hand:
    seat = passage.moment.seat
    received: Cards = ()
    about: Words = ""
    other = None
    if isinstance(fact, Swapped):
        began_it = seat == fact.player
        received = (fact.got if began_it else fact.gave) or ()
        other = fact.other if began_it else fact.player
        about = swapping_with(names[other])
    title = Brief(_("{player}, this is your new hand.", player=names[seat]), names[seat])
    cards = sitting.hand_after(passage.events, seat)
    return Hand(title, cards, seat, about, places_of(received, cards), _("New hand"), other)


def places_of(some: Cards, hand: Cards) -> tuple[int, ...]:
    """Return where some cards lie in a sorted hand. Of equal ones, the first are taken."""
    return tuple(at for at, card in enumerate(hand) if at - hand.index(card) < some.count(card))


def swapping_with(other: Words) -> Words:
    return Brief(_("You swap with {other}.", other=other), _("You swap with {other}", other=other))
