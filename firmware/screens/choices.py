"""The menus in which a person decides something in a full game."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.picture.layout import clockwise
from companion.rules.fight import attack_power
from companion.rules.pieces import MOST_SWAPPED, PASS, STAR, without_all
from companion.rules.steps import Step
from companion.rules.view import View
from companion.sitting.passage import Moment
from companion.sitting.setup import Prompt
from companion.sitting.story import why_no_challenge
from companion.words import Brief, Words, _, in_turn
from companion.words.names import ally_name, in_a_row, power_name, square_name
from companion.words.narration import words_of
from companion.words.sentences import score
from firmware import tunes
from firmware.box import Box
from firmware.screens.scenes import About, Choice, Hand, Row
from firmware.screens.screen import Gesture, MenuLayout, Option, Screen, menu
from firmware.screens.telling import places_of, swapping_with

Choose = Callable[[Any], Screen]


def in_the_open(
    prompt: Prompt,
    moment: Moment,
    names: tuple[Words, ...],
    choose: Choose,
    leave: Option,
    card: str,
) -> Screen:
    """Return the menu of a choice that everyone may see, and that a `card` may have asked for."""
    who, face = names[prompt.seat], prompt.distance
    move = _("{player}, move {face} squares.", player=who, face=face)
    titles = {
        Step.MOVE: Brief(
            move if face > 1 else _("{player}, move one square.", player=who),
            _("{player}: move {face}", player=who, face=face),
        ),
        Step.WARP: Brief(
            _("{player}, where do you go?", player=who), _("{player}: go where?", player=who)
        ),
        Step.SWAP: Brief(
            _("{player}, with whom do you swap?", player=who), _("{player}: swap with", player=who)
        ),
        Step.CHALLENGE: Brief(
            _("{player}, whom do you challenge?", player=who), _("{player}: challenge", player=who)
        ),
        Step.LEAVE: Brief(
            _("{player}, which ally helps Riki?", player=who),
            _("{player}: help Riki", player=who),
        ),
        Step.SEND: Brief(
            _("{player}, which allies do you send in?", player=who),
            _("{player}: send in", player=who),
        ),
    }
    layout = partial(Choice, prompt.step, titles[prompt.step], who, moment, card, face)
    return _menu(str(prompt.step), prompt, moment.view, names, choose, leave, layout)


def for_a_round(
    prompt: Prompt, view: View, names: tuple[Words, ...], choose: Choose, leave: Option
) -> Screen:
    """Return the menu in which a card is picked for a challenge."""
    assert view.challenge
    seats, points, set_aside = view.challenge
    who, me, both = names[prompt.seat], seats.index(prompt.seat), (names[seats[0]], names[seats[1]])
    brief = _("{player}'s hand, {score}", player=who, score="{}-{}".format(*points))
    title = Brief(_("{player}, pick a card.", player=who), brief)
    against = _("{opponent} challenges you", opponent=both[0])
    if me == 0:
        against = _("You challenge {opponent}", opponent=both[1])
    challenges = _("{player} challenges {opponent}.", player=both[0], opponent=both[1])
    about = Brief(in_turn(challenges, score(both, points)), against)
    cards = without_all(view.hand, set_aside[me])

    def layout(rows: tuple[Row, ...], index: int) -> Hand:
        raised, caption = places_of(rows[index].about.cards, cards), rows[index].label
        return Hand(title, cards, prompt.seat, about, raised, caption, seats[1 - me], True)

    return _menu("card", prompt, view, names, choose, leave, layout)


def for_a_swap(box: Box, prompt: Prompt, view: View, choose: Choose, leave: Option) -> Screen:
    """Return the menu of the cards to give. The box's cursor is the pick, which a page shows too.

    A page raises and lowers one card at a time. With none raised, the cursor is on `leave`.
    """
    names, who = box.seated_names, box.name(prompt.seat)
    assert view.swapping_with is not None
    hand, other = view.hand, view.swapping_with
    title = Brief(
        _("{player}, which cards do you give?", player=who), _("{player}'s hand", player=who)
    )
    options = [*_options(prompt, view, names, choose), leave]
    picks = [option.about.cards for option in options]

    def raising(places: tuple[int, ...]) -> Screen:
        box.raised = places
        index = picks.index(tuple(hand[place] for place in places))
        scene = Hand(title, hand, prompt.seat, swapping_with(names[other]), places, other=other)
        scene = scene._replace(caption=options[index].label)
        shown = [it._replace(place="nowhere") for it in options[:-1]] + [leave]
        if places:
            shown[index] = options[index]._replace(place="main")
        for place, card in enumerate(hand):
            toggled = tuple(sorted({*places} ^ {place}))
            toggle = partial(raising, toggled if len(toggled) <= MOST_SWAPPED else places)
            option = Option(f"place_{place + 1}", str(card), toggle, is_quick=True)
            shown.append(option._replace(value="×" * (place in places)).only_on_a_page())
        following = places_of(picks[(index + 1) % len(picks)], hand)
        screen = menu("give", who, shown, None, options[index].id, lambda *_cursor: scene)
        tap = Gesture(_("Next"), lambda: raising(following).entering(tune=tunes.NEXT), "nowhere")
        return screen._replace(tap=tap._replace(seat=prompt.seat, is_quick=True))

    return raising(places_of(picks[0], hand) if box.raised is None else box.raised)


def _options(prompt: Prompt, view: View, names: tuple[Words, ...], choose: Choose) -> list[Option]:
    options = []
    for offer in _in_the_cursors_order(prompt, view):
        its_id, label, value = _option(view, offer, names)
        options.append(Option(its_id, label, partial(choose, offer), value, _about(view, offer)))
    return options


def _in_the_cursors_order(prompt: Prompt, view: View) -> list[Any]:
    """Return the advised offer, and then the others as the eye expects them.

    Only the first depends on advice, so the rest can give nothing away.
    """
    offers = [offer.value for offer in prompt.offers]
    advised = offers[0]
    match prompt.step:
        case Step.GIVE:
            return sorted(offers, key=lambda cards: (cards != advised, len(cards), cards))
        case Step.MOVE | Step.WARP:
            offers = clockwise(view.edition, offers)
        case Step.LEAVE:
            offers.sort(key=lambda ally: (-ally.power, ally))
        case Step.SEND:
            offers.sort(key=lambda allies: (len(allies), sorted(-ally.power for ally in allies)))
        case _:
            offers.sort()
    first = offers.index(advised)
    return offers[first:] + offers[:first]


def _menu(
    id: str,
    prompt: Prompt,
    view: View,
    names: tuple[Words, ...],
    choose: Choose,
    leave: Option,
    layout: MenuLayout,
) -> Screen:
    options = [*_options(prompt, view, names, choose), leave]
    return menu(id, names[prompt.seat], options, None, layout=layout, seat=prompt.seat)


def _option(view: View, value: Any, names: tuple[Words, ...]) -> tuple[str, Words, Words]:
    edition = view.edition
    match view.step:
        case "move" | "warp":
            return f"to_{value}", square_name(edition, value), _kind(view, value)
        case "swap" | "challenge":
            seen = in_a_row(view.players[value].known)
            return f"seat_{value + 1}", names[value], seen and _("seen {cards}", cards=seen)
        case "leave":
            return f"ally_{value.territory}_{value.power}", ally_name(edition, value), ""
        case "send":
            powers = sorted((ally.power for ally in value), reverse=True)
            label = ally_name(edition, value[0]) if len(value) == 1 else "+".join(map(str, powers))
            return f"send_{_digits(powers)}", label, power_name(attack_power(powers))
        case "give":
            return f"give_{_digits(value)}", _("Give {cards}", cards=in_a_row(value)), ""
    return f"card_{value}", _("Show {card}", card=value), ""


def _about(view: View, value: Any) -> About:
    match view.step:
        case "move" | "warp":
            why = why_no_challenge(view, view.player, value)
            return About(words_of(why, view.edition).brief if why else "", square=value)
        case "swap" | "challenge":
            return About(seat=value, cards=view.players[value].known)
        case "leave":
            return About(allies=(value,))
        case "send":
            return About(allies=value)
        case "give":
            return About(cards=value)
    return About(cards=(value,))


def _digits(numbers: list[int]) -> str:
    return "".join(map(str, numbers))


def _kind(view: View, square: str) -> Words:
    if square in view.tokens:
        return _("no ally") if why_no_challenge(view, view.player, square) else _("ally")
    mark = view.edition.squares.get(square)
    if mark is None:
        return _("Riki") if square == PASS else _("plain")
    return _("★ star") if mark == STAR else _("number {number}", number=mark)
