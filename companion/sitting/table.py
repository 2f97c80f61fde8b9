"""Table mode among people: what to offer, and drops that undo cannot re-roll."""

from typing import Any

from companion.rules.events import Attacked, Dropped, Event, Landed, Skipped, Spun, Turn, seen_by
from companion.rules.pieces import LAST_CHANCE, MAX_POWER, POWERS, Cell
from companion.rules.player import Standing
from companion.rules.steps import Action, Step
from companion.rules.table import GiveTurn, Table
from companion.rules.view import TableView
from companion.sitting.setup import Doubt, Prompt, SeenDrop, Undone, prompt_to_aim
from companion.sitting.sitting import Sitting, replay


class TableSitting(Sitting[Table]):
    """Remembers what chance has shown for each drop, so that an undone drop meets it again.

    With Players, an undone drop waits for its own player. Without, the box cannot tell who is
    dropping, so it waits until someone spins, and again if that spin is undone.
    """

    def _new_machine(self) -> Table:
        return Table(self.setup.edition, drop_only=self.setup.drop_only, players=self.setup.players)

    def view(self, seat: int | None = None) -> TableView:
        """Table mode has no private cards, so every seat sees the same."""
        return self._machine.view()

    @property
    def untouched(self) -> bool:
        return self.at_start and not self._landings

    def prompt(self) -> Prompt | None:
        """Return what the table may do now; None once the game is over."""
        table = self._machine
        seat = table.player.seat
        match table.step:
            case Step.OVER:
                return None
            case Step.TURN:
                return self._prompt_for_turn()
            case Step.AIM:
                if seen := self._standing_drop():
                    return Prompt(Step.AIM, seat, stands=True, seen_drop=seen)
                power = POWERS.get(table.claim, MAX_POWER)
                return prompt_to_aim(seat, table.edition, table.fight.turned, power)
            case Step.ATTACK:
                return Prompt(Step.ATTACK, seat)
            case Step.LANDED if not table.drop_only:
                turn_card, *corrections = table.legal_actions()
                with_allies = tuple(each for each in corrections if each.value != LAST_CHANCE)
                irregular = with_allies if table.player.last_chance else ()
                return Prompt(Step.LANDED, seat, tuple(corrections), turn_card, irregular)
        return Prompt(table.step, seat, tuple(table.legal_actions()))

    def _prompt_for_turn(self) -> Prompt:
        """The offers are a spin, each claim to a power, and each seat to give the turn to."""
        table = self._machine
        spin = Action(Step.TURN, "spin")
        claims = [Action(Step.TURN, claim) for claim in table.claims]
        gifts = [Action(Step.TURN, player.seat) for player in table.players]
        irregular = [
            gift for gift in gifts if table.players[gift.value].out or table.owes_a_turn(gift.value)
        ]
        usual: Action | None = spin
        if table.players and table.player.standing is Standing.FIGHTING:
            usual = claims[0] if table.drop_only else None  # A power must be named.
        elif table.players and table.player.standing is Standing.LAST_CHANCE:
            usual = Action(Step.TURN, LAST_CHANCE)
            irregular += [offer for offer in (spin, *claims) if offer != usual]
        offers = (spin, *claims, *gifts)
        doubt = None
        seat = table.played.seat
        if resting := table.would_sit_out_again(seat):
            doubt = Doubt(gifts[seat], resting, Action(Step.TURN, GiveTurn("onward", seat)))
        prompt = Prompt(Step.TURN, table.player.seat, offers, usual, tuple(irregular), doubt=doubt)
        return prompt._replace(results=tuple(Action(Step.TURN, it) for it in table.results))

    def go_on(self, choice: Any = None) -> None:
        """Take the next step, with the value of one of the prompt's offers if it has any."""
        table = self._machine
        if table.step is Step.ATTACK:
            self._step(self._attack_card())
        elif table.step is Step.AIM:
            self._drop(choice)
        elif table.step is Step.TURN and isinstance(choice, int):
            self._step(Action(Step.TURN, table.choice_to_give(choice)))
        else:
            self._step(Action(table.step, choice))

    def _next_automatic_action(self) -> Action | None:
        """Return the next action of the step under way.

        Drawing the attack card waits for a press.
        """
        step = self._machine.step
        if step in (Step.FIRST, Step.HIDE, Step.SPIN):
            return self._draw()
        return self._draw_new_landing() if step is Step.LAND else None

    def _draw_new_landing(self) -> Action:
        table = self._machine
        landing = self._draw(len(self._landings))
        seen = SeenDrop(
            aim=table.aim,
            cell=landing.value,
            drops_before=table.drops[table.player.seat],
            spins_before=self._action_counts[Step.SPIN],
            player=table.player.seat if table.players else None,
            claim=table.claim,
        )
        self._landings.append(seen)
        return landing

    def _attack_card(self) -> Action:
        """Return Akakabuto's attack card. An undone drop meets the same card again."""
        table = self._machine
        seen = self._standing_drop(has_landed=True)
        if seen and seen.attack:
            return Action(Step.ATTACK, table.choice_to_repeat(seen.attack))
        number = self._luck(self._action_counts[Step.ATTACK])
        return Action(Step.ATTACK, table.fight.deck[int(number * len(table.fight.deck))])

    def _drop(self, aim: Cell | None) -> None:
        seen = self._standing_drop()
        if not seen:
            self._step(Action(Step.AIM, aim))
            return
        actions = [Action(Step.AIM, seen.aim), Action(Step.LAND, seen.cell)]
        claim = self._machine.claim
        if seen.claim not in (None, claim) and not self.setup.drop_only:
            # The new power was chosen with the landing known, so it counts as a correction.
            self.undo()
            self._step(Action(Step.TURN, seen.claim))
            actions.append(Action(Step.LANDED, claim))
        self._step(*actions)

    def _standing_drop(self, *, has_landed: bool = False) -> SeenDrop | None:
        """Return what the next drop must repeat, if anything; or else the drop under way."""
        table = self._machine
        seat = table.player.seat

        def stands(seen: SeenDrop) -> bool:
            if seen.player is not None:
                return seen.player == seat and seen.drops_before == table.drops[seat] - has_landed
            no_spin_since = seen.spins_before >= self._action_counts[Step.SPIN]
            return no_spin_since and seen.drops_before == table.drops.total() - has_landed

        standing = filter(stands, self._landings)
        return min(standing, key=lambda seen: seen.spins_before, default=None)

    def undo(self) -> None:
        shown = self._shown_by_last_step()
        events = self._last_events
        super().undo()
        earlier = [each for each in self._undone if each.position <= self.position]
        later = [each._replace(position=self.position) for each in self._undone[len(earlier) :]]
        self._undone = list(dict.fromkeys([*earlier, *shown, *later]))  # Each is listed once.
        for attack in (event for event in events if isinstance(event, Attacked)):
            if seen := self._standing_drop(has_landed=True):
                self._landings[self._landings.index(seen)] = seen._replace(attack=attack.points)

    def _shown_by_last_step(self) -> list[Undone]:
        table = self._machine
        position = self.position - 1
        match self._last_events:
            case [Spun(seat, face), *_]:
                return [Undone(position, Step.SPIN, seat, None, face=face)]
            case [Dropped(seat, outcome=outcome), *_]:
                return [Undone(position, Step.LANDED, seat, table.cell, outcome)]
            case [Attacked(seat, points, landed), *_]:
                return [Undone(position, Step.ATTACK, seat, table.cell, None, landed, points)]
            case [Landed(seat), *_]:
                return [Undone(position, Step.LAND, seat, table.cell)]
            case [] if self.last_decision is Step.AIM:
                return [Undone(position, Step.LAND, table.player.seat, table.cell)]
        return []

    def history(self) -> list[Event | Undone]:
        """Return the whole game as everyone has seen it, with what was seen and then undone."""
        table = self._new_machine()
        history: list[Event | Undone] = []
        for position, step in enumerate(self.steps, 1):
            replay(table, [step])
            for event in table.take_events():
                if isinstance(event, Turn) and event.resting:
                    _drop_lost_turns_still_to_come(history, event.resting)
                history.append(seen_by(None, event))
            history += (each for each in self._undone if each.position == position)
        return history


def _drop_lost_turns_still_to_come(history: list[Event | Undone], resting: tuple[int, ...]) -> None:
    """Take out of the history the turns that were just skipped, and will be skipped again."""
    for at in reversed(range(len(history))):
        entry = history[at]
        if isinstance(entry, Skipped) and entry.player in resting:
            del history[at]
        elif not isinstance(entry, Skipped | Turn | Undone):
            return
