"""Scenes in whole sentences, for a parent to read aloud. Each comes with a heading, or none."""

from typing import assert_never

from companion.rules.edition import Edition
from companion.rules.events import NOBODY, Event, Showed
from companion.rules.pieces import NEEDS, PASS, STAR
from companion.rules.steps import Step
from companion.rules.view import PlayerView
from companion.sitting.setup import Undone
from companion.words import Text, Words, _, in_turn
from companion.words.names import square_name
from companion.words.narration import words_of
from companion.words.sentences import (
    OUTCOMES,
    PARTS,
    attack,
    landing,
    listed,
    score,
    some_cards,
    spin,
    strike,
    verdict,
)
from firmware.screens.scenes import Bear, Ending, History, Round, Spin, Status

Captioned = tuple[Words, tuple[Words, ...]]  # a heading, and sentences


def of_a_spin(scene: Spin) -> Captioned:
    move = _("Move {face} squares.", face=scene.face) if scene.face != 1 else _("Move one square.")
    heading = _("Draw a Nagareboshi card.") if scene.face == STAR else move
    faces = [_("a star") if face == STAR else str(face) for face in scene.before]
    before = _("Before this came {faces}.", faces=listed(*faces)) if faces else ""
    return heading, (scene.who and spin(scene.who, scene.face), before)


def of_a_round(scene: Round, edition: Edition) -> Captioned:
    names = dict(zip(scene.seats, scene.names, strict=True))
    shows = words_of(Showed(*scene.seats, scene.cards), edition, names.__getitem__)
    only: Words = ""
    if scene.next_look is not None:
        only = _("Only {player} may look next.", player=scene.names[scene.next_look])
    return only, (shows, score(scene.names, scene.score))


def of_the_fight(scene: Bear) -> Captioned:
    _seat, name, claim, first_claim = scene.fighter
    attacks = claim and attack(name, claim, first_claim)
    lands = landing(scene.gin) if scene.gin else ""
    outcome = OUTCOMES[scene.outcome] if scene.outcome else ""
    match scene.stage:
        case "enters":
            return _("{player} faces Akakabuto.", player=name), (attacks,)
        case "aim":
            touch = _("{player}, touch a part of the bear.", player=name)
            asks = touch if name else _("Touch a part of the bear.")
            return asks if scene.cursor else _("Gin is ready."), (attacks,)
        case "stands":
            return _("This drop was seen and undone."), (_("Gin lands there again."), attacks)
        case "landed":
            assert scene.gin
            strayed = scene.aim and scene.aim != scene.gin
            aimed = (
                _("He was aimed at {part}.", part=PARTS[scene.aim]) if scene.aim and strayed else ""
            )
            needs = _("It needs power {power}.", power=NEEDS[scene.gin])
            return lands, (needs, aimed, attacks or _("Your own cards say the rest."))
        case "outcome":
            draws: Words = ""
            if scene.drawer is not None:
                named = _("{player} strikes for Akakabuto.", player=scene.drawer)
                draws = named if scene.drawer else _("The player on the right strikes for him.")
            return outcome, (attacks, draws)
        case "attack":
            is_lost = scene.gin in scene.claws
            heading = _("The allies are lost.") if is_lost else _("The allies are safe.")
            changed = attacks if claim != first_claim else ""
            return heading, (strike(scene.claws), verdict(is_lost=is_lost), changed)
        case "out":
            return _("{player} is out.", player=name) if name else _("You are out."), (
                lands,
                outcome,
            )
        case "reminder":
            return _("A fight is under way."), ()
        case "grid":
            return _("This is where he was weak."), ()
    assert_never(scene.stage)


def of_the_ending(scene: Ending) -> Captioned:
    if not scene.winner:
        return _("Akakabuto wins."), (_("Every player is out."),)
    _seat, name, claim, first_claim = scene.winner
    beats = _("{player} beats Akakabuto!", player=name) if name else _("Akakabuto is beaten!")
    changed = attack(name, claim, first_claim) if claim != first_claim else ""
    return (_("Victory!"), (beats, changed)) if scene.is_cheered else (beats, ())


def standing_of(player: PlayerView, name: Words, edition: Edition) -> Text:
    mark = edition.squares.get(player.square)
    if player.out:
        return _("{player} is out.", player=name)
    if player.fighting:
        return _("{player} faces Akakabuto.", player=name)
    if player.square == PASS:
        return _("{player} is in Futago Pass.", player=name)
    if player.square in edition.territories:
        return _("{player} is in {place}.", player=name, place=square_name(edition, player.square))
    if mark is None:
        return _("{player} is on a plain square.", player=name)
    if mark == STAR:
        return _("{player} is on a star.", player=name)
    return _("{player} is on a square with a {number}.", player=name, number=mark)


def of_the_status(scene: Status) -> tuple[Words, ...]:
    view = scene.moment.view
    steps = {"level": view.riki, "danger": view.edition.danger}
    riki = _("Riki's meter is at {level} of {danger}.", **steps)
    if scene.owner is None:
        return (riki,)
    return riki, _(
        "{player} holds {cards}.", player=scene.names[scene.owner], cards=some_cards(scene.hand)
    )


def of_an_entry(entry: Event | Undone, history: History) -> Words:
    if not isinstance(entry, Undone):
        return words_of(entry, history.edition, history.names.__getitem__)
    was: Words = landing(entry.cell) if entry.cell else ""
    if entry.face:
        was = spin("", entry.face)
    if entry.outcome:
        was = in_turn(was, OUTCOMES[entry.outcome])
    if entry.step == Step.ATTACK:
        was = _("The allies are lost.") if entry.allies_lost else _("The allies are safe.")
        was = in_turn(strike(entry.points), was) if entry.points else was
    if entry.player == NOBODY:
        return in_turn(_("This was undone:"), was)
    return in_turn(_("This was undone for {player}:", player=history.names[entry.player]), was)
