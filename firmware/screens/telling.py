"""The pages that tell one step of a full game.

Sentences gather on the page before them for as long as they are about the same player. Nobody is
told what they have just chosen.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from companion.picture.dogs import look_of
from companion.rules.events import (
    AllyMoved,
    Attacked,
    Challenged,
    Drew,
    Dropped,
    Eliminated,
    Ended,
    Event,
    Moved,
    Rallied,
    Redrew,
    Showed,
    Skipped,
    Spun,
    Started,
    Swapped,
    Turn,
)
from companion.rules.fight import attack_power
from companion.rules.pieces import STAR, Cards, Outcome
from companion.rules.spirit import beats_card
from companion.rules.steps import Step
from companion.sitting.full import FullSitting
from companion.words import Text, Words, _
from companion.words.cards import card_name, card_sentences, effect_sentences
from companion.words.names import power_name
from companion.words.narration import RALLY, tell
from firmware import tunes
from firmware.parts import Tune
from firmware.screens import fight
from firmware.screens.scenes import Bear, Hand, Notice, Round, Spin
from firmware.screens.screen import Name, Screen

_ROUND = 1.8  # seconds
_DANGER_COSTS = _("Danger costs an ally.")
_TAKE_SENTENCES = ("told", "nagareboshi", "joined")  # the ids of the pages that sentences go on
_SAID_BY_A_MENU = {"move": Step.MOVE, "go_to": Step.WARP, "swap": Step.SWAP}  # a card's effects


class NarratedPage(NamedTuple):
    still: Screen
    arrive: Callable[[Screen], Screen]  # adds the motion and sound of its first showing
    events_told: tuple[int, ...]  # how many of the step's events each of its lines has told
    passing: bool = False  # It leads on without a press.
    stays: float = 0  # seconds for which a passing page is shown, if not only while it moves
    secret_of: int | None = None
    waits: bool = False  # It is meant for a person, so it waits for a press even in a bot's turn.


class Story(NamedTuple):
    pages: list[NarratedPage]
    card: str | None  # the key of a card that has no page, since the menu that follows tells it


def _with_tune(tune: Tune, motion: float = 0) -> Callable[[Screen], Screen]:
    return lambda screen: screen.as_result(motion, tunes.after(motion, tune))


_QUIETLY = _with_tune(())


def story(sitting: FullSitting, name: Name) -> Story:
    """Return the pages of the sitting's last step."""
    return _Narrator(sitting, name).story()


