"""A full game at the table: who must be asked, what is played for them, and what undo may do."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from companion.bots import make_bot
from companion.bots.bot import Bot, CostBot
from companion.rules import effort
from companion.rules.chance import stream
from companion.rules.common import Fields, ignore_event
from companion.rules.events import Dropped, Event, Moved, Turn
from companion.rules.fight import attack_power
from companion.rules.game import FullGame
from companion.rules.machine import CHANCE
from companion.rules.pieces import MAX_POWER, Allies, Cards, distinct
from companion.rules.steps import Action, Step
from companion.rules.view import View
from companion.sitting.passage import Moment, PawnMove
from companion.sitting.setup import PERSON, Prompt, prompt_to_aim
from companion.sitting.sitting import Actions, Sitting
from companion.sitting.topics import Tip, tips_due


class _Snapshot(NamedTuple):
    """The engine's state before a step, or just after one of its events."""

    view: View  # an onlooker's
    hands: list[Cards]
    distance: int  # of the latest move


class FullSitting(Sitting[FullGame]):
    """A full game, with its bots and its undo.

    Steps past `position` were seen and then undone, and going on replays them unchanged. Repeating
    only the chance outcomes would let a player choose again with them known.
    """

    def __init__(self, *saved: Any, early_answer: int = 0, **progress: Any) -> None:
        # The rules take the challenger's card first. A card that the opponent picks before it waits
        # here, and its step has no actions.
        self._early_answer = early_answer
        super().__init__(*saved, **progress)
        challenge = self._machine.challenge
        is_waiting = challenge and self.position == len(self.steps) and not self.steps[-1]
        if challenge and is_waiting and early_answer not in challenge.theirs:
            self.undo()  # A damaged save has lost the card, so it is picked again.

    def progress(self) -> dict[str, Any]:
        early = {"early_answer": self._early_answer} if not self.steps[-1] else {}
        return super().progress() | early

    def _new_machine(self) -> FullGame:
        return FullGame(self.setup.edition, len(self.setup.seats))

    def _fast_forward(self, steps: list[Actions]) -> None:
        self._machine.listen_with(ignore_event)
        super()._fast_forward(steps)
        self._machine.listen_with(self._keep_event)
        self._snapshots = [self._snapshot()]

    def _keep_event(
        self, kind: Callable[Fields, Event], /, *fields: Fields.args, **named: Fields.kwargs
    ) -> None:
        self._machine.events.append(kind(*fields, **named))
        self._snapshots.append(self._snapshot())

    @property
    def untouched(self) -> bool:
        return len(self.steps) == 1

    def _step(self, *given: Action) -> None:
        super()._step(*given)
        # A tip whose step has been undone is due again.
        shown = {key: at for key, at in self._tip_positions.items() if at < self.position}
        self._tip_positions = {tip.key: self.position for tip in self._tips_due()} | shown

    def _tips_due(self) -> Iterator[Tip]:
        return tips_due(self._last_events, self.view(None), self.people)

    def tips(self) -> list[Tip]:
        """Return what matters for the first time in the last step or the next, and is unread."""
        return [
            tip for tip in self._tips_due() if self._tip_positions.get(tip.key) == self.position
        ]

    def _snapshot(self) -> _Snapshot:
        game = self._machine
        return _Snapshot(self.view(None), [player.hand for player in game.players], game.distance)

    def _after(self, events: int | None) -> _Snapshot:
        return self._snapshot() if events is None else self._snapshots[events]

    def view_after(self, events: int) -> View:
        return self._snapshots[events].view

    def hand_after(self, events: int | None, seat: int) -> Cards:
        return self._after(events).hands[seat]

    def moment(self, events: int | None = None, seat: int | None = None) -> Moment:
        """Return the table after so many of the last step's `events`, or with None after all.

        It is about `seat`, or else about whoever's turn it then is.
        """
        view, hands, _distance = self._after(events)
        both = zip(self._last_events[:events], pairwise(self._snapshots), strict=False)
        moves = (
            PawnMove(it.player, before.view.players[it.player].square, it.to, after.distance)
            for it, (before, after) in both
            if isinstance(it, Moved)
        )
        in_sight = tuple(hand if self.is_open(owner) else () for owner, hand in enumerate(hands))
        return Moment(view.player if seat is None else seat, view, in_sight, tuple(moves))

    @cached_property
    def people(self) -> list[int]:
        return [seat for seat, sitter in enumerate(self.setup.seats) if sitter == PERSON]

    def is_open(self, seat: int) -> bool:
        """Return whether a hand may be shown to everyone who looks at the screen."""
        return self.setup.open_hands or self.people == [seat]

    @property
    def has_secrets(self) -> bool:
        """Whether people must hide their hands from each other, and so pass the box."""
        return len(self.people) > 1 and not self.setup.open_hands

    @cached_property
    def _bots(self) -> dict[str, Bot]:
        return {
            name: make_bot(name, self.setup.edition) for name in set(self.setup.seats) - {PERSON}
        }

    @cached_property
    def _adviser(self) -> CostBot:
        from companion.bots.adviser import Adviser

        return Adviser(self.setup.edition)

    def view(self, seat: int | None) -> View:
        view = self._machine.view(seat)
        if not self.setup.open_hands:
            return view
        both = zip(view.players, self._machine.players, strict=True)
        return view._replace(players=tuple(seen._replace(known=real.hand) for seen, real in both))

    @property
    def _is_drawn_by_lot(self) -> bool:
        """Whether chance picks the next challenge card.

        It does with open hands, since whoever picked second would see the first card.
        """
        return self.setup.open_hands and self._machine.step in (Step.SHOW, Step.ANSWER)

    @property
    def _is_picked_in_secret(self) -> bool:
        """Whether a round is to be played whose cards the people hide from each other.

        They are asked even with no choice, or the others would learn that their cards are alike.
        """
        challenge = self._machine.challenge
        return self.has_secrets and challenge is not None and len(challenge.mine) > 1

    @property
    def _opponent_picks_first(self) -> bool:
        """Whether two people play a round, and the opponent still holds the box from the last."""
        game, challenge = self._machine, self._machine.challenge
        if not challenge or game.step is not Step.SHOW or self.last_decision is not Step.ANSWER:
            return False
        are_people = {game.player.seat, challenge.opponent} <= set(self.people)
        return are_people and self._is_picked_in_secret

    @property
    def asked(self) -> int | None:
        """The person whose press the game waits for, if any."""
        game = self._machine
        if game.challenge and self._opponent_picks_first:
            return game.challenge.opponent
        seat = game.player.seat if game.step is Step.SPIN else game.actor
        if seat not in self.people or self._is_drawn_by_lot:
            return None
        always_asks = game.step in (Step.SPIN, Step.AIM) or self._is_picked_in_secret
        return seat if always_asks or len(self._worth_offering()) > 1 else None

    def prompt(self) -> Prompt | None:
        step = Step.ANSWER if self._opponent_picks_first else self._machine.step
        seat = self.asked
        if seat is None:
            return None
        stands = self.position < len(self.steps)
        if stands or step is Step.SPIN:
            return Prompt(step, seat, stands=stands)
        if step is Step.AIM:
            game = self._machine
            power = attack_power(ally.power for ally in game.sent)
            return prompt_to_aim(seat, game.edition, game.fight.turned, power)
        # Everyone sees an open menu, so its order must not give the hand away.
        view = self.view(seat if step.secret or not self.has_secrets else None)
        offers = tuple(self._adviser.rank(view, self._worth_offering()))
        return Prompt(
            step, seat, offers, distance=self._machine.distance if step is Step.MOVE else 0
        )

    def _worth_offering(self) -> list[Action]:
        if self._machine.challenge and self._opponent_picks_first:
            return [Action(Step.ANSWER, card) for card in distinct(self._machine.challenge.theirs)]
        actions = self._machine.legal_actions()
        if self._machine.step is not Step.SEND:
            return actions
        # Parties with the same powers are offered once. Allies beyond what power 3 needs only add
        # risk, so such parties are left out. Sending everyone stays, as the way to the last chance.
        everyone: Allies = actions[-1].value
        by_powers: dict[tuple[int, ...], Action] = {}
        for action in actions:
            powers = sorted(ally.power for ally in action.value)
            if sum(powers[1:]) < MAX_POWER or action.value == everyone:
                by_powers.setdefault(tuple(powers), action)
        return list(by_powers.values())

    def go_on(self, choice: Any = None) -> None:
        """Take the next step: with a person's choice, their spin, or whatever comes by itself."""
        with effort.rolled_back_by(self._checkpoint()):
            self._snapshots = [self._snapshot()]
            if self.position < len(self.steps):
                self._apply_next_step()
            elif self._opponent_picks_first:
                self._keep_early_answer(choice)
            elif self.last_decision is None:
                self._step(Action(Step.SHOW, choice), Action(Step.ANSWER, self._early_answer))
            elif self.asked is not None and self._machine.actor != CHANCE:
                self._step(Action(self._machine.step, choice))
            else:
                self._step(self._action_without_asking())

    def _keep_early_answer(self, card: int) -> None:
        self._early_answer = card
        self.steps.append(())
        self._apply_next_step()

    def _checkpoint(self) -> Callable[[], None]:
        """Return a function that puts back all that an unfinished step may have changed."""
        machine = self._machine.copy()
        action_counts = self._action_counts.copy()
        last_events = self._last_events
        snapshots = self._snapshots

        def restore() -> None:
            self._machine = machine
            self._action_counts = action_counts
            self._last_events = last_events
            self._snapshots = snapshots
            machine.listen_with(self._keep_event)

        return restore

    def _apply_next_step(self) -> None:
        self._last_events = []
        for action in self.steps[self.position]:
            self._apply(action)
        self.position += 1
        self.passage = 0

    def _next_automatic_action(self) -> Action | None:
        game = self._machine
        kinds = list(map(type, self._last_events))
        # A step ends between a chosen move and the cards that follow, so that it can be undone.
        shows_cards = kinds == [Moved] and game.step in (Step.NAGAREBOSHI, Step.SHOW)
        if game.over or Turn in kinds or Dropped in kinds or shows_cards:
            return None
        return self._action_without_asking() if self.asked is None else None

    def _action_without_asking(self) -> Action:
        game = self._machine
        if game.actor == CHANCE:
            return self._draw()
        if self._is_drawn_by_lot:
            assert game.challenge
            cards = game.challenge.mine if game.step is Step.SHOW else game.challenge.theirs
            number = self._luck(self._action_counts[game.step])
            return Action(game.step, cards[int(number * len(cards))])
        actions = game.legal_actions()
        # This also covers people, who reach here only when they have no choice.
        if len(actions) == 1:
            return actions[0]
        luck = stream(self.setup.seed, f"bot {self._action_counts.total()}")
        return self._bots[self.setup.seats[game.actor]].choose(game.view(game.actor), actions, luck)

    @property
    def can_redecide(self) -> bool:
        revealed = any(Step(action.step).reveals for action in self.steps[-1])
        return self.position == len(self.steps) and not revealed