class _Narrator:
    def __init__(self, sitting: FullSitting, name: Name) -> None:
        self._sitting = sitting
        self._people = sitting.people
        self._name = name
        self._view = sitting.view(None)
        self._before = sitting.view_so_far(0)
        self._events = sitting.told_to(None)
        self._edition = self._view.edition
        self._pages: list[NarratedPage] = []
        self._card: str | None = None
        self._told = 0  # how many events have been told, with the one at hand
        challenge = self._before.challenge
        self._score = challenge.score if challenge else None  # of the challenge under way

    def story(self) -> Story:
        for event in self._events:
            self._told += 1
            if self._told == self._sitting.events_to_a_new_fighter():
                self._new_fighter(event)
            self._tell(event)
        self._say_what_comes()
        return Story(self._pages, self._card)

    # Putting pages together

    def _add(
        self, screen: Screen, arrive: Callable[[Screen], Screen] = _QUIETLY, **how: Any
    ) -> None:
        lines = len(screen.scene.lines) if isinstance(screen.scene, Notice) else 1
        self._pages.append(NarratedPage(screen, arrive, (self._told,) * lines, **how))

    def _say(self, words: Words, tune: Tune = (), *, waits: bool = False) -> None:
        """Put a sentence on the last page if it takes more, and else on a new one."""
        if not self._pages or self._pages[-1].still.id not in _TAKE_SENTENCES:
            seat = self._before.player
            self._add(Screen("told", Notice(self._name(seat), (), seat=seat)))
        last = self._pages[-1]
        page = last.still.scene
        assert isinstance(page, Notice)
        self._pages[-1] = last._replace(
            still=last.still._replace(scene=page._replace(lines=(*page.lines, words))),
            arrive=_with_tune(tune) if tune else last.arrive,
            events_told=(*last.events_told, self._told),
            waits=last.waits or waits,
        )

    def _add_over_sentences(self, id: str, page: Notice, tune: Tune, *, waits: bool) -> None:
        """Add a page. In a person's turn the sentences that led to it go under its own."""
        is_a_persons = self._before.player in self._people
        if is_a_persons and self._pages and self._pages[-1].still.id == "told":
            before = self._pages.pop().still.scene
            assert isinstance(before, Notice)
            page = page._replace(lines=(*page.lines, *before.lines))
        self._add(Screen(id, page), _with_tune(tune), waits=waits)

    def _notice(self, id: str, seat: int, news: Text) -> None:
        """Add a page about one player, who need not be the one whose turn is being told."""
        page = Notice(self._name(seat), (news,), "comet", seat=seat)
        self._add(Screen(id, page), waits=seat in self._people)

    def _say_event(self, event: Event, tune: Tune = (), *, waits: bool = False) -> None:
        self._say(tell(event, self._edition, self._name), tune, waits=waits)

    # The events

    def _was_chosen(self, *steps: Step) -> bool:
        """Return whether a person began this step with such a choice, and nothing is told yet."""
        is_first = self._told <= 1 and not self._sitting.at_start
        is_a_persons = self._before.player in self._people
        return is_first and is_a_persons and self._sitting.last_decision in steps

    def _tell(self, event: Event) -> None:
        players = self._view.players
        match event:
            case Started(first=int(first)):
                lines = _("Pawns to Futago Pass."), _("{player} starts.", player=self._name(first))
                title = _("Open hands") if self._sitting.setup.open_hands else _("Full game")
                self._add(Screen("dealt", Notice(title, lines, seat=first)))
            case Spun(seat) if seat in self._people:
                self._spin(event)
            case Moved() if self._was_chosen(Step.MOVE, Step.WARP):
                pass
            case Drew():
                self._drawn_card(event)
            case Swapped() | Redrew():
                self._changed_hands(event)
            case Showed():
                self._round(event)
            case Challenged(result=result):
                self._score = None
                self._say_event(event, tunes.LOST if result == "lost" else ())
            case AllyMoved():
                self._ally(event)
            case Dropped():
                self._drop(event)
            case Attacked(seat) if self._view.landed:
                sent = attack_power(ally.power for ally in self._before.sent)
                named = self._name(seat), power_name(sent)
                screen = fight.verdict(event, self._view.landed, self._view.turned, named)
                self._add(screen, partial(fight.raked, attack=event))
            case Skipped(seat):
                news = _("Loses this turn, as the card said.")
                if players[seat].fighting and not players[seat].allies:
                    news = _("Has no allies, and loses this turn.")
                self._notice("lost_turn", seat, news)
            case Turn(seat) if players[seat].fighting and not players[seat].allies:
                news = _("The last chance, at power 3. Anything but a Hit, and you are out.")
                if seat not in self._people:
                    news = _("Takes the last chance, at power 3.")
                self._notice("last_chance", seat, news)
            case Eliminated(seat):
                self._notice("out", seat, _("Failed the last chance, and is out of the game."))
            case Turn() | Rallied() | Ended():
                pass
            case _:
                self._say_event(event)

    def _say_what_comes(self) -> None:
        """Tell why the game has stopped, where the next screen would not."""
        view = self._view
        if view.step is Step.LEAVE:
            self._say(_DANGER_COSTS)
        elif view.step is Step.NAGAREBOSHI:
            self._say(_("Draw a Nagareboshi card"))
        elif view.challenge and self._score is None:
            opponent = view.challenge.seats[1]
            is_on_a_page = self._pages and not self._pages[-1].passing
            # This is skipped if a hand's screen follows at once, since that says it too.
            if is_on_a_page or self._sitting.asked is None:
                self._say(_("Challenges {opponent}.", opponent=self._name(opponent)))
            self._still_answers(opponent)

    def _still_answers(self, seat: int) -> None:
        if seat in self._people and self._view.players[seat].out:
            news = _("You are out, but your cards still answer a challenge.")
            self._notice("still_answers", seat, news)

    def _spin(self, spin: Spun) -> None:
        seat = spin.player
        screen = Screen(
            "spin", Spin(self._edition.faces, spin.face, who=self._name(seat), seat=seat)
        )
        self._add(screen, partial(fight.spun, face=spin.face), passing=True)
        later = self._events[self._told :]
        if spin.face != STAR and later and not isinstance(later[0], Moved):
            self._say(_("No move: the pawn stays."))

    def _drawn_card(self, drew: Drew) -> None:
        edition, key = self._edition, drew.card
        card = edition.cards_in_deck[key]
        is_a_persons = drew.player in self._people
        is_asked = self._told == len(self._events) and self._sitting.asked == drew.player
        steps = [_SAID_BY_A_MENU.get(effect) for effect, _value in card.effects]
        if is_asked and steps == [self._view.step] and not card.text:
            self._card = key
            return
        lines = card_sentences(edition, key)
        # A bot's card shows its effects too, since nobody sees the bot's menus.
        if card.text and card.effects and not is_a_persons:
            lines = (*card_sentences(edition, key, spare=False), *effect_sentences(edition, key))
        art = "eyes" if card.swap or card.redraw else "comet"
        page = Notice(
            card_name(edition, key), lines, "" if card.text else art, card=key, seat=drew.player
        )
        # Nothing follows a card that has only text, so people must have time to obey it.
        self._add(Screen("nagareboshi", page), waits=not card.effects)

    def _may_show_hand_of(self, seat: int) -> bool:
        return self._sitting.setup.open_hands or self._people == [seat]

    def _changed_hands(self, event: Swapped | Redrew) -> None:
        """Tell a change of hands: in a sentence if they are open, and else on a secret page."""
        seats = (event.player, event.other) if isinstance(event, Swapped) else (event.player,)
        people = [seat for seat in seats if seat in self._people]
        for seat in people:
            if self._view.players[seat].out:
                news = _("You are out, but others may still swap with your cards.")
                self._notice("still_answers", seat, news)
        if open_seats := list(filter(self._may_show_hand_of, seats)):
            with_cards = self._sitting.told_to(open_seats[0])[self._told - 1]
            self._say_event(with_cards, waits=bool(people))
            return
        is_one_card = isinstance(event, Redrew) and event.changed
        if is_one_card or event.player not in people:
            self._say_event(event)
        for seat in [] if is_one_card else people:
            self._new_hand(seat, self._sitting.told_to(seat)[self._told - 1])

    def _new_hand(self, seat: int, event: Event) -> None:
        received: Cards = ()
        about: Words = ""
        if isinstance(event, Swapped):
            began_it = seat == event.player
            received = (event.got if began_it else event.gave) or ()
            other = event.other if began_it else event.player
            about = _("You swap with {other}", other=self._name(other))
        cards = self._sitting.view_so_far(self._told, seat).hand
        scene = Hand(self._name(seat), cards, received, _("New hand"), about, seat=seat)
        self._add(Screen("new_hand", scene), secret_of=seat)

    def _round(self, shown: Showed) -> None:
        if self._score is None:
            self._score = (0, 0)
            if not self._was_chosen(Step.CHALLENGE):
                self._told -= 1  # The sentence comes before the round.
                self._say(_("Challenges {opponent}.", opponent=self._name(shown.opponent)))
                self._told += 1
        (card, answer), rule = shown.cards, self._edition.one_beats_five_in_challenges
        won = beats_card(card, answer, rule), beats_card(answer, card, rule)
        self._score = (self._score[0] + won[0], self._score[1] + won[1])
        if shown.player not in self._people and shown.opponent not in self._people:
            return
        seats = shown.player, shown.opponent
        names = self._name(shown.player), self._name(shown.opponent)
        screen = Screen("round", Round(names, shown.cards, won, self._score, seats))
        arrive = _with_tune(tunes.LANDED, 0.3)
        if self._sitting.setup.open_hands:  # Nobody has a card to pick, so no press is needed.
            self._add(screen, arrive, passing=True, stays=_ROUND)
        else:
            self._add(screen, arrive)

    def _ally(self, moved: AllyMoved) -> None:
        seat = moved.player
        allies = self._sitting.view_so_far(self._told).players[seat].allies
        if moved.change in ("won", "taken"):
            counts = {"count": len(allies), "needed": self._edition.allies_needed}
            count = _("{player}: allies {count}/{needed}", player=self._name(seat), **counts)
            title = tell(moved, self._edition, self._name)
            art = look_of(self._edition, moved.ally).drawing
            page = Notice(title, (count,), art, dog=moved.ally, seat=seat)
            self._add_over_sentences("joined", page, tunes.JOINED, waits=False)
        elif moved.change == "removed":
            self._say_event(moved)
            if not allies:
                news = _("No allies are left. Sits out a turn, and then has one last chance.")
                self._notice("no_allies", seat, news)
        elif not self._was_chosen(Step.LEAVE):
            self._say(_DANGER_COSTS)
            self._say_event(moved)

    def _new_fighter(self, event: Event) -> None:
        seat = self._before.player
        faces = _("Faces Akakabuto from the next turn on.")
        page = Notice(
            _("{player} fights!", player=self._name(seat)), (faces,), seat=seat, drawing="bear"
        )
        if isinstance(event, Rallied):
            self._add_over_sentences("rally", page._replace(lines=(RALLY,)), tunes.ROAR, waits=True)
        else:
            self._add_over_sentences("fights", page, tunes.ROAR, waits=seat in self._people)

    def _drop(self, drop: Dropped) -> None:
        turned = self._view.turned
        before = turned[:-1] if drop.outcome in (Outcome.HIT, Outcome.MISS) else turned
        named = self._name(drop.player), power_name(drop.power)
        self._told -= 1  # The card is still face down on these pages.
        if drop.player not in self._people:  # A person has met him already, while aiming.
            enters = Bear(named[0], (_("faces Akakabuto"),), before, motion="roar")
            self._add(Screen("enters", enters), fight.roaring, passing=True)
        self._add(fight.landing(drop.aim, drop.cell, before, named[:1]), fight.leapt, passing=True)
        self._told += 1
        self._add(
            fight.outcome(drop, turned, named),
            partial(fight.revealed, drop=drop),
            passing=drop.outcome is Outcome.HIT,
        )
